package updates

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/updates/interest"
	"github.com/throngsim/throng/internal/sim/world"
	"github.com/throngsim/throng/sched"
)

func walkers(count int, least, most float64) world.Group {
	g := world.DefaultGroup()
	g.Count, g.Speed = count, [2]float64{least, most}
	return g
}

func newWorld(t testing.TB, seed uint64, ground world.Ground, crowd ...world.Group) *world.World {
	t.Helper()
	w, err := world.New(t.Context(), world.Config{Seed: seed, TickSeconds: 1, Ground: ground, Settings: world.Settings{Crowd: crowd}})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// everyone returns the default settings with every scheduler on.
func everyone() Settings {
	s := Defaults(Catalog())
	s.Algorithms, s.Display.FramesPerSecond = nil, 1 // ticks last a second here
	for _, info := range Catalog().Infos() {
		s.Algorithms = append(s.Algorithms, info.Name)
	}
	return s
}

func ask(t testing.TB, s Settings, w *world.World) *Question {
	t.Helper()
	q, err := New(s, Catalog(), w)
	if err != nil {
		t.Fatal(err)
	}
	return q
}

func step(t testing.TB, q *Question, ticks int) {
	t.Helper()
	for range ticks {
		if err := q.world.Step(); err != nil {
			t.Fatal(err)
		}
		if err := q.Step(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	if failures := q.Failures(); len(failures) > 0 {
		t.Fatal(failures)
	}
}

var blindToSpeed = []string{"rr", "rr-visible", "unreal-style", "iris-style", "unity-style", "snapshot"}

func TestEverySchedulerUsesItsBudgetAndPriorityBeatsTurns(t *testing.T) {
	s := everyone()
	s.PerTick = 100
	q := ask(t, s, newWorld(t, 1, world.Open(2000), walkers(100, 9, 10), walkers(900, 0.1, 0.5)))
	step(t, q, 100)
	rr := q.Summary().Row("rr").Get(OverallError)
	for _, row := range q.Summary().Rows {
		if sent := row.Get(Sent); sent != 100 {
			t.Errorf("%s sent %v a tick", row.Algorithm, sent)
		}
		if e := row.Get(OverallError); !slices.Contains(blindToSpeed, row.Algorithm) && !(e < rr) {
			t.Errorf("%s has an error of %v, and round-robin %v", row.Algorithm, e, rr)
		}
	}
}

// twoRooms is 100 × 50, with a wall at x = 50 that leaves a gap above y = 35.
func twoRooms(t testing.TB, extra ...floorplan.Shape) world.Ground {
	t.Helper()
	plan := floorplan.Plan{Shapes: append([]floorplan.Shape{
		box(floorplan.Floor, 0, 0, 100, 50), {Kind: floorplan.Wall, Points: []r2.Vec{{X: 50}, {X: 50, Y: 35}}},
	}, extra...)}
	mesh, err := floorplan.NewMesh(plan)
	if err != nil {
		t.Fatal(err)
	}
	return world.Ground{Plan: plan, Mesh: mesh}
}

func box(kind floorplan.Kind, x0, y0, x1, y1 float64) floorplan.Shape {
	return floorplan.Shape{Kind: kind, Points: []r2.Vec{{X: x0, Y: y0}, {X: x1, Y: y0}, {X: x1, Y: y1}, {X: x0, Y: y1}}}
}

func configure(t testing.TB, q *Question, s Settings) {
	t.Helper()
	if err := q.Configure(s); err != nil {
		t.Fatal(err)
	}
}

func printed(row *figures.Row) string {
	var text strings.Builder
	for _, f := range row.Figures {
		fmt.Fprintf(&text, "%s=%v ", f.Key, f.Value)
	}
	return text.String()
}

func TestNeitherRivalsNorCoresNorWatchingChangeAFigure(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for seed := range uint64(8) {
		random := rng.New(seed, "test")
		s, count := randomSettings(&random), 300
		if seed == 0 {
			count, s.Clients = interest.BlockSize+1000, 1
			s.Interest = everyone().Interest
		}
		run := func(cores int, watch bool, names ...string) *figures.Report {
			runtime.GOMAXPROCS(cores)
			s.Algorithms = names
			q := ask(t, s, newWorld(t, seed, twoRooms(t), walkers(count, 0.1, 5)))
			for tick := range 20 {
				step(t, q, 1)
				if watch {
					q.Snapshot(Focus{Client: tick % 3, Volumes: true})
					q.Inspect(tick)
					q.Summary()
				}
			}
			return q.Summary()
		}
		names := everyone().Algorithms
		if seed == 0 {
			names = names[:2]
		}
		together := run(4, true, names...)
		for _, row := range together.Rows {
			if got, want := printed(&row), printed(&run(1, false, row.Algorithm).Rows[0]); got != want {
				t.Errorf("seed %d: %s has\n%s\nin company, and alone\n%s", seed, row.Algorithm, got, want)
			}
		}
	}
}

func TestAViewpointOffTheFloorIsRefusedAndABuriedOneMoves(t *testing.T) {
	s, w := Defaults(Catalog()), newWorld(t, 1, twoRooms(t), walkers(50, 1, 2))
	s.Culling, s.Viewpoint = true, &r2.Vec{X: 21, Y: 25}
	q := ask(t, s, w)
	if err := w.SetGround(t.Context(), twoRooms(t, box(floorplan.Obstacle, 20, 10, 30, 40))); err != nil {
		t.Fatal(err)
	}
	s.PerTick = 10
	configure(t, q, s)
	if at := q.Snapshot(Focus{}).Viewpoints[0]; r2.Norm(r2.Sub(at, r2.Vec{X: 20, Y: 25})) > 0.01 {
		t.Errorf("the buried viewpoint is at %v", at)
	}
	step(t, q, 1)

	s.PerTick, s.Viewpoint = 20, &r2.Vec{X: 25, Y: 25}
	if err := q.Configure(s); err == nil || !strings.Contains(err.Error(), "(25, 25) is inside an obstacle") {
		t.Errorf("got %v", err)
	}
	if q.rules.PerTick != 10 {
		t.Error("a refused change was made in part")
	}
}

func TestImpossibleSettingsAreRefused(t *testing.T) {
	for want, change := range map[string]func(*Settings){
		"cannot hold a header":   func(s *Settings) { s.Link.MTU = 45 },
		"there is no avatar 400": func(s *Settings) { s.FollowAvatar = 400 },
		"other_viewpoints.0":     func(s *Settings) { s.OtherViewpoints = []r2.Vec{{X: -1}} },
		"the nearest is wheel":   func(s *Settings) { s.Algorithms = []string{"weel"} },
	} {
		s := Defaults(Catalog())
		change(&s)
		if _, err := New(s, Catalog(), newWorld(t, 1, world.Open(100), walkers(400, 1, 2))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnyChangeCanBeMadeWhileRunning(t *testing.T) {
	random := rng.New(1, "test")
	w := newWorld(t, 1, twoRooms(t))
	q := ask(t, everyone(), w)
	for range 150 {
		s := randomSettings(&random)
		s.Algorithms = s.Algorithms[random.IntN(8):]
		if random.IntN(3) == 0 {
			s.Link = everyone().Link
		}
		configure(t, q, s)
		setCrowd(t, w, walkers(random.IntN(3)*random.IntN(40), 0, 5))
		for range random.IntN(6) {
			q.Snapshot(Focus{Client: 1, Volumes: true})
			q.InspectFor(1, 3)
			step(t, q, 1)
			for _, row := range q.Tick().Rows {
				if e := row.Get(OverallError); !(e >= 0) {
					t.Fatalf("%s has an error of %v", row.Algorithm, e)
				}
			}
		}
	}
}

type broken struct{ sched.Scheduler }

func (broken) Schedule(*sched.Turn) { panic("oops") }

func TestASchedulerThatPanicsIsNamedAndTheOthersGoOn(t *testing.T) {
	list := catalog.AddPlain(Catalog(), catalog.Info{Name: "broken"}, func() sched.Scheduler { return broken{sched.NewRR()} })
	for _, clients := range []int{1, 3} {
		s, w := Defaults(list), newWorld(t, 1, world.Open(100), walkers(10, 1, 2))
		s.Algorithms, s.Clients = []string{"broken", "rr"}, clients
		q, err := New(s, list, w)
		if err = errors.Join(err, w.Step(), q.Step(t.Context())); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(q.Failures()); !strings.Contains(got, "broken panicked") || len(q.Tick().Rows) != 1 {
			t.Errorf("failures %s, with %d rivals left", got, len(q.Tick().Rows))
		}
	}
}

type brokenLevels struct{ sched.Scheduler }

func (brokenLevels) Levels() []sched.Level { panic("oops") }

func TestAPanicInLevelsIsReportedAndChangesNothing(t *testing.T) {
	list := catalog.AddPlain(Catalog(), catalog.Info{Name: "broken"}, func() sched.Scheduler { return brokenLevels{sched.NewRR()} })
	s, w := Defaults(list), newWorld(t, 1, world.Open(100), walkers(10, 1, 2))
	s.Algorithms = []string{"broken"}
	q, err := New(s, list, w)
	if err != nil {
		t.Fatal(err)
	}
	step(t, q, 1)
	q.Snapshot(Focus{})
	if got := fmt.Sprint(w.Warnings()); !strings.Contains(got, "broken panicked at question_test.go") {
		t.Errorf("warned %s", got)
	}
	step(t, q, 1)
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	s := everyone()
	s.PerTick, s.Culling, s.DeadReckoning, s.Clients = 50, true, true, 2
	s.Link.Loss, s.Link.LatencyMs = 0.05, 2000
	q := ask(t, s, newWorld(t, 1, twoRooms(t), walkers(1000, 0.1, 3)))
	step(t, q, 200)
	if n := testing.AllocsPerRun(100, func() { step(t, q, 1); q.Tick() }); n > 0 {
		t.Errorf("a step allocates %v times", n)
	}
}
