package sight

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/internal/lattice"
	"github.com/throngsim/throng/floorplan/internal/queue"
	"github.com/throngsim/throng/floorplan/internal/trimesh"
)

// worthKeeping is how short a front must make the way to some point of an edge,
// against a front already beyond it, to be let through.
const worthKeeping = 0.995

// field holds walking distances to the visible area. Fronts spread from its
// windows and arcs, nearest first, and only as far as Distance has been asked.
type field struct {
	seeded      bool
	toTriangles bool    // it leads to the visible triangles, not the exact area
	fronts      []front // the first is a blank, so that 0 can mean none
	lastFront   []int32 // by triangle
	reached     []int32 // the triangles that have a front
	waiting     queue.Queue
}

// front is a source's claim on one triangle. Measuring straight to the source
// overlooks some corners, so a front errs on the short side.
type front struct {
	source
	least   float64 // no point of the triangle is nearer by this way
	entry   int32   // the half-edge that it came in by, or -1 if the source is here
	sibling int32   // another front in the same triangle
}

// Distance estimates the walk from p, which is hidden and in triangle t, to the
// visible area or to the visible triangles. It is infinite if there is no way.
func (v *View) Distance(p r2.Vec, t int32, toTriangles bool) float64 {
	if len(v.spans) == 0 || !v.mesh.HasGlass && v.mesh.Region[t] != v.mesh.Region[v.eye.Triangle] {
		return math.Inf(1)
	}
	f := &v.field
	if !f.seeded || f.toTriangles != toTriangles {
		f.toTriangles = toTriangles
		v.seed()
	}
	p = v.fromEye(p)
	best := math.Inf(1)
	for measured := int32(0); ; {
		for i := f.lastFront[t]; i != measured; i = f.fronts[i].sibling {
			if front := &f.fronts[i]; front.least < best {
				best = min(best, v.measure(front, p))
			}
		}
		measured = f.lastFront[t]
		for f.lastFront[t] == measured {
			if !(f.waiting.Least() < best) {
				return best / v.mesh.Grid.Scale
			}
			v.advance(f.waiting.Pop())
		}
	}
}

func (v *View) measure(f *front, p r2.Vec) float64 {
	if f.entry >= 0 {
		a, b := v.endsInSteps(f.entry)
		if walked, ok := f.touches(a, b, p); ok {
			return max(f.least, walked+length(r2.Sub(p, a)))
		}
		if walked, ok := f.touches(b, a, p); ok {
			return max(f.least, walked+length(r2.Sub(p, b)))
		}
	}
	return max(f.least, f.distance(p))
}

func (v *View) endsInSteps(e int32) (from, to r2.Vec) {
	a, b := v.ends(e)
	return a.Vec(), b.Vec()
}

func (v *View) seed() {
	f := &v.field
	if f.lastFront == nil {
		f.lastFront = make([]int32, v.mesh.Triangles())
	}
	for _, t := range f.reached {
		f.lastFront[t] = 0
	}
	f.seeded = true
	f.fronts = append(f.fronts[:0], front{})
	f.reached = f.reached[:0]
	f.waiting.Clear()
	if f.toTriangles {
		v.seedTriangles()
		return
	}

	before := v.spans[len(v.spans)-1]
	for _, s := range v.spans {
		if s.arc {
			v.seedArc(s)
		}
		switch {
		case !apart(before.to, s.from):
		case r2.Norm2(s.from) > r2.Norm2(before.to):
			v.seedWindow(before.to, s.from, s.cone)
		default:
			v.seedWindow(s.from, before.to, before.cone)
		}
		before = s
	}
}

// seedTriangles starts a front at each open edge between a visible triangle and a hidden one.
func (v *View) seedTriangles() {
	for _, t := range v.triangles {
		for e := 3 * t; e < 3*t+3; e++ {
			if beyond := v.mesh.Twin[e]; beyond >= 0 && !v.SeesTriangle(int(beyond/3)) {
				from, to := v.endsInSteps(e)
				v.send(source{from: from, to: to}, e, 0)
			}
		}
	}
}

