package sched_test

import (
	"math"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/throngsim/throng/internal/fixture"
	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/sched"
)

func randomBudget(r *rng.Stream) sched.Budget {
	sometimes := func(n int) int { return r.IntN(2) * r.IntN(n) }
	p := sched.Packing{UpdateBytes: 1 + r.IntN(30), HeaderBytes: sometimes(50)}
	if r.IntN(3) > 0 {
		p.MTU = p.HeaderBytes + p.UpdateBytes + r.IntN(200)
	}
	return sched.Budget{Sends: sometimes(60), Bytes: sometimes(1500), Looks: sometimes(90), EntryShare: float64(sometimes(11)) / 10, Packing: p}
}

// rogue tries everything, whether the turn is open or not.
func rogue(r *rng.Stream) sched.Scheduler {
	return &script{func(t *sched.Turn) {
		for range 300 {
			switch id := r.IntN(110) - 5; r.IntN(6) {
			case 0:
				t.Look(id)
			case 1:
				t.Next(anyEvent)
				t.HiddenTicks()
				t.Locate()
			case 2:
				t.SendAll([]int{id, id + 1, id})
			default:
				t.Send(id)
			}
		}
	}}
}

// faultIn counts a batch again, byte by byte. size gives that of an entity's update, or 0.
func faultIn(batch sched.Batch, p sched.Packing, size func(id int) int) string {
	total, start := 0, 0
	for _, end := range batch.PacketEnds {
		bytes := p.HeaderBytes
		for _, id := range batch.IDs[start:end] {
			if n := size(id); n > 0 {
				bytes += n
			} else {
				bytes += p.UpdateBytes
			}
		}
		if end == start || p.MTU > 0 && bytes > p.MTU && end > start+1 {
			return "an empty or oversized packet"
		}
		total, start = total+bytes, end
	}
	if start != len(batch.IDs) || total != batch.Bytes {
		return "bytes that are not counted"
	}
	if ids := slices.Sorted(slices.Values(batch.IDs)); len(slices.Compact(ids)) != len(batch.IDs) {
		return "a repeated entity"
	}
	return ""
}

func TestNoSchedulerCanOverspendAChangingBudget(t *testing.T) {
	const largestPacket = 50 + 40
	r := rng.New(1, "overspend")
	for _, m := range append([]maker{{"rogue", func() sched.Scheduler { return rogue(&r) }}}, schedulers...) {
		s := m.build()
		_, scans := s.(sched.Scanner)
		b, unspent := newTestbed(t, s, clustered(100, 1)), 0
		for range 1000 {
			budget, id := randomBudget(&r), r.IntN(100)
			b.states[id].Bytes = r.IntN(40) - 3
			b.setHidden(id, r.IntN(4) == 0)
			batch := b.tick(budget)
			fault := faultIn(batch, budget.Packing, func(id int) int { return b.states[id].Bytes })
			if budget.Bytes > 0 {
				unspent = min(unspent, largestPacket) + budget.Bytes - batch.Bytes
			}
			switch sent := len(batch.IDs); {
			case unspent < 0, budget.Sends > 0 && sent > budget.Sends, budget.Sends+budget.Bytes == 0 && sent > 0:
				fault = "too much"
			case scans && batch.Looks > 200, !scans && budget.Looks > 0 && batch.Looks > budget.Looks:
				fault = "too many looks"
			case slices.ContainsFunc(batch.IDs, func(id int) bool { return b.states[id].Hidden }):
				fault = "a hidden entity"
			}
			if fault != "" {
				t.Fatalf("%s: %s in %+v under %+v", m.name, fault, batch, budget)
			}
		}
	}
}

func TestABudgetIsUsedToTheLastUpdate(t *testing.T) {
	r := rng.New(1, "fit")
	for range 300 {
		budget := randomBudget(&r)
		budget.Looks, budget.EntryShare = 0, 0
		want := 0
		for budget.Sends+budget.Bytes > 0 && (budget.Sends == 0 || want < budget.Sends) &&
			(budget.Bytes == 0 || budget.Packing.Bytes(want+1) <= budget.Bytes) {
			want++
		}
		batch := newTestbed(t, sched.NewRR(), ones(1500)).tick(budget)
		if budget.Updates() != want || len(batch.IDs) != want || batch.Bytes != budget.Packing.Bytes(want) {
			t.Fatalf("%+v promises %d updates and sent %d in %d bytes; %d fit", budget, budget.Updates(), len(batch.IDs), batch.Bytes, want)
		}
	}
}

func TestSmallUpdatesFillABudgetMadeForLargeOnes(t *testing.T) {
	forEachScheduler(t, func(t *testing.T, build func() sched.Scheduler) {
		for bytes, want := range map[int]int{700: 41, 100: 3} {
			b := newTestbed(t, build(), ones(200))
			for id := range b.states {
				b.states[id].Bytes = 16
			}
			if batch := b.tick(sched.Budget{Bytes: bytes, Packing: sched.Packing{UpdateBytes: 600, HeaderBytes: 40}}); len(batch.IDs) != want {
				t.Errorf("%d bytes sent %d updates, want %d", bytes, len(batch.IDs), want)
			}
		}
	})
}

