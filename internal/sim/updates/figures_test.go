package updates

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/world"
)

// replay returns a world that plays a trace in CSV, a tick a second.
func replay(t *testing.T, text string, ground world.Ground, warmupTicks int) *world.World {
	t.Helper()
	trace := world.DefaultTrace()
	trace.Source = filepath.Join(t.TempDir(), "trace.csv")
	if err := os.WriteFile(trace.Source, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	w, err := world.New(t.Context(), world.Config{Seed: 1, TickSeconds: 1, WarmupTicks: warmupTicks, Ground: ground, Settings: world.Settings{Trace: &trace}})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func near(got, want, share float64) bool { return math.Abs(got-want) <= share*math.Abs(want) }

func TestStraightWalkersMatchTheClosedForms(t *testing.T) {
	const n, k = 400, 40
	var text strings.Builder
	text.WriteString("id,time,x,y\n")
	sum, roots := 0.0, 0.0
	for id := range n {
		v := 0.5 + float64(id%7)
		sum, roots = sum+v, roots+math.Sqrt(v)
		for second := 0; second <= 300; second += 10 {
			fmt.Fprintf(&text, "%d,%d,%v,%d\n", id, second, v*float64(second), id)
		}
	}
	s := everyone()
	s.PerTick = k
	q := ask(t, s, replay(t, text.String(), world.Ground{}, 90))
	step(t, q, 290)
	summary := q.Summary()
	if got, want := summary.Row("rr").Get(OverallError), sum*(n/k-1)/2; !near(got, want, 1e-9) {
		t.Errorf("round-robin's error is %v, want %v", got, want)
	}
	if got := summary.Row("rr").Get(MaxWait); got != n/k-1 {
		t.Errorf("round-robin's longest wait is %v", got)
	}
	bound := summary.Shared.Get(LowerBound)
	if want := roots*roots/(2*k) - sum/2; !near(bound, want, 1e-6) {
		t.Errorf("the bound is %v, want %v", bound, want)
	}
	for _, row := range summary.Rows {
		if e := row.Get(OverallError); e < bound || row.Algorithm == "wheel" && e > 1.03*bound {
			t.Errorf("%s has an error of %v against a bound of %v", row.Algorithm, e, bound)
		}
	}
}

func TestAnExportedRunGivesRoundRobinTheSameError(t *testing.T) {
	s := Defaults(Catalog())
	s.Algorithms, s.PerTick, s.Culling = []string{"rr"}, 20, true
	s.Display.Mode = new(Off) // between ticks the two round differently
	w := newWorld(t, 1, twoRooms(t), walkers(200, 0.1, 5))
	var file bytes.Buffer
	q, export := ask(t, s, w), world.NewExporter(&file)
	for tick := 0; tick <= 100; tick++ {
		if tick == 40 {
			setCrowd(t, w, walkers(260, 0.1, 5))
		}
		if tick > 0 {
			step(t, q, 1)
		}
		if err := export.Write(w); err != nil {
			t.Fatal(err)
		}
	}
	again := ask(t, s, replay(t, file.String(), twoRooms(t), 0))
	step(t, again, 100)
	if got, want := printed(again.Summary().Row("rr")), printed(q.Summary().Row("rr")); got != want {
		t.Errorf("the replay has\n%s\nand the run\n%s", got, want)
	}
}

func TestFiguresAgreeWithAPlainReadingOfTheSnapshots(t *testing.T) {
	for seed := range uint64(12) {
		random := rng.New(seed, "test")
		s, w := randomSettings(&random), newWorld(t, seed, twoRooms(t), walkers(300, 0.1, 5))
		s.Algorithms, s.Visibility, s.Culling, s.ViewRadius = []string{"prr"}, "exact", true, new(60.0)
		s.Interest = everyone().Interest
		q := ask(t, s, w)
		var errors []float64
		sums := make([]float64, s.Clients)
		const ticks = 30
		for range ticks {
			step(t, q, 1)
			for client := range s.Clients {
				picture := q.Snapshot(Focus{Client: client})
				eye := picture.Viewpoints[client]
				for avatar, p := range w.Position {
					if want := avatar != picture.Follows && w.Mesh.Clear(eye, p) && r2.Norm(r2.Sub(p, eye)) <= 60; picture.Visible[avatar] != want {
						t.Fatalf("seed %d: avatar %d at %v from %v: visible should be %v", seed, avatar, p, eye, want)
					}
				}
				for i, avatar := range picture.Seen {
					offset := picture.Rivals[0].Offset[i]
					e := math.Hypot(float64(offset.X), float64(offset.Y))
					if s.Metric == "angular" {
						e *= 180 / math.Pi / max(r2.Norm(r2.Sub(w.Position[avatar], eye)), s.Near)
					}
					errors, sums[client] = append(errors, e), sums[client]+e
				}
			}
		}
		slices.Sort(errors)
		total := 0.0
		for _, sum := range sums {
			total += sum
		}
		row := q.Summary().Row("prr")
		for _, c := range []struct {
			column      *figures.Column
			want, share float64
		}{
			{OverallError, total / ticks / float64(s.Clients), 1e-6}, {WorstClientError, slices.Max(sums) / ticks, 1e-6},
			{MeanError, total / float64(len(errors)), 1e-6}, {MaxError, slices.Max(errors), 1e-6},
			{P99Error, errors[len(errors)-1-len(errors)/100], 0.01},
		} {
			if got := row.Get(c.column); !near(got, c.want, c.share) {
				t.Errorf("seed %d: %s is %v, want %v", seed, c.column.Key, got, c.want)
			}
		}
	}
}

func TestSpawnsDoNotStarveBehindPositionUpdates(t *testing.T) {
	for share, mostTicks := range map[float64]int{0: 120, 0.25: 4} {
		s := everyone()
		s.PerTick, s.EntryShare = 20, share
		w := newWorld(t, 1, world.Open(1000), walkers(1000, 5, 10), walkers(0, 0, 0))
		q := ask(t, s, w)
		step(t, q, 300)
		// They stand still, so neither error nor speed speaks for them.
		setCrowd(t, w, walkers(1000, 5, 10), walkers(20, 0, 0))
		step(t, q, 1)
		if missing := q.Tick().Row("rr").Get(Missing); missing != 20-20*share {
			t.Errorf("share %v: round-robin lacks %v avatars at first", share, missing)
		}
		step(t, q, mostTicks-1)
		for _, row := range q.Tick().Rows {
			if missing := row.Get(Missing); missing != 0 {
				t.Errorf("share %v: %s lacks %v avatars after %d ticks", share, row.Algorithm, missing, mostTicks)
			}
		}
	}
}

func TestAShareOfItsOwnShortensTheWaitOnEnteringView(t *testing.T) {
	wait := func(share float64) float64 {
		s := everyone()
		s.Algorithms = []string{"rr"}
		s.PerTick, s.Culling, s.Viewpoint, s.EntryShare = 50, true, &r2.Vec{X: 10, Y: 10}, share
		q := ask(t, s, newWorld(t, 1, twoRooms(t), walkers(1000, 0.2, 1)))
		step(t, q, 60) // until the first crowd, which all counts as entering, is served
		q.roster.Rivals[0].State.total.Reset()
		step(t, q, 300)
		return q.Summary().Row("rr").Get(EntryWait)
	}
	// Without one, an avatar enters at a random point of a round of 20 ticks.
	if without, with := wait(0), wait(0.3); !near(without, 9.5, 0.15) || !(with < 0.1) {
		t.Errorf("round-robin's wait is %v ticks without a share and %v with", without, with)
	}
}

func TestLossDoesNotHideAReturnToView(t *testing.T) {
	s := everyone()
	s.Culling, s.Viewpoint, s.Link.LatencyMs = true, &r2.Vec{X: 10, Y: 10}, 2000
	w := newWorld(t, 1, twoRooms(t), walkers(100, 1, 2))
	q := ask(t, s, w)
	step(t, q, 10)
	setCrowd(t, w, walkers(100, 0, 0))
	// The far room's one update is lost, and it is out of view again before the server finds out.
	farRoom := &r2.Vec{X: 90, Y: 10}
	for _, stage := range []struct {
		from  *r2.Vec
		loss  float64
		ticks int
	}{{farRoom, 1, 1}, {s.Viewpoint, 0, 20}, {farRoom, 0, 3}} {
		s.Viewpoint, s.Link.Loss = stage.from, stage.loss
		configure(t, q, s)
		step(t, q, stage.ticks)
		for _, row := range q.Tick().Rows {
			if e := row.Get(OverallError); (e == 0) != (stage.loss == 0) {
				t.Errorf("%+v: %s has an error of %v", stage, row.Algorithm, e)
			}
		}
	}
}

func TestNoAvatarIsSeenBeforeItLeavesItsBoundingVolume(t *testing.T) {
	for _, visibility := range []string{"exact", "triangles"} {
		s, w := Defaults(Catalog()), newWorld(t, 1, twoRooms(t), walkers(40, 1, 1))
		s.Culling, s.Viewpoint, s.Visibility = true, &r2.Vec{X: 45, Y: 5}, visibility
		q := ask(t, s, w)
		hiddenUntil, volumes := make([]float64, 40), 0
		for range 300 {
			step(t, q, 1)
			picture := q.Snapshot(Focus{Volumes: true})
			for _, avatar := range picture.Seen {
				if float64(w.Tick) < hiddenUntil[avatar] {
					t.Fatalf("%s: avatar %d is seen in tick %d, before %v", visibility, avatar, w.Tick, hiddenUntil[avatar])
				}
			}
			for _, v := range picture.Volumes {
				hiddenUntil[v.Avatar], volumes = max(hiddenUntil[v.Avatar], float64(w.Tick)+v.Radius/1.03), volumes+1
			}
		}
		if volumes == 0 {
			t.Errorf("%s: no volumes", visibility)
		}
	}
}

// A priority keeps a crowd from the one pass that measures a long run of avatars. 2 doubles errors exactly.
func TestALargeCrowdIsMeasuredAsAWeightedOneIs(t *testing.T) {
	for seed := range uint64(3) {
		run := func(priority float64) *figures.Row {
			s := Defaults(Catalog())
			s.Algorithms, s.PerTick, s.Link.Loss = []string{"rr"}, 500, 0.2*float64(seed)
			moving, still := walkers(4000, 0.1, 5), walkers(1000, 0, 0)
			moving.Priority, still.Priority = priority, priority
			w := newWorld(t, seed, twoRooms(t), moving, still)
			q := ask(t, s, w)
			step(t, q, 15)
			still.Count += 800
			setCrowd(t, w, moving, still)
			step(t, q, 15)
			return q.Summary().Row("rr")
		}
		plain, weighted := run(1), run(2)
		for column, factor := range map[*figures.Column]float64{OverallError: 2, MeanError: 2, P99Error: 2, MaxError: 2, MaxWait: 1, Missing: 1} {
			if got, want := factor*plain.Get(column), weighted.Get(column); got != want || got == 0 {
				t.Errorf("seed %d: %s is %v, want %v", seed, column.Key, got, want)
			}
		}
	}
}
