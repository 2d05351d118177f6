package sched_test

import (
	"math"
	"testing"

	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/sched"
)

type maker struct {
	name  string
	build func() sched.Scheduler
}

var schedulers = []maker{
	{"rr", sched.NewRR},
	{"prr", func() sched.Scheduler { return prr(nil) }},
	{"wheel", sched.NewWheel},
	{"rr-visible", sched.NewRRVisible},
	{"prr-visible", with(sched.NewPRRVisible, sched.DefaultPRR())},
	{"accumulator", sched.NewAccumulator},
	{"sqrt-accumulator", sched.NewSqrtAccumulator},
	{"largest-error", sched.NewLargestError},
	{"max-weight", sched.NewMaxWeight},
}

// engines rank by place, or not at all, so only the tests of the rules include them.
var engines = []maker{
	{"unreal-style", with(sched.NewUnrealStyle, sched.DefaultUnreal())},
	{"iris-style", with(sched.NewIrisStyle, sched.DefaultIris())},
	{"unity-style", with(sched.NewUnityStyle, sched.DefaultUnity())},
	{"snapshot", sched.NewSnapshot},
}

func with[S any](build func(S) (sched.Scheduler, error), settings S) func() sched.Scheduler {
	return func() sched.Scheduler {
		s, err := build(settings)
		if err != nil {
			panic(err)
		}
		return s
	}
}

func forEachScheduler(t *testing.T, test func(t *testing.T, build func() sched.Scheduler)) {
	for _, m := range schedulers {
		t.Run(m.name, func(t *testing.T) { test(t, m.build) })
	}
}

// prr returns PRR with its default settings, changed by tune unless that is nil.
func prr(tune func(*sched.PRRSettings)) sched.Scheduler {
	settings := sched.DefaultPRR()
	if tune != nil {
		tune(&settings)
	}
	return with(sched.NewPRR, settings)()
}

// A testbed is entities that walk in straight lines, so each error grows by its EPU in every tick.
type testbed struct {
	*sched.Client
	tb          testing.TB
	states      []sched.State
	hiddenTicks []float64
	now         int
	lookedAt    []int
	sends       []int
}

func newTestbed(tb testing.TB, s sched.Scheduler, speeds []float64) *testbed {
	n := len(speeds)
	b := &testbed{tb: tb, states: make([]sched.State, n), hiddenTicks: make([]float64, n), lookedAt: make([]int, n), sends: make([]int, n)}
	b.Client = sched.NewClient(s, b)
	for id, speed := range speeds {
		b.states[id].EPU = speed
		b.join(id)
	}
	return b
}

func (b *testbed) join(id int) {
	if err := b.Join(id); err != nil {
		b.tb.Fatal(err)
	}
	b.lookedAt[id] = b.now
}

func (b *testbed) Observe(id int) sched.State {
	b.lookedAt[id] = b.now
	return b.states[id]
}

func (b *testbed) HiddenTicks(id int) float64 { return b.hiddenTicks[id] }

func (b *testbed) setSpeed(id int, speed float64) {
	b.states[id].EPU = speed
	b.Notify(id, sched.SpeedChanged)
}

func (b *testbed) setHidden(id int, hidden bool) {
	if b.states[id].Hidden = hidden; hidden {
		b.Notify(id, sched.Exited)
	} else {
		b.Notify(id, sched.Entered)
	}
}

func (b *testbed) tick(budget sched.Budget) sched.Batch {
	b.now++
	for id := range b.states {
		b.states[id].Error += b.states[id].EPU
	}
	batch, err := b.Tick(budget)
	if err != nil {
		b.tb.Fatal(err)
	}
	for _, id := range batch.IDs {
		b.states[id].Error, b.states[id].Missing = 0, false
		b.sends[id]++
	}
	return batch
}

// run returns the mean overall error of some ticks, and counts sends afresh.
func (b *testbed) run(ticks, sends int) float64 {
	clear(b.sends)
	sum := 0.0
	for range ticks {
		b.tick(sched.Budget{Sends: sends})
		for _, s := range b.states {
			if !s.Hidden {
				sum += s.Error
			}
		}
	}
	return sum / float64(ticks)
}

// steadyError is the overall error after a warm-up, with a tenth of the entities sent in each tick.
func steadyError(tb testing.TB, s sched.Scheduler, speeds []float64) float64 {
	b := newTestbed(tb, s, speeds)
	b.run(200, len(speeds)/10)
	return b.run(300, len(speeds)/10)
}

// bound is the least overall error that k updates a tick allow: (Σ√v)² / 2k − Σv / 2.
func bound(speeds []float64, k int) float64 {
	sum, roots := 0.0, 0.0
	for _, v := range speeds {
		sum, roots = sum+v, roots+math.Sqrt(v)
	}
	return roots*roots/float64(2*k) - sum/2
}

// clustered draws speeds as in the paper's first example, in no order.
func clustered(n int, seed uint64) []float64 {
	r := rng.New(seed, "clustered speeds")
	speeds := make([]float64, n)
	for i := range speeds {
		switch {
		case i < n/20:
			speeds[i] = r.Between(9, 10)
		case i < n/4:
			speeds[i] = r.Between(3, 4)
		default:
			speeds[i] = r.Between(0.1, 0.5)
		}
	}
	r.Rand().Shuffle(n, func(i, j int) { speeds[i], speeds[j] = speeds[j], speeds[i] })
	return speeds
}

// uniform draws speeds as in its second.
func uniform(n int, seed uint64) []float64 {
	r := rng.New(seed, "uniform speeds")
	speeds := make([]float64, n)
	for i := range speeds {
		speeds[i] = r.Between(1, 10)
	}
	return speeds
}

func scaled(speeds []float64, factor float64) []float64 {
	out := make([]float64, len(speeds))
	for i, v := range speeds {
		out[i] = v * factor
	}
	return out
}