// A sparseCrowd is entities that all keep moving, by their ids.
type sparseCrowd map[int]*sched.State

func (c sparseCrowd) Observe(id int) sched.State { return *c[id] }

func TestNoSchedulerOverspendsOrStarvesWhateverTheSizesAndIDs(t *testing.T) {
	fixture.Property(t, func(t *rapid.T) {
		ids := rapid.SliceOfNDistinct(rapid.OneOf(rapid.IntRange(0, 20), rapid.IntRange(0, math.MaxInt)), 1, 9, rapid.ID).Draw(t, "ids")
		sizes := rapid.SliceOfN(rapid.SampledFrom([]int{0, 1, 16, 16, 90, 600}), len(ids), len(ids)).Draw(t, "sizes")
		speeds := rapid.SliceOfN(rapid.Float64Range(1, 5), len(ids), len(ids)).Draw(t, "speeds")
		budget := sched.Budget{
			Bytes:   rapid.SampledFrom([]int{25, 40, 100, 700}).Draw(t, "bytes"),
			Packing: sched.Packing{UpdateBytes: rapid.SampledFrom([]int{12, 600}).Draw(t, "usual"), HeaderBytes: 40, MTU: 700},
		}
		// Six rounds, if each update were the largest and had a packet to itself.
		ticks := 6 * len(ids) * (640/budget.Bytes + 1)
		for _, m := range slices.Concat(schedulers, engines) {
			crowd := sparseCrowd{}
			c := sched.NewClient(m.build(), crowd)
			for i, id := range ids {
				crowd[id] = &sched.State{EPU: speeds[i], Bytes: sizes[i]}
				if err := c.Join(id); err != nil {
					t.Fatal(err)
				}
			}
			spent, sentAt := 0, map[int]int{}
			for tick := 1; tick <= 2*ticks; tick++ {
				for _, id := range ids {
					crowd[id].Error += crowd[id].EPU
				}
				batch, err := c.Tick(budget)
				spent += batch.Bytes
				if fault := faultIn(batch, budget.Packing, func(id int) int { return crowd[id].Bytes }); err != nil || fault != "" || spent > tick*budget.Bytes {
					t.Fatalf("%s has spent %d bytes by tick %d: %v %s", m.name, spent, tick, err, fault)
				}
				for _, id := range batch.IDs {
					crowd[id].Error, sentAt[id] = 0, tick
				}
			}
			if i := slices.IndexFunc(ids, func(id int) bool { return sentAt[id] <= ticks }); i >= 0 {
				t.Fatalf("%s starves entity %d", m.name, ids[i])
			}
			if unspent := 2*ticks*budget.Bytes - spent; budget.Bytes <= 40 && m.name != "snapshot" && unspent > 640 {
				t.Fatalf("%s left %d bytes unspent", m.name, unspent)
			}
		}
	})
}

func TestMemoryFollowsTheNumberOfEntitiesNotTheirIDs(t *testing.T) {
	forEachScheduler(t, func(t *testing.T, build func() sched.Scheduler) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		c := sched.NewClient(build(), sched.SourceFunc(func(int) sched.State { return sched.State{Missing: true} }))
		for id := 1_000_000; id < 1_010_000; id++ { // ids that only ever grow
			c.Leave(id - 10)
			if err := c.Join(id); err != nil {
				t.Fatal(err)
			}
		}
		batch, err := c.Tick(sched.Budget{Sends: 20})
		runtime.ReadMemStats(&after)
		if bytes := after.TotalAlloc - before.TotalAlloc; err != nil || bytes > 200_000 || len(batch.IDs) != 10 || slices.Min(batch.IDs) != 1_009_990 {
			t.Errorf("%d bytes to send %v: %v", bytes, batch.IDs, err)
		}
		if c.Explain(1_009_995) == "" || c.Explain(3) != "" {
			t.Errorf("it explains a present entity as %q and an absent one as %q", c.Explain(1_009_995), c.Explain(3))
		}
	})
}

func TestWhatMustBeSentGoesFirstAndWithinTheBudget(t *testing.T) {
	b := newTestbed(t, sched.NewRR(), ones(20))
	b.setHidden(17, true)
	for _, id := range []int{17, 15, 17, 16, 14, 99} {
		b.SendFirst(id)
	}
	b.Dismiss(16, 2)
	b.Dismiss(19, 2)
	budget := sched.Budget{Bytes: 26, Packing: sched.Packing{UpdateBytes: 10}}
	for _, want := range []sched.Batch{
		{IDs: []int{16, 19, 17, 15}, Departures: 2, Bytes: 24},
		{IDs: []int{14, 0}, Bytes: 20},
		{IDs: []int{1, 2, 3}, Bytes: 30},
	} {
		if got := b.tick(budget); !slices.Equal(got.IDs, want.IDs) || got.Departures != want.Departures || got.Bytes != want.Bytes {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
