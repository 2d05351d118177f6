package sim

import (
	"errors"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// open returns a scenario with "key=value" changes.
func open(tb testing.TB, name string, settings ...string) *scenario.Scenario {
	tb.Helper()
	s, err := scenario.Open(scenario.Builtin(), name, changes(settings...)...)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func changes(settings ...string) (all []scenario.Change) {
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		all = append(all, scenario.Change{Key: key, Value: param.Text(value)})
	}
	return all
}

// small asks all three questions of a few hundred avatars.
func small(tb testing.TB, settings ...string) *scenario.Scenario {
	return open(tb, "office", append([]string{"crowd.0.count=300", "crowd.1.count=80", "crowd.2.count=20", "voice.voices=30", "voice.range=30",
		"voice.upload_cut=0.1", "voice.period_seconds=2", "updates.per_tick=10", "warmup_ticks=5", "ticks=60"}, settings...)...)
}

func start(tb testing.TB, s *scenario.Scenario) *Run {
	tb.Helper()
	r, err := New(tb.Context(), s)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func complete(tb testing.TB, s *scenario.Scenario) *Run {
	tb.Helper()
	r, err := Complete(tb.Context(), s)
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

func TestTheDigestDependsOnTheSeedAndNotOnCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	s := small(t, "crowd.0.count=40000", "warmup_ticks=1", "ticks=4") // enough avatars for the loops to split
	var digests []string
	for _, cores := range []int{1, 2, 5} {
		runtime.GOMAXPROCS(cores)
		digests = append(digests, complete(t, s).Digest())
	}
	if len(slices.Compact(digests)) != 1 {
		t.Errorf("digests %v", digests)
	}
	if complete(t, small(t)).Digest() == complete(t, small(t, "seed=2")).Digest() {
		t.Error("two seeds gave one digest")
	}
}

func TestLookingChangesNothing(t *testing.T) {
	r := start(t, small(t))
	err := r.RunTo(t.Context(), r.LastTick(), func() error {
		if r.Tick() > 0 && r.Snapshot(Focus{Avatar: r.Tick(), Routes: true, Volumes: true}).Notes[Updates] == nil {
			return errors.New("the inspector has nothing to say")
		}
		return nil
	})
	if want := complete(t, small(t)).Digest(); err != nil || r.Digest() != want {
		t.Errorf("%v; digest %s, want %s", err, r.Digest(), want)
	}
}

func sameFigures(a, b *figures.Row) bool {
	return a != nil && b != nil && slices.EqualFunc(a.Figures, b.Figures, func(f, g figures.Figure) bool {
		return f.Key == g.Key && (f.Value == g.Value || math.IsNaN(f.Value) && math.IsNaN(g.Value))
	})
}

func TestAddingAnAlgorithmChangesNoOther(t *testing.T) {
	for q := range Questions {
		var names []string
		for _, a := range q.Algorithms(scenario.Builtin()) {
			names = append(names, a.Name)
		}
		key, lossy := q.String()+".algorithms=", "servers.noise=0.05"
		together := complete(t, small(t, lossy, key+strings.Join(names, ","))).Summary()[q]
		for _, name := range names {
			alone := complete(t, small(t, lossy, key+name)).Summary()[q]
			if q == Voice { // the gap is measured against a bound that only some assigners compute
				alone.Rows[0].Figures = alone.Rows[0].Figures[:2]
				together.Row(name).Figures = together.Row(name).Figures[:2]
			}
			if !sameFigures(alone.Row(name), together.Row(name)) {
				t.Errorf("%s alone %v, in company %v", name, alone.Row(name), together.Row(name))
			}
		}
	}
}

func TestARunWithLiveChangesReplaysFromItsFile(t *testing.T) {
	r := start(t, small(t))
	walled := r.World.Plan
	walled.Shapes = append(slices.Clone(walled.Shapes), floorplan.Shape{Kind: floorplan.Wall, Points: []r2.Vec{{X: 41}, {X: 43, Y: 100}}})
	for i, change := range [][]scenario.Change{
		changes("updates.per_tick=30"), changes("updates.viewpoint=25,37.5"), changes("crowd.0.count=200", "servers.lost=1"),
		scenario.Drawn(walled, "m"), changes("updates.algorithms=prr"), changes("updates.algorithms=rr,prr", "updates.prr.levels=3"),
		changes("voice=none"), changes("crowd.1.pattern=hpa", "hot_points=50,37.5"), changes("voice={voices = 20, upload_cut = 0}"),
	} {
		if err := errors.Join(r.RunTo(t.Context(), 5*i+1, nil), r.Change(t.Context(), change...)); err != nil {
			t.Fatal(i, err)
		}
		r.Snapshot(Focus{Avatar: 1, Volumes: true})
	}
	if err := r.Change(t.Context(), changes("crowd.0.count=250", "updates.viewpoint=-50,-50")...); err == nil {
		t.Error("a viewpoint outside the plan was accepted")
	}
	if err := r.RunTo(t.Context(), r.LastTick(), nil); err != nil {
		t.Fatal(err)
	}
	saved, err := scenario.Parse(scenario.Builtin(), "saved", "", r.Record().Text(""))
	if err != nil {
		t.Fatal(err)
	}
	if again := complete(t, saved); again.Digest() != r.Digest() || again.Digest() == complete(t, small(t)).Digest() || again.World.Count() != 350 {
		t.Errorf("live %s, replayed %s", r.Digest(), again.Digest())
	}
	if folded := r.Record().Folded(); len(folded.Events) != 0 || !reflect.DeepEqual(folded.Updates, r.Settings().Updates) {
		t.Errorf("folding left %d events and %+v", len(folded.Events), folded.Updates)
	}
}

func TestADragMakesOneMark(t *testing.T) {
	r := start(t, small(t))
	for tick, value := range []string{"20", "700", "1000"} {
		if err := errors.Join(r.RunTo(t.Context(), tick+1, nil), r.Change(t.Context(), changes("updates.per_tick="+value)...)); err != nil {
			t.Fatal(err)
		}
	}
	if m := r.Marks(); len(m) != 1 || m[0].Tick != 2 || !strings.HasSuffix(m[0].Text, " 10 to 1,000") || !m[0].Concerns(Updates) || m[0].Concerns(Voice) {
		t.Errorf("marks %+v", m)
	}
}

func TestAnImpossibleEventIsNamedAndTheRunCanGoOn(t *testing.T) {
	r := start(t, small(t, "event=[{tick = 3, updates.viewpoint = [-9, -9]}]"))
	err := r.RunTo(t.Context(), 9, nil)
	if !errors.As(err, new(EventError)) || !strings.Contains(err.Error(), "the event at tick 3: updates.viewpoint") {
		t.Errorf("got %v", err)
	}
	if err := r.RunTo(t.Context(), r.LastTick(), nil); err != nil || r.Digest() != complete(t, small(t)).Digest() {
		t.Errorf("afterwards: %v", err)
	}
}

func TestHistoryHasGapsAndACap(t *testing.T) {
	var h History
	column := &figures.Column{Key: "x"}
	add := func(tick int, algorithms ...string) {
		var report figures.Report
		for _, a := range algorithms {
			report.AddRow(a).Add(column, float64(tick))
		}
		h.Add(tick, Reports{Servers: &report})
	}
	add(1, "a")
	add(2, "a", "b")
	add(3, "a", "b")
	h.Forget(2)
	if first, b := h.Series(Servers, "b", column); first != 1 || len(b) != 2 || !math.IsNaN(b[0]) || b[1] != 2 {
		t.Errorf("from %d: %v", first, b)
	}
	const last = HistoryValues/2 + 10
	for tick := 3; tick <= last; tick++ {
		add(tick, "a")
	}
	if first, a := h.Series(Servers, "a", column); 2*len(a) > HistoryValues || a[0] != float64(first) || a[len(a)-1] != last {
		t.Errorf("%d values from tick %d", len(a), first)
	}
}

func TestAnOutgrownCapacityIsMentioned(t *testing.T) {
	for count, want := range map[string]bool{"400": false, "1400": true} {
		warnings := complete(t, small(t, "voice=none", "servers.starting_load=0.5", "event=[{tick = 5, crowd.0.count = "+count+"}]")).World.Warnings()
		if got := slices.ContainsFunc(warnings, func(w string) bool { return strings.Contains(w, "servers.capacity") }); got != want {
			t.Errorf("growing to %s: %q", count, warnings)
		}
	}
}
