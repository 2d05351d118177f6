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
	if r.World != nil {
		avatars = max(avatars, len(r.World.Present))
	}
	who := human.Count(avatars, "avatar")
	if s.Updates != nil && s.Updates.Clients > 1 {
		who += " and " + human.Count(s.Updates.Clients, "client")
	}
	if err := memory.Check(float64(avatars) * bytesPerAvatar(s)); err != nil {
		return param.Errorf(movement.Key, "%s %w; use fewer, or fewer questions or algorithms", who, err)
	}
	return nil
}

// bytesPerAvatar is fitted to the peak memory of runs with 400,000 avatars.
func bytesPerAvatar(s *scenario.Scenario) float64 {
	const world, client, scheduler, workload, balancer, lateReading = 180, 20, 130, 300, 110, 4
	bytes := world
	if u := s.Updates; u != nil {
		bytes += u.Clients * (client + scheduler*len(u.Algorithms))
	}
	if v := s.Servers; v != nil {
		bytes += workload + balancer*len(v.Algorithms) + lateReading*v.LatePeriods
	}
	return float64(bytes)
}
