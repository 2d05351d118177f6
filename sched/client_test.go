package sched_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/throngsim/throng/sched"
)

// A script is a scheduler that does what a test tells it, and listens to everything.
type script struct{ play func(t *sched.Turn) }

const anyEvent = ^sched.Event(0)

func (*script) Join(int)                 {}
func (*script) Leave(int)                {}
func (*script) Events() sched.Event      { return anyEvent }
func (s *script) Schedule(t *sched.Turn) { s.play(t) }

func ones(n int) []float64 { return slices.Repeat([]float64{1}, n) }

func TestOnlyWhatIsDueIsSent(t *testing.T) {
	forEachScheduler(t, func(t *testing.T, build func() sched.Scheduler) {
		b := newTestbed(t, build(), make([]float64, 7))
		copy(b.states, []sched.State{
			{Error: 2, Tolerance: 1}, {Missing: true, Tolerance: 1}, {Error: math.Inf(1)},
			{Error: 1, Tolerance: 1}, {Error: 9, Missing: true, Hidden: true}, {}, {Error: math.NaN()},
		})
		if got := slices.Sorted(slices.Values(b.tick(sched.Budget{Sends: 10}).IDs)); !slices.Equal(got, []int{0, 1, 2}) {
			t.Errorf("sent %v, want the first three", got)
		}
	})
}

func TestEventsMergeCancelAndComeOldestFirst(t *testing.T) {
	type heard struct {
		id   int
		what sched.Event
	}
	var got []heard
	b := newTestbed(t, &script{func(t *sched.Turn) {
		got = nil
		for l, ok := t.Next(sched.Entered | sched.Lost); ok; l, ok = t.Next(sched.Entered | sched.Lost) {
			got = append(got, heard{l.ID, l.Events})
		}
	}}, ones(5))
	expect := func(looks int, want ...heard) {
		t.Helper()
		if batch := b.tick(sched.Budget{Sends: 1, Looks: looks}); !slices.Equal(got, want) || batch.Looks != len(want) {
			t.Errorf("heard %v for %d looks, want %v", got, batch.Looks, want)
		}
	}
	b.Notify(1, sched.Exited)
	b.Leave(2)
	expect(2, heard{0, sched.Entered}, heard{3, sched.Entered})
	expect(9, heard{4, sched.Entered})

	for _, id := range []int{4, 0, 4, 2, 99, -1} {
		b.Notify(id, sched.Lost)
	}
	b.Notify(0, sched.Turned)
	expect(9, heard{4, sched.Lost}, heard{0, sched.Lost | sched.Turned})

	b.Notify(1, sched.Entered)
	expect(9, heard{1, sched.Entered})
	expect(9)
}

func TestEntriesHaveTheirShareAndNoMore(t *testing.T) {
	const old, fresh = 1000, 40
	for _, c := range []struct {
		share float64
		sends int
		ticks int
	}{{0.2, 20, 10}, {0.05, 4, 200}} {
		b := newTestbed(t, &script{func(t *sched.Turn) {
			for id := 0; t.Open(); id++ {
				t.Send(id)
			}
		}}, ones(old+fresh))
		for id := range old {
			b.Notify(id, sched.Exited)
		}
		entries := 0
		for tick := 1; tick <= c.ticks; tick++ {
			batch := b.tick(sched.Budget{Sends: c.sends, EntryShare: c.share})
			for _, id := range batch.IDs {
				if id == old+entries {
					entries++
				}
			}
			if want := c.share * float64(c.sends*tick); math.Abs(float64(entries)-want) > 1 || len(batch.IDs) != c.sends {
				t.Fatalf("%+v: by tick %d, %d entries were sent in order, want %.1f", c, tick, entries, want)
			}
		}
	}
}

func TestTheEstimatedEPUFollowsTheErrorNotTheSpeed(t *testing.T) {
	for _, send := range []bool{false, true} {
		now, sentAt, first, last := 0, 0, 0.0, 0.0
		c := sched.NewClient(&script{func(t *sched.Turn) {
			if now%3 == 0 {
				if last = t.Look(0).EPU; first == 0 {
					first = last
				}
				if send && t.Send(0) {
					sentAt = now
				}
			}
		}}, sched.SourceFunc(func(int) sched.State { return sched.State{EPU: 10, Error: 0.5 * float64(now-sentAt)} }))
		c.EPUWeight = 0.2
		if err := c.Join(0); err != nil {
			t.Fatal(err)
		}
		for now = 1; now < 200; now++ {
			if _, err := c.Tick(sched.Budget{Sends: 1}); err != nil {
				t.Fatal(err)
			}
		}
		if first != 10 || math.Abs(last-0.5) > 1e-3 {
			t.Errorf("sending %v: the estimate went from %g to %g, want 10 to 0.5", send, first, last)
		}
	}
}

func TestBadInputIsRefused(t *testing.T) {
	c := newTestbed(t, sched.NewRR(), ones(1))
	for want, b := range map[string]sched.Budget{
		"negative":          {Sends: -1},
		"entry share":       {Sends: 1, EntryShare: math.NaN()},
		"size of an update": {Bytes: 100},
		"cannot exceed":     {Bytes: 100, Packing: sched.Packing{UpdateBytes: math.MaxInt}},
		"do not fit":        {Bytes: 100, Packing: sched.Packing{UpdateBytes: 20, HeaderBytes: 40, MTU: 59}},
	} {
		if _, err := c.Tick(b); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", b, err, want)
		}
	}
	if c.Join(-1) == nil {
		t.Error("an id out of range was accepted")
	}
	c.EPUWeight = 2
	if _, err := c.Tick(sched.Budget{Sends: 1}); err == nil {
		t.Error("an EPU weight of 2 was accepted")
	}
}

func TestTheLargestBudgetsDoNotOverflow(t *testing.T) {
	const most = math.MaxInt
	forEachScheduler(t, func(t *testing.T, build func() sched.Scheduler) {
		b := newTestbed(t, build(), ones(50))
		for _, budget := range []sched.Budget{
			{Sends: most, EntryShare: 1},
			{Sends: most, Bytes: most, Looks: most, Packing: sched.Packing{UpdateBytes: 1, HeaderBytes: 7, MTU: most}},
			{Bytes: most, Packing: sched.Packing{UpdateBytes: 1 << 24, HeaderBytes: 1 << 24}},
		} {
			if n := len(b.tick(budget).IDs); n != 50 {
				t.Errorf("%+v sent %d of 50", budget, n)
			}
		}
	})
}
