package sim

import (
	"math"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/memory"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// mostUpdatesBytes limits the Updates question even where the machine's memory is not known.
const mostUpdatesBytes = 8e9

// checkMemory refuses settings that this machine cannot hold.
func (r *Run) checkMemory(s *scenario.Scenario) error {
	movement, avatars := s.Movement(), 0
	for _, g := range movement.Groups {
		avatars += g.Count
	}
	if r.World != nil {
		avatars = max(avatars, r.World.Population())
	}
	who, forUpdates := human.Count(avatars, "avatar"), 0.0
	if u := s.Updates; u != nil {
		forUpdates = u.BytesNeeded(avatars, s.TickSeconds)
		if u.Clients > 1 {
			who += " and " + human.Count(u.Clients, "client")
		}
	}
	if forUpdates > mostUpdatesBytes {
		return param.Errorf("updates.clients", "%s would need about %.0f GB under %s, and the limit is %.0f GB; use fewer, or a shorter latency",
			who, math.Ceil(forUpdates/1e9), human.Count(len(s.Updates.Algorithms), "scheduler"), mostUpdatesBytes/1e9)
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
