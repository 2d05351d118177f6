package updates

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/internal/sim/world"
)

// checkViewpoints refuses a newly given viewpoint that is off the floor. An old one may have been
// buried by an edit of the plan, which is no mistake.
func checkViewpoints(m *floorplan.Mesh, old, next *Settings) error {
	check := func(key string, p r2.Vec) error {
		if _, ok := m.Locate(p); ok {
			return nil
		}
		near, _ := m.Nearest(p, -1)
		return param.Errorf(key, "(%g, %g) is inside an obstacle or outside the plan; the nearest floor is at (%.6g, %.6g)",
			p.X, p.Y, near.X, near.Y)
	}
	if p := next.Viewpoint; p != nil && (old.Viewpoint == nil || *old.Viewpoint != *p) {
		if err := check("viewpoint", *p); err != nil {
			return err
		}
	}
	for i, p := range next.OtherViewpoints {
		if !slices.Contains(old.OtherViewpoints, p) {
			if err := check(fmt.Sprintf("other_viewpoints.%d", i), p); err != nil {
				return err
			}
		}
	}
	return nil
}

// placing returns the settings on which the spots depend.
func (s *Settings) placing() Settings {
	return Settings{Clients: s.Clients, Viewpoint: s.Viewpoint, OtherViewpoints: s.OtherViewpoints}
}

// spots is where the clients stand when they follow nobody.
type spots struct {
	mesh *floorplan.Mesh
	home int
	at   []r2.Vec
}

func (sp *spots) refresh(w *world.World, s *Settings) {
	if sp.mesh == w.Mesh && sp.home == w.Home {
		return
	}
	clients := s.Clients
	if clients == AllClients {
		clients = 1 // somewhere to look from while there is nobody
	}
	*sp = spots{w.Mesh, w.Home, make([]r2.Vec, clients)}
	for i := range sp.at {
		switch {
		case i == 0 && s.Viewpoint != nil:
			sp.at[i], _ = w.Mesh.Nearest(*s.Viewpoint, -1)
		case i == 0:
			sp.at[i] = widestView(w)
		case i <= len(s.OtherViewpoints):
			sp.at[i], _ = w.Mesh.Nearest(s.OtherViewpoints[i-1], -1)
		default:
			sp.at[i] = randomSpot(w, rng.New(w.Seed, "updates viewpoints").Fork(i))
		}
	}
}

// widestView returns the middle of the plan, unless another of a few spots sees clearly more. It
// does not depend on the seed, so that runs with different seeds are comparable.
func widestView(w *world.World) r2.Vec {
	const candidates, clearly = 48, 1.1
	view := w.Mesh.NewView()
	area := func(p r2.Vec) float64 {
		if view.Aim(p, 0) != nil {
			return 0
		}
		return view.Area()
	}
	best, _ := w.Mesh.Nearest(w.Mesh.Bounds().Center(), w.Home)
	most := clearly * area(best)
	for i := range candidates {
		p := randomSpot(w, rng.New(0, "updates widest view").Fork(i))
		if a := area(p); a > most {
			best, most = p, a
		}
	}
	return best
}

// randomSpot returns a point of the home region.
func randomSpot(w *world.World, random rng.Stream) (p r2.Vec) {
	const tries = 100
	box := w.Mesh.Bounds()
	for range tries {
		p = r2.Vec{X: random.Between(box.Min.X, box.Max.X), Y: random.Between(box.Min.Y, box.Max.Y)}
		if t, ok := w.Mesh.Locate(p); ok && w.Mesh.RegionOf(t) == w.Home {
			return p
		}
	}
	p, _ = w.Mesh.Nearest(p, w.Home)
	return p
}
