package sched

import "slices"

// begin opens the turn, and sends what goes before the scheduler's choice.
func (t *Turn) begin(b Budget) {
	c, p := t.client, &t.packer
	p.begin(b, c.count)
	t.latest, t.looksFollowSends = Look{ID: -1}, false
	switch {
	case c.scans:
		t.looks = 2 * c.count
	case b.Looks > 0:
		t.looks = b.Looks
	default:
		t.looks, t.looksFollowSends = p.most, true
	}
	t.full = !t.sendDepartures() || !t.sendFirsts() || !t.sendPostponed()
	if !t.full && !t.sizeSeen && p.sends > 0 {
		t.looks = max(t.looks, 1) // updates may be smaller than the budget says, and only a look can tell
	} else {
		t.full = t.full || !p.fits(p.smallest)
	}
	t.sendEntries(b.EntryShare)
}

// sendDepartures reports whether all of them fitted, as do sendFirsts and sendPostponed.
func (t *Turn) sendDepartures() bool {
	c, p := t.client, &t.packer
	for _, d := range c.departures {
		size := p.size(d.bytes)
		if !p.fits(size) {
			break
		}
		t.pack(d.id, noSlot, size)
	}
	p.batch.Departures = len(p.batch.IDs)
	c.departures = slices.Delete(c.departures, 0, p.batch.Departures)
	return len(c.departures) == 0
}

func (t *Turn) sendFirsts() bool {
	c := t.client
	for slot, ok := c.oldest(first); ok; slot, ok = c.oldest(first) {
		size := t.observe(slot)
		if !t.packer.fits(size) {
			return false
		}
		c.records[slot].waiting &^= first
		t.commit(slot, size)
	}
	return true
}

func (t *Turn) sendPostponed() bool {
	c := t.client
	if c.postponed < 0 {
		return true
	}
	if size := t.observe(c.postponed); t.latest.Due {
		if !t.packer.fits(size) {
			return false
		}
		t.commit(c.postponed, size)
	}
	c.postponed = -1
	return true
}

// sendEntries spends up to a share of the budget on the entities that joined or came into view.
// Fractions carry over, so that a small share of a small budget still counts.
func (t *Turn) sendEntries(share float64) {
	t.entryCredit += share * float64(t.packer.most)
	t.entryLookCredit += share * float64(min(t.looks, t.client.count))
	for t.entryCredit >= 1 && t.entryLookCredit >= 1 && t.Open() {
		slot, ok := t.client.take(entry)
		if !ok {
			break
		}
		t.client.records[slot].waiting &^= entry
		t.entryLookCredit--
		if t.Send(slot) {
			t.entryCredit--
		}
	}
	t.entryCredit, t.entryLookCredit = carry(t.entryCredit), carry(t.entryLookCredit)
}

// carry returns what may be kept of a credit: less than 1, but enough to act on with any top-up.
func carry(credit float64) float64 { return min(credit, 1-1e-9) }

func (t *Turn) end() Batch {
	t.full, t.looks = true, 0
	if t.client.saves {
		return t.packer.end(max(t.client.count, 1))
	}
	return t.packer.end(1)
}
