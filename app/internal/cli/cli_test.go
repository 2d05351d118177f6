package cli

import (
	"context"
	"encoding/json"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throngsim/throng/floorplan/planfile"
	"github.com/throngsim/throng/internal/fixture"
	"github.com/throngsim/throng/internal/sim/scenario"
)

type outcome struct {
	status         int
	stdout, stderr string
}

func invokeIn(ctx context.Context, args ...string) outcome {
	var stdout, stderr strings.Builder
	status := Main(ctx, scenario.Builtin(), args, &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

// succeed runs a command that must work, and returns its output.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	o := invokeIn(t.Context(), args...)
	if o.status != Done {
		t.Fatalf("throng %s: status %d: %s", strings.Join(args, " "), o.status, o.stderr)
	}
	return o.stdout
}

func TestATraceRunsInPlaceOfAScenario(t *testing.T) {
	out := succeed(t, "run", tempFile(t, "match.csv", "id,time_s,x,y\na,0,1,1\na,1,2,1\nb,0,5,5\nb,2,5,7\n"))
	if !strings.Contains(out, "1 avatar at the end, 2 ticks") || !strings.Contains(out, "UPDATES") {
		t.Errorf("got %s", out)
	}
}

func decoded[T any](t *testing.T, args ...string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(succeed(t, append(args, "--json")...)), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

func tempFile(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// yard is a 10 × 10 square about the origin with a 2 × 2 block in the middle, and an island.
const yard = "MULTIPOLYGON (((-5 -5, 5 -5, 5 5, -5 5, -5 -5), (-1 -1, 1 -1, 1 1, -1 1, -1 -1)), ((7 0, 8 0, 8 1, 7 1, 7 0)))"

func TestJSONHasThePromisedFields(t *testing.T) {
	doc := decoded[map[string]json.RawMessage](t, "run", "--ticks", "3", "--seed", "4", "--set", "warmup_ticks=1")
	for _, path := range strings.Fields(`version scenario seed ticks digest servers.limit_tick voice.upload_budget voice.lower_bound_ms
		voice.infeasible_solves updates.algorithms.prr.overall_error updates.algorithms.prr.p99_error updates.algorithms.prr.max_wait_ticks
		updates.algorithms.prr.sent_per_tick updates.algorithms.prr.examined_per_tick servers.algorithms.fgalb.saturated_tick
		servers.algorithms.fgalb.moved servers.algorithms.fgalb.moved_net servers.algorithms.fgalb.cross_share
		voice.algorithms.greedy.deviation_ms voice.algorithms.greedy.uploads voice.algorithms.greedy.handovers`) {
		within := doc
		for key := range strings.SplitSeq(path, ".") {
			value, ok := within[key]
			if within = nil; !ok {
				t.Errorf("no %s", path)
				break
			}
			_ = json.Unmarshal(value, &within) // the last is no object
		}
	}
	if string(doc["seed"]) != "4" || string(doc["ticks"]) != "3" || string(doc["scenario"]) != `"default"` {
		t.Errorf("seed %s, ticks %s, scenario %s", doc["seed"], doc["ticks"], doc["scenario"])
	}
}

func TestEachFaultGetsOneMessage(t *testing.T) {
	plan, out := tempFile(t, "yard.wkt", yard), filepath.Join(t.TempDir(), "out.png")
	for want, args := range map[string][]string{
		"gone.toml: file does not exist":     {"run", "gone.toml"},
		"gone.map: file does not exist":      {"gone.map"},
		"the nearest preset is fgalb-1":      {"run", "fgalb1"},
		"bad.toml:1: this is not valid TOML": {"run", tempFile(t, "bad.toml", "[updates")},
		"nearest known one is per_tick":      {"run", "--set", "updates.pertick=1"},
		`unknown algorithm "best"`:           {"run", "--set", "updates.algorithms=rr,best"},
		"ticks: 0 is out of range":           {"run", "--ticks", "0"},
		"write KEY=VALUE":                    {"run", "--set", "seed"},
		"no floor":                           {"run", tempFile(t, "solid.map", "type octile\nheight 1\nwidth 2\nmap\n@@\n")},
		"updates.viewpoint":                  {plan, "--set", "updates.viewpoint=0,0"},
		"yard.wkt":                           {"plan", "view", plan, "--from", "0,0"},
		"the start (1e+300, 0) is not on":    {"plan", "path", plan, "--from", "1e300,0", "--to", "2,2"},
		"give either --from and --to":        {"plan", "path", plan, "--from", "2,2"},
		"is not a point":                     {"plan", "view", plan, "--from", "NaN,1"},
		"unknown flag --sed":                 {"run", "--sed", "1"},
		"ticks are numbered":                 {"shot", "--tick", "99999999999", "-o", out},
		"there is no view":                   {"shot", "--view", "sound", "-o", out},
		"there is no panel":                  {"shot", plan, "--panel", "left", "-o", out},
		"pixels a side":                      {"shot", "--size", "99999x99999", "-o", out},
	} {
		o := invokeIn(t.Context(), args...)
		if o.status != BadInput || o.stdout != "" || strings.Count(o.stderr, "\n") != 1 || !strings.Contains(o.stderr, want) {
			t.Errorf("%v: status %d, %q; want %q", args, o.status, o.stderr, want)
		}
	}
}

func TestShotWarnsOfAnAbsentAvatar(t *testing.T) {
	o := invokeIn(t.Context(), "shot", tempFile(t, "yard.wkt", yard), "--tick", "1", "--avatar", "99999", "-o", filepath.Join(t.TempDir(), "out.png"))
	if o.status != Done || !strings.Contains(o.stderr, "no such avatar") {
		t.Errorf("status %d, %q", o.status, o.stderr)
	}
}

func TestPlanCommands(t *testing.T) {
	plan, imported := tempFile(t, "yard.wkt", yard), filepath.Join(t.TempDir(), "yard.toml")
	succeed(t, "plan", "import", plan, "-o", imported)
	if err := os.Remove(plan); err != nil {
		t.Fatal(err)
	}
	type facts struct {
		Area                      float64
		Regions, Triangles, Walls int
	}
	if got := decoded[facts](t, "plan", "info", imported); got != (facts{97, 2, 10, 12}) {
		t.Errorf("info %+v", got)
	}
	type answer struct{ Length *float64 }
	if got := decoded[[]answer](t, "plan", "path", imported, "--from", "-2,0", "--to", "2,0"); math.Abs(*got[0].Length-2-2*math.Sqrt2) > 1e-9 {
		t.Errorf("length %v", *got[0].Length)
	}
	if got := decoded[[]answer](t, "plan", "path", imported, "--from", "2,0", "--to", "7.5,0.5"); got[0].Length != nil {
		t.Errorf("a path of %v to the island", *got[0].Length)
	}
	// The shadow widens from 2 to 8 over the 6 units behind the block's face.
	if got := decoded[facts](t, "plan", "view", imported, "--from", "-3,0"); math.Abs(got.Area-70) > 1e-6 {
		t.Errorf("visible area %v", got.Area)
	}
	if table := succeed(t, "run", imported, "--ticks", "5"); !strings.Contains(table, "prr") || !strings.Contains(table, "optimised") {
		t.Errorf("table:\n%s", table)
	}
}

func TestPathsMatchThePublishedLengths(t *testing.T) {
	for level, file := range map[string]string{"arena.map": "arena.anyangle.scen", "AR0602SR.map": "AR0602SR.random.scen"} {
		file = fixture.Path(t, "movingai/"+file)
		want, err := planfile.ReadQueries(file)
		got := decoded[[]struct{ Length float64 }](t, "plan", "path", fixture.Path(t, "movingai/"+level), "--queries", file)
		if err != nil || len(got) != len(want) {
			t.Fatalf("%d answers to %d queries: %v", len(got), len(want), err)
		}
		for i, q := range want {
			if math.Abs(got[i].Length-q.Length) > 1e-6*q.Length {
				t.Errorf("%s, query %d: %v, want %v", level, i+1, got[i].Length, q.Length)
			}
		}
	}
}

func TestShotHasTheSizeAskedFor(t *testing.T) {
	plan, out := tempFile(t, "yard.wkt", yard), filepath.Join(t.TempDir(), "é 1.PNG")
	for _, extra := range [][]string{{"--theme", "light"}, {"--panel", "error"}} {
		succeed(t, append([]string{"shot", plan, "--tick", "4", "--size", "801x333", "-o", out}, extra...)...)
		data, _ := os.ReadFile(out)
		if c, err := png.DecodeConfig(strings.NewReader(string(data))); err != nil || c.Width != 801 || c.Height != 333 {
			t.Errorf("%v: %d × %d, %v", extra, c.Width, c.Height, err)
		}
	}
}

// An interrupter cancels itself once a file has been begun in its folder.
type interrupter struct {
	context.Context
	cancel context.CancelFunc
	dir    string
}

func (c interrupter) Err() error {
	if entries, _ := os.ReadDir(c.dir); len(entries) > 0 {
		c.cancel()
	}
	return c.Context.Err()
}

func TestAnInterruptedRunLeavesNoFile(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	dir := t.TempDir()
	o := invokeIn(interrupter{ctx, cancel, dir}, "run", "fgalb-3", "--csv", filepath.Join(dir, "ticks.csv"))
	if entries, _ := os.ReadDir(dir); o.status != Failed || len(entries) != 0 || o.stderr != "throng: interrupted\n" {
		t.Errorf("%+v left %v", o, entries)
	}
}

func TestAnExportedTraceGivesTheSameError(t *testing.T) {
	dir := t.TempDir()
	type result struct {
		Ticks   int
		Updates struct {
			Algorithms map[string]struct {
				Error float64 `json:"overall_error"`
			}
		}
	}
	common := "warmup_ticks = 7\ntick_seconds = 0.5\nplan.source = 'office'\nupdates.per_tick = 9\n"
	trace, csv := filepath.Join(dir, "trace.csv"), filepath.Join(dir, "ticks.csv")
	made := decoded[result](t, "run", tempFile(t, "made.toml", common+"[[crowd]]\ncount = 100"), "--ticks", "30", "--export-trace", trace, "--csv", csv)
	replayed := decoded[result](t, "run", tempFile(t, "replay.toml", common), "--set", "trace.source="+trace)
	if a, b := made.Updates.Algorithms["rr"].Error, replayed.Updates.Algorithms["rr"].Error; a <= 0 || a != b || replayed.Ticks != 30 {
		t.Errorf("made %v, replayed %v over %d ticks", a, b, replayed.Ticks)
	}
	if data, _ := os.ReadFile(csv); strings.Count(string(data), ",updates,rr,overall_error,") != 30 {
		t.Errorf("the CSV lacks some ticks:\n%.300s", data)
	}
}

func TestListAndHelp(t *testing.T) {
	list := succeed(t, "list")
	for name := range strings.FieldsSeq(`default prr-1 prr-5 fgalb-3 asc-5 asc-25 crowd-100k crowd-1m conference office town open rr prr accumulator
		sqrt-accumulator largest-error max-weight wheel static arps alb fgalb rcb lean central unconstrained greedy optimised`) {
		if !strings.Contains(list, " "+name+" ") {
			t.Errorf("list lacks %s", name)
		}
	}
	if !strings.HasPrefix(succeed(t, "--version"), "throng 0.") || !strings.Contains(succeed(t, "help", "run"), "throng run prr-4") {
		t.Error("no version, or no examples")
	}
}
