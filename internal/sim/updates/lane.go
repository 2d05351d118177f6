package updates

import (
	"github.com/throngsim/throng/internal/prefetch"
	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/internal/sim/updates/display"
	"github.com/throngsim/throng/internal/sim/updates/link"
	"github.com/throngsim/throng/internal/sim/updates/meter"
	"github.com/throngsim/throng/internal/sim/updates/sender"
	"github.com/throngsim/throng/internal/sim/updates/wire"
	"github.com/throngsim/throng/sched"
)

// A lane is one rival serving one client. It passes each update from part to part, and none of
// them reaches back. One goroutine steps it; lanes share nothing that they write.
type lane struct {
	*client
	scheduler sched.Scheduler // nil until the first step, where its panics can be caught
	sender    *sender.Sender
	link      *link.Link[wire.Message] // nil while the link is ideal
	display   display.Display
	meter     *meter.Meter
	err       error // of the last step
}

func newLane(c *client) *lane {
	l := &lane{client: c, sender: sender.New(c.world, c.set, &c.rules.sender)}
	for slot := c.set.Len() - 1; slot >= 0; slot-- {
		l.display.Reset(slot, *l.sender.Assumed(slot))
	}
	l.meter = meter.New(c.world, c.set, &l.display, &c.rules.meter)
	return l
}

func (l *lane) step(build func() (sched.Scheduler, error)) (err error) {
	now := int32(l.world.Tick)
	l.chooseLink(now)
	for _, slot := range l.set.Joined {
		l.display.Reset(int(slot), wire.StandIn(l.world.Position[l.set.Avatar(int(slot))], now))
	}
	l.meter.Begin()
	if err := l.sender.Follow(); err != nil {
		return err
	}
	if l.scheduler == nil {
		if l.scheduler, err = build(); err != nil {
			return err
		}
		if err := l.sender.Start(l.scheduler); err != nil {
			return err
		}
	}
	if l.link != nil {
		l.link.Settle(now, l.sender.Settle)
	}
	batch, err := l.sender.Send()
	if err != nil {
		return err
	}
	l.carry(now, batch)
	l.meter.Measure()
	return nil
}

// chooseLink gives the lane a link when the rules need one, and drops one that has drained.
func (l *lane) chooseLink(now int32) {
	switch ideal := l.rules.link.Ideal(); {
	case !ideal && l.link == nil:
		// Rivals share the stream, so they meet the same luck.
		l.link = link.New[wire.Message](&l.rules.link, rng.New(l.world.Seed, "updates link").Fork(l.index), now)
		l.sender.AwaitAcks(true)
	case ideal && l.link != nil && len(l.link.Unsettled()) == 0:
		l.link = nil
		l.sender.AwaitAcks(false)
	}
}

// carry sends a batch, and delivers what arrives in this tick.
func (l *lane) carry(now int32, batch sched.Batch) {
	traffic := &l.meter.Tick
	traffic.Sent = float64(len(batch.IDs))
	traffic.Looks = float64(batch.Looks)
	traffic.Bytes = float64(batch.Bytes)
	if l.link == nil {
		const ahead = 12 // updates, which is about as many loads as a processor keeps waiting
		for i, slot := range batch.IDs {
			if i+ahead < len(batch.IDs) {
				prefetch.At(&l.display.Newest[batch.IDs[i+ahead]])
				prefetch.At(l.sender.Assumed(batch.IDs[i+ahead]))
			}
			if l.display.Receive(slot, l.sender.Assumed(slot)) {
				l.meter.Arrived(slot)
			}
		}
		return
	}
	messages, lost := l.link.Send(now, batch.PacketEnds)
	for i, slot := range batch.IDs {
		messages[i] = wire.Message{Update: *l.sender.Assumed(slot), Slot: int32(slot)}
	}
	traffic.Lost = float64(lost)
	l.link.Deliver(now, l.receive)
	if l.rules.Link.Acks {
		traffic.AckBytes = float64(l.rules.Link.HeaderBytes + l.link.Acknowledge(now))
	}
	if l.rules.link.Ideal() {
		l.link.Settle(now, l.sender.Settle) // acknowledgements take no time, which lets the link drain
	}
}

func (l *lane) receive(packet []wire.Message) {
	for i := range packet {
		if m := &packet[i]; l.display.Receive(int(m.Slot), &m.Update) {
			l.meter.Arrived(int(m.Slot))
		}
	}
}

// halt stops every avatar where it now appears, for when dead reckoning ends.
func (l *lane) halt() {
	now := int32(l.world.Tick)
	l.sender.Halt()
	l.display.Halt(now)
	if l.link != nil {
		messages := l.link.Unsettled()
		for i := range messages {
			messages[i].Halt(now)
		}
	}
}
