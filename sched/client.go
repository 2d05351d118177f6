package sched

import (
	"fmt"
	"math/bits"

	"github.com/throngsim/throng/internal/prefetch"
)

// MaxID is the largest id of an entity. Memory grows with the largest id in use, so number
// entities from 0 and reuse the numbers of those that leave.
const MaxID = 1<<26 - 1

// A Client schedules the updates of one connection. One goroutine uses it at a time; Clients share
// nothing, so each may have its own.
type Client struct {
	// EPUWeight, if above 0, has the Client estimate each EPU as a moving average, with this weight
	// (at most 1), of how fast the error changed between looks. The Source's EPU is then only the
	// first guess. This suits dead reckoning, where the error does not grow with speed.
	EPUWeight float64

	scheduler  Scheduler
	source     Source
	forecaster Forecaster
	prefetcher prefetcher
	scans      bool
	listens    Event

	now       uint32 // ticks so far; only differences are used, so it may wrap
	count     int
	records   []record
	estimates []estimate
	queues    [eventKinds + 1]queue // one for each kind, then the entries
	pending   Event                 // the kinds whose queues may hold something
	turn      Turn
}

// entry is the kind of event that waits for Budget.EntryShare.
const entry Event = 1 << eventKinds

type record struct {
	sentAt   uint32
	lookedAt uint32 // the tick of a look that no Send has used yet
	waiting  Event
	queued   Event // a cancelled event stays in its queue until it reaches the front
	present  bool
}

// NewClient returns a Client with no entities. The scheduler must be new, and serve no other.
func NewClient(s Scheduler, source Source) *Client {
	c := &Client{scheduler: s, source: source}
	c.forecaster, _ = source.(Forecaster)
	c.prefetcher, _ = source.(prefetcher)
	_, c.scans = s.(Scanner)
	if l, ok := s.(Listener); ok {
		c.listens = l.Events() & (entry - 1)
	}
	c.turn.client = c
	return c
}

// Join adds an entity, which counts as having [Entered]. It does nothing if the entity is present.
func (c *Client) Join(id int) error {
	if id < 0 || id > MaxID {
		return fmt.Errorf("sched: entity id %d is outside 0 to %d", id, MaxID)
	}
	if c.has(id) {
		return nil
	}
	c.records = reach(c.records, id)
	for kinds := c.listens | entry; kinds != 0; kinds &= kinds - 1 {
		c.queueOf(kinds).reach(id)
	}
	c.records[id] = record{sentAt: c.now, lookedAt: c.now, queued: c.records[id].queued, present: true}
	if id < len(c.estimates) {
		c.estimates[id] = estimate{}
	}
	c.count++
	c.scheduler.Join(id)
	c.Notify(id, Entered)
	return nil
}

// Leave removes an entity, if it is present.
func (c *Client) Leave(id int) {
	if !c.has(id) {
		return
	}
	c.records[id].present, c.records[id].waiting = false, 0
	c.count--
	c.scheduler.Leave(id)
}

// Notify reports what has happened to a present entity. Events of one kind for one entity merge
// while they wait. A Source that hides entities must report [Entered], on which [NewWheel] and
// [Budget].EntryShare rely; the other kinds only make a scheduler react sooner.
func (c *Client) Notify(id int, what Event) {
	if !c.has(id) {
		return
	}
	r := &c.records[id]
	what &= entry - 1
	if what&Entered != 0 {
		what = what&^Exited | entry
		r.waiting &^= Exited
	} else if what&Exited != 0 {
		r.waiting &^= Entered | entry
	}
	r.waiting |= what
	for kinds := what & (c.listens | entry) &^ r.queued; kinds != 0; kinds &= kinds - 1 {
		c.queueOf(kinds).push(id)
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
	c.turn.serveEntries(b.EntryShare)
	c.scheduler.Schedule(&c.turn)
	return c.turn.end(), nil
}

func (c *Client) has(id int) bool { return uint(id) < uint(len(c.records)) && c.records[id].present }

// queueOf returns the queue of the lowest of some kinds.
func (c *Client) queueOf(kinds Event) *queue { return &c.queues[bits.TrailingZeros16(uint16(kinds))] }

// take returns the entity that has waited longest with an event of one kind.
func (c *Client) take(kind Event) (id int, ok bool) {
	for q := c.queueOf(kind); q.size > 0; {
		id := q.pop()
		r := &c.records[id]
		r.queued &^= kind
		if r.waiting&kind != 0 {
			return id, true
		}
	}
	c.pending &^= kind
	return 0, false
}

// A prefetcher is a Source that can start loading what Observe will read. The id may be absent.
type prefetcher interface{ Prefetch(id int) }

// expect prepares for a likely look. In a large crowd, waiting for memory would otherwise be most of
// its cost.
func (c *Client) expect(id int) {
	if id >= len(c.records) {
		return
	}
	prefetch.At(&c.records[id])
	if c.prefetcher != nil {
		c.prefetcher.Prefetch(id)
	}
}

// observe asks the source about a present entity, and makes the answer safe to compute with.
func (c *Client) observe(id int, l *Look) {
	s := c.source.Observe(id)
	l.Error, l.EPU, l.Tolerance = tame(s.Error), tame(s.EPU), tame(s.Tolerance)
	l.ID, l.Bytes, l.Hidden, l.Missing = id, s.Bytes, s.Hidden, s.Missing
	l.AgeTicks = int(c.now - c.records[id].sentAt)
	l.Due = !l.Hidden && l.AgeTicks != 0 && (l.Missing || l.Error > l.Tolerance)
	if id < len(c.estimates) && !l.Hidden {
		l.EPU = c.estimates[id].update(l, c.now, c.EPUWeight)
	}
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

// An estimate is a moving average of how fast one entity's error changes.
type estimate struct {
	epu, lastError float32
	at             uint32
	started        bool
}

func (e *estimate) update(l *Look, now uint32, weight float64) float64 {
	switch {
	case !e.started:
		*e = estimate{epu: float32(l.EPU), lastError: float32(l.Error), at: now, started: true}
	case e.at != now:
		change := max(l.Error-float64(e.lastError), float64(e.lastError)-l.Error) / float64(now-e.at)
		e.epu += float32(weight * (change - float64(e.epu)))
		e.lastError, e.at = float32(l.Error), now
	}
	return float64(e.epu)
}
