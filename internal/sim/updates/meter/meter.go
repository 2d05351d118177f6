// Package meter compares a client's display with the truth, and changes neither. Start at [Meter].
//
// It measures in two ways: just after each tick's updates, as the paper does, and in each frame that
// the client draws. Times are in ticks.
package meter

import (
	"math"

	"github.com/throngsim/throng/internal/flat"
	"github.com/throngsim/throng/internal/par"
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

// blocks lets a large set be measured on every core.
type blocks struct {
	tallies []Tally
	loop    par.Loop
	measure func(block, _, _ int)
}

// New returns a meter for a client whose display is now up to date.
func New(c *Camera, set *interest.Set, d *display.Display, client int) *Meter {
	m := &Meter{camera: c, set: set, display: d, client: client, okAt: make([]int32, set.Len())}
	for slot := range m.okAt {
		m.okAt[slot] = int32(c.world.Tick)
	}
	return m
}

// Begin starts a tick whose figures go to an empty tally, and notes who came into view and who left it.
func (m *Meter) Begin(t *Tally) {
	m.tally, m.now = t, int32(m.camera.world.Tick)
	prefetch.Small(m.okAt)
	prefetch.Small(m.scoredFrom)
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

// Measure tallies the errors of the scored avatars, after the tick's updates.
func (m *Meter) Measure() {
	m.tally.ClientTicks = 1
	n := len(m.set.Blocks)
	if n == 1 {
		m.measureBlock(0, m.tally)
		return
	}
	if m.blocks == nil {
		m.blocks = &blocks{measure: func(i, _, _ int) { m.measureBlock(i, &m.blocks.tallies[i]) }}
	}
	b := m.blocks
	b.tallies = flat.Lengthen(b.tallies, n)
	b.loop.Run(n, 1, b.measure)
	for i := range b.tallies {
		m.tally.Add(&b.tallies[i])
		b.tallies[i].Reset()
	}
}

// measureBlock is most of the time that a large crowd takes. It works in batches, so that each of its
// loops is short enough to keep its values in registers.
func (m *Meter) measureBlock(block int, t *Tally) {
	var batch [128]float64
	scored := m.set.Blocks[block].Scored
	for len(scored) > 0 {
		slots := scored[:min(len(scored), len(batch))]
		errors := batch[:len(slots)]
		m.findErrors(slots, errors)
		m.noteWaits(slots, errors, t)
		if m.set.Weighted() {
			for i, slot := range slots {
				avatar := m.set.Avatar(int(slot))
				errors[i] *= m.set.Weight(avatar, m.camera.world.Position[avatar])
			}
		}
		t.Errors.addAll(errors)
		scored = scored[len(slots):]
	}
}

func (m *Meter) findErrors(slots []int32, errors []float64) {
	positions, newest := m.camera.world.Position, m.display.Newest
	if m.set.Selective() || m.camera.rules.DeadReckoning {
		now, reckons := m.now, m.camera.rules.DeadReckoning
		for i, slot := range slots {
			u := &newest[slot]
			errors[i] = u.Distance(u.Reckoned(now, reckons), positions[m.set.Avatar(int(slot))])
		}
		return
	}
	for i, slot := range slots {
		held, truth := newest[slot].Position, positions[slot]
		x, y := held.X-truth.X, held.Y-truth.Y
		errors[i] = math.Sqrt(x*x + y*y)
	}
}

func (m *Meter) noteWaits(slots []int32, errors []float64, t *Tally) {
	newest, okAt := m.display.Newest, m.okAt
	tolerance, oldest := m.camera.rules.Tolerance, m.now
	for i, slot := range slots {
		if newest[slot].Missing {
			t.Missing++
		} else if errors[i] <= tolerance {
			okAt[slot], m.entering[slot] = m.now, false
		}
		oldest = min(oldest, okAt[slot])
	}
	t.MaxWait = max(t.MaxWait, float64(m.now-oldest))
}
