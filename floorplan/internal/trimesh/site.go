package trimesh

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/internal/lattice"
)

// Site is an exact place on the floor. The triangle holds the point, perhaps on
// its outline, and so says which side of a thin wall or a touching corner it is on.
type Site struct {
	At       lattice.Point
	Triangle int32
}

// nudges are the steps tried, nearest first, when a point rounds into a wall.
var nudges = [...]lattice.Point{
	{}, {X: 1}, {Y: 1}, {X: -1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: -1},
	{X: 2}, {Y: 2}, {X: -2}, {Y: -2}, {X: 2, Y: 2}, {X: -2, Y: 2}, {X: 2, Y: -2}, {X: -2, Y: -2},
}

// Site returns the site nearest to p on the same side of every wall. There is none
// off the floor, or far down a crack that is thinner than a step.
func (m *Mesh) Site(p r2.Vec) (Site, bool) {
	t := m.Locate(p)
	if t < 0 {
		return Site{}, false
	}
	at := m.Grid.Snap(p)
	for _, nudge := range nudges {
		if site, ok := m.stepTo(t, at.Sub(nudge)); ok {
			return site, true
		}
	}
	// p is in the tip of a wedge that is thinner than a step.
	corner := slices.MinFunc(m.At[3*t:3*t+3], func(a, b lattice.Point) int {
		return int(a.Sub(at).Taxicab() - b.Sub(at).Taxicab())
	})
	return Site{corner, t}, corner.Sub(at).Taxicab() <= 2*insetSteps
}

// stepTo goes through open edges from t to a point just beside it.
func (m *Mesh) stepTo(t int32, at lattice.Point) (Site, bool) {
	const patience = 16
	for range patience {
		e := m.exit(t, at)
		if e < 0 {
			return Site{at, t}, true
		}
		if m.Twin[e] < 0 {
			break
		}
		t = m.Twin[e] / 3
	}
	return Site{}, false
}

// exit returns a half-edge of t that has p strictly beyond it, or -1 if t holds p.
func (m *Mesh) exit(t int32, p lattice.Point) int32 {
	for e := 3 * t; e < 3*t+3; e++ {
		if m.side(e, p) < 0 {
			return e
		}
	}
	return -1
}

// side is positive when p is on the inner side of e.
func (m *Mesh) side(e int32, p lattice.Point) int64 {
	return lattice.Orient(m.At[e], m.At[Next(e)], p)
}

// OnWall reports whether a site is on an edge that blocks, or on the end of one.
func (m *Mesh) OnWall(s Site) bool {
	for e := 3 * s.Triangle; e < 3*s.Triangle+3; e++ {
		if m.At[e] == s.At {
			return m.Twin[m.rightmost(e)] < 0
		}
	}
	for e := 3 * s.Triangle; e < 3*s.Triangle+3; e++ {
		if m.Twin[e] < 0 && m.side(e, s.At) == 0 {
			return true
		}
	}
	return false
}

// Fan appends the half-edges that face a site in the triangles that touch it,
// from right to left. They close around it unless it is on a wall.
func (m *Mesh) Fan(fan []int32, s Site) []int32 {
	first := 3 * s.Triangle
	if i := slices.Index(m.At[first:first+3], s.At); i >= 0 {
		return m.fanAround(fan, first+int32(i))
	}
	for e := first; e < first+3; e++ {
		if m.side(e, s.At) == 0 {
			fan = append(fan, Next(e), Prev(e))
			if m.Twin[e] >= 0 {
				fan = append(fan, Next(m.Twin[e]), Prev(m.Twin[e]))
			}
			return fan
		}
	}
	return append(fan, first, first+1, first+2)
}

// fanAround is Fan for the point where e starts.
func (m *Mesh) fanAround(fan []int32, e int32) []int32 {
	first := m.rightmost(e)
	fan = append(fan, Next(first))
	for e = m.Twin[Prev(first)]; e >= 0 && e != first; e = m.Twin[Prev(e)] {
		fan = append(fan, Next(e))
	}
	return fan
}

// rightmost turns about the start of a half-edge as far as one that blocks. Every point is on such
// an edge for walking; for sight, one that only glass touches gives the first half-edge back.
func (m *Mesh) rightmost(first int32) int32 {
	e := first
	for m.Twin[e] >= 0 {
		e = Next(m.Twin[e])
		if e == first {
			break
		}
	}
	return e
}
