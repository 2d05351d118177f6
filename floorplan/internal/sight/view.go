// Package sight finds what can be seen from a point of a mesh, and how far the
// rest of the floor is from that.
//
// It uses triangular expansion (Bungiu and others, "Efficient computation of
// visibility polygons"): a cone of sight passes from triangle to triangle, and
// each corner that it meets splits it in two. Inside the package, places are in
// lattice steps from the eye.
package sight

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/internal/lattice"
	"github.com/throngsim/throng/floorplan/internal/trimesh"
)

// slackSteps keeps a point on the outline visible, whichever way it was rounded.
const slackSteps = 2

// View is the visible area from one eye. It sees nothing until it is aimed.
// One goroutine aims it, and its answers hold until it is aimed again.
type View struct {
	mesh         *trimesh.Mesh
	throughGlass *trimesh.Mesh // the mesh in which glass does not block
	eye          trimesh.Site
	place        r2.Vec // the eye in the plan's coordinates
	radius       float64

	fan       []int32
	cones     []cone  // the first is a blank, so that 0 can mean none
	lastCone  []int32 // by triangle
	triangles []int32 // of the floor, once Aim has returned
	spans     []span

	polygon []r2.Vec
	field   field
}

// cone is the part of a triangle between two rays from the eye.
type cone struct {
	right, left lattice.Point
	triangle    int32
	parent      int32 // the cone that this one continues
	sibling     int32 // another cone in the same triangle
}

// New returns a view of a mesh.
func New(mesh *trimesh.Mesh) *View {
	return &View{mesh: mesh, throughGlass: mesh.ForSight(), cones: make([]cone, 1), lastCone: make([]int32, len(mesh.SightTwin)/3)}
}

// Aim looks from eye as far as radius, which is in the plan's units and may be infinite.
func (v *View) Aim(eye trimesh.Site, radius float64) {
	m := v.mesh
	for _, t := range v.triangles {
		v.lastCone[t] = 0
	}
	v.cones = v.cones[:1]
	v.triangles = v.triangles[:0]
	v.spans = v.spans[:0]
	v.polygon = v.polygon[:0]
	v.field.seeded = false
	v.eye = eye
	v.place = m.Grid.Place(eye.At)
	v.radius = radius * m.Grid.Scale

	v.fan = v.throughGlass.Fan(v.fan[:0], eye)
	for _, e := range v.fan {
		right, left := v.ends(e)
		v.look(e, right, left, v.enter(e/3, right, left, 0))
	}
	if v.throughGlass.OnWall(eye) {
		v.spans = append(v.spans, span{}) // the outline comes back to the eye
	}
	if m.HasGlass {
		clear(v.lastCone[m.Triangles():])
		v.triangles = slices.DeleteFunc(v.triangles, v.inGlass)
	}
}

func (v *View) inGlass(t int32) bool { return int(t) >= v.mesh.Triangles() }

func (v *View) ends(e int32) (right, left lattice.Point) {
	return v.mesh.At[e].Sub(v.eye.At), v.mesh.At[trimesh.Next(e)].Sub(v.eye.At)
}

// look follows a cone out of its triangle through e, from right to left.
func (v *View) look(e int32, right, left lattice.Point, from int32) {
	twins := v.mesh.SightTwin
	at := v.mesh.At
	limited := !math.IsInf(v.radius, 1)
	for twins[e] >= 0 && (!limited || v.inRange(e, right, left)) {
		entry := twins[e]
		from = v.enter(entry/3, right, left, from)
		rightEdge, leftEdge := trimesh.Next(entry), trimesh.Prev(entry)
		switch apex := at[leftEdge].Sub(v.eye.At); {
		case lattice.Cross(right, apex) <= 0:
			e = leftEdge
		case lattice.Cross(apex, left) <= 0:
			e = rightEdge
		default:
			v.look(rightEdge, right, apex, from)
			e, right = leftEdge, apex
		}
	}
	a, b := v.hits(e, right, left)
	v.addSpans(a, b, from)
}

func (v *View) enter(t int32, right, left lattice.Point, parent int32) int32 {
	index, sibling := int32(len(v.cones)), v.lastCone[t]
	if sibling == 0 {
		v.triangles = append(v.triangles, t)
	}
	// Filling the cone in place is much faster than copying a literal that was just written.
	v.cones, v.lastCone[t] = append(v.cones, cone{}), index
	c := &v.cones[index]
	c.right = right
	c.left = left
	c.triangle = t
	c.parent = parent
	c.sibling = sibling
	return index
}

// inRange reports whether any of e between two rays is within the radius.
func (v *View) inRange(e int32, right, left lattice.Point) bool {
	radius2 := v.radius * v.radius
	if u, w := v.ends(e); float64(max(lattice.Dot(u, u), lattice.Dot(w, w))) < radius2 {
		return true
	}
	a, b := v.hits(e, right, left)
	return r2.Norm2(trimesh.Closest(a, b, r2.Vec{})) < radius2
}

// hits returns where two rays meet e.
func (v *View) hits(e int32, right, left lattice.Point) (a, b r2.Vec) {
	u, w := v.ends(e)
	a, b = u.Vec(), w.Vec()
	area, along := float64(lattice.Cross(u, w)), w.Sub(u)
	if lattice.Cross(right, u) != 0 {
		a = r2.Scale(area/float64(lattice.Cross(right, along)), right.Vec())
	}
	if lattice.Cross(left, w) != 0 {
		b = r2.Scale(area/float64(lattice.Cross(left, along)), left.Vec())
	}
	return a, b
}

// Triangles returns those of which some part is visible.
func (v *View) Triangles() []int32 { return v.triangles }

// SeesTriangle reports whether some part of t is visible. Any t is safe.
func (v *View) SeesTriangle(t int) bool { return uint(t) < uint(len(v.lastCone)) && v.lastCone[t] != 0 }

// Sees reports whether p, which is in the visible triangle t, is itself visible.
func (v *View) Sees(p r2.Vec, t int) bool {
	p = v.fromEye(p)
	if reach := v.radius + slackSteps; r2.Norm2(p) > reach*reach {
		return false
	}
	for i := v.lastCone[t]; i != 0; i = v.cones[i].sibling {
		c := &v.cones[i]
		right, left := r2.Cross(c.right.Vec(), p), r2.Cross(p, c.left.Vec())
		const surelyOutside = -slackSteps * 2 * lattice.Span
		if least := min(right, left); least >= 0 || least >= surelyOutside &&
			right >= -slackSteps*float64(c.right.Taxicab()) && left >= -slackSteps*float64(c.left.Taxicab()) {
			return true
		}
	}
	return false
}

func (v *View) fromEye(p r2.Vec) r2.Vec { return r2.Scale(v.mesh.Grid.Scale, r2.Sub(p, v.place)) }
