package interest

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/sim/world"
)

// Rules say which avatars matter to a client, and how much an error in one does.
type Rules struct {
	// Occluded says that walls block sight, and Radius is how far it reaches, or 0 for no limit.
	Occluded    bool
	ByTriangles bool
	Radius      float64
	// Culling says that only avatars in sight are sent.
	Culling bool
	// FieldOfView is the angle within which avatars are scored, in radians, or 0 for all round.
	FieldOfView float64

	// Selective says that only the relevant avatars have slots; the next four then apply.
	Selective   bool
	NeedsSight  bool // an avatar behind a wall is not relevant
	Teams       bool
	Margin      float64
	LingerTicks int32

	Angular bool
	Near    float64
}

// reach is how far away an avatar can be kept relevant, or 0 for no limit.
func (r *Rules) reach() float64 {
	if r.Radius == 0 {
		return 0
	}
	return r.Radius + r.Margin
}

// A Viewer is where a client looks from.
type Viewer struct {
	Eye r2.Vec
	// Avatar is the client's own, or -1. Facing is a unit vector, or zero if it has none.
	Avatar int
	Facing r2.Vec
}

// Locate returns the distance to p, and its angle in radians from the way that the viewer faces.
func (v *Viewer) Locate(p r2.Vec) (distance, bearing float64) {
	to := r2.Sub(p, v.Eye)
	if v.Avatar >= 0 {
		bearing = math.Atan2(r2.Cross(v.Facing, to), r2.Dot(v.Facing, to))
	}
	return math.Sqrt(r2.Norm2(to)), bearing
}

// A Sight applies the rules from one viewpoint. Its zero value is ready to aim. Sees and Scores
// only read, so many goroutines may call them; the other methods need the Sight to themselves.
type Sight struct {
	world  *world.World
	rules  *Rules
	viewer Viewer
	// leastCosine is that of the widest bearing that is scored; -1 or less for all round.
	leastCosine float64

	view       *floorplan.View // nil unless walls block sight
	mesh       *floorplan.Mesh
	aimedReach float64
}

// Aim moves the viewpoint, and keeps the view's work if nothing has changed.
func (s *Sight) Aim(w *world.World, r *Rules, v Viewer) {
	reach := r.reach()
	same := s.view != nil && s.mesh == w.Mesh && s.viewer.Eye == v.Eye && s.aimedReach == reach
	s.world, s.rules = w, r
	s.viewer, s.leastCosine = v, -1
	if r.FieldOfView > 0 && v.Avatar >= 0 {
		s.leastCosine = math.Cos(r.FieldOfView / 2)
	}
	if !r.Occluded {
		s.view = nil
		return
	}
	if s.view == nil || s.mesh != w.Mesh {
		s.view, s.mesh = w.Mesh.NewView(), w.Mesh
	}
	s.view.WholeTriangles, s.aimedReach = r.ByTriangles, reach
	if !same && s.view.Aim(v.Eye, reach) != nil {
		// Rounding has put a followed avatar a hair inside a wall.
		near, _ := w.Mesh.Nearest(v.Eye, -1)
		_ = s.view.Aim(near, reach) // Nearest is on the floor
	}
}

// View returns the visible area, or nil unless walls block sight.
func (s *Sight) View() *floorplan.View { return s.view }

// Outline returns the edge of the area within sight, or nil if that has no limit.
func (s *Sight) Outline() (outline []r2.Vec) {
	const sides = 120
	if s.view != nil {
		outline = slices.Clone(s.view.Polygon())
	}
	for i := 0; i < sides && s.view == nil && s.rules.Radius > 0; i++ {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		outline = append(outline, r2.Add(s.viewer.Eye, r2.Scale(s.rules.Radius, r2.Vec{X: cos, Y: sin})))
	}
	for i, p := range outline { // the view reaches into the margin
		if beyond := s.beyondRadius(p); beyond > 0 {
			outline[i] = r2.Add(s.viewer.Eye, r2.Scale(s.rules.Radius/(s.rules.Radius+beyond), r2.Sub(p, s.viewer.Eye)))
		}
	}
	return outline
}

// Sees reports whether an avatar other than the viewer's own is present, within the radius and not behind a wall.
func (s *Sight) Sees(avatar int) bool {
	w := s.world
	if !w.Present[avatar] || avatar == s.viewer.Avatar {
		return false
	}
	p := w.Position[avatar]
	return s.beyondRadius(p) == 0 && (s.view == nil || s.view.Sees(p, int(w.Triangle[avatar])))
}

// Scores reports whether an avatar is seen and within the field of view.
func (s *Sight) Scores(avatar int) bool { return s.Sees(avatar) && s.faces(s.world.Position[avatar]) }

func (s *Sight) faces(p r2.Vec) bool {
	if s.leastCosine <= -1 {
		return true
	}
	to := r2.Sub(p, s.viewer.Eye)
	return r2.Dot(s.viewer.Facing, to) >= s.leastCosine*math.Sqrt(r2.Norm2(to))
}

// beyondRadius is how far p is outside the radius, where the view does not see to that itself.
func (s *Sight) beyondRadius(p r2.Vec) float64 {
	if r := s.rules; r.Radius == 0 || !r.Selective && !r.ByTriangles {
		return 0
	}
	return max(math.Sqrt(r2.Norm2(r2.Sub(p, s.viewer.Eye)))-s.rules.Radius, 0)
}

// Clearance is the radius of a hidden avatar's temporal bounding volume: its walk to the visible area.
func (s *Sight) Clearance(avatar int) float64 {
	p := s.world.Position[avatar]
	if s.view == nil {
		return s.beyondRadius(p)
	}
	return max(s.view.Distance(p, int(s.world.Triangle[avatar])), s.beyondRadius(p))
}
