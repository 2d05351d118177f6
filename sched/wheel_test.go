package sched_test

import (
	"math"
	"slices"
	"testing"

	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/sched"
)

func TestNobodyInViewWaitsLongerThanTheWheelsBound(t *testing.T) {
	nearest := 0.0
	for seed := range uint64(120) {
		r := rng.New(seed, "the wheel's wait")
		n, k := 1+r.IntN(150), 1+r.IntN(30)
		round := (n + k - 1) / k
		limit, settings := 5*round, sched.WheelSettings{}
		if seed%3 != 0 {
			settings.MaxWaitTicks = new(1 + r.IntN(6*round))
			limit = max(*settings.MaxWaitTicks, round)
		}
		b, churn := newTestbed(t, with(sched.NewWheelWith, settings)(), make([]float64, n)), r.Between(0, 0.1)
		for range 100 + 6*limit {
			for id := range b.states {
				disturb(b, id, churn, &r)
				if b.states[id].Hidden {
					b.lookedAt[id] = b.now + 1
				}
				if wait := b.now + 1 - b.lookedAt[id]; wait > limit {
					t.Fatalf("seed %d: with %d entities and %d looks a tick, one waited %d ticks; the bound is %d", seed, n, k, wait, limit)
				} else if limit > 3*round {
					nearest = max(nearest, float64(wait)/float64(limit))
				}
			}
			b.tick(sched.Budget{Sends: k})
		}
	}
	if nearest < 0.8 {
		t.Errorf("no wait passed %.2f of the bound, so it was not put to the test", nearest)
	}
	if _, err := sched.NewWheelWith(sched.WheelSettings{MaxWaitTicks: new(0)}); err == nil {
		t.Error("a longest wait of 0 was accepted")
	}
}

func disturb(b *testbed, id int, churn float64, r *rng.Stream) {
	if r.Float64() >= churn {
		return
	}
	switch r.IntN(5) {
	case 2:
		b.states[id].EPU = 0
		b.Notify(id, sched.Stopped)
	case 0:
		b.setHidden(id, r.IntN(8) == 0)
	case 1:
		b.setSpeed(id, float64(r.IntN(3))*math.Pow(10, r.Between(-9, 9)))
	default:
		b.Notify(id, sched.Teleported|sched.Turned)
	}
}

// liars have the EPUs of one set of speeds, while their errors grow at another.
type liars struct{ claimed, errors []float64 }

func (l liars) Observe(id int) sched.State {
	return sched.State{Error: l.errors[id], EPU: l.claimed[id]}
}

func TestTheWheelLearnsWhenSpeedSaysNothingOfError(t *testing.T) {
	const n, k = 500, 50
	speeds, crowd := clustered(n, 1), liars{clustered(n, 2), make([]float64, n)}
	c, sum := sched.NewClient(sched.NewWheel(), crowd), 0.0
	for id := range n {
		if err := c.Join(id); err != nil {
			t.Fatal(err)
		}
	}
	for tick := range 600 {
		for id, speed := range speeds {
			if tick >= 300 {
				sum += crowd.errors[id] / 300
			}
			crowd.errors[id] += speed
		}
		batch, _ := c.Tick(sched.Budget{Sends: k})
		for _, id := range batch.IDs {
			crowd.errors[id] = 0
		}
	}
	if got := sum / bound(speeds, k); got > 1.03 {
		t.Errorf("the error is %.3f times the bound", got)
	}
}

var watchers = []maker{schedulers[2], schedulers[3], schedulers[4]}

func TestWhatIsUrgentGoesFirstAndHoveringGainsNothing(t *testing.T) {
	const n, k, hoverer = 200, 10, 7
	for _, m := range watchers {
		b := newTestbed(t, m.build(), ones(n))
		b.setHidden(0, true)
		b.run(100, k)
		sent := b.tick(sched.Budget{Sends: k}).IDs
		lost, jumped := sent[0], sent[1]
		b.Notify(lost, sched.Lost)
		b.Notify(jumped, sched.Teleported)
		b.setHidden(0, false)
		if sent := b.tick(sched.Budget{Sends: k}).IDs; !slices.Contains(sent, 0) || !slices.Contains(sent, lost) || !slices.Contains(sent, jumped) {
			t.Errorf("%s sent %v, and not all of 0, %d and %d", m.name, sent, lost, jumped)
		}

		clear(b.sends)
		for tick := range 1000 {
			b.setHidden(hoverer, tick%2 == 0)
			if batch := b.tick(sched.Budget{Sends: k}); len(batch.IDs) != k {
				t.Fatalf("%s wasted a look in tick %d", m.name, tick)
			}
		}
		if got, usual := b.sends[hoverer], 1000*k/n; got < usual*3/4 || got > usual*5/4 {
			t.Errorf("%s sent one that hovers %d times, and the others about %d", m.name, got, usual)
		}
	}
}

func TestTheWheelSoonSendsOneThatStopsJustAfterAnUpdate(t *testing.T) {
	const n, k = 200, 10
	b := newTestbed(t, sched.NewWheel(), ones(n))
	b.run(200, k)
	id := b.tick(sched.Budget{Sends: k}).IDs[0]
	b.tick(sched.Budget{Sends: k})
	b.states[id].EPU = 0
	b.Notify(id, sched.Stopped)
	if b.run(2*n/k, k); b.sends[id] != 1 {
		t.Errorf("it was sent %d times in two rounds, while a client that extrapolates had it running on", b.sends[id])
	}
}

func TestTheWheelsFirstCrowdComesRoundEvenly(t *testing.T) {
	const n, k = 40, 1
	speeds := uniform(n, 1)
	for id := range speeds {
		speeds[id] = 10 + speeds[id]/2
	}
	b := newTestbed(t, sched.NewWheel(), speeds)
	b.run(n, k)
	for range 4 * n {
		before := slices.Clone(b.lookedAt)
		id := b.tick(sched.Budget{Sends: k}).IDs[0]
		if gap := b.now - before[id]; gap < n*3/4 || gap > n*5/4 {
			t.Fatalf("in tick %d, one of %d with much the same speed came round after %d ticks", b.now, n, gap)
		}
	}
}

// reckoned entities are all where the client predicts.
type reckoned struct{ looked []int }

func (r *reckoned) Observe(id int) sched.State {
	r.looked = append(r.looked, id)
	return sched.State{EPU: 1, Tolerance: 1}
}

func TestALookInTheTickOfATurnDoesNotReassureTheWheel(t *testing.T) {
	const n, k, settled = 100, 5, 3
	// looks lists whom the wheel looks at, and tells it that one entity turned just before a tick.
	looks := func(turner int) []int {
		crowd := &reckoned{}
		c := sched.NewClient(sched.NewWheel(), crowd)
		for id := range n {
			if err := c.Join(id); err != nil {
				t.Fatal(err)
			}
		}
		for tick := range 10 * n / k {
			if tick == settled && turner >= 0 {
				c.Notify(turner, sched.Turned)
			}
			if _, err := c.Tick(sched.Budget{Sends: k}); err != nil {
				t.Fatal(err)
			}
		}
		return crowd.looked[settled*k:]
	}
	steady := looks(-1)
	id := steady[0]
	turned := looks(id)
	if turned[0] != id {
		t.Fatalf("%d was looked at in place of %d", turned[0], id)
	}
	if with, without := slices.Index(turned[1:], id), slices.Index(steady[1:], id); with < 0 || with >= without {
		t.Errorf("it came round after %d looks, and after %d without the turn", with, without)
	}
}
