package updates

import (
	"github.com/throngsim/throng/internal/prefetch"
	"github.com/throngsim/throng/internal/sim/updates/display"
	"github.com/throngsim/throng/internal/sim/updates/interest"
	"github.com/throngsim/throng/internal/sim/updates/meter"
	"github.com/throngsim/throng/internal/sim/updates/sender"
	"github.com/throngsim/throng/internal/sim/updates/wire"
	"github.com/throngsim/throng/sched"
)

// A lane is one rival serving one client. It passes each update from part to part, and none of
// them reaches back. One goroutine steps it; lanes share nothing that they write.
type lane struct {
	*client
	*common
	// These are nil until the first step, where the scheduler's panics can be caught.
	scheduler sched.Scheduler
	sender    *sender.Sender

	network *network // nil until the link is first other than ideal
	display display.Display
	meter   *meter.Meter

	began       int32   // the tick in which it was made
	silentUntil float64 // the time before which a handover keeps all packets from the client
	film        *film   // nil unless the window shows this client's frames
}

// newLane returns a lane whose client has the set's avatars as they are now.
func newLane(c *client, shared *common) *lane {
	l := &lane{client: c, common: shared, began: int32(shared.world.Tick), silentUntil: float64(shared.world.Tick)}
	l.display.Follow(&l.rules.display, c.set.Len())
	for slot, flags := range c.set.Flags {
		if flags&interest.Held != 0 {
			l.display.Reset(slot, l.feed.Describe(c.set.Avatar(slot)))
		}
	}
	l.meter = meter.New(l.camera, c.set, &l.display, c.index)
	return l
}

// prefetchParts starts loading the lane's parts, and prefetchState what those point to. Each needs
// what was loaded before it, so a rival calls them on successive lanes.
func (l *lane) prefetchParts() {
	prefetch.Whole(l.client)
	prefetch.Whole(l.meter)
	prefetch.Whole(l.sender)
	prefetch.Whole(l.network)
	prefetch.Whole(l.set)
}

func (l *lane) prefetchState() {
	l.display.Prefetch()
	l.meter.Prefetch()
	l.set.Prefetch()
	if l.sender != nil {
		l.sender.Prefetch()
	}
	if l.network != nil {
		l.network.out.Prefetch()
		l.network.back.Prefetch()
	}
}

// step runs the time from the last tick to this one, and then this tick's sending. It adds to an empty tally.
func (l *lane) step(build func() (sched.Scheduler, error), t *meter.Tally) error {
	now := float64(l.world.Tick)
	l.resetJoined()
	l.meter.Begin(t)
	if err := l.follow(build); err != nil {
		return err
	}
	if l.network == nil && !l.rules.link.Ideal() {
		l.network = newNetwork(l)
	}
	if err := l.passTime(now, t); err != nil {
		return err
	}
	if now >= l.silentUntil {
		out, err := l.sender.Send(l.network != nil && l.rules.Link.Acks)
		if err != nil {
			return err
		}
		l.carry(now, out, t)
	}
	l.meter.Measure()
	return nil
}

// resetJoined gives the display a stand-in for each avatar that the client has yet to be sent.
func (l *lane) resetJoined() {
	l.display.Follow(&l.rules.display, l.set.Len())
	for _, b := range l.set.Blocks {
		for _, c := range b.Changes {
			if slot := int(c.Slot); c.Gains(interest.Held) {
				l.display.Reset(slot, wire.StandIn(l.world.Position[l.set.Avatar(slot)], int32(l.world.Tick)))
			}
		}
	}
}

// follow tells the sender of the tick, or in the first starts it with what the client was given.
func (l *lane) follow(build func() (sched.Scheduler, error)) (err error) {
	if l.sender != nil {
		return l.sender.Follow()
	}
	if l.scheduler, err = build(); err != nil {
		return err
	}
	l.sender, err = sender.New(l.feed, l.set, l.scheduler, l.display.Newest)
	return err
}

// passTime draws the frames since the last tick, each after the packets that arrive before it.
func (l *lane) passTime(now float64, t *meter.Tally) error {
	l.film.rewind()
	for i := range l.camera.Frames {
		f := &l.camera.Frames[i]
		if l.network != nil {
			l.network.runTo(f.At, t)
		}
		l.meter.Draw(f)
		l.film.shoot(l, f)
	}
	if l.network == nil {
		return nil
	}
	l.network.runTo(now, t)
	return l.network.returnAcks(now)
}

// carry sends a tick's packets, and delivers those that take no time.
func (l *lane) carry(now float64, out sched.Outgoing[wire.Update], t *meter.Tally) {
	t.Looks, t.Bytes = float64(out.Looks), float64(out.Bytes)
	for _, p := range out.Packets {
		sent := l.count(p.Updates, t)
		if l.network == nil {
			l.receiveAtOnce(p.Updates, now)
		} else if lost := l.network.send(now, p); lost {
			t.Lost += sent
		}
	}
	if l.network != nil {
		l.network.deliver(now)
	}
}

// count tallies the messages of a packet, and returns how many are updates.
func (l *lane) count(packet []sched.Update[wire.Update], t *meter.Tally) (updates float64) {
	updates = float64(len(packet))
	for i := 0; i < len(packet) && l.set.Selective(); i++ {
		switch packet[i].Kind {
		case sched.Spawn:
			t.Spawns++
		case sched.Despawn:
			updates--
		}
	}
	t.Sent += updates
	return updates
}

func (l *lane) receiveAtOnce(packet []sched.Update[wire.Update], now float64) {
	// The slots are many and most are not in the cache, but the processor foresees a run by itself.
	if last := len(packet) - 1; !l.set.Selective() && packet[last].ID != packet[0].ID+last {
		for i := range packet {
			l.meter.Expect(packet[i].ID)
		}
	}
	for i := range packet {
		if u := &packet[i]; u.Kind != sched.Despawn {
			l.receive(u.ID, &u.State, now)
		}
	}
}

func (l *lane) receive(slot int, u *wire.Update, at float64) {
	if l.display.Receive(slot, u, at-l.rules.meter.Lag) {
		l.meter.Arrived(slot)
	}
}

// halt stops every avatar where it now appears, for when dead reckoning ends.
func (l *lane) halt() {
	now := int32(l.world.Tick)
	l.display.Halt(now)
	if l.sender != nil {
		l.sender.Halt(now)
	}
	if l.network != nil {
		for _, p := range l.network.out.InFlight() {
			for i := range p.Messages {
				p.Messages[i].Halt(now)
			}
		}
	}
}
