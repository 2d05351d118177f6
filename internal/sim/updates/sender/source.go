package sender

import (
	"github.com/throngsim/throng/internal/prefetch"
	"github.com/throngsim/throng/sched"
)

// A source is a Sender as its scheduler sees it.
type source Sender

// Observe tells the scheduler what the server can know: the error of what it has sent, not of what
// has arrived.
func (s *source) Observe(slot int) (state sched.State) {
	w, avatar, u := s.world, s.set.Avatar(slot), &s.assumed[slot]
	p := w.Position[avatar]
	weight := s.set.Weight(p)
	state.Error = weight * u.Distance(s.now, p)
	state.EPU = weight * w.Speed[avatar] * w.TickSeconds
	state.Tolerance = weight * s.rules.Tolerance
	state.Hidden = !s.set.Visible[slot]
	state.Missing = u.Missing
	return state
}

// Prefetch starts loading what Observe will read.
func (s *source) Prefetch(slot int) {
	avatar := s.set.Avatar(slot)
	prefetch.At(&s.assumed[slot])
	prefetch.At(&s.set.Visible[slot])
	prefetch.At(&s.world.Position[avatar])
	prefetch.At(&s.world.Speed[avatar])
}

// HiddenTicks is how long the avatar would take to walk straight into view.
func (s *source) HiddenTicks(slot int) float64 {
	if !s.aimed {
		s.forecast.AimAs(&s.set.Sight)
		s.aimed = true
	}
	avatar := s.set.Avatar(slot)
	return s.forecast.Clearance(avatar) / (s.world.Speed[avatar] * s.world.TickSeconds)
}
