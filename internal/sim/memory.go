package sim

import (
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/memory"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// checkMemory refuses settings that this machine cannot hold.
func (r *Run) checkMemory(s *scenario.Scenario) error {
	movement, avatars := s.Movement(), 0
	for _, g := range movement.Groups {
		avatars += g.Count
	}
	area := 0.0
	if r.World != nil {
		avatars, area = max(avatars, r.World.Population()), r.World.Mesh.Area()
	}
	who, forUpdates := human.Count(avatars, "avatar"), 0.0
	if u := s.Updates; u != nil {
		var err error
		if forUpdates, err = u.BytesNeeded(avatars, area, s.TickSeconds); err != nil {
			return param.Under("updates", err)
		}
		if u.Clients > 1 {
			who += " and their clients"
		}
	}
	if err := memory.Check(forUpdates + float64(avatars)*bytesPerAvatar(s)); err != nil {
		return param.Errorf(movement.Key, "%s %w; use fewer, or fewer questions or algorithms", who, err)
	}
	return nil
}

// bytesPerAvatar leaves out the Updates question. It is fitted to the peak memory of runs with 400,000 avatars.
func bytesPerAvatar(s *scenario.Scenario) float64 {
	const world, workload, balancer, lateReading = 180, 300, 110, 4
	bytes := world
	if v := s.Servers; v != nil {
		bytes += workload + balancer*len(v.Algorithms) + lateReading*v.LatePeriods
	}
	return float64(bytes)
}
