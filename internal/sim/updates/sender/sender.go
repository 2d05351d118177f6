// Package sender is the server's side of one client: its scheduler, and what the server believes has
// been sent and acknowledged. It never sees the client. Start at [Sender].
//
// The bookkeeping is that of [sched.Connection], so a run measures the code that a server would ship.
package sender

import (
	"math"
	"time"

	"github.com/throngsim/throng/internal/sim/updates/interest"
	"github.com/throngsim/throng/internal/sim/updates/wire"
	"github.com/throngsim/throng/sched"
)

// A Sender serves one client with one scheduler. In every tick after its first, its lane calls Follow,
// Acknowledge for what has come back, and then Send, from one goroutine at a time.
type Sender struct {
	feed       *Feed
	set        *interest.Set
	connection *sched.Connection[wire.Update]
	listens    sched.Event
	credit     float64 // the fraction of a unit of size that is carried over

	forecast *interest.Sight // a view of its own, since distances are worked out on demand
	aimed    bool            // the forecast is from this tick's viewpoint
}

// New returns a sender for the set as it is now. The client starts with one update for each slot.
func New(f *Feed, set *interest.Set, scheduler sched.Scheduler, first []wire.Update) (*Sender, error) {
	s := &Sender{feed: f, set: set}
	if listener, ok := scheduler.(sched.Listener); ok {
		s.listens = listener.Events()
	}
	s.connection = sched.NewConnection[wire.Update](scheduler, (*source)(s))
	s.connection.Reserve(set.Len())
	for slot := range interleaved(set.Len()) {
		if set.Flags[slot]&interest.Held != 0 {
			if err := s.join(slot, first[slot]); err != nil {
				return nil, err
			}
		}
	}
	return s, nil
}

func (s *Sender) join(slot int, first wire.Update) (err error) {
	switch {
	case !first.Missing:
		err = s.connection.Assume(slot, first)
	case s.set.Selective():
		err = s.connection.Spawn(slot, first)
	default:
		err = s.connection.Join(slot, first)
	}
	if s.set.Flags[slot]&interest.Sendable == 0 {
		s.connection.Notify(slot, sched.Exited)
	}
	return err
}

// Prefetch starts loading a small sender.
func (s *Sender) Prefetch() { s.connection.Prefetch() }

// Follow tells the scheduler what happened in the latest tick.
func (s *Sender) Follow() error {
	s.aimed = false
	s.connection.Reserve(s.set.Len())
	s.setSizes()
	for _, b := range s.set.Blocks {
		for _, c := range b.Changes {
			if err := s.follow(c); err != nil {
				return err
			}
		}
	}
	s.notify()
	return nil
}

func (s *Sender) follow(c interest.Change) error {
	switch slot := int(c.Slot); {
	case c.Loses(interest.Held) && s.set.Selective():
		s.connection.Despawn(slot)
	case c.Loses(interest.Held):
		s.connection.Leave(slot)
	case c.Gains(interest.Held):
		return s.join(slot, wire.StandIn(s.feed.world.Position[s.set.Avatar(slot)], s.feed.now))
	case c.Loses(interest.Sendable):
		s.connection.Notify(slot, sched.Exited)
	case c.Gains(interest.Sendable):
		s.connection.Notify(slot, sched.Entered)
	}
	return nil
}

// notify passes on the events of the avatars that may be sent.
func (s *Sender) notify() {
	tell := func(slot int, what sched.Event) {
		if s.set.Flags[slot]&interest.Sendable != 0 {
			s.connection.Notify(slot, what)
		}
	}
	if s.set.Selective() {
		for slot, avatar := range s.set.Avatars() {
			if avatar >= 0 && s.feed.events[avatar]&s.listens != 0 {
				tell(slot, s.feed.events[avatar]&s.listens)
			}
		}
		return
	}
	for _, kind := range s.feed.happenings() {
		if s.listens&kind.event != 0 {
			for _, avatar := range kind.avatars {
				tell(int(avatar), kind.event)
			}
		}
	}
}

func (s *Sender) setSizes() {
	c, r := s.connection, s.feed.rules
	c.SpawnBytes, c.DespawnBytes = r.SpawnBytes, r.DespawnBytes
	if s.feed.coder != nil {
		c.SpawnBytes = 8*r.SpawnBytes + wire.SpawnBits
		c.DespawnBytes = wire.SlotBits(s.set.Len()) + wire.DespawnBits
	}
}

// duration gives the connection a time. It needs only their order, so a tick is a second whatever
// its length, and no run is too long.
func duration(ticks float64) time.Duration {
	return time.Duration(math.Round(ticks * float64(time.Second)))
}

// Acknowledge takes in a message from the client that arrived at a time.
func (s *Sender) Acknowledge(message []byte, at float64) error {
	// A round trip of 0 would ask the connection for its own estimate.
	s.connection.RoundTrip = duration(s.feed.rules.RoundTrip) + 1
	return s.connection.Acknowledge(message, duration(at)+1)
}

// Send runs the scheduler, if this tick is a time to send. The ids of the updates are slots. acked says
// whether the client will acknowledge the packets; if not, they are taken to arrive.
func (s *Sender) Send(acked bool) (out sched.Outgoing[wire.Update], err error) {
	f, c := s.feed, s.connection
	if !f.sends {
		return out, nil
	}
	s.setSizes()
	c.NoAcks, c.EPUWeight = !acked, f.rules.EPUWeight
	c.RoundTrip = duration(f.rules.RoundTrip) + 1
	out, err = c.Send(s.budget(), duration(float64(f.now)))
	out.Bytes /= f.perByte()
	return out, err
}

func (s *Sender) budget() sched.Budget {
	f := s.feed
	b, unit := f.rules.Budget, f.perByte()
	b.Packing.UpdateBytes *= unit
	b.Packing.MTU *= unit
	b.Packing.HeaderBytes = b.Packing.HeaderBytes*unit + unit - 1 // with room to end on a whole byte
	if f.coder != nil {
		b.Packing.UpdateBytes = min(b.Packing.UpdateBytes, b.Packing.MTU-b.Packing.HeaderBytes)
	}
	if f.rules.BytesPerTick > 0 {
		s.credit += min(f.rules.BytesPerTick*float64(f.elapsed*unit), math.MaxInt32/2)
		b.Bytes = int(s.credit)
		s.credit -= float64(b.Bytes)
	}
	return b
}

// Base returns the update that a slot's next would be coded against, or nil.
func (s *Sender) Base(slot int) *wire.Update {
	if !s.feed.rules.Delta {
		return nil
	}
	base, _ := s.connection.Acked(slot)
	return base
}

// Assumed returns what the client will hold in a slot once all that was sent has arrived, or nil.
// missing says that it has never been sent, or that its latest update was lost.
func (s *Sender) Assumed(slot int) (u *wire.Update, missing bool) { return s.connection.Assumed(slot) }

// Explain returns what the scheduler says of a slot, if anything.
func (s *Sender) Explain(slot int) string { return s.connection.Explain(slot) }

// Halt stops every avatar where the client is taken to show it, for when dead reckoning ends.
func (s *Sender) Halt(tick int32) { s.connection.Revise(func(u *wire.Update) { u.Halt(tick) }) }
