package sched

const (
	dialSlots = 256 // a power of two
	// ready is the list of those that go before the hand: the urgent, and those that came round a
	// second time in one tick.
	ready = dialSlots
)

// A dial is the wheel's ring of slots, each a queue, and the hand that empties them in turn. Places
// on it are counted from the start and never wrap.
//
// It also bounds the wait. Each place remembers the tick in which it was opened for booking. Once that is
// too long ago the place is overdue, and nothing more may be booked before it, so the hand reaches
// it within one look at each entity.
type dial struct {
	lists[spoke]
	hand     int
	furthest int // the last place that is open
	overdue  int // the last place that is overdue; before the hand if none is
	openedIn [dialSlots]uint32
	now      uint32
}

func newDial() dial { return dial{lists: newLists[spoke](dialSlots + 1), overdue: -1} }

// beginTick makes overdue the places that were opened at least so many ticks ago.
func (d *dial) beginTick(overdueTicks float64) {
	d.now++
	d.overdue = max(d.overdue, d.hand-1)
	for d.overdue < d.furthest && float64(d.now-d.openedIn[(d.overdue+1)%dialSlots]) >= overdueTicks {
		d.overdue++
	}
}

// ahead returns how many places an entity's last booking is in front of the hand.
func (d *dial) ahead(s *spoke) int { return int(int16(s.due - uint16(d.hand))) }

// open starts the wait for every place up to some way ahead of the hand, and returns the last of them.
func (d *dial) open(ahead int) uint16 {
	for d.furthest < d.hand+ahead {
		d.furthest++
		d.openedIn[d.furthest%dialSlots] = d.now
	}
	return uint16(d.hand + ahead)
}

// book puts an entity less than a turn in front of the hand, or makes it ready if ahead is 0.
func (d *dial) book(id int, s *spoke, ahead int) {
	at := max(d.hand+ahead, d.overdue)
	s.due = uint16(at)
	if ahead == 0 && d.overdue < d.hand {
		d.moveTo(ready, id)
		return
	}
	if at > d.furthest {
		d.open(ahead)
	}
	d.moveTo(at&(dialSlots-1), id)
}

// spread deals out, in order, those in the slot after the hand over so many slots. A crowd that
// started in one slot would come round in a clump, with gaps of uneven length ever after.
func (d *dial) spread(slots int) {
	first := (d.hand + 1) % dialSlots
	for i, n := 0, d.size(first); i < n; i++ {
		id := d.front(first)
		d.book(id, d.at(id), 1+i*slots/n)
	}
}

// bringForward books an entity again if that makes its turn come sooner, and reports whether it did.
func (d *dial) bringForward(id int, s *spoke, ahead int) bool {
	urgent := ahead == 0 && d.overdue < d.hand
	if d.listOf(id) == ready || !urgent && max(ahead, d.overdue-d.hand) >= d.ahead(s) {
		return false
	}
	d.book(id, s, ahead)
	return true
}

// rebook moves an entity's turn either way, but no later than its latest, unless it is already pressing.
func (d *dial) rebook(id int, s *spoke, ahead int) {
	if d.listOf(id) != ready && d.hand+d.ahead(s) > d.overdue {
		d.book(id, s, max(min(ahead, int(int16(s.latest-uint16(d.hand)))), 0))
	}
}

// next turns the hand to the next entity that this tick has not examined. There must be one.
func (d *dial) next() int {
	if d.size(ready) > 0 && d.at(d.front(ready)).since != d.now {
		return d.front(ready)
	}
	for {
		for d.size(d.hand&(dialSlots-1)) == 0 {
			d.hand++
		}
		id := d.front(d.hand & (dialSlots - 1))
		if d.at(id).since != d.now {
			return id
		}
		d.moveTo(ready, id)
	}
}
