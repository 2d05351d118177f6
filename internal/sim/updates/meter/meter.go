// Package meter compares a client's display with the truth, and changes neither. Start at [Meter].
package meter

import (
	"math"

	"github.com/throngsim/throng/internal/flat"
	"github.com/throngsim/throng/internal/par"
	"github.com/throngsim/throng/internal/sim/updates/display"
	"github.com/throngsim/throng/internal/sim/updates/interest"
	"github.com/throngsim/throng/internal/sim/world"
)

// Rules say how errors are measured.
type Rules struct {
	Angular bool
	// Tolerance is the distance within which an avatar is up to date.
	Tolerance float64
}

// A Meter measures one display. In every tick its lane calls Begin, then Arrived for each update,
// and then Measure, from one goroutine at a time.
type Meter struct {
	// Tick is the tally of the latest tick, to which the lane adds the traffic. Total is that of the measured ticks.
	Tick, Total Tally

	world   *world.World
	set     *interest.Set
	display *display.Display
	rules   *Rules
	now     int32
	begun   bool

	// These are indexed by slot.
	okAt     []int32 // the last tick in which it was updated, hidden or within the tolerance
	entering []bool  // it came into view out of date, and has had no update since

	parts   []Tally // one for each of the set's blocks
	loop    par.Loop
	measure func(block, _, _ int)
}

// New returns a meter for a display that is now up to date.
func New(w *world.World, set *interest.Set, d *display.Display, r *Rules) *Meter {
	m := &Meter{world: w, set: set, display: d, rules: r, okAt: make([]int32, set.Len())}
	m.measure = m.measureBlock
	for slot := range m.okAt {
		m.okAt[slot] = int32(w.Tick)
	}
	return m
}

// Begin starts a tick, and notes who came into view and who left it.
func (m *Meter) Begin() {
	m.now = int32(m.world.Tick)
	m.Tick.Reset()
	m.okAt = flat.Lengthen(m.okAt, m.set.Len())
	m.entering = flat.Lengthen(m.entering, m.set.Len())
	for _, slot := range m.set.Joined {
		m.okAt[slot] = m.now - 1
	}
	if !m.begun { // those in view from the start did not enter it
		m.begun = true
		return
	}
	for _, b := range m.set.Blocks {
		for _, slot := range b.Exited {
			if m.entering[slot] {
				m.entering[slot] = false
				m.Tick.EntriesMissed++
			}
		}
		for _, slot := range b.Entered {
			u, truth := &m.display.Newest[slot], m.world.Position[m.set.Avatar(int(slot))]
			m.okAt[slot] = m.now - 1
			m.entering[slot] = u.Missing || u.Distance(m.now, truth) > m.rules.Tolerance
		}
	}
}

// Arrived notes that the display has taken an update for a slot.
func (m *Meter) Arrived(slot int) {
	if m.entering[slot] {
		m.entering[slot] = false
		m.Tick.Entries++
		m.Tick.EntryTicks += float64(m.now - m.okAt[slot] - 1)
	}
	m.okAt[slot] = m.now
}

// Measure tallies the errors of the visible avatars, after the tick's updates.
func (m *Meter) Measure() {
	blocks := len(m.set.Blocks)
	m.parts = flat.Lengthen(m.parts, blocks)
	m.loop.Run(blocks, 1, m.measure)
	for i := range m.parts {
		m.Tick.Add(&m.parts[i])
	}
	m.Tick.ClientTicks = 1
	if m.now > 0 {
		m.Total.Add(&m.Tick)
	}
}

func (m *Meter) measureBlock(block, _, _ int) {
	t, set := &m.parts[block], m.set
	t.Reset()
	// The loop keeps all that it can in registers.
	seen, positions, newest, okAt := set.Blocks[block].Seen, m.world.Position, m.display.Newest, m.okAt
	now, tolerance, angular := m.now, m.rules.Tolerance, m.rules.Angular
	sum, missing, oldest := 0.0, 0, now
	var largest uint64 // the bits of numbers that are not negative order as the numbers do
	for _, slot := range seen {
		u, p := &newest[slot], positions[set.Avatar(int(slot))]
		e := u.Distance(now, p)
		if u.Missing {
			missing++
		} else if e <= tolerance {
			okAt[slot], m.entering[slot] = now, false
		}
		if angular {
			e *= set.Weight(p)
		}
		bits := math.Float64bits(e)
		sum += e
		largest = max(largest, bits)
		oldest = min(oldest, okAt[slot])
		t.Errors.bins[binOf(bits)]++
	}
	t.Missing, t.MaxWait = float64(missing), float64(now-oldest)
	t.Errors.Count, t.Errors.Sum = float64(len(seen)), sum
	t.Errors.Max = math.Float64frombits(largest)
}
