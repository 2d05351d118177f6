package sched_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/sched"
	"github.com/throngsim/throng/sched/schedtest"
)

func variant(assignment, rates string) sched.Scheduler {
	return prr(func(s *sched.PRRSettings) { s.Assignment, s.Rates = assignment, rates })
}

// Each figure is the overall error as a multiple of round-robin's, over five seeds. The paper finds
// assignment by least error no better than round-robin. That does not reproduce: on a steady crowd
// it comes within a tenth of the chosen rule.
func TestEqualRatesAndFixedLevelsLoseButLeastErrorDoesNot(t *testing.T) {
	type multiples struct{ clustered, uniform, shifting float64 }
	measure := func(build func() sched.Scheduler) (m multiples) {
		for seed := range uint64(5) {
			m.clustered += steadyError(t, build(), clustered(1000, seed))
			m.uniform += steadyError(t, build(), uniform(1000, seed))
			m.shifting += shiftingError(t, build(), seed)
		}
		return m
	}
	rr := measure(sched.NewRR)
	of := func(assignment, rates string) multiples {
		m := measure(func() sched.Scheduler { return variant(assignment, rates) })
		m = multiples{m.clustered / rr.clustered, m.uniform / rr.uniform, m.shifting / rr.shifting}
		t.Logf("%s assignment, %s rates: %+.2f", assignment, rates, m)
		return m
	}
	chosen := of("average", "optimum")
	if m := of("average", "equal"); m.clustered < 1.1*chosen.clustered || m.uniform < 1.03*chosen.uniform {
		t.Errorf("equal rates give %+v, too near the chosen variant's %+v", m, chosen)
	}
	if m := of("fixed", "equal"); m.clustered > 0.8 || m.clustered < chosen.clustered || m.uniform < 1 || m.shifting < 1.1*chosen.shifting {
		t.Errorf("fixed levels give %+v; they should help only the steady crowd that suits them", m)
	}
	if m := of("fixed", "optimum"); m.clustered <= chosen.clustered || m.uniform <= chosen.uniform || m.shifting <= chosen.shifting {
		t.Errorf("fixed levels at optimum rates give %+v, and somewhere beat %+v", m, chosen)
	}
	for _, rates := range []string{"optimum", "equal"} {
		if m := of("least-error", rates); math.Abs(m.clustered/chosen.clustered-1) > 0.1 || math.Abs(m.uniform/chosen.uniform-1) > 0.05 {
			t.Errorf("least error at %s rates gives %+v, no longer near %+v", rates, m, chosen)
		}
	}
}

// shiftingError is the overall error of a clustered crowd whose speeds all rise tenfold, or fall
// back, every 100 ticks.
func shiftingError(tb testing.TB, s sched.Scheduler, seed uint64) (mean float64) {
	const n, phases = 1000, 4
	speeds := clustered(n, seed)
	b := newTestbed(tb, s, speeds)
	b.run(100, n/10)
	for phase := range phases {
		for id, v := range speeds {
			b.setSpeed(id, v*[2]float64{10, 1}[phase%2])
		}
		mean += b.run(100, n/10) / phases
	}
	return mean
}

func TestEveryVariantKeepsTheContract(t *testing.T) {
	variants := []maker{
		{"one level", func() sched.Scheduler { return prr(func(s *sched.PRRSettings) { s.Levels = 1 }) }},
		{"64 levels", func() sched.Scheduler { return prr(func(s *sched.PRRSettings) { s.Levels = 64 }) }},
		{"no memory", func() sched.Scheduler {
			return prr(func(s *sched.PRRSettings) { s.Weight, s.EPUFloor, s.MaxRounds = 1, 1e-300, 2 })
		}},
	}
	for _, assignment := range []string{"average", "fixed", "least-error"} {
		for _, rates := range []string{"optimum", "equal"} {
			variants = append(variants, maker{assignment + ", " + rates, func() sched.Scheduler { return variant(assignment, rates) }})
		}
	}
	for _, m := range variants {
		if err := schedtest.Check(m.build); err != nil {
			t.Errorf("%s: %v", m.name, err)
		}
	}
}

// With no walls to bend the paths, the gains cannot pass 73.6% and 7.7% or so.
func TestGainsOfThePapersFirstTwoExamples(t *testing.T) {
	for _, c := range []struct {
		name   string
		speeds func(int, uint64) []float64
		lo, hi float64
	}{{"clustered", clustered, 0.68, 0.76}, {"uniform", uniform, 0.055, 0.085}} {
		for seed := range uint64(5) {
			speeds := c.speeds(2000, seed)
			if gain := steadyError(t, sched.NewRR(), speeds)/steadyError(t, prr(nil), speeds) - 1; gain < c.lo || gain > c.hi {
				t.Errorf("%s, seed %d: RR/PRR − 1 is %.3f, want %g to %g", c.name, seed, gain, c.lo, c.hi)
			}
		}
	}
}

