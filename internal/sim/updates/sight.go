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
	switch {
	case !r.Culling:
		s.view = nil
	case !same:
		if s.view == nil || s.mesh != w.Mesh {
			s.view, s.mesh = w.Mesh.NewView(), w.Mesh
		}
		s.aimedRadius = r.radius
		if s.view.Aim(eye, r.radius) != nil {
			// Rounding has put a followed avatar a hair inside a wall.
			near, _ := w.Mesh.Nearest(eye, -1)
			_ = s.view.Aim(near, r.radius) // Nearest is on the floor
		}
	}
}

func (s *sight) sees(avatar int) bool {
	w := s.world
	if s.view == nil || !w.Present[avatar] {
		return w.Present[avatar]
	}
	t := int(w.Triangle[avatar])
	if !s.rules.byTriangles {
		return s.view.Sees(w.Position[avatar], t)
	}
	radius := s.rules.radius
	return s.view.SeesTriangle(t) && (radius == 0 || r2.Norm2(r2.Sub(w.Position[avatar], s.eye)) <= radius*radius)
}

// clearance is the radius of a hidden avatar's temporal bounding volume: its walk to the visible area.
func (s *sight) clearance(avatar int) float64 {
	return s.view.Distance(s.world.Position[avatar], int(s.world.Triangle[avatar]))
}

// weight converts a distance at p to the metric's unit.
func (s *sight) weight(p r2.Vec) float64 {
	if !s.rules.angular {
		return 1
	}
	x, y := p.X-s.eye.X, p.Y-s.eye.Y
	return 180 / math.Pi / max(math.Sqrt(x*x+y*y), s.rules.Near)
}
