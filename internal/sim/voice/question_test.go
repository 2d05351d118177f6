package voice_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/fixture"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/voice"
	"github.com/throngsim/throng/internal/sim/world"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func walkers(count int) world.Settings {
	g := world.DefaultGroup()
	g.Count, g.Speed, g.RedrawSpeed = count, [2]float64{0.1, 1}, true
	return world.Settings{Crowd: []world.Group{g}}
}

func newWorld(tb testing.TB, seed uint64, ground world.Ground, avatars, warmupTicks int) *world.World {
	tb.Helper()
	w, err := world.New(tb.Context(), world.Config{Seed: seed, TickSeconds: 1, WarmupTicks: warmupTicks, Ground: ground, Settings: walkers(avatars)})
	must(tb, err)
	return w
}

// run is a question with its world.
type run struct {
	*voice.Question
	tb       testing.TB
	world    *world.World
	settings voice.Settings
}

// start gives 60 of 100 avatars a voice, unless change says otherwise.
func start(tb testing.TB, list catalog.List[assign.Assigner], change func(*voice.Settings)) *run {
	tb.Helper()
	s := voice.Defaults(list)
	s.Algorithms = []string{"central", "greedy", "optimised"}
	s.Voices, s.UploadCut = 60, new(0.3)
	change(&s)
	return startOn(tb, newWorld(tb, 1, world.Open(120), 100, 0), list, s)
}

func startOn(tb testing.TB, w *world.World, list catalog.List[assign.Assigner], s voice.Settings) *run {
	tb.Helper()
	q, err := voice.New(s, list, w)
	must(tb, err)
	return &run{q, tb, w, s}
}

func asItIs(*voice.Settings) {}

// underThePapersRule leaves each assignment untouched until the next.
func underThePapersRule(s *voice.Settings) {
	for _, group := range s.Tuning {
		switch tuning := group.Settings.(type) {
		case *assign.OptimisedSettings:
			tuning.KeepBudget = false
		case *assign.BestSitesSettings:
			tuning.KeepBudget = false
		}
	}
}

func (r *run) step(ticks int) *voice.Snapshot {
	r.tb.Helper()
	for range ticks {
		must(r.tb, r.world.Step())
		must(r.tb, r.Step(r.tb.Context()))
	}
	return r.Snapshot(voice.Focus{Avatar: -1})
}

func (r *run) set(change func(*voice.Settings)) {
	r.tb.Helper()
	change(&r.settings)
	must(r.tb, r.Configure(r.settings))
}

func TestSettingsAreWellDeclared(t *testing.T) {
	s := voice.Defaults(voice.Catalog())
	must(t, param.CheckDeclarations(&s))
}

// The snapshot holds enough to work out each figure by another route.
func TestFiguresAgreeWithSnapshots(t *testing.T) {
	r := start(t, voice.Catalog(), underThePapersRule)
	var last, solved *voice.Snapshot
	handovers, staleMs, freshMs := 0, 0.0, 0.0
	for tick := 1; tick <= 35; tick++ {
		s := r.step(1)
		a, shared, row := &s.Rivals[2], r.Tick().Shared, r.Tick().Row("optimised")
		deviationMs, uploads := recount(s, a)
		if tick > 1 && tick%10 == 1 {
			ms, _ := recount(s, &last.Rivals[2])
			staleMs, freshMs = staleMs+ms, freshMs+deviationMs
		}
		for v := range s.Voices {
			if last != nil && last.Rivals[2].Site[v] != a.Site[v] {
				handovers++
			}
		}
		if math.Abs(row.Get(voice.Deviation)/deviationMs-1) > 1e-5 || row.Get(voice.Uploads) != float64(uploads) {
			t.Fatalf("tick %d: %v, want %g ms and %d uploads", tick, row, deviationMs, uploads)
		}
		if due := tick%10 == 1; due != (shared.Get(voice.Reassigned) == 1) || due == math.IsNaN(shared.Get(voice.LowerBound)) {
			t.Fatalf("tick %d: reassigned is %g", tick, shared.Get(voice.Reassigned))
		} else if due {
			solved = s
		}
		if got, want := shared.Get(voice.SeparatedShare), separated(solved, s); math.Abs(got-want) > 1e-12 {
			t.Fatalf("tick %d: %g separated, want %g", tick, got, want)
		}
		last = s
	}
	summary := r.Summary()
	if row := summary.Row("optimised"); handovers == 0 || row.Get(voice.Handovers) != float64(handovers) ||
		!(math.Abs(row.Get(voice.StaleDeviation)-(staleMs/freshMs-1)) < 1e-5) || summary.Shared.Get(voice.Solves) != 4 {
		t.Errorf("%d handovers; summary %v", handovers, summary)
	}
}

