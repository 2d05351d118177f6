package sender

import (
	"github.com/throngsim/throng/internal/prefetch"
	"github.com/throngsim/throng/internal/sim/updates/interest"
	"github.com/throngsim/throng/internal/sim/updates/wire"
	"github.com/throngsim/throng/sched"
)

// A source is a Sender as its connection sees it. A scheduler's tick is one sending.
type source Sender

// Compare tells the scheduler what the server can know: the error of what it has sent, not of what
// has arrived.
func (s *source) Compare(slot int, assumed *wire.Update) (state sched.State) {
	f, avatar := s.feed, s.set.Avatar(slot)
	w, r := f.world, f.rules
	p := w.Position[avatar]
	distance := assumed.Distance(assumed.Reckoned(f.now, r.DeadReckoning), p)
	if r.Displayed && assumed.Moves() && (!r.DeadReckoning || float64(f.now-assumed.Tick) > r.Extrapolate) {
		// The display must not be left carrying on an avatar that has stopped.
		distance = max(distance, assumed.Distance(min(float64(f.now-assumed.Tick), r.Extrapolate), p))
	}
	if distance <= r.Rounding {
		distance = 0
	}
	weight := s.set.Weight(avatar, p)
	state.Error = weight * distance
	state.EPU = weight * w.Speed[avatar] * w.TickSeconds * r.SendInterval
	state.Tolerance = weight * r.Tolerance
	state.Hidden = s.set.Flags[slot]&interest.Sendable == 0
	if f.sized || f.coder != nil && (distance > r.Tolerance || s.missing(slot)) { // coding one that is not due would be wasted
		state.Bytes = s.size(slot, avatar)
	}
	return state
}

func (s *source) missing(slot int) bool {
	_, missing := s.connection.Assumed(slot)
	return missing
}

// size returns that of an update, in the feed's unit.
func (s *source) size(slot, avatar int) int {
	f := s.feed
	if f.coder == nil {
		return f.rules.Budget.Packing.UpdateBytes + f.extraBytes(avatar)
	}
	bits, _ := f.coder.Bits(&f.rounded[avatar], (*Sender)(s).Base(slot))
	return wire.SlotBits(s.set.Len()) + bits + 8*max(f.extraBytes(avatar), 0)
}

// Describe returns the update for a slot.
func (s *source) Describe(slot int) wire.Update {
	if s.feed.coder != nil {
		return s.feed.rounded[s.set.Avatar(slot)]
	}
	return s.feed.Describe(s.set.Avatar(slot))
}

// Prefetch starts loading what Compare will read. A selective set is too small to need it.
func (s *source) Prefetch(slot int) {
	if w := s.feed.world; !s.set.Selective() {
		prefetch.Three(&s.set.Flags[slot], &w.Position[slot], &w.Speed[slot])
	}
}

// HiddenTicks is how long the avatar would take to walk straight into view. For a selective set it
// is 0, since a view for each of its many senders would cost more than all else.
func (s *source) HiddenTicks(slot int) float64 {
	if s.set.Selective() {
		return 0
	}
	if s.forecast == nil {
		s.forecast = new(interest.Sight)
	}
	if !s.aimed {
		s.set.AimSight(s.forecast)
		s.aimed = true
	}
	w := s.feed.world
	return s.forecast.Clearance(slot) / (w.Speed[slot] * w.TickSeconds * s.feed.rules.SendInterval)
}

// Locate returns an avatar's distance and bearing. A client with no avatar faces every way.
func (s *source) Locate(slot int) (distance, bearing float64) {
	return s.set.Locate(s.feed.world.Position[s.set.Avatar(slot)])
}

// Reach returns about the greatest distance at which an avatar can matter.
func (s *source) Reach() float64 { return s.set.Reach() }
