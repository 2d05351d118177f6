package updates

import (
	"math"
	"testing"

	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/internal/sim/updates/interest"
	"github.com/throngsim/throng/internal/sim/world"
)

// randomSettings draws every rule, with a budget that is tight but not nothing.
func randomSettings(random *rng.Stream) Settings {
	coin := func() bool { return random.IntN(2) == 0 }
	s := everyone()
	s.PerTick, s.Clients, s.Threshold = 3+random.IntN(30), 1+random.IntN(2), random.Between(0.01, 2)
	s.Culling, s.DeadReckoning, s.Follow = coin(), coin(), coin()
	if coin() {
		s.Link.KbitPerSecond = new(random.Between(0.8, 5))
	}
	if coin() {
		s.ExaminePerTick = new(3 + random.IntN(60))
	}
	if coin() {
		s.Metric, s.Visibility, s.EntryShare = "angular", "triangles", random.Between(0, 0.6)
	}
	if coin() {
		s.Interest.Radius, s.Interest.Walls = new(random.Between(10, 60)), coin()
		s.Interest.LingerSeconds = random.Between(0, 4)
	}
	if coin() {
		s.Link.Precision, s.Link.Delta = new(random.Between(0.001, 0.2)), coin()
	}
	if coin() {
		s.SendRate, s.Link.Burst = new(random.Between(0.4, 1)), new(random.Between(1, 4))
	}
	s.Display.Mode = new([]string{Off, Hold, Extrapolate, Interpolate}[random.IntN(4)])
	s.Display.FramesPerSecond = 2
	s.Link.MTU = 60 + random.IntN(200)
	s.Link.Loss, s.Link.LatencyMs, s.Link.JitterMs = random.Between(0, 0.4), random.Between(0, 3000), random.Between(0, 3000)
	return s
}

func setCrowd(t *testing.T, w *world.World, crowd ...world.Group) {
	t.Helper()
	if err := w.Configure(t.Context(), world.Settings{Crowd: crowd}); err != nil {
		t.Fatal(err)
	}
}

func TestBudgetsHoldAndAStillCrowdConvergesDespiteLoss(t *testing.T) {
	for seed := range uint64(20) {
		random := rng.New(seed, "test")
		s, w := randomSettings(&random), newWorld(t, seed, twoRooms(t), walkers(40, 0.1, 5))
		q := ask(t, s, w)
		spent := map[*lane]float64{}
		for tick := 1; tick <= 700; tick++ {
			switch tick {
			case 10, 20, 30:
				setCrowd(t, w, walkers(10+random.IntN(60), 0.1, 5))
			case 40:
				setCrowd(t, w, walkers(w.Count(), 0, 0))
			}
			step(t, q, 1)
			for _, v := range q.roster.Rivals {
				for _, l := range v.State.lanes {
					spent[l] += v.State.accounts[l.index].bytes
					traffic := &v.State.chunks[l.index].Counts
					overLooks := s.ExaminePerTick != nil && v.Tag != checksAll && traffic.Looks > float64(*s.ExaminePerTick)
					overSends := s.Link.KbitPerSecond == nil && v.Name != "snapshot" && traffic.Sent > float64(s.PerTick)
					overBytes := s.Link.KbitPerSecond != nil && spent[l] > *s.Link.KbitPerSecond*125*float64(tick)+1e-6
					if overLooks || overSends || overBytes {
						t.Fatalf("seed %d, tick %d: %s is over budget: %+v", seed, tick, v.Name, *traffic)
					}
				}
			}
		}
		for _, v := range q.roster.Rivals {
			for _, l := range v.State.lanes {
				for slot, flags := range l.set.Flags {
					if r, avatar := l.display.Newest[slot], l.set.Avatar(slot); flags&interest.Scored != 0 && (r.Missing || l.meter.Distance(slot) > q.rules.meter.Tolerance) {
						t.Fatalf("seed %d: %s left avatar %d at %+v, not %v", seed, v.Name, avatar, r, w.Position[avatar])
					}
				}
			}
		}
	}
}

