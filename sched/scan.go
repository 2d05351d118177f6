package sched

import (
	"fmt"
	"math"
	"slices"
)

// NewAccumulator returns the priority accumulator that many game engines use: every tick adds each
// entity's EPU to its priority, and the highest are sent and start again from 0. It is a [Scanner].
func NewAccumulator() Scheduler { return accumulator(func(epu float64) float64 { return epu }) }

// NewSqrtAccumulator returns an accumulator that adds √EPU, which gives the periods that minimise
// the summed error. It is a [Scanner].
func NewSqrtAccumulator() Scheduler { return accumulator(math.Sqrt) }

// accumulatorFloor is the least EPU that accumulates, as a share of the mean. Without it an entity
// that stopped just after an update would never be corrected.
const accumulatorFloor = 0.01

func accumulator(gain func(epu float64) float64) Scheduler {
	return &scan{rule: func(_ *Turn, l *Look, before, meanEPU float64) float64 {
		return before + gain(max(l.EPU, accumulatorFloor*meanEPU, 1/huge))
	}}
}

// NewLargestError returns the scheduler that sends the entities whose errors are largest. A small
// error that stops growing may wait for as long as larger ones fill the budget. It is a [Scanner].
func NewLargestError() Scheduler {
	return &scan{rule: func(_ *Turn, l *Look, _, _ float64) float64 { return l.Error }}
}

// NewMaxWeight returns the scheduler that sends the entities with the largest error × (age + 1).
// It is a [Scanner].
func NewMaxWeight() Scheduler {
	return &scan{rule: func(_ *Turn, l *Look, _, _ float64) float64 { return l.Error * float64(l.AgeTicks+1) }}
}

// scan gives every entity a priority in every tick, and sends the highest. Missing entities go
// first, since neither error nor EPU need show that they are.
type scan struct {
	rule       func(t *Turn, l *Look, before, meanEPU float64) float64
	least      float64 // the priority below which an entity waits, even if there is room
	present    []bool
	priority   []float64
	candidates []candidate
	look       Look // kept here so that passing it to rule allocates nothing
	meanEPU    float64
	cutoff     float64 // the least priority that was sent in the last tick
}

func (s *scan) Scans() {}

func (s *scan) Join(id int) {
	s.present, s.priority = reach(s.present, id), reach(s.priority, id)
	s.candidates = reach(s.candidates, id)
	s.present[id], s.priority[id] = true, 0
}

func (s *scan) Leave(id int) { s.present[id] = false }

func (s *scan) Schedule(t *Turn) {
	due := s.rank(t)
	s.cutoff = math.Inf(1)
	p := &t.packer
	k := min(max(p.most-len(p.batch.IDs), 1), len(due))
	selectHighest(due, k)
	if k > t.SendsLeft() { // they may not all fit
		slices.SortFunc(due[:k], candidate.compare)
	}
	for _, c := range due[:k] {
		if t.Send(int(c.id)) {
			s.cutoff = min(s.cutoff, s.priority[c.id])
			s.priority[c.id] = 0
		}
	}
}

// rank brings every priority up to date, and returns the entities that are due.
func (s *scan) rank(t *Turn) []candidate {
	due, count, sum := s.candidates[:0], 0, 0.0
	for id, present := range s.present {
		if !present {
			continue
		}
		s.look = t.Look(id)
		count, sum = count+1, sum+s.look.EPU
		priority := s.rule(t, &s.look, s.priority[id], s.meanEPU)
		s.priority[id] = priority
		if s.look.Missing {
			priority = huge * huge * float64(s.look.AgeTicks)
		}
		if s.look.Due && priority >= s.least {
			due = append(due, candidate{priority, int32(id)})
		}
	}
	s.meanEPU = sum / float64(max(count, 1))
	return due
}

func (s *scan) Explain(id int) string {
	if math.IsInf(s.cutoff, 1) {
		return fmt.Sprintf("priority %.3g", s.priority[id])
	}
	return fmt.Sprintf("priority %.3g; the last tick sent those above %.3g", s.priority[id], s.cutoff)
}
