package updates

import (
	"slices"

	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/sched"
)

// A link delays, reorders and loses the packets of one lane.
//
// In every tick the client sends back a list of the packets that it has. So a lost acknowledgement
// is made good by the next, and a packet is known to be lost once a list that was written after its
// latest possible arrival lacks it.
type link struct {
	random rng.Stream
	// assumed is what the client will hold if all that is on its way arrives, and acked what it is
	// known to hold. Both are indexed by avatar.
	assumed, acked []replica

	packets  []packet  // not yet settled, oldest first
	messages []message // those of the packets, in order, after the first settled
	settled  int
	acks     []ack // on their way
	heardTo  int32 // when the newest acknowledgement to arrive was written
}

type packet struct {
	size             int
	arrivesAt, dueBy int32
	lost             bool
}

type message struct {
	replica
	avatar int32
}

type ack struct{ writtenAt, arrivesAt int32 }

const (
	// patienceTicks is how long after a round trip the server gives up on hearing of a packet.
	patienceTicks = 32
	// ackBytes is the size of an acknowledgement before its header and its bit for each packet.
	ackBytes = 4
)

// chooseLink gives the lane a link when the rules need one, and drops one that has drained.
func (l *lane) chooseLink() {
	switch ideal := l.rules.ideal(); {
	case !ideal && l.link == nil:
		l.link = &link{
			// Rivals share the stream, so they meet the same luck.
			random:  rng.New(l.world.Seed, "updates link").Fork(l.client.index),
			assumed: slices.Clone(l.held), acked: slices.Clone(l.held), heardTo: l.now - 1,
		}
	case ideal && l.link != nil && len(l.link.packets) == 0:
		l.link = nil
	}
}

// fate draws whether a packet sent now is lost, and when it arrives otherwise.
func (l *lane) fate(random *rng.Stream) (arrivesAt int32, lost bool) {
	k := &l.rules.Link
	return l.now + l.rules.ticks(k.LatencyMs+k.JitterMs*random.Float64()), random.Float64() < k.Loss
}

// carry sends a batch, and delivers what arrives in this tick.
func (k *link) carry(l *lane, batch sched.Batch) {
	random := k.random.Fork(int(l.now))
	ackArrivesAt, ackLost := l.fate(&random)
	start := 0
	for _, end := range batch.PacketEnds {
		p := packet{size: end - start, dueBy: l.now + l.rules.longestDelay()}
		if p.arrivesAt, p.lost = l.fate(&random); p.lost {
			l.tick.lost += float64(p.size)
		}
		k.packets, start = append(k.packets, p), end
	}
	for _, avatar := range batch.IDs {
		k.assumed[avatar] = l.replicate(avatar)
		k.messages = append(k.messages, message{k.assumed[avatar], int32(avatar)})
	}
	k.deliver(l)

	if l.rules.Link.Acks {
		l.tick.ackBytes = float64(l.rules.Link.HeaderBytes + ackBytes + (len(k.packets)+7)/8)
		if !ackLost {
			k.acks = append(k.acks, ack{l.now, ackArrivesAt})
		}
	}
	if l.rules.ideal() {
		k.readAcks(l) // they take no time, which lets the link drain
	}
}

func (k *link) deliver(l *lane) {
	messages := k.messages[k.settled:]
	for _, p := range k.packets {
		if p.arrivesAt == l.now && !p.lost {
			for _, m := range messages[:p.size] {
				l.receive(int(m.avatar), m.replica)
			}
		}
		messages = messages[p.size:]
	}
}

// readAcks settles the packets whose fate the server now knows.
func (k *link) readAcks(l *lane) {
	waiting := k.acks[:0]
	for _, a := range k.acks {
		if a.arrivesAt <= l.now {
			k.heardTo = max(k.heardTo, a.writtenAt)
		} else {
			waiting = append(waiting, a)
		}
	}
	k.acks = waiting

	done := 0
	for _, p := range k.packets {
		arrived, known := k.verdict(l, p)
		if !known {
			break
		}
		for _, m := range k.messages[k.settled:][:p.size] {
			k.settle(l, m, arrived)
		}
		done, k.settled = done+1, k.settled+p.size
	}
	k.packets = slices.Delete(k.packets, 0, done)
	if k.settled > len(k.messages)/2 {
		k.messages, k.settled = slices.Delete(k.messages, 0, k.settled), 0
	}
}

// verdict says what the server believes of a packet, if it has made up its mind.
func (k *link) verdict(l *lane, p packet) (arrived, known bool) {
	switch {
	case !l.rules.Link.Acks:
		return true, p.dueBy < l.now
	case !p.lost && p.arrivesAt <= k.heardTo:
		return true, true
	default:
		return false, p.dueBy <= k.heardTo || l.now > p.dueBy+l.rules.longestDelay()+patienceTicks
	}
}

func (k *link) settle(l *lane, m message, arrived bool) {
	switch assumed := &k.assumed[m.avatar]; {
	case arrived:
		k.acked[m.avatar].accept(m.replica)
	case assumed.tick == m.tick: // otherwise a newer update has already taken its place
		*assumed = k.acked[m.avatar]
		assumed.missing = true
		if l.client.visible[m.avatar] {
			l.server.Notify(int(m.avatar), sched.Lost)
		}
	}
}