var threeSpeeds = slices.Concat(slices.Repeat([]float64{100}, 37), slices.Repeat([]float64{9}, 211), slices.Repeat([]float64{1}, 450))

// Speeds of 100, 9 and 1 call for shares of 10 : 3 : 1, which whole numbers of looks in each round
// of the levels could not give.
func TestTraversalRatesFollowTheSquareRootExactly(t *testing.T) {
	const k, ticks = 23, 2000
	speeds := threeSpeeds
	s := prr(nil)
	b := newTestbed(t, s, speeds)
	b.run(1000, k)
	b.run(ticks, k)
	roots := 37*10 + 211*3 + 450.0
	for id, v := range speeds {
		if want := k * ticks * math.Sqrt(v) / roots; math.Abs(float64(b.sends[id])-want) > 1+0.01*want {
			t.Fatalf("entity %d, of speed %g, was sent %d times, want %.1f", id, v, b.sends[id], want)
		}
	}
	top := s.(sched.Leveller).Levels()
	top = slices.DeleteFunc(top, func(l sched.Level) bool { return l.Size == 0 })
	if l, period := top[0], roots/10/k; l.Size != 37 || math.Abs(l.MeanEPU-100) > 1 ||
		math.Abs(l.Rate-370/roots) > 0.005 || math.Abs(l.PeriodTicks-period) > 0.1 {
		t.Errorf("the first level is %+v, want 37 of EPU 100, a rate of %.3f and a period of %.1f", l, 370/roots, period)
	}
}

// Levels that start at guessed values lose all their members to one, and take long to recover.
func TestLevelsSuitTheCrowdFromTheStart(t *testing.T) {
	for _, unit := range []float64{1e-6, 1, 1e6} {
		speeds := scaled(clustered(2000, 1), unit)
		b := newTestbed(t, prr(nil), speeds)
		b.run(25, 200)
		if got := b.run(15, 200) / bound(speeds, 200); got > 1.1 {
			t.Errorf("in units of %g, the third and fourth rounds have %.2f times the bound", unit, got)
		}
	}
}

// The first entities that PRR meets may be nothing like the rest, and take up all its levels.
func TestLevelsSuitACrowdThatJoinsInOrderOfSpeed(t *testing.T) {
	const n, k = 20_000, 2000
	speeds := slices.Sorted(slices.Values(clustered(n, 1)))
	for _, order := range []string{"slowest first", "fastest first"} {
		for _, early := range []int{n, n / 20} {
			b := newTestbed(t, prr(nil), speeds)
			for id := early; id < n; id++ {
				b.Leave(id)
			}
			b.run(20, k)
			for id := early; id < n; id++ {
				b.join(id)
			}
			b.run(80, k)
			if got := b.run(40, k) / bound(speeds, k); got > 1.1 {
				t.Errorf("%s, with %d early: the error is %.2f times the bound", order, early, got)
			}
		}
		slices.Reverse(speeds)
	}
}

func TestEveryoneHasALevelWithinTwoRounds(t *testing.T) {
	const n, k = 10_000, 500
	s := prr(nil)
	b := newTestbed(t, s, clustered(n, 1))
	placed := func() (sum int) {
		for _, l := range s.(sched.Leveller).Levels() {
			sum += l.Size
		}
		return sum
	}
	if b.run(2, k); placed() == 0 {
		t.Error("nobody has a level after two ticks")
	}
	if b.run(2*n/k-2, k); placed() != n {
		t.Errorf("after two rounds %d of %d have a level", placed(), n)
	}
}

func TestLevelsRecoverWhenAllSpeedsChangeScale(t *testing.T) {
	for _, factor := range []float64{1e-6, 1e-3, 0.1, 10, 1e3, 1e6} {
		speeds := clustered(2000, 1)
		b := newTestbed(t, prr(nil), speeds)
		b.run(100, 200)
		speeds = scaled(speeds, factor)
		for id, v := range speeds {
			b.setSpeed(id, v)
		}
		b.run(200, 200)
		if got := b.run(100, 200) / bound(speeds, 200); got > 1.05 {
			t.Errorf("after a change of ×%g the error is %.2f times the bound", factor, got)
		}
	}
}

// Splitting a level of equal speeds would only have its members wait while they moved across.
func TestAFewExactSpeedsSettleQuickly(t *testing.T) {
	const k = 35
	b := newTestbed(t, prr(nil), threeSpeeds)
	b.run(120, k)
	if got := b.run(120, k) / bound(threeSpeeds, k); got > 1.02 {
		t.Errorf("after six rounds the error is %.2f times the bound", got)
	}
}

