package sched

import "math"

// A Turn is a scheduler's access to the entities for one tick. Every call spends some of the
// budget or uses up an earlier look, so a loop that calls Look or Send while the Turn is Open ends.
type Turn struct {
	client *Client
	packer packer

	looks            int  // left
	looksFollowSends bool // there are as many as updates fit, which a look at a small one may raise
	full             bool
	latest           Look // saves asking the source again when a Send follows its Look
	latestSize       int
	blank            Look // the answer to a look that failed

	// These last from tick to tick.
	sizeSeen                     bool
	nextKind                     int
	entryCredit, entryLookCredit float64
}

// Open reports whether there is room for another update and a look to find it with.
func (t *Turn) Open() bool { return !t.full && t.looks > 0 }

// SendsLeft returns how many more updates of the largest size fit. It is at least 1 while a smaller might.
func (t *Turn) SendsLeft() int {
	if t.full {
		return 0
	}
	return max(t.packer.fewest-len(t.packer.batch.IDs), 1)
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
	t.latest.Events, r.waiting = r.waiting&(entry-1), r.waiting&(entry|first)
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
		return tame(c.forecaster.HiddenTicks(c.id(t.latest.ID)))
	}
	return 0
}

// Locate returns where the entity of the latest look is, as [Locator] describes. With no Locator
// every entity is at the viewpoint.
func (t *Turn) Locate() (distance, bearing float64) {
	if c := t.client; c.locator != nil && c.has(t.latest.ID) {
		distance, bearing = c.locator.Locate(c.id(t.latest.ID))
	}
	return tame(distance), tame(math.Abs(bearing))
}

// Reach returns the [Locator]'s, or 0.
func (t *Turn) Reach() float64 {
	if t.client.locator == nil {
		return 0
	}
	return tame(t.client.locator.Reach())
}

// Send sends an entity if there is room and it is due, and reports whether it did. An entity is due
// if it is visible, has not been sent in this tick, and is missing or wrong by more than its
// tolerance. Send spends a look, unless it follows one at the same entity in this tick.
//
// An update that is too large for the room that is left closes the Turn. It counts as sent, and goes
// first once enough bytes have been carried over, so that small updates cannot starve a large one.
func (t *Turn) Send(id int) bool {
	return !t.full && t.recall(id) && t.sendLatest()
}

// sendLatest is Send for a present entity that has just been examined, while the Turn is not full.
func (t *Turn) sendLatest() bool {
	c, p, id := t.client, &t.packer, t.latest.ID
	c.records[id].lookedAt = c.now - 1
	switch {
	case !t.latest.Due:
		return false
	case p.fits(t.latestSize):
		t.commit(id, t.latestSize)
		t.full = !p.fits(p.smallest)
	default:
		c.postponed, t.full = id, true
	}
	return true
}

// visit is Look and then Send, while the Turn is open. The built-in schedulers
// spend nearly all their time here, so it leaves out the checks that they do not need.
func (t *Turn) visit(id int) (look *Look, sent bool) {
	t.looks--
	t.packer.batch.Looks++
	if !t.client.has(id) { // a type that wraps the scheduler may not have passed on a Leave
		t.blank = Look{ID: id, State: State{Hidden: true}}
		return &t.blank, false
	}
	t.observe(id)
	t.client.records[id].waiting &= entry | first
	return &t.latest, t.sendLatest()
}

// SendAll sends those of some distinct entities that are due if they all fit, and otherwise none.
// It reports whether they fitted, and spends looks as Send does.
func (t *Turn) SendAll(ids []int) bool {
	room := t.packer.room
	for _, id := range ids {
		if t.full || !t.recall(id) || t.latest.Due && !room.fits(t.latestSize) {
			return false
		}
		if t.latest.Due {
			room.take(t.latestSize)
		}
	}
	for _, id := range ids {
		t.Send(id)
	}
	return true
}

// recall makes an entity the latest, for a look unless it has had one that no Send has used.
func (t *Turn) recall(id int) bool {
	if c := t.client; !c.has(id) || c.records[id].lookedAt != c.now {
		return t.examine(id)
	}
	if t.latest.ID != id {
		t.observe(id)
	}
	return true
}

// examine spends a look, and leaves what it saw in t.latest.
func (t *Turn) examine(id int) bool {
	if t.looks == 0 {
		return false
	}
	t.looks--
	t.packer.batch.Looks++
	c := t.client
	if !c.has(id) {
		return false
	}
	c.records[id].lookedAt = c.now
	t.observe(id)
	return true
}

// observe asks the source about a present entity, makes the answer safe to compute with, and leaves it
// in t.latest. It returns the size of the update.
func (t *Turn) observe(id int) (size int) {
	c, l := t.client, &t.latest
	if c.owner != nil {
		c.owner.fill(&l.State, c.id(id), id)
	} else {
		found := c.source.Observe(c.id(id))
		l.set(&found)
	}
	l.ID = id
	l.AgeTicks = int(c.now - c.records[id].sentAt)
	l.Due = !l.Hidden && l.AgeTicks != 0 && (l.Missing || l.Error > l.Tolerance)
	if id < len(c.estimates) && !l.Hidden {
		l.EPU = c.estimates[id].update(l, c.now, c.EPUWeight)
	}
	t.latestSize, t.sizeSeen = t.packer.packing.UpdateBytes, true
	if l.Bytes > 0 {
		t.latestSize = t.packer.size(l.Bytes)
		if t.looksFollowSends {
			t.looks = max(t.packer.most-t.packer.batch.Looks, 0)
		}
	}
	return t.latestSize
}

// commit puts an update that fits in the batch.
func (t *Turn) commit(id, size int) {
	c := t.client
	r := &c.records[id]
	r.sentAt, r.waiting = c.now, r.waiting&^entry
	if id < len(c.estimates) {
		c.estimates[id].lastError = 0
	}
	t.pack(c.id(id), id, size)
}

func (t *Turn) pack(id, slot, size int) {
	if newPacket := t.packer.add(id, size); t.client.owner != nil {
		t.client.owner.pack(id, slot, newPacket)
	}
}
