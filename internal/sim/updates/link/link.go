// Package link delays, reorders and loses packets, and knows neither end. Start at [Link].
//
// In every tick the receiver sends back a list of the packets that it has. So a lost acknowledgement
// is made good by the next, and a packet is known to be lost once a list that was written after its
// latest possible arrival lacks it.
package link

import (
	"math"
	"slices"

	"github.com/throngsim/throng/internal/rng"
)

// Rules describe the network, in both directions.
type Rules struct {
	TickSeconds         float64
	LatencyMs, JitterMs float64
	Loss                float64
	Acks                bool
}

// Ticks rounds a delay to whole ticks.
func (r *Rules) Ticks(ms float64) int32 {
	return int32(min(math.Round(ms/1000/r.TickSeconds), 1<<24))
}

// LongestDelay is in ticks.
func (r *Rules) LongestDelay() int32 { return r.Ticks(r.LatencyMs + r.JitterMs) }

// Ideal reports whether every packet arrives in the tick that sends it.
func (r *Rules) Ideal() bool { return r.Loss == 0 && r.LongestDelay() == 0 }

// LongestWait is the most ticks for which a packet can stay unsettled.
func (r *Rules) LongestWait() int32 { return 2*r.LongestDelay() + patienceTicks }

const (
	// patienceTicks is how long after a round trip the sender gives up on hearing of a packet.
	patienceTicks = 32
	// ackBytes is the size of an acknowledgement before its header and its bit for each packet.
	ackBytes = 4
)

// A Link carries packets of messages M one way, and their acknowledgements back. It keeps each
// packet until its fate is settled. One goroutine uses it at a time, and in every tick calls Settle,
// Send, Deliver and Acknowledge in that order.
type Link[M any] struct {
	rules  *Rules
	random rng.Stream

	packets  []packet // not yet settled, oldest first
	messages []M      // those of the packets, in order, after the first settled
	settled  int
	acks     []ack // on their way
	heardTo  int32 // when the newest acknowledgement to arrive was written
}

type packet struct {
	size             int
	arrivesAt, dueBy int32
	lost             bool
}

type ack struct{ writtenAt, arrivesAt int32 }

// New returns a link that opens in a tick. Links with the same stream meet the same luck.
func New[M any](r *Rules, random rng.Stream, now int32) *Link[M] {
	return &Link[M]{rules: r, random: random, heardTo: now - 1}
}

// fate draws whether a packet sent now is lost, and when it arrives otherwise.
func (l *Link[M]) fate(now int32, random *rng.Stream) (arrivesAt int32, lost bool) {
	r := l.rules
	return now + r.Ticks(r.LatencyMs+r.JitterMs*random.Float64()), random.Float64() < r.Loss
}

// Send takes a tick's packets, given by where each ends among their messages. It returns the room
// for the caller to write the messages in, and how many of them will be lost.
func (l *Link[M]) Send(now int32, packetEnds []int) (messages []M, lost int) {
	random := l.random.Fork(int(now))
	l.fate(now, &random) // the first draws are the acknowledgement's
	start := 0
	for _, end := range packetEnds {
		p := packet{size: end - start, dueBy: now + l.rules.LongestDelay()}
		p.arrivesAt, p.lost = l.fate(now, &random)
		if p.lost {
			lost += p.size
		}
		l.packets = append(l.packets, p)
		start = end
	}
	first := len(l.messages)
	l.messages = slices.Grow(l.messages, start)[:first+start]
	return l.messages[first:], lost
}

// Deliver hands over each packet that arrives in a tick.
func (l *Link[M]) Deliver(now int32, receive func(packet []M)) {
	messages := l.Unsettled()
	for _, p := range l.packets {
		if p.arrivesAt == now && !p.lost {
			receive(messages[:p.size])
		}
		messages = messages[p.size:]
	}
}

// Acknowledge sends the receiver's list back, and returns its size without a header.
func (l *Link[M]) Acknowledge(now int32) (bytes int) {
	random := l.random.Fork(int(now))
	if arrivesAt, lost := l.fate(now, &random); !lost {
		l.acks = append(l.acks, ack{now, arrivesAt})
	}
	return ackBytes + (len(l.packets)+7)/8
}

// Settle reports, oldest first, each packet of whose fate the sender has now made up its mind.
func (l *Link[M]) Settle(now int32, settle func(packet []M, arrived bool)) {
	waiting := l.acks[:0]
	for _, a := range l.acks {
		if a.arrivesAt <= now {
			l.heardTo = max(l.heardTo, a.writtenAt)
		} else {
			waiting = append(waiting, a)
		}
	}
	l.acks = waiting

	done := 0
	for _, p := range l.packets {
		arrived, known := l.verdict(now, p)
		if !known {
			break
		}
		settle(l.Unsettled()[:p.size], arrived)
		l.settled += p.size
		done++
	}
	l.packets = slices.Delete(l.packets, 0, done)
	if l.settled > len(l.messages)/2 {
		l.messages = slices.Delete(l.messages, 0, l.settled)
		l.settled = 0
	}
}

func (l *Link[M]) verdict(now int32, p packet) (arrived, known bool) {
	switch {
	case !l.rules.Acks:
		return true, p.dueBy < now
	case !p.lost && p.arrivesAt <= l.heardTo:
		return true, true
	default:
		return false, p.dueBy <= l.heardTo || now > p.dueBy+l.rules.LongestDelay()+patienceTicks
	}
}

// Unsettled returns the messages of the packets that the link still keeps.
func (l *Link[M]) Unsettled() []M { return l.messages[l.settled:] }
