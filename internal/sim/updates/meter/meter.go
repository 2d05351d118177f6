// Package meter compares a client's display with the truth, and changes neither. Start at [Meter].
//
// It measures in two ways: just after each tick's updates, as the paper does, and in each frame that
// the client draws. Times are in ticks.
package meter

import (
	"github.com/throngsim/throng/internal/flat"
	"github.com/throngsim/throng/internal/prefetch"
	"github.com/throngsim/throng/internal/sim/updates/display"
	"github.com/throngsim/throng/internal/sim/updates/interest"
)

// Rules say how errors are measured.
type Rules struct {
	DeadReckoning bool
	// Tolerance is the distance within which an avatar is up to date.
	Tolerance float64

	// FrameTicks is the time between frames, or 0 if none are drawn.
	FrameTicks float64
	// Lag is how long before a frame the moment that it shows was.
	Lag        float64
	BodyRadius float64
}

// A Meter measures one display. In every tick its lane calls Begin, then Arrived for each update and
// Draw for each frame in the order of their times, and then Measure, from one goroutine at a time.
type Meter struct {
	camera  *Camera
	set     *interest.Set
	display *display.Display
	client  int
	tally   *Tally // of this tick
	now     int32

	// These are indexed by slot.
	okAt     []int32  // the last tick in which it was updated, not scored or within the tolerance
	entering []bool   // it came into view out of date, and has had no update since
	fresh    []uint64 // a bit for each that has had an update in this tick
	watcher

	blocks *blocks // nil until there are several
}

// New returns a meter for a client whose display is now up to date.
func New(c *Camera, set *interest.Set, d *display.Display, client int) *Meter {
	m := &Meter{camera: c, set: set, display: d, client: client, okAt: make([]int32, set.Len())}
	for slot := range m.okAt {
		m.okAt[slot] = int32(c.world.Tick)
	}
	return m
}

// Prefetch starts loading a small meter.
func (m *Meter) Prefetch() {
	prefetch.Small(m.okAt)
	prefetch.Small(m.entering)
	prefetch.Small(m.fresh)
	prefetch.Small(m.scoredFrom)
	prefetch.Small(m.before)
	prefetch.Spare(m.popping[:0])
}

// Begin starts a tick whose figures go to an empty tally, and notes who came into view and who left it.
func (m *Meter) Begin(t *Tally) {
	m.tally, m.now = t, int32(m.camera.world.Tick)
	m.okAt = flat.Lengthen(m.okAt, m.set.Len())
	m.entering = flat.Lengthen(m.entering, m.set.Len())
	m.fresh = flat.Lengthen(m.fresh[:0], m.set.Len()/64+1)
	for _, b := range m.set.Blocks {
		for _, c := range b.Changes {
			switch slot := int(c.Slot); {
			case c.Gains(interest.Scored):
				m.okAt[slot] = m.now - 1
				m.entering[slot] = m.display.Newest[slot].Missing || m.Distance(slot) > m.camera.rules.Tolerance
			case c.Loses(interest.Scored) && m.entering[slot]:
				m.entering[slot] = false
				t.EntriesMissed++
			}
		}
	}
	m.beginFrames()
}

// Distance returns the error of a slot as the paper takes it.
func (m *Meter) Distance(slot int) float64 {
	w, u := m.camera.world, &m.display.Newest[slot]
	return u.Distance(u.Reckoned(int32(w.Tick), m.camera.rules.DeadReckoning), w.Position[m.set.Avatar(slot)])
}

// Expect starts loading what the display and the meter keep of a slot.
func (m *Meter) Expect(slot int) {
	prefetch.Three(&m.display.Newest[slot], &m.entering[slot], &m.okAt[slot])
}

// Arrived notes that the display has taken an update for a slot.
func (m *Meter) Arrived(slot int) {
	if m.entering[slot] {
		m.entering[slot] = false
		m.tally.Entries++
		m.tally.EntryTicks += float64(m.now - m.okAt[slot] - 1)
	}
	m.okAt[slot] = m.now
	m.fresh[slot/64] |= 1 << (slot % 64)
}

// Fresh reports whether an update for a slot arrived in the latest tick.
func (m *Meter) Fresh(slot int) bool {
	return slot/64 < len(m.fresh) && m.fresh[slot/64]&(1<<(slot%64)) != 0
}
