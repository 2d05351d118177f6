package updates

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/sim/world"
)

// A sight applies the rules of visibility from one viewpoint.
type sight struct {
	world *world.World
	rules *rules
	eye   r2.Vec

	view        *floorplan.View // nil without culling
	mesh        *floorplan.Mesh
	aimedRadius float64
}

// aim moves the viewpoint, and keeps the view's work if nothing has changed.
func (s *sight) aim(w *world.World, r *rules, eye r2.Vec) {
	same := s.view != nil && s.mesh == w.Mesh && s.eye == eye && s.aimedRadius == r.radius
	s.world, s.rules, s.eye = w, r, eye
	if !r.Culling {
		s.view = nil
		return
	}
	if s.view == nil || s.mesh != w.Mesh {
		s.view, s.mesh = w.Mesh.NewView(), w.Mesh
	}
	s.view.WholeTriangles, s.aimedRadius = r.byTriangles, r.radius
	if !same && s.view.Aim(eye, r.radius) != nil {
		// Rounding has put a followed avatar a hair inside a wall.
		near, _ := w.Mesh.Nearest(eye, -1)
		_ = s.view.Aim(near, r.radius) // Nearest is on the floor
	}
}

func (s *sight) sees(avatar int) bool {
	w := s.world
	if s.view == nil || !w.Present[avatar] {
		return w.Present[avatar]
	}
	p := w.Position[avatar]
	return s.view.Sees(p, int(w.Triangle[avatar])) && s.beyondRadius(p) == 0
}

// beyondRadius is how far p is outside the view radius, which a visible triangle may reach past.
func (s *sight) beyondRadius(p r2.Vec) float64 {
	if !s.rules.byTriangles || s.rules.radius == 0 {
		return 0
	}
	return max(math.Sqrt(r2.Norm2(r2.Sub(p, s.eye)))-s.rules.radius, 0)
}

// clearance is the radius of a hidden avatar's temporal bounding volume: its walk to the visible area.
func (s *sight) clearance(avatar int) float64 {
	p := s.world.Position[avatar]
	return max(s.view.Distance(p, int(s.world.Triangle[avatar])), s.beyondRadius(p))
}

// weight converts a distance at p to the metric's unit.
func (s *sight) weight(p r2.Vec) float64 {
	if !s.rules.angular {
		return 1
	}
	x, y := p.X-s.eye.X, p.Y-s.eye.Y
	return 180 / math.Pi / max(math.Sqrt(x*x+y*y), s.rules.Near)
}
