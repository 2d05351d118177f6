package sched

import (
	"fmt"
	"math/bits"

	"github.com/throngsim/throng/internal/prefetch"
)

// A Client schedules the updates of one connection. One goroutine uses it at a time; Clients share
// nothing, so each may have its own.
//
// Its methods, its Source and its batches use the server's ids, which may be sparse. The scheduler
// is given small ones: the same, where entities are numbered from 0 as they join.
type Client struct {
	// EPUWeight, if above 0, has the Client estimate each EPU as a moving average, with this weight
	// (at most 1), of how fast the error changed between looks. The Source's EPU is then only the
	// first guess. This suits dead reckoning, where the error does not grow with speed.
	EPUWeight float64

	scheduler  Scheduler
	source     Source
	forecaster Forecaster
	locator    Locator
	prefetcher prefetcher
	owner      owner
	watcher    Watcher
	scans      bool
	saves      bool
	listens    Event // the kinds that are queued for the scheduler
	watches    Event // those that it is told of at once

	now       uint32 // ticks so far; only differences are used, so it may wrap
	count     int
	slots     slots
	records   []record              // by slot
	estimates []estimate            // by slot
	queues    [eventKinds + 2]queue // of slots: one for each kind of event, then for entry and first
	pending   Event                 // the kinds whose queues may hold something

	departures []departure // oldest first
	postponed  int         // the slot of an update that was chosen and did not fit, or -1
	turn       Turn
}

// Two kinds of event are the Client's own.
const (
	entry Event = 1 << (eventKinds + iota) // it waits for Budget.EntryShare
	first                                  // it waits to be sent first
)

type record struct {
	sentAt    uint32
	lookedAt  uint32 // the tick of a look that no Send has used yet
	waiting   Event
	queued    Event // a cancelled event stays in its queue until it reaches the front
	present   bool
	displaced bool // its slot is not its id
	exited    bool // the latest news of its visibility was Exited
}

type departure struct{ id, bytes int }

// NewClient returns a Client with no entities. The scheduler must be new, and serve no other.
func NewClient(s Scheduler, source Source) *Client {
	c := &Client{scheduler: s, source: source, postponed: -1}
	c.forecaster, _ = source.(Forecaster)
	c.locator, _ = source.(Locator)
	c.prefetcher, _ = source.(prefetcher)
	_, c.scans = s.(Scanner)
	_, c.saves = s.(Saver)
	if l, ok := s.(Listener); ok {
		c.listens = l.Events() & (entry - 1)
	}
	if w, ok := s.(Watcher); ok {
		c.watcher = w
		c.watches, c.listens = c.listens, 0
	}
	c.turn.client = c
	return c
}

// Join adds an entity, which counts as having [Entered]. It does nothing if the entity is present.
// The id may be any number that is not negative.
func (c *Client) Join(id int) error {
	if _, present := c.slot(id); present {
		return nil
	}
	slot, err := c.takeSlot(id)
	if err != nil {
		return err
	}
	c.records = reach(c.records, slot)
	for kinds := c.listens | entry; kinds != 0; kinds &= kinds - 1 {
		c.queueOf(kinds).reach(slot)
	}
	c.records[slot] = record{sentAt: c.now, lookedAt: c.now, queued: c.records[slot].queued, present: true, displaced: slot != id}
	if slot < len(c.estimates) {
		c.estimates[slot] = estimate{}
	}
	c.count++
	c.scheduler.Join(slot)
	c.Notify(id, Entered)
	return nil
}

// Leave removes an entity, if it is present.
func (c *Client) Leave(id int) {
	slot, present := c.slot(id)
	if !present {
		return
	}
	c.releaseSlot(slot)
	c.records[slot].present, c.records[slot].waiting = false, 0
	if c.postponed == slot {
		c.postponed = -1
	}
	c.count--
	c.scheduler.Leave(slot)
}

// SendFirst has a present entity sent once, whatever its state, before any that the scheduler
// chooses. That suits a spawn. Such updates go oldest first, within the budget, and cost no look.
func (c *Client) SendFirst(id int) {
	if slot, present := c.slot(id); present {
		c.queueOf(first).reach(slot)
		c.raise(slot, first, first)
	}
}

// Dismiss is [Client.Leave] with a last message of so many bytes, such as a despawn, whether or not
// the entity was present. These messages go before all others: see [Batch].Departures.
func (c *Client) Dismiss(id, bytes int) {
	c.Leave(id)
	c.departures = append(c.departures, departure{id, bytes})
}

