// Package link delays, reorders and loses packets, and knows neither end. Start at [Link].
//
// Times are in ticks, and need not be whole.
package link

import (
	"slices"

	"github.com/throngsim/throng/internal/prefetch"
	"github.com/throngsim/throng/internal/rng"
)

// Rules describe the network, in both directions.
type Rules struct {
	Latency, Jitter float64
	Loss            float64
	// Burst is the mean length of a run of losses, or 0 if each packet's luck is its own.
	Burst float64
}

// LongestDelay is the most that a packet takes.
func (r *Rules) LongestDelay() float64 { return r.Latency + r.Jitter }

// Ideal reports whether every packet arrives as it is sent.
func (r *Rules) Ideal() bool { return r.Loss == 0 && r.LongestDelay() == 0 }

// lossAfter returns the chance that a packet is lost, given the fate of the one before. Bursts follow
// Gilbert's model of two states. A loss too high for so short a burst makes the bursts longer.
func (r *Rules) lossAfter(lost bool) float64 {
	if r.Burst == 0 || r.Loss == 0 || r.Loss == 1 {
		return r.Loss
	}
	recovery := min(1/r.Burst, (1-r.Loss)/r.Loss)
	if lost {
		return 1 - recovery
	}
	return recovery * r.Loss / (1 - r.Loss)
}

// A Packet is messages M on their way.
type Packet[M any] struct {
	Seq       uint32
	ArrivesAt float64
	Messages  []M
}

// A Link carries packets one way. Its lane uses it from one goroutine at a time. The zero value is ready.
type Link[M any] struct {
	// packets are in order of arrival, after the first delivered. Each of these, and each beyond the
	// slice's length, keeps its Messages for reuse.
	packets   []Packet[M]
	delivered int
	lastLost  bool
}

// DrawsPerPacket is how many random numbers Send takes.
const DrawsPerPacket = 2

// Send draws a packet's fate. Unless it is lost, it returns the packet, empty, for the caller to fill at once.
func (l *Link[M]) Send(r *Rules, now float64, random *rng.Stream) (p *Packet[M], lost bool) {
	arrivesAt := now + r.Latency + r.Jitter*random.Float64()
	l.lastLost = random.Float64() < r.lossAfter(l.lastLost)
	if l.lastLost {
		return nil, true
	}
	l.recycle()
	i := len(l.packets)
	l.packets = slices.Grow(l.packets, 1)[:i+1]
	spare := l.packets[i].Messages
	for ; i > l.delivered && l.packets[i-1].ArrivesAt > arrivesAt; i-- {
		l.packets[i] = l.packets[i-1]
	}
	l.packets[i] = Packet[M]{ArrivesAt: arrivesAt, Messages: spare[:0]}
	return &l.packets[i], false
}

// recycle moves the delivered packets beyond the end, once they are at least half of all.
func (l *Link[M]) recycle() {
	waiting := len(l.packets) - l.delivered
	if l.delivered < waiting {
		return
	}
	for i := range waiting {
		l.packets[i], l.packets[l.delivered+i] = l.packets[l.delivered+i], l.packets[i]
	}
	l.packets, l.delivered = l.packets[:waiting], 0
}

// Next returns the next packet to have arrived by a time, or nil. It lasts until the next Send.
func (l *Link[M]) Next(until float64) *Packet[M] {
	if l.delivered == len(l.packets) || l.packets[l.delivered].ArrivesAt > until {
		return nil
	}
	l.delivered++
	return &l.packets[l.delivered-1]
}

// Prefetch starts loading the packets on their way, and those that wait to be used again.
func (l *Link[M]) Prefetch() {
	all := l.packets[:cap(l.packets)]
	for i := range all[:min(len(all), 4)] {
		prefetch.Small(all[i].Messages)
	}
}

// InFlight returns the packets that have yet to arrive.
func (l *Link[M]) InFlight() []Packet[M] { return l.packets[l.delivered:] }