func TestTheFloorSetsThePeriodOfStillEntities(t *testing.T) {
	const n, k = 1000, 100
	speeds := slices.Repeat([]float64{1}, n)
	clear(speeds[:n/2])
	b := newTestbed(t, prr(func(s *sched.PRRSettings) { s.EPUFloor, s.MaxRounds = 0.08, 1000 }), speeds)
	b.run(1000, k)
	// The floor is 0.08 × 0.5, whose root is 0.2, so they come round every (500 + 100) / 0.2 / k ticks.
	if wait := b.now - slices.Min(b.lookedAt); wait < 28 || wait > 31 {
		t.Errorf("the longest wait is %d ticks, want 30", wait)
	}
}

func TestHiddenEntitiesAreWokenByTheirBoundingVolumes(t *testing.T) {
	const n, k, near, far = 1000, 100, 0, 1
	b := newTestbed(t, prr(nil), clustered(n, 1))
	b.run(100, k)
	b.setHidden(near, true)
	b.setHidden(far, true)
	b.hiddenTicks[near], b.hiddenTicks[far] = 3, math.Inf(1)
	b.run(100, k)
	var looks [2]int
	for range 300 {
		b.tick(sched.Budget{Sends: k})
		for id := range looks {
			if b.lookedAt[id] == b.now {
				looks[id]++
			}
		}
	}
	if looks[near] < 70 || looks[near] > 130 || looks[far] > 20 || looks[far] == 0 || b.sends[near]+b.sends[far] > 0 {
		t.Errorf("in 300 ticks the two were examined %v times and sent %v, want about 100 and a few, and never", looks, b.sends[:2])
	}
}

// The speeds are an adversary's: they span 18 decades, and change at random and in waves.
func TestNobodyWaitsLongerThanTheStatedBound(t *testing.T) {
	nearest := 0.0
	for seed := range uint64(150) {
		r := rng.New(seed, "longest wait")
		n, k, rounds := 1+r.IntN(150), 1+r.IntN(30), 1
		s := sched.NewRR()
		if seed%10 != 0 {
			rounds = 2 + r.IntN(11)
			s = prr(func(s *sched.PRRSettings) {
				s.MaxRounds, s.Levels, s.EPUFloor = rounds, 1+r.IntN(16), math.Pow(10, r.Between(-9, 0))
				s.Assignment = []string{"average", "average", "fixed", "least-error"}[r.IntN(4)]
				s.Rates = []string{"optimum", "optimum", "equal"}[r.IntN(3)]
			})
		}
		limit := (rounds*n + k - 1) / k
		wait := longestWait(newTestbed(t, s, make([]float64, n)), k, 100+4*limit, &r)
		if wait > limit {
			t.Errorf("seed %d: with %d entities, %d looks a tick and %d rounds, one waited %d ticks; the bound is %d", seed, n, k, rounds, wait, limit)
		}
		if rounds > 5 {
			nearest = max(nearest, float64(wait)/float64(limit))
		}
	}
	if nearest < 0.8 {
		t.Errorf("no wait passed %.2f of the bound, so it was not put to the test", nearest)
	}
}

// longestWait returns the most ticks between two looks at an entity.
func longestWait(b *testbed, k, ticks int, r *rng.Stream) (longest int) {
	absent, churn := make([]bool, len(b.states)), r.Between(0, 0.02)
	for range ticks {
		wave := r.Float64() < 0.01
		for id := range b.states {
			if wave || r.Float64() < churn {
				b.setSpeed(id, float64(r.IntN(3))*math.Pow(10, r.Between(-9, 9)))
				b.setHidden(id, r.IntN(4) == 0)
				b.hiddenTicks[id] = math.Pow(10, r.Between(-1, 6))
			}
			if r.Float64() < churn/10 {
				if absent[id] = !absent[id]; absent[id] {
					b.Leave(id)
				} else {
					b.join(id)
				}
			}
			if !absent[id] {
				longest = max(longest, b.now+1-b.lookedAt[id])
			}
		}
		b.tick(sched.Budget{Sends: k})
	}
	return longest
}

func TestBadSettingsAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*sched.PRRSettings){
		"0 levels":     func(s *sched.PRRSettings) { s.Levels = 0 },
		"65 levels":    func(s *sched.PRRSettings) { s.Levels = 65 },
		"assignment":   func(s *sched.PRRSettings) { s.Assignment = "best" },
		"rates":        func(s *sched.PRRSettings) { s.Rates = "" },
		"weight":       func(s *sched.PRRSettings) { s.Weight = math.NaN() },
		"floor":        func(s *sched.PRRSettings) { s.EPUFloor = 0 },
		"longest wait": func(s *sched.PRRSettings) { s.MaxRounds = 1 },
	} {
		settings := sched.DefaultPRR()
		spoil(&settings)
		if _, err := sched.NewPRR(settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
}
