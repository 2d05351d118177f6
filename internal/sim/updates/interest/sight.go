package interest

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/sim/world"
)

// Rules say what a client sees, and how much an error in it matters.
type Rules struct {
	Culling     bool
	ByTriangles bool
	Radius      float64 // 0 for none
	Angular     bool
	Near        float64
}

// A Sight applies the rules from one viewpoint. Its zero value is ready to aim. Sees and Weight
// only read, so many goroutines may call them; the other methods need the Sight to themselves.
type Sight struct {
	world *world.World
	rules *Rules
	eye   r2.Vec

	view        *floorplan.View // nil without culling
	mesh        *floorplan.Mesh
	aimedRadius float64
}

// Aim moves the viewpoint, and keeps the view's work if nothing has changed.
func (s *Sight) Aim(w *world.World, r *Rules, eye r2.Vec) {
	same := s.view != nil && s.mesh == w.Mesh && s.eye == eye && s.aimedRadius == r.Radius
	s.world, s.rules, s.eye = w, r, eye
	if !r.Culling {
		s.view = nil
		return
	}
	if s.view == nil || s.mesh != w.Mesh {
		s.view, s.mesh = w.Mesh.NewView(), w.Mesh
	}
	s.view.WholeTriangles, s.aimedRadius = r.ByTriangles, r.Radius
	if !same && s.view.Aim(eye, r.Radius) != nil {
		// Rounding has put a followed avatar a hair inside a wall.
		near, _ := w.Mesh.Nearest(eye, -1)
		_ = s.view.Aim(near, r.Radius) // Nearest is on the floor
	}
}

// AimAs aims s as another sight is aimed.
func (s *Sight) AimAs(other *Sight) { s.Aim(other.world, other.rules, other.eye) }

// View returns the visible area, or nil without culling.
func (s *Sight) View() *floorplan.View { return s.view }

// Sees reports whether an avatar is present and in view.
func (s *Sight) Sees(avatar int) bool {
	w := s.world
	if s.view == nil || !w.Present[avatar] {
		return w.Present[avatar]
	}
	p := w.Position[avatar]
	return s.view.Sees(p, int(w.Triangle[avatar])) && s.beyondRadius(p) == 0
}

// beyondRadius is how far p is outside the view radius, which a visible triangle may reach past.
func (s *Sight) beyondRadius(p r2.Vec) float64 {
	if !s.rules.ByTriangles || s.rules.Radius == 0 {
		return 0
	}
	return max(math.Sqrt(r2.Norm2(r2.Sub(p, s.eye)))-s.rules.Radius, 0)
}

// Clearance is the radius of a hidden avatar's temporal bounding volume: its walk to the visible area.
func (s *Sight) Clearance(avatar int) float64 {
	p := s.world.Position[avatar]
	return max(s.view.Distance(p, int(s.world.Triangle[avatar])), s.beyondRadius(p))
}

// Weight converts a distance at p to the metric's unit.
func (s *Sight) Weight(p r2.Vec) float64 {
	if !s.rules.Angular {
		return 1
	}
	x, y := p.X-s.eye.X, p.Y-s.eye.Y
	return 180 / math.Pi / max(math.Sqrt(x*x+y*y), s.rules.Near)
}