func TestSentIsNotAcknowledged(t *testing.T) {
	for _, acks := range []bool{true, false} {
		s := everyone()
		s.Link.Loss, s.Link.Acks, s.Link.MTU = 0.3, acks, 100
		w := newWorld(t, 1, world.Open(100), walkers(200, 1, 2))
		q := ask(t, s, w)
		step(t, q, 10)
		setCrowd(t, w, walkers(200, 0, 0))
		step(t, q, 60)
		for _, row := range q.Tick().Rows {
			if e := row.Get(OverallError); (e == 0) != acks {
				t.Errorf("with acks %v, %s ends with an error of %v", acks, row.Algorithm, e)
			}
		}
	}
}

func TestALateUpdateNeverOverwritesANewer(t *testing.T) {
	s := Defaults(Catalog())
	s.Algorithms, s.Link.JitterMs = []string{"rr"}, 8000
	q := ask(t, s, newWorld(t, 1, world.Open(100), walkers(1, 1, 1)))
	l, newest, overtaken := q.roster.Rivals[0].State.lanes[0], int32(0), false
	for range 200 {
		step(t, q, 1)
		if l.display.Newest[0].Tick < newest {
			t.Fatalf("the update of tick %d replaced that of %d", l.display.Newest[0].Tick, newest)
		}
		before := newest
		newest = l.display.Newest[0].Tick
		overtaken = overtaken || newest > before+1
	}
	if !overtaken {
		t.Error("no packet was overtaken")
	}
}

func TestLatencyAddsItsWalkToEveryError(t *testing.T) {
	s := everyone()
	s.Link.LatencyMs = 3000
	q := ask(t, s, newWorld(t, 1, world.Open(1e6), walkers(50, 2, 2)))
	step(t, q, 10)
	for _, row := range q.Tick().Rows {
		if e := row.Get(MeanError); math.Abs(e-6) > 1e-6 && row.Algorithm != "iris-style" { // which sends far avatars less often
			t.Errorf("%s: mean error %v, want 3 ticks at 2 a tick", row.Algorithm, e)
		}
	}
}

func TestEveryByteIsCounted(t *testing.T) {
	s := Defaults(Catalog())
	s.PerTick, s.Link.Loss = 250, 0.2
	s.Link.UpdateBytes, s.Link.HeaderBytes, s.Link.MTU = 10, 30, 1035
	q := ask(t, s, newWorld(t, 1, world.Open(1000), walkers(1000, 1, 2)))
	step(t, q, 400)
	const want = (250*10 + 3*30) * 8 / 1000.0 // lost packets and resent updates included
	for _, row := range q.Summary().Rows {
		if got := row.Get(Bandwidth); math.Abs(got-want) > 1e-9 {
			t.Errorf("%s: %v kbit/s, want %v", row.Algorithm, got, want)
		}
		if got := row.Get(AckBandwidth) * 125; !near(got, 30+4+3*16/8, 0.01) {
			t.Errorf("%s: acknowledgements of %v bytes, want a header, 4 bytes and 16 bits for each packet of a tick", row.Algorithm, got)
		}
		if got := row.Get(Lost); math.Abs(got-50) > 8 {
			t.Errorf("%s: %v updates lost a tick, want about 50", row.Algorithm, got)
		}
	}
}

func TestPrioritiesFollowTheBandwidth(t *testing.T) {
	// The slowest link cannot fit a packet in one tick.
	for _, kbit := range []float64{0.1, 1, 10, 40} {
		s := everyone()
		s.Link.KbitPerSecond = &kbit
		q := ask(t, s, newWorld(t, 1, world.Open(1000), walkers(100, 9, 10), walkers(900, 0.1, 0.5)))
		step(t, q, 200)
		for _, row := range q.Summary().Rows {
			if used := row.Get(Bandwidth); used > kbit || used < 0.8*kbit && row.Algorithm != "snapshot" { // which saves up
				t.Errorf("%s used %v of %v kbit/s", row.Algorithm, used, kbit)
			}
		}
	}
}

func TestALinkThatLostEverythingRecovers(t *testing.T) {
	s := Defaults(Catalog())
	s.Link.Loss = 1
	q := ask(t, s, newWorld(t, 1, world.Open(100), walkers(10, 1, 2)))
	step(t, q, 500)
	s.Link.Loss = 0
	configure(t, q, s)
	step(t, q, 3)
	if e := q.Tick().Row("rr").Get(OverallError); e != 0 {
		t.Errorf("once the link is mended the error is %v", e)
	}
}