func recount(s *voice.Snapshot, a *voice.Assignment) (deviationMs float64, uploads int) {
	sent := map[[2]int]bool{}
	for v := range s.Voices {
		for _, stream := range s.Streams(a, v) {
			deviationMs += max(0, stream.LateMs())
			sent[[2]int{int(stream.Speaker), int(a.Site[v])}] = true
		}
	}
	return deviationMs, len(sent)
}

func separated(then, now *voice.Snapshot) float64 {
	apart := 0
	for _, p := range then.Pairs {
		if !slices.ContainsFunc(now.Pairs, func(o voice.Pair) bool { return o.A == p.A && o.B == p.B }) {
			apart++
		}
	}
	return float64(apart) / float64(len(then.Pairs))
}

func TestVoicesKeepTheirSitesAsOthersJoinAndLeave(t *testing.T) {
	r := start(t, voice.Catalog(), func(s *voice.Settings) {
		underThePapersRule(s)
		s.PeriodSeconds = 1000
	})
	before := r.step(1)
	for _, avatars := range []int{80, 30, 200, 1, 0, 70} {
		must(t, r.world.Configure(t.Context(), walkers(avatars)))
		s := r.step(1)
		if len(s.Voices) != min(60, avatars) || len(s.Rivals) != 3 {
			t.Fatalf("%d voices and %d rivals for %d avatars", len(s.Voices), len(s.Rivals), avatars)
		}
		for old, v := range before.Voices {
			now, kept := s.VoiceOf(int(v.Avatar))
			if kept != r.world.Present[v.Avatar] || kept && s.Rivals[2].Site[now] != before.Rivals[2].Site[old] {
				t.Fatalf("with %d avatars, avatar %d lost its voice or its site", avatars, v.Avatar)
			}
		}
		if central := s.Rivals[0].Site; len(slices.Compact(slices.Clone(central))) > 1 {
			t.Fatalf("newcomers opened a second central server: %v", central)
		}
		before = s
	}
}

func TestAddingARivalAndLookingChangeNoOtherResult(t *testing.T) {
	plain, watched := start(t, voice.Catalog(), asItIs), start(t, voice.Catalog(), asItIs)
	plain.step(25)
	s := watched.step(4)
	watched.set(func(s *voice.Settings) { s.Algorithms = append(s.Algorithms, "unconstrained") })
	if notes := watched.Inspect(int(s.Voices[0].Avatar)); len(notes) != 4 || !strings.HasPrefix(notes[3].Lines[0], "On site") {
		t.Errorf("notes %v", notes)
	}
	watched.step(21)
	for _, name := range []string{"", "greedy", "optimised"} {
		if a, b := fmt.Sprint(plain.Summary().Row(name)), fmt.Sprint(watched.Summary().Row(name)); a != b {
			t.Errorf("%s became %s", a, b)
		}
	}
}

func TestInfeasibleBudgets(t *testing.T) {
	r := start(t, voice.Catalog(), func(s *voice.Settings) { s.UploadCut = new(0.95) })
	must(t, r.world.Step())
	err := r.Step(t.Context())
	var infeasible *assign.InfeasibleError
	if !errors.As(err, &infeasible) || !strings.Contains(err.Error(), "upload_cut") {
		t.Fatalf("got %v", err)
	}
	var deepestCut float64
	_, err = fmt.Sscan(err.Error()[strings.LastIndex(err.Error(), " "):], &deepestCut)
	must(t, err)
	start(t, voice.Catalog(), func(s *voice.Settings) { s.UploadBudget = &infeasible.Smallest }).step(1)

	r = start(t, voice.Catalog(), func(s *voice.Settings) { s.UploadCut = &deepestCut })
	r.step(1)
	r.set(func(s *voice.Settings) { s.UploadCut = new(0.95) })
	s := r.step(1)
	if !slices.Equal(s.Rivals[2].Site, s.Rivals[0].Site) || r.Summary().Shared.Get(voice.InfeasibleSolves) != 1 || len(r.world.Warnings()) != 1 {
		t.Errorf("no fall back to central: %v", r.Summary())
	}
}

func TestACutLeftOutCanAlwaysBeMet(t *testing.T) {
	r := start(t, voice.Catalog(), func(s *voice.Settings) { s.UploadCut, s.Voices, s.Range = nil, 3, 200 })
	if s := r.step(1); s.Budget != 3 || s.Infeasible {
		t.Errorf("a budget of %d for three voices", s.Budget)
	}
}