// Notify reports what has happened to a present entity. Events of one kind for one entity merge
// while they wait. A Source that hides entities must report [Entered], on which [NewWheel], its
// rivals over the visible set and [Budget].EntryShare rely; the other kinds only make a scheduler react sooner.
func (c *Client) Notify(id int, what Event) {
	slot, present := c.slot(id)
	if !present {
		return
	}
	r := &c.records[slot]
	what &= entry - 1
	if what&Entered != 0 {
		what = what&^Exited | entry
		r.waiting &^= Exited
		r.exited = false
	} else if what&Exited != 0 {
		r.waiting &^= Entered | entry
		r.exited = true
	}
	if what&Stopped != 0 && (c.watches|c.listens)&Stopped == 0 {
		what = what&^Stopped | SpeedChanged
	}
	if what&Stopped != 0 {
		what &^= SpeedChanged
		r.waiting &^= SpeedChanged
	} else if what&SpeedChanged != 0 {
		r.waiting &^= Stopped
	}
	news := what & c.watches &^ r.waiting
	c.raise(slot, what, c.listens|entry)
	if news != 0 {
		c.watcher.Notice(slot, news)
	}
}

// raise makes some events wait for a slot, and queues it for those that are wanted.
func (c *Client) raise(slot int, what, wanted Event) {
	r := &c.records[slot]
	r.waiting |= what
	for kinds := what & wanted &^ r.queued; kinds != 0; kinds &= kinds - 1 {
		c.queueOf(kinds).push(slot)
		r.queued |= kinds & -kinds
		c.pending |= kinds & -kinds
	}
}

// Tick runs the scheduler and returns the updates to send. The caller sends them all, and its
// Source then measures their errors from what was sent.
func (c *Client) Tick(b Budget) (Batch, error) {
	if err := b.Validate(); err != nil {
		return Batch{}, err
	}
	if !(c.EPUWeight >= 0 && c.EPUWeight <= 1) {
		return Batch{}, fmt.Errorf("sched: the EPU weight is %v; it must be from 0 to 1", c.EPUWeight)
	}
	if c.EPUWeight > 0 {
		c.estimates = reach(c.estimates, len(c.records)-1)
	} else {
		c.estimates = c.estimates[:0]
	}
	c.now++
	c.turn.begin(b)
	c.scheduler.Schedule(&c.turn)
	return c.turn.end(), nil
}

// Explain returns what an [Explainer] says of a present entity, and otherwise nothing.
func (c *Client) Explain(id int) string {
	slot, present := c.slot(id)
	if e, ok := c.scheduler.(Explainer); ok && present {
		return e.Explain(slot)
	}
	return ""
}

// queueOf returns the queue of the lowest of some kinds.
func (c *Client) queueOf(kinds Event) *queue { return &c.queues[bits.TrailingZeros16(uint16(kinds))] }

// oldest returns the slot that has waited longest with an event of one kind. It stays in the queue
// until it no longer waits.
func (c *Client) oldest(kind Event) (slot int, ok bool) {
	for q := c.queueOf(kind); q.size > 0; q.pop() {
		r := &c.records[q.head]
		if r.waiting&kind != 0 {
			return int(q.head), true
		}
		r.queued &^= kind
	}
	c.pending &^= kind
	return 0, false
}

// take is oldest, and removes the slot from the queue.
func (c *Client) take(kind Event) (slot int, ok bool) {
	if slot, ok = c.oldest(kind); ok {
		c.queueOf(kind).pop()
		c.records[slot].queued &^= kind
	}
	return slot, ok
}

// A prefetcher is a Source that can start loading what Observe will read. The id may be absent.
type prefetcher interface{ Prefetch(id int) }

// An owner is the [Connection] that a Client works for.
type owner interface {
	// fill is Observe in place. Passing a State back costs more than working it out.
	fill(s *State, id, slot int)
	// pack takes each message as it is chosen, while its entity is still in the cache.
	pack(id, slot int, newPacket bool)
}

// noSlot is the slot of an entity that has left.
const noSlot = -1

// expect prepares for a likely look. In a large crowd, waiting for memory would otherwise be most of
// its cost.
func (c *Client) expect(slot int) {
	if c.owner == nil { // a Connection loads the record with its replica
		prefetch.At(&c.records[slot])
	}
	if c.prefetcher != nil && c.slots.slotOf == nil {
		c.prefetcher.Prefetch(slot)
	}
}

func (c *Client) prefetch() {
	if s, ok := c.scheduler.(interface{ prefetch() }); ok {
		s.prefetch()
	}
	prefetch.Small(c.records)
	prefetch.Small(c.estimates)
	prefetch.Small(c.queueOf(entry).next)
	prefetch.Small(c.queueOf(first).next)
	prefetch.Small(c.turn.packer.batch.IDs)
	prefetch.Small(c.turn.packer.batch.PacketEnds)
	prefetch.Spare(c.departures)
}

// set takes a source's answer, made safe to compute with. Copying the struct whole would stall the processor.
func (s *State) set(to *State) {
	s.Error, s.EPU, s.Tolerance = tame(to.Error), tame(to.EPU), tame(to.Tolerance)
	s.Bytes, s.Hidden, s.Missing = to.Bytes, to.Hidden, to.Missing
}

// huge stands for infinity. It fits a float32, and its square a float64.
const huge = 1e30

func tame(x float64) float64 {
	if x > huge {
		return huge
	}
	if x > 0 {
		return x
	}
	return 0
}
