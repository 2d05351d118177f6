package sched

import (
	"math"
	"slices"
)

// A packer fills one tick's batch within the budget. It belongs to a Turn. From one tick to the
// next it keeps what was left unspent, and the least and greatest sizes that updates have had.
type packer struct {
	room
	batch  Batch
	budget Budget // this tick's, with what was carried over

	carriedSends, carriedBytes int
	leastGiven, greatestGiven  int // by a State or a departure; 0 until there is one
	// smallest and largest are the sizes that this tick must reckon with, and most and fewest are
	// how many updates of those sizes its whole budget holds.
	smallest, largest int
	most, fewest      int
}

// room is what is left of a budget.
type room struct {
	packing      Packing
	sends, bytes int
	inPacket     int // bytes free in the last packet; -1 before the first
	emptyPacket  int // and in a new one
}

func (r *room) fits(size int) bool {
	if size > r.inPacket {
		size += r.packing.HeaderBytes
	}
	return r.sends > 0 && size <= r.bytes
}

// take spends the room for an update that fits, and reports whether it begins a packet.
func (r *room) take(size int) (newPacket bool) {
	newPacket = size > r.inPacket
	if newPacket {
		r.bytes -= r.packing.HeaderBytes
		r.inPacket = r.emptyPacket
	}
	r.inPacket -= size
	r.bytes -= size
	r.sends--
	return newPacket
}

func orUnlimited(limit int) int {
	if limit == 0 {
		return math.MaxInt
	}
	return limit
}

// topUp adds what was carried over to a limit that is in force.
func topUp(limit, carried int) int {
	if limit == 0 {
		return 0
	}
	return limit + min(carried, math.MaxInt-limit)
}

func (p *packer) begin(b Budget, entities int) {
	b.Sends, b.Bytes = topUp(b.Sends, p.carriedSends), topUp(b.Bytes, p.carriedBytes)
	p.budget = b
	p.room = room{packing: b.Packing, sends: orUnlimited(b.Sends), bytes: orUnlimited(b.Bytes), inPacket: -1}
	p.emptyPacket = orUnlimited(b.Packing.MTU) - b.Packing.HeaderBytes
	if b.Sends == 0 && b.Bytes == 0 {
		p.sends = 0
	}
	p.count()
	// Room for a full batch now, so that a tick busier than any before allocates nothing.
	most := min(p.most, entities)
	p.batch = Batch{IDs: slices.Grow(p.batch.IDs[:0], most), PacketEnds: slices.Grow(p.batch.PacketEnds[:0], most)}
}

// count works out how many updates the budget holds, from the sizes seen so far.
func (p *packer) count() {
	b, usual := p.budget, p.budget.Packing.UpdateBytes
	p.smallest, p.largest = min(orUnlimited(p.leastGiven), usual), max(p.greatestGiven, usual)
	b.Packing.UpdateBytes = p.smallest
	p.most = b.Updates()
	b.Packing.UpdateBytes = p.largest
	p.fewest = b.Updates()
}

// size returns the size of an update for which the server gave so many bytes, or none.
func (p *packer) size(given int) int {
	if given <= 0 {
		return p.packing.UpdateBytes
	}
	given = min(given, maxUpdateBytes)
	if given < p.smallest || given > p.largest {
		p.leastGiven, p.greatestGiven = min(orUnlimited(p.leastGiven), given), max(p.greatestGiven, given)
		p.count()
	}
	return given
}

// add puts an update that fits in the batch. Until the tick ends, PacketEnds holds where packets begin.
func (p *packer) add(id, size int) (newPacket bool) {
	if newPacket = p.take(size); newPacket {
		p.batch.PacketEnds = append(p.batch.PacketEnds, len(p.batch.IDs))
	}
	p.batch.IDs = append(p.batch.IDs, id)
	return newPacket
}

// end carries over as much of what is unspent as would pay for some updates of the largest size.
// Unspent sends are carried only if there is to be more than one such update.
func (p *packer) end(updates int) Batch {
	if b := &p.batch; len(b.IDs) > 0 {
		b.PacketEnds = append(slices.Delete(b.PacketEnds, 0, 1), len(b.IDs))
		b.Bytes = orUnlimited(p.budget.Bytes) - p.bytes
	}
	if p.budget.Bytes > 0 {
		largest := p.packing
		largest.UpdateBytes = p.largest
		p.carriedBytes = min(p.bytes, largest.Bytes(updates))
	}
	if p.budget.Sends > 0 {
		p.carriedSends = min(p.sends, updates-1)
	}
	return p.batch
}
