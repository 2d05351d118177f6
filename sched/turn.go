package sched

import (
	"math"
	"slices"
)

// A Turn is a scheduler's access to the entities for one tick. Every call spends some of the
// budget or uses up an earlier look, so a loop that calls Look or Send while the Turn is Open ends.
type Turn struct {
	client *Client
	batch  Batch

	packing         Packing
	updates         int // of the largest size that the whole budget allows
	sends, looks    int // left
	bytes           int // left
	packetRoom      int // bytes free in the last packet; -1 before the first
	full            bool
	latest          Look // saves asking the source again when a Send follows its Look
	blank           Look // the answer to a look that failed
	nextKind        int
	entryCredit     float64
	entryLookCredit float64
}

// Open reports whether there is room for another update and a look to find it with.
func (t *Turn) Open() bool { return !t.full && t.looks > 0 }

// SendsLeft returns how many more updates of the largest size fit.
func (t *Turn) SendsLeft() int {
	if t.full {
		return 0
	}
	return max(t.updates-len(t.batch.IDs), 1)
}

// LooksLeft returns how many more looks can be taken.
func (t *Turn) LooksLeft() int { return t.looks }

// Look spends a look on an entity, and hands over its waiting events. If no look is left or the
// entity is absent, it appears hidden.
func (t *Turn) Look(id int) Look { return *t.look(id) }

// look is Look without the copy. What it returns lasts until the next look, or a Send of another id.
func (t *Turn) look(id int) *Look {
	if !t.examine(id) {
		t.blank = Look{ID: id, State: State{Hidden: true}}
		return &t.blank
	}
	r := &t.client.records[id]
	t.latest.Events, r.waiting = r.waiting&^entry, r.waiting&entry
	return &t.latest
}

// Next spends a look on an entity that has a waiting event of one of the given kinds, among those
// that the [Listener] asked for. Kinds take turns, and within a kind the oldest comes first. If
// there is none, or no look is left, it spends nothing.
func (t *Turn) Next(kinds Event) (l Look, ok bool) {
	if look := t.next(kinds); look != nil {
		return *look, true
	}
	return Look{}, false
}

func (t *Turn) next(kinds Event) *Look {
	kinds &= t.client.listens & t.client.pending
	for i := 0; kinds != 0 && i < eventKinds && t.looks > 0; i++ {
		t.nextKind = (t.nextKind + 1) % eventKinds
		if kind := kinds & (1 << t.nextKind); kind != 0 {
			if id, ok := t.client.take(kind); ok {
				return t.look(id)
			}
		}
	}
	return nil
}

// HiddenTicks returns the least time in which the entity of the latest look could come into view.
// It is 0 if that entity is visible, or the Source is no [Forecaster].
func (t *Turn) HiddenTicks() float64 {
	if c := t.client; t.latest.Hidden && c.forecaster != nil && c.has(t.latest.ID) {
		return tame(c.forecaster.HiddenTicks(t.latest.ID))
	}
	return 0
}

// Send sends an entity if there is room and it is due, and reports whether it did. An entity is due
// if it is visible, has not been sent in this tick, and is missing or wrong by more than its
// tolerance. Send spends a look, unless it follows one at the same entity in this tick.
func (t *Turn) Send(id int) bool {
	c := t.client
	switch {
	case t.full:
		return false
	case !c.has(id) || c.records[id].lookedAt != c.now:
		if !t.examine(id) {
			return false
		}
	case t.latest.ID != id:
		c.observe(id, &t.latest)
	}
	r := &c.records[id]
	r.lookedAt = c.now - 1
	if !t.latest.Due {
		return false
	}
	r.sentAt, r.waiting = c.now, r.waiting&^entry
	if id < len(c.estimates) {
		c.estimates[id].lastError = 0
	}
	t.pack(id, t.latest.Bytes)
	return true
}

// examine spends a look, and leaves what it saw in t.latest.
func (t *Turn) examine(id int) bool {
	if t.looks == 0 {
		return false
	}
	t.looks--
	t.batch.Looks++
	c := t.client
	if !c.has(id) {
		return false
	}
	c.records[id].lookedAt = c.now
	c.observe(id, &t.latest)
	return true
}

func (t *Turn) pack(id, size int) {
	p, b := t.packing, &t.batch
	if size <= 0 || size > p.UpdateBytes {
		size = p.UpdateBytes
	}
	cost := size
	if size > t.packetRoom {
		b.PacketEnds = append(b.PacketEnds, 0)
		cost += p.HeaderBytes
		t.packetRoom = orUnlimited(p.MTU) - p.HeaderBytes
	}
	b.IDs = append(b.IDs, id)
	b.PacketEnds[len(b.PacketEnds)-1] = len(b.IDs)
	b.Bytes += cost
	t.packetRoom -= size
	t.bytes -= cost
	t.sends--

	next := p.UpdateBytes
	if next > t.packetRoom {
		next += p.HeaderBytes
	}
	t.full = t.sends == 0 || next > t.bytes
}

func orUnlimited(limit int) int {
	if limit == 0 {
		return math.MaxInt
	}
	return limit
}

func (t *Turn) begin(b Budget) {
	c := t.client
	t.packing, t.packetRoom, t.latest = b.Packing, -1, Look{ID: -1}
	t.updates, t.sends, t.bytes = b.Updates(), orUnlimited(b.Sends), orUnlimited(b.Bytes)
	t.full = t.updates == 0
	switch {
	case c.scans:
		t.looks = 2 * c.count
	case b.Looks > 0:
		t.looks = b.Looks
	default:
		t.looks = t.updates
	}
	// Room for a full batch now, so that a tick busier than any before allocates nothing.
	most := min(t.updates, c.count)
	t.batch = Batch{IDs: slices.Grow(t.batch.IDs[:0], most), PacketEnds: slices.Grow(t.batch.PacketEnds[:0], most)}
}

// serveEntries spends up to a share of the budget on the entities that joined or came into view.
// Fractions carry over, so that a small share of a small budget still counts.
func (t *Turn) serveEntries(share float64) {
	t.entryCredit += share * float64(t.updates)
	t.entryLookCredit += share * float64(min(t.looks, t.client.count))
	for t.entryCredit >= 1 && t.entryLookCredit >= 1 && t.Open() {
		id, ok := t.client.take(entry)
		if !ok {
			break
		}
		t.client.records[id].waiting &^= entry
		t.entryLookCredit--
		if t.Send(id) {
			t.entryCredit--
		}
	}
	t.entryCredit, t.entryLookCredit = carry(t.entryCredit), carry(t.entryLookCredit)
}

// carry returns what may be kept of a credit: less than 1, but enough to act on with any top-up.
func carry(credit float64) float64 { return min(credit, 1-1e-9) }

func (t *Turn) end() Batch {
	t.full, t.looks = true, 0
	return t.batch
}
