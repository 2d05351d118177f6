package sched

import (
	"fmt"
	"math"
)

// A Budget is what one client may use in one tick. Give Sends, Bytes or both; with neither, nothing
// is sent.
type Budget struct {
	// Sends is the most updates, or 0 to leave that to Bytes.
	Sends int
	// Bytes is what this tick adds to the allowance of bytes, headers included, or 0 to leave that to
	// Sends. It needs Packing.UpdateBytes. Unspent bytes carry over, up to one header and the largest
	// update seen, so any budget sends in the end and the total sent never exceeds the total given.
	Bytes int
	// Looks is the most entities examined, which stands for processor time. If it is 0, there are as
	// many looks as updates of the smallest size seen would fit.
	Looks int
	// EntryShare, from 0 to 1, is the share of the updates and looks that goes first to entities that
	// joined or came into view, oldest first. The scheduler has whatever they leave.
	EntryShare float64
	// Packing says how updates become bytes.
	Packing Packing
}

// Packing says how updates fill packets. An update is never split between two, so one that is too
// large for the MTU gets an oversized packet to itself.
type Packing struct {
	UpdateBytes int // the size of an update whose State gives none
	HeaderBytes int // what each packet adds
	MTU         int // the size of the largest packet, header included; 0 for no limit
}

// maxUpdateBytes bounds the sizes in a Packing, so that sums of them cannot overflow.
const maxUpdateBytes = 1 << 24

// Validate reports the first thing that is wrong with b.
func (b Budget) Validate() error {
	p := b.Packing
	switch {
	case min(b.Sends, b.Bytes, b.Looks, p.UpdateBytes, p.HeaderBytes, p.MTU) < 0:
		return fmt.Errorf("sched: a budget cannot be negative: %+v", b)
	case !(b.EntryShare >= 0 && b.EntryShare <= 1):
		return fmt.Errorf("sched: the entry share is %v; it must be from 0 to 1", b.EntryShare)
	case max(p.UpdateBytes, p.HeaderBytes) > maxUpdateBytes:
		return fmt.Errorf("sched: an update or a header cannot exceed %d bytes", maxUpdateBytes)
	case b.Bytes > 0 && p.UpdateBytes == 0:
		return fmt.Errorf("sched: a budget of %d bytes needs the size of an update", b.Bytes)
	case p.MTU > 0 && p.HeaderBytes+p.UpdateBytes > p.MTU:
		return fmt.Errorf("sched: a header of %d bytes and an update of %d do not fit an MTU of %d",
			p.HeaderBytes, p.UpdateBytes, p.MTU)
	}
	return nil
}

// Updates returns how many updates of Packing.UpdateBytes a valid budget allows.
func (b Budget) Updates() int {
	if b.Bytes == 0 || b.Packing.UpdateBytes == 0 {
		return b.Sends
	}
	p, whole, rest := b.Packing, 0, b.Bytes
	if each := p.perPacket(); p.MTU > 0 {
		packetBytes := p.HeaderBytes + each*p.UpdateBytes
		whole, rest = b.Bytes/packetBytes*each, b.Bytes%packetBytes
	}
	fit := whole + max(rest-p.HeaderBytes, 0)/p.UpdateBytes
	if b.Sends > 0 {
		return min(fit, b.Sends)
	}
	return fit
}

// Bytes returns the size of so many updates of UpdateBytes, headers included.
func (p Packing) Bytes(updates int) int {
	if updates <= 0 {
		return 0
	}
	return updates*p.UpdateBytes + ((updates-1)/p.perPacket()+1)*p.HeaderBytes
}

func (p Packing) perPacket() int {
	if p.MTU == 0 || p.UpdateBytes == 0 {
		return math.MaxInt
	}
	return max((p.MTU-p.HeaderBytes)/p.UpdateBytes, 1)
}

// A Batch is one tick's updates for one client. The next tick reuses its slices.
type Batch struct {
	IDs        []int // the entities to send, each once
	PacketEnds []int // where in IDs each packet ends
	Bytes      int   // the size of the packets, headers included
	Looks      int   // how many looks were taken
	Departures int   // how many of the first IDs are messages for [Client.Dismiss]; one that has joined again may follow
}
