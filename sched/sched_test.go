package sched_test

import (
	"math"
	"slices"
	"testing"

	"github.com/throngsim/throng/sched"
	"github.com/throngsim/throng/sched/schedtest"
)

func TestEverySchedulerKeepsTheContract(t *testing.T) {
	for _, m := range slices.Concat(schedulers, engines) {
		if err := schedtest.Check(m.build); err != nil {
			t.Errorf("%s: %v", m.name, err)
		}
	}
}

func TestRoundRobinHasItsClosedForm(t *testing.T) {
	speeds := clustered(1000, 1)
	want := 0.0
	for _, v := range speeds {
		want += v * (10 - 1) / 2
	}
	if got := steadyError(t, sched.NewRR(), speeds); math.Abs(got/want-1) > 1e-9 {
		t.Errorf("the overall error is %g, want Σv × (N/k − 1)/2 = %g", got, want)
	}
}

// Periods in proportion to 1/√v reach the bound. Those in proportion to 1/v give every entity the
// same peak error, which sums to no less than round-robin's but for the rounding to whole ticks.
func TestOnlyTheSquareRootRuleNearsTheBound(t *testing.T) {
	multiples := map[string][2]float64{
		"rr": {1.7, 1.8}, "rr-visible": {1.7, 1.8}, "prr-visible": {0.999, 1.03}, "accumulator": {1.3, 1.8}, "largest-error": {1.3, 1.8},
		"prr": {0.999, 1.03}, "wheel": {0.999, 1.03}, "sqrt-accumulator": {0.999, 1.03}, "max-weight": {0.999, 1.03},
	}
	speeds := clustered(2000, 1)
	for _, m := range schedulers {
		got, want := steadyError(t, m.build(), speeds)/bound(speeds, 200), multiples[m.name]
		t.Logf("%s: %.3f times the bound", m.name, got)
		if got < want[0] || got > want[1] {
			t.Errorf("%s has %.3f times the bound, want %v", m.name, got, want)
		}
	}
}

func TestTheUnitOfErrorDoesNotMatter(t *testing.T) {
	forEachScheduler(t, func(t *testing.T, build func() sched.Scheduler) {
		speeds := clustered(500, 2)
		want := steadyError(t, build(), speeds)
		for _, unit := range []float64{1e-12, 1e12} {
			if got := steadyError(t, build(), scaled(speeds, unit)) / unit; math.Abs(got/want-1) > 0.01 {
				t.Errorf("in units of %g the error is %g, want %g", unit, got, want)
			}
		}
	})
}

func TestALargeBudgetSendsEveryoneOnce(t *testing.T) {
	forEachScheduler(t, func(t *testing.T, build func() sched.Scheduler) {
		for _, budget := range []int{70, 100, 1000} {
			b := newTestbed(t, build(), clustered(100, 1))
			b.run(30, budget)
			for range 30 {
				ids := slices.Sorted(slices.Values(b.tick(sched.Budget{Sends: budget}).IDs))
				if sent, distinct := len(ids), len(slices.Compact(ids)); sent != distinct || sent != min(budget, 100) {
					t.Fatalf("a budget of %d sent %d updates about %d entities", budget, sent, distinct)
				}
			}
		}
	})
}

func TestAStillEntityThatStartsToMoveIsSoonSent(t *testing.T) {
	const n, k, still = 1000, 100, 100
	forEachScheduler(t, func(t *testing.T, build func() sched.Scheduler) {
		speeds := clustered(n, 1)
		clear(speeds[:still])
		b := newTestbed(t, build(), speeds)
		b.run(300, k)
		for id := range still {
			b.setSpeed(id, 10)
		}
		b.run(sched.DefaultPRR().MaxRounds*n/k, k)
		if id := slices.Index(b.sends[:still], 0); id >= 0 {
			t.Errorf("entity %d has not been sent", id)
		}
	})
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	forEachScheduler(t, func(t *testing.T, build func() sched.Scheduler) {
		b := newTestbed(t, build(), clustered(1000, 1))
		b.EPUWeight = 0.2
		budget := sched.Budget{Bytes: 2000, EntryShare: 0.1, Packing: sched.Packing{UpdateBytes: 16, HeaderBytes: 40, MTU: 500}}
		hundredTicks := func() {
			for range 100 {
				id := b.now * 7 % 999
				b.setHidden(id, !b.states[id].Hidden)
				b.Leave(id + 1)
				b.join(id + 1)
				b.tick(budget)
			}
		}
		if n := testing.AllocsPerRun(1, hundredTicks); n != 0 {
			t.Errorf("%g allocations in 100 ticks", n)
		}
	})
}

func TestEverySchedulerExplainsItself(t *testing.T) {
	forEachScheduler(t, func(t *testing.T, build func() sched.Scheduler) {
		s, speeds := build(), clustered(200, 1)
		newTestbed(t, s, speeds).run(105, 20)
		fast, slow := slices.Index(speeds, slices.Max(speeds)), slices.Index(speeds, slices.Min(speeds))
		e := s.(sched.Explainer)
		if e.Explain(fast) == e.Explain(slow) {
			t.Errorf("the fastest and the slowest are both %q", e.Explain(fast))
		}
	})
}
