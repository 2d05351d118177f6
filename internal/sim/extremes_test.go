package sim

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/updates"
)

// hall has a pillar, and is quicker to set up than any built-in plan with walls.
const hall = `[{kind = "room", points = [[0, 0], [60, 0], [60, 60], [0, 60]]}, {kind = "obstacle", points = [[30, 20], [40, 20], [35, 30]]}]`

// wakers are settings without which the keys that begin in a certain way have no effect.
var wakers = map[string][]string{
	"crowd.0.circle":    {"crowd.0.pattern=ccp"},
	"crowd.0.hot":       {"crowd.0.pattern=hpn"},
	"crowd.0.jitter":    {"crowd.0.pattern=hpa", "crowd.0.speed=50"},
	"crowd.0.detour":    {"crowd.0.repath_ticks=2"},
	"hot_points":        {"crowd.0.pattern=hpa"},
	"plan.background":   {"plan.background.source=unread.png"},
	"updates.link":      {"updates.link.kbit_per_second=20", "updates.link.latency_ms=100", "updates.link.loss=0.1", "updates.dead_reckoning=true"},
	"updates.threshold": {"updates.dead_reckoning=true"},
	"updates.epu":       {"updates.dead_reckoning=true"},
	"updates.near":      {"updates.metric=angular"},
	"updates.follow":    {"updates.follow=true"},
	"updates.other":     {"updates.clients=2"},
	"servers.fgalb":     {"servers.fgalb.literal=true"},
	"trace":             {"trace.source=TRACE", "trace.frames_per_second=10"},
}

// tooSlowAtTheirMost are keys whose greatest value asks for much work, which is no fault.
var tooSlowAtTheirMost = []string{"crowd.0.count", "warmup_ticks", "ticks", "updates.clients"}

// mayBeAbsent are figures that are means over what may be nothing, or ticks that may never come.
var mayBeAbsent = []string{
	"mean_error", "p99_error", "worst_client_p99_error", "entries_missed", "entry_wait_ticks",
	"drawn_error", "drawn_p99_error", "drawn_max_error", "miss_share", "frozen_share", "snaps_per_minute", "pop_in_ms",
	"area_of_interest", "capacity", "cross_share", "limit_tick", "lower_bound", "saturated_tick",
	"separated_share", "late_share", "handovers_per_voice_minute", "stale_deviation_excess", "stale_uploads_excess",
}