func TestWallsBlockHearing(t *testing.T) {
	ground := world.Open(120)
	block := r2.Box{Min: r2.Vec{X: 59, Y: 1}, Max: r2.Vec{X: 61, Y: 119}}
	ground.Plan.Shapes = append(ground.Plan.Shapes, floorplan.Shape{Kind: floorplan.Obstacle, Points: block.Vertices()})
	var err error
	ground.Mesh, err = floorplan.NewMesh(ground.Plan)
	must(t, err)
	r := startOn(t, newWorld(t, 1, ground, 100, 0), voice.Catalog(), voice.Defaults(voice.Catalog()))
	across := func(s *voice.Snapshot) (pairs int) {
		for _, p := range s.Pairs {
			if a, b := s.Voices[p.A], s.Voices[p.B]; (a.X < 60) != (b.X < 60) && min(a.Y, b.Y) > 1 && max(a.Y, b.Y) < 119 {
				pairs++
			}
		}
		return pairs
	}
	through := across(r.step(1))
	r.set(func(s *voice.Settings) { s.WallsBlock = true })
	if s := r.step(1); through == 0 || across(s) > 0 || len(s.Pairs) == 0 {
		t.Errorf("%d pairs across the wall, then %d of %d", through, across(s), len(s.Pairs))
	}
}

func TestChangingTheNetwork(t *testing.T) {
	r := start(t, voice.Catalog(), asItIs)
	r.step(2)
	r.set(func(s *voice.Settings) { s.Network.Model, s.Network.SiteNames = "cities", []string{"london", "Tokyo"} })
	bad := r.settings
	bad.Network.SiteNames = []string{"Tokio"}
	if err := r.Configure(bad); err == nil || !strings.Contains(err.Error(), `nearest name is "Tokyo"`) {
		t.Errorf("got %v", err)
	}
	if s := r.step(1); s.Topology.SiteName(1) != "site 2 (Tokyo)" || s.AgeSeconds != 0 || slices.Max(s.Rivals[2].Site) > 1 {
		t.Errorf("got %+v", s)
	}
}

func TestPublishedMatricesSolve(t *testing.T) {
	for file, unit := range map[string]string{"p50.json": "ms", "SeattleData_1": "s"} {
		r := start(t, voice.Catalog(), func(s *voice.Settings) { s.Network.Matrix, s.Network.Unit = fixture.Path(t, "latency/"+file), unit })
		s := r.step(1)
		greedy, optimised := s.Rivals[1], s.Rivals[2]
		if optimised.DeviationMs >= greedy.DeviationMs || optimised.Uploads > s.Budget || !(optimised.Gap < 0.03) {
			t.Errorf("%s: %+v, gap %g, against %+v", file, optimised.Score, optimised.Gap, greedy.Score)
		}
		if warnings := r.world.Warnings(); strings.Contains(fmt.Sprint(warnings), "65 of 9702") != (unit == "s") {
			t.Errorf("%s: warnings %q", file, warnings)
		}
	}
}

type assignerFunc func(context.Context, *assign.Problem) (assign.Result, error)

func (f assignerFunc) Assign(ctx context.Context, p *assign.Problem) (assign.Result, error) {
	return f(ctx, p)
}

func TestAFaultyAssignerIsNamedAndTheRestGoOn(t *testing.T) {
	for _, faulty := range []assignerFunc{
		func(context.Context, *assign.Problem) (assign.Result, error) { panic("oops") },
		func(context.Context, *assign.Problem) (assign.Result, error) {
			return assign.Result{Site: []int{99}}, nil
		},
	} {
		list := catalog.AddPlain(voice.Catalog(), catalog.Info{Name: "mine"}, func() assign.Assigner { return faulty })
		r := start(t, list, func(s *voice.Settings) { s.Algorithms = []string{"mine", "greedy"} })
		if s := r.step(12); len(s.Rivals) != 1 || !strings.Contains(fmt.Sprint(r.Failures()), "mine") {
			t.Errorf("%d rivals, failures %v", len(s.Rivals), r.Failures())
		}
	}
}

func TestCancellingIsNoFailure(t *testing.T) {
	r := start(t, voice.Catalog(), asItIs)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	must(t, r.world.Step())
	if err := r.Step(ctx); !errors.Is(err, context.Canceled) || r.Failures() != nil {
		t.Errorf("got %v and %v", err, r.Failures())
	}
}

func TestATickBetweenSolvesAllocatesNothing(t *testing.T) {
	r := start(t, voice.Catalog(), func(s *voice.Settings) {
		underThePapersRule(s)
		s.PeriodSeconds, s.WallsBlock = 1000, true
	})
	r.step(3)
	if allocations := testing.AllocsPerRun(20, func() { must(t, r.Step(t.Context())) }); allocations > 0 {
		t.Errorf("%g allocations", allocations)
	}
}

func BenchmarkTickBetweenSolves(b *testing.B) {
	s := voice.Defaults(voice.Catalog())
	r := startOn(b, newWorld(b, 1, world.Open(222), 200, 1000), voice.Catalog(), s)
	r.step(1002)
	for b.Loop() {
		must(b, r.Step(b.Context()))
	}
}
