package floorplan

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/internal/sight"
)

// A View is what can be seen from one viewpoint. It can be aimed again and again
// without allocating, and sees nothing until it is first aimed. It sees through glass, and
// its polygon and area include the glass obstacles that it looks into.
//
// Sees, SeesTriangle, Triangles and Area only read, so many goroutines may call
// them at once. The other methods need the View to themselves.
type View struct {
	// WholeTriangles makes Sees and Distance count every point of Triangles as
	// visible, as a server that culls by cells does.
	WholeTriangles bool

	mesh  *Mesh
	sight *sight.View
}

// NewView returns a view of the mesh.
func (m *Mesh) NewView() *View { return &View{mesh: m, sight: sight.New(m.tri)} }

// Aim moves the viewpoint. Nothing beyond radius is seen, unless it is 0. If the
// viewpoint is off the floor the error wraps ErrOffFloor, and the view is unchanged.
func (v *View) Aim(viewpoint r2.Vec, radius float64) error {
	if !(radius >= 0) {
		return fmt.Errorf("the view's radius is %g; it must be 0 or more", radius)
	}
	eye, err := v.mesh.site("viewpoint", viewpoint)
	if err != nil {
		return err
	}
	if radius == 0 {
		radius = math.Inf(1)
	}
	v.sight.Aim(eye, radius)
	return nil
}

// Polygon returns the outline of the visible area, in the order that has a positive
// signed area. Arcs at the radius become chords of at most 2°. The slice is the
// view's own, and lasts until the next Aim.
func (v *View) Polygon() []r2.Vec { return v.sight.Polygon() }

// Area returns the visible area, counting arcs at the radius exactly.
func (v *View) Area() float64 { return v.sight.Area() }

// Triangles returns the potentially visible triangles: those of which some part
// is visible. The slice is the view's own, and lasts until the next Aim.
func (v *View) Triangles() []int32 { return v.sight.Triangles() }

// SeesTriangle reports whether t is among Triangles.
func (v *View) SeesTriangle(t int) bool { return v.sight.SeesTriangle(t) }

// Sees reports whether p, which is in triangle t, is visible. A point off the
// floor, whose triangle is -1, is not.
func (v *View) Sees(p r2.Vec, t int) bool {
	return v.sight.SeesTriangle(t) && (v.WholeTriangles || v.sight.Sees(p, t))
}

// Distance estimates the shortest walk from p, which is in triangle t, to the
// visible area. It errs on the short side, bar a few percent. It is 0 for a visible
// point, and infinite for one that is off the floor or cannot walk into sight.
//
// Distances are worked out as far as they are asked for, and kept until the next Aim.
func (v *View) Distance(p r2.Vec, t int) float64 {
	switch {
	case t < 0 || t >= v.mesh.Triangles():
		return math.Inf(1)
	case v.Sees(p, t):
		return 0
	default:
		return v.sight.Distance(p, int32(t), v.WholeTriangles)
	}
}
