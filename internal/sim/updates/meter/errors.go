package meter

import (
	"math"

	"github.com/throngsim/throng/internal/flat"
	"github.com/throngsim/throng/internal/par"
)

// blocks lets a large set be measured on every core.
type blocks struct {
	tallies []Tally
	loop    par.Loop
	measure func(block, _, _ int)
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

func (m *Meter) measureBlock(block int, t *Tally) {
	scored := m.set.Blocks[block].Scored
	plain := !m.set.Selective() && !m.set.Weighted() && !m.camera.rules.DeadReckoning
	if n := len(scored); plain && n >= bins && int(scored[n-1]-scored[0]) == n-1 {
		m.measureRun(int(scored[0]), int(scored[0])+n, t)
	} else {
		m.measureSlots(scored, t)
	}
}

// measureRun is measureSlots in one pass, for a long run of avatars that are held where they were sent.
// It is a fifth of the time that a large crowd takes.
func (m *Meter) measureRun(lo, hi int, t *Tally) {
	newest := m.display.Newest[lo:hi]
	positions, okAt := m.camera.world.Position[lo:hi][:len(newest)], m.okAt[lo:hi][:len(newest)]
	tolerance, now, oldest := m.camera.rules.Tolerance, m.now, m.now
	var counts [bins]uint32
	sum, largest := t.Errors.Sum, uint64(0)
	for i := range newest {
		u := &newest[i]
		x, y := u.Position.X-positions[i].X, u.Position.Y-positions[i].Y
		e := math.Sqrt(x*x + y*y)
		sum, largest = sum+e, max(largest, math.Float64bits(e))
		counts[binOf(math.Float64bits(e))%bins]++
		// Those that have just been sent are hard to foresee, so they are passed over without a branch.
		ok := okAt[i]
		if e <= tolerance {
			ok = now
		}
		if u.Missing {
			t.Missing++
			ok = okAt[i]
		} else if ok != okAt[i] {
			okAt[i], m.entering[lo+i] = ok, false
		}
		oldest = min(oldest, ok)
	}
	t.MaxWait = max(t.MaxWait, float64(now-oldest))
	t.Errors.addBins(&counts)
	t.Errors.Sum, t.Errors.Max = sum, max(t.Errors.Max, math.Float64frombits(largest))
}

// measureSlots works in batches, so that each of its loops is short enough to keep its values in registers.
func (m *Meter) measureSlots(scored []int32, t *Tally) {
	var batch [128]float64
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
