package paper

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/servers"
)

// openSmall cuts a preset down, keeping roughly its density and the pressure on its budget.
func openSmall(preset string, changes ...scenario.Change) (*scenario.Scenario, error) {
	s, err := openPreset(preset, changes...)
	if err != nil {
		return nil, err
	}
	shrink := 10
	switch {
	case s.Updates != nil:
		changes = []scenario.Change{scenario.Set("ticks", 30), scenario.Set("warmup_ticks", 50), scenario.Set("updates.per_tick", 100)}
		if s.Updates.Culling || s.Updates.DeadReckoning {
			changes = append(changes, scenario.Set("updates.examine_per_tick", 100))
		}
	case s.Servers != nil:
		changes = []scenario.Change{
			scenario.Set("ticks", min(s.Ticks, 30)), scenario.Set("servers.capacity", 2000.0), scenario.Set("servers.area_of_interest", 23.5*math.Sqrt(10)),
		}
	default:
		shrink, changes = 6, []scenario.Change{scenario.Set("warmup_ticks", 10), scenario.Set("plan.scale", s.Plan.Scale/3)}
	}
	for i, group := range s.Crowd {
		changes = append(changes, scenario.Set(fmt.Sprintf("crowd.%d.count", i), group.Count/shrink))
	}
	return s.With(changes...)
}

func rerunSmall(t *testing.T, o Options, names ...string) *Report {
	t.Helper()
	r, err := prepare(names, o, setup{open: openSmall})
	if err != nil {
		t.Fatal(err)
	}
	done := 0
	report, err := r.Run(t.Context(), func() { done++ })
	if err != nil || done != r.Jobs() {
		t.Fatalf("%d of %d jobs were told of: %v", done, r.Jobs(), err)
	}
	return report
}

func TestEveryClaimFigureAndTableIsThere(t *testing.T) {
	wanted := map[string]string{
		"prr": "figure-5 figure-6 figure-7 figure-8 figure-9 gains ranking",
		"fgalb": "figure-1 table-1-loads table-2-loads table-3-loads figure-2 moves pairs " +
			"table-1-published table-1 table-2-published table-2 table-3-published table-3 ranking",
		"asc": "saving figure-1 figure-2 figure-3 figure-4 figure-5 figure-6 figure-7 figure-8 figure-9 " +
			"table-1-published table-1 periods-published periods gaps feasible ranking",
	}
	for _, p := range rerunSmall(t, Options{Seeds: 2}, Names()...).Papers {
		for _, c := range p.Claims {
			if c.Ours.N == 0 || c.Paper[0] > c.Paper[1] || p.claim(c.ID) != c {
				t.Errorf("%s: %+v is unmeasured, empty or repeated", p.Name, c)
			}
		}
		var names []string
		for _, f := range p.Figures {
			names = append(names, f.Name)
		}
		for _, table := range p.Tables {
			names = append(names, table.Name)
			if slices.ContainsFunc(table.Rows, func(r Row) bool { return len(r.Values) != len(table.Columns)-1 }) {
				t.Errorf("%s: %s is ragged", p.Name, table.Name)
			}
		}
		if got := strings.Join(names, " "); got != wanted[p.Name] {
			t.Errorf("%s has %s", p.Name, got)
		}
	}
}

func TestVerdictsRepeatOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var claims [2]strings.Builder
	for i, cores := range []int{1, 4} {
		runtime.GOMAXPROCS(cores)
		report := rerunSmall(t, Options{Seeds: 1}, Names()...)
		if err := report.WriteCSV(&claims[i]); err != nil {
			t.Fatal(err)
		}
		if text := report.Text(); strings.Contains(text, "NaN") || strings.Contains(text, "0 ±") {
			t.Errorf("one seed has no intervals, but:\n%s", text)
		}
	}
	if claims[0].String() != claims[1].String() {
		t.Errorf("one core:\n%s\nfour:\n%s", &claims[0], &claims[1])
	}
}

func TestStoppingARunEarlyChangesNoTotal(t *testing.T) {
	s, err := openSmall("fgalb-1")
	if err != nil {
		t.Fatal(err)
	}
	var r balancerRun
	if err := r.run(t.Context(), s); err != nil || len(r.iterations) >= r.last {
		t.Fatalf("ran %d of %d iterations: %v", len(r.iterations), r.last, err)
	}
	whole, err := sim.Complete(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range whole.Servers.Summary().Rows {
		for _, c := range []*figures.Column{servers.SaturatedTick, servers.Moved, servers.CrossShare} {
			if got := r.summary.Row(row.Algorithm).Get(c); got != row.Get(c) {
				t.Errorf("%s's %s is %g, but %g in a whole run", row.Algorithm, c.Key, got, row.Get(c))
			}
		}
	}
}

func TestACancelledRerunGivesNoReport(t *testing.T) {
	r, err := prepare(Names(), Options{Seeds: 2}, setup{open: openSmall})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if report, err := r.Run(ctx, cancel); report != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", report, err)
	}
}

// BenchmarkRerun takes each paper at full size with the command's usual seeds. Give it -benchtime 1x.
func BenchmarkRerun(b *testing.B) {
	for _, name := range Names() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				r, err := Prepare([]string{name}, Options{Seeds: DefaultSeeds})
				if err == nil {
					_, err = r.Run(b.Context(), func() {})
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestAWarmUpCountsAsNoIteration(t *testing.T) {
	s, err := openSmall("fgalb-3", scenario.Set("warmup_ticks", 2), scenario.Set("ticks", 3))
	must(t, err)
	var r balancerRun
	must(t, r.run(t.Context(), s))
	if len(r.iterations) != 3 || len(r.loadsPercent(1, "fgalb")) != 9 {
		t.Errorf("%d iterations, the first with loads %v", len(r.iterations), r.loadsPercent(1, "fgalb"))
	}
}