func TestEveryNumberAtItsExtremesGivesAnErrorOrFiniteFigures(t *testing.T) {
	trace := filepath.Join(t.TempDir(), "walk.csv")
	if err := os.WriteFile(trace, []byte("id,frame,x,y\n1,0,25,37\n1,9,26,38\n2,0,27,37\n2,9,25,38\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	base := small(t, "plan.shape="+hall, "crowd.0.count=24", "crowd.1.count=4", "crowd.2.count=2", "voice.voices=8", "voice.upload_cut=auto",
		"voice.period_seconds=0.3", "voice.network.model=cities", "voice.network.sites=4", "servers.count=3", "servers.starting_load=0.9",
		"servers.period_seconds=0.1", "updates.per_tick=3", "warmup_ticks=1", "ticks=5")
	for _, f := range scenario.Reference(scenario.Builtin()) {
		for _, value := range extremesOf(f) {
			setting := f.Key + "=" + value
			t.Run(setting, func(t *testing.T) {
				s, err := base.With(changes(append(preparations(f.Key, trace), setting)...)...)
				var r *Run
				if err == nil {
					r, err = Complete(t.Context(), s)
				}
				switch {
				case err == nil && (strings.Contains(value, "NaN") || strings.Contains(value, "Inf")):
					t.Error("it was accepted")
				case err == nil:
					checkFinite(t, r)
				case !errors.As(err, new(*param.Error)) && !strings.HasPrefix(err.Error(), trace), strings.Contains(err.Error(), "panic"):
					t.Errorf("the error blames neither a key nor a file: %v", err)
				}
			})
		}
	}
}

// extremesOf returns the values to try for a key, which are none if it takes no numbers.
func extremesOf(f param.Field) (values []string) {
	forms := map[param.Type][]string{
		param.Whole: {"N"}, param.Decimal: {"N"}, param.Point: {"N,N"}, param.Span: {"N,N", "0,N"}, param.Many: {"N", "N,N", "0,0,N,N"},
	}[f.Type]
	if f.Type == param.Many && f.Unit == "" && !f.Range.Bounded() {
		return nil
	}
	numbers := []float64{math.NaN(), math.Inf(1), math.Inf(-1), 0, -1, 5e-324, 1e-300, 1e300, -1e300, f.Range.Min}
	if !slices.Contains(tooSlowAtTheirMost, f.Key) {
		numbers = append(numbers, min(f.Range.Max, math.MaxFloat64), min(f.Range.Max, 1e12))
	}
	for _, form := range forms {
		for _, n := range numbers {
			values = append(values, strings.ReplaceAll(form, "N", fmt.Sprint(n)))
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// preparations wake a key, and drop the questions that it cannot affect.
func preparations(key, trace string) (settings []string) {
	if section, _, _ := strings.Cut(key, "."); slices.Contains([]string{"updates", "servers", "voice"}, section) {
		for q := range Questions {
			if q.String() != section {
				settings = append(settings, q.String()+"=none")
			}
		}
	}
	for prefix, needs := range wakers {
		for _, need := range needs {
			if strings.HasPrefix(key, prefix) {
				settings = append(settings, strings.Replace(need, "TRACE", trace, 1))
			}
		}
	}
	return settings
}

func checkFinite(t *testing.T, r *Run) {
	t.Helper()
	for i, p := range r.World.Position {
		if v := r.World.Velocity[i]; r.World.Present[i] && math.IsNaN(0*(p.X+p.Y+v.X+v.Y)) {
			t.Fatalf("avatar %d is at %v with velocity %v", i, p, v)
		}
	}
	for _, report := range r.Summary() {
		if report == nil {
			continue
		}
		for algorithm, f := range report.All {
			if f.Key == "gap" && algorithm == "greedy" && strings.Contains(t.Name(), "greedy.overrun") {
				continue // the bound holds only within the budget
			}
			if math.IsInf(f.Value, 0) || math.IsNaN(f.Value) && !slices.Contains(mayBeAbsent, f.Key) {
				t.Errorf("%s %s is %v", algorithm, f.Key, f.Value)
			}
		}
	}
	if report := r.Summary()[Updates]; report != nil {
		if row := &report.Rows[0]; math.IsNaN(row.Get(updates.MeanError)) && report.Shared.Get(updates.Visible) > 0 {
			t.Error("avatars are visible, but they have no error")
		}
	}
}

func TestABarePlanOfAnySizeThatMeshesRuns(t *testing.T) {
	for _, span := range [][2]float64{{0, 2e-9}, {0, 1e-3}, {5e6, 5e6 + 100}, {9e11, 9e11 + 1e4}, {-1e12, 1e12}} {
		path, lo, hi := filepath.Join(t.TempDir(), "square.wkt"), span[0], span[1]
		if err := os.WriteFile(path, fmt.Appendf(nil, "POLYGON ((%[1]g %[1]g, %[2]g %[1]g, %[2]g %[2]g, %[1]g %[2]g, %[1]g %[1]g))", lo, hi), 0o600); err != nil {
			t.Fatal(err)
		}
		r := complete(t, open(t, path, "crowd.0.count=20", "crowd.1.count=5", "crowd.2.count=5", "warmup_ticks=0", "ticks=3"))
		if side := hi - lo; math.Abs(r.World.Mesh.Area()/side/side-1) > 1e-6 {
			t.Errorf("a square from %g to %g has an area of %g", lo, hi, r.World.Mesh.Area())
		}
		checkFinite(t, r)
	}
}