// seedWindow goes back from the cone at the far end of a window, until it is past the near end.
func (v *View) seedWindow(near, far r2.Vec, last int32) {
	for i := last; i != 0; i = v.cones[i].parent {
		t := v.cones[i].triangle
		v.start(source{from: near, to: far}, t)
		if slices.ContainsFunc(v.mesh.At[3*t:3*t+3], func(p lattice.Point) bool { return p.Sub(v.eye.At).Vec() == near }) {
			return
		}
	}
}

// seedArc goes back from the cone that an arc ends, through the triangles that reach past it.
func (v *View) seedArc(s span) {
	for i := s.cone; i != 0 && v.farthest2(v.cones[i].triangle) > v.radius*v.radius; i = v.cones[i].parent {
		v.start(source{from: s.from, to: s.to, arc: true}, v.cones[i].triangle)
	}
}

// farthest2 returns the square of the distance from the eye to t's farthest corner.
func (v *View) farthest2(t int32) float64 {
	var farthest int64
	for _, corner := range v.mesh.At[3*t : 3*t+3] {
		d := corner.Sub(v.eye.At)
		farthest = max(farthest, lattice.Dot(d, d))
	}
	return float64(farthest)
}

func (v *View) start(s source, t int32) {
	if v.inGlass(t) {
		return
	}
	f := &v.field
	f.fronts = append(f.fronts, front{source: s, entry: -1})
	f.settle(int32(len(f.fronts)-1), t)
	for e := 3 * t; e < 3*t+3; e++ {
		v.send(s, e, 0)
	}
}

func (f *field) settle(index, t int32) {
	if f.lastFront[t] == 0 {
		f.reached = append(f.reached, t)
	}
	f.fronts[index].sibling, f.lastFront[t] = f.lastFront[t], index
}

// send queues a front to leave its triangle through e.
func (v *View) send(s source, e int32, least float64) {
	f, entry := &v.field, v.mesh.Twin[e]
	if entry < 0 {
		return
	}
	a, b := v.endsInSteps(e)
	least = max(least, s.distance(s.nearestOn(a, b)))
	f.waiting.Push(least, int32(len(f.fronts)))
	f.fronts = append(f.fronts, front{source: s, least: least, entry: entry})
}

// advance lets a front into its triangle, if it shortens the way there, and sends it on.
func (v *View) advance(index int32) {
	f := v.field.fronts[index]
	a, b := v.endsInSteps(f.entry)
	if v.isBeaten(&f, a, b) {
		return
	}
	v.field.settle(index, f.entry/3)
	fromB, toA := trimesh.Next(f.entry), trimesh.Prev(f.entry)
	apex := v.mesh.At[toA].Sub(v.eye.At).Vec()
	if v.mesh.Twin[fromB] >= 0 {
		v.send(f.around(b, a, apex), fromB, f.least)
	}
	if v.mesh.Twin[toA] >= 0 {
		v.send(f.around(a, b, apex), toA, f.least)
	}
}

// isBeaten reports whether one front in the triangle is as near as the candidate
// all along its entry, from a to b. Two that share the edge between them do not
// count, since the candidate may win where they meet. Nor does one that came in by
// another edge, since it will not go back out that way.
func (v *View) isBeaten(candidate *front, a, b r2.Vec) bool {
	f := &v.field
	first := f.lastFront[candidate.entry/3]
	if first == 0 {
		return false
	}
	samples := [...]r2.Vec{a, b, candidate.nearestOn(a, b), r2.Scale(0.5, r2.Add(a, b))}
	var offers [len(samples)]float64
	for i, p := range samples {
		offers[i] = max(candidate.least, candidate.distance(p))/worthKeeping + 1
	}
	for i := first; i != 0; i = f.fronts[i].sibling {
		if rival := &f.fronts[i]; rival.entry >= 0 && rival.entry != candidate.entry {
			continue
		}
		beaten := 0
		for beaten < len(samples) && v.measure(&f.fronts[i], samples[beaten]) <= offers[beaten] {
			beaten++
		}
		if beaten == len(samples) {
			return true
		}
	}
	return false
}
