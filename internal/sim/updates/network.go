package updates

import (
	"math"

	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/internal/sim/updates/link"
	"github.com/throngsim/throng/internal/sim/updates/meter"
	"github.com/throngsim/throng/internal/sim/updates/wire"
	"github.com/throngsim/throng/sched"
)

// A network is a lane's link in each direction, and the client's record of the packets that it has.
// It belongs to its lane.
type network struct {
	lane     *lane
	out      link.Link[wire.Message]
	back     link.Link[byte]
	receiver sched.Receiver

	// Each tick has its own stream, whose first draws are for the acknowledgement that follows it.
	// Rivals share the streams, so they meet the same luck.
	streams, random rng.Stream
	sentIn          int // the tick of random
	sent            int // packets in it
	ackedAfter      int // the last tick to have had its acknowledgement
}

// acksCovered is how many acknowledgements in a row can be lost before one fails to cover a packet that arrived.
const acksCovered = 16

func newNetwork(l *lane) *network {
	before := l.world.Tick - 1
	return &network{lane: l, streams: rng.New(l.world.Seed, "updates link").Fork(l.index), sentIn: before, ackedAfter: before}
}

// send puts a packet on its way. Despawns take their room in it, and the client needs no more of them.
func (n *network) send(now float64, p sched.Packet[wire.Update]) (lost bool) {
	r := &n.lane.rules.link
	if tick := int(now); tick != n.sentIn {
		n.random = n.streams.Fork(tick)
		for range link.DrawsPerPacket {
			n.random.Uint64()
		}
		n.sentIn, n.sent = tick, 0
	}
	n.sent++
	n.receiver.Window = max(n.receiver.Window, n.sent*(acksCovered+int(r.Jitter)))
	packet, lost := n.out.Send(r, now, &n.random)
	if lost {
		return true
	}
	packet.Seq = p.Seq
	for i := range p.Updates {
		if u := &p.Updates[i]; u.Kind != sched.Despawn {
			packet.Messages = append(packet.Messages, wire.Message{Update: u.State, Slot: int32(u.ID)})
		}
	}
	return false
}

// runTo does the client's part up to a time since the last tick. It acknowledges once between ticks, at the
// last moment from which the latency alone would bring the news in time for one.
func (n *network) runTo(until float64, t *meter.Tally) {
	r, before := n.lane.rules, n.lane.world.Tick-1
	if at := float64(before) + math.Ceil(r.link.Latency) - r.link.Latency; n.ackedAfter < before && at <= until {
		n.deliver(at)
		n.ackedAfter = before
		n.acknowledge(at, n.streams.Fork(before), t)
	}
	n.deliver(until)
}

func (n *network) deliver(until float64) {
	for p := n.out.Next(until); p != nil; p = n.out.Next(until) {
		n.receiver.Receive(p.Seq)
		for i := range p.Messages {
			n.lane.receive(int(p.Messages[i].Slot), &p.Messages[i].Update, p.ArrivesAt)
		}
	}
}

func (n *network) acknowledge(at float64, random rng.Stream, t *meter.Tally) {
	r := n.lane.rules
	if !r.Link.Acks {
		return
	}
	n.receiver.Window = max(n.receiver.Window, acksCovered)
	if p, lost := n.back.Send(&r.link, at, &random); !lost {
		p.Messages = n.receiver.AppendAck(p.Messages)
	}
	if !r.link.Ideal() {
		t.AckBytes = float64(r.Link.HeaderBytes + ackBytes + (n.receiver.Window+7)/8)
	}
}

// ackBytes is the size of an acknowledgement before its header and its bit for each packet.
const ackBytes = 4

// returnAcks gives the sender the acknowledgements that have come back.
func (n *network) returnAcks(now float64) error {
	const slack = 1e-6 // an arrival that is meant for a tick may be rounded to just after it
	for p := n.back.Next(now + slack); p != nil; p = n.back.Next(now + slack) {
		if err := n.lane.sender.Acknowledge(p.Messages, p.ArrivesAt+slack); err != nil {
			return err
		}
	}
	return nil
}
