package sweep

import (
	"encoding/csv"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/updates"
)

const (
	small = `ticks = 20
[plan]
source = "room.wkt"
[[crowd]]
count = 60
[updates]
algorithms = ["rr", "wheel"]
per_tick = 6
`
	room = "POLYGON((0 0, 100 0, 100 100, 0 100, 0 0), (40 40, 60 40, 60 60, 40 60, 40 40))"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// specOf puts the scenario and its plan in a new folder.
func specOf(t *testing.T, text string, axes ...string) Spec {
	t.Helper()
	spec := Spec{Catalog: scenario.Builtin(), Scenario: filepath.Join(t.TempDir(), "small.toml"), Seeds: 3}
	write(t, spec.Scenario, text)
	write(t, beside(spec, "room.wkt"), room)
	for _, a := range axes {
		spec.Axes = append(spec.Axes, must(ParseAxis(a)))
	}
	return spec
}

func beside(spec Spec, name string) string { return filepath.Join(filepath.Dir(spec.Scenario), name) }

func open(t *testing.T, spec Spec, dir string) (*Folder, error) {
	s, err := New(spec)
	if err != nil {
		return nil, err
	}
	return s.Open(t.Context(), dir, func() {})
}

// finish does what is missing of a shard, and merges if that is the whole.
func finish(t *testing.T, spec Spec, dir string, shard Shard) (made int, r *Results) {
	t.Helper()
	f := must(open(t, spec, dir))
	missing, _ := f.Missing(shard)
	if err := f.Run(t.Context(), missing, func([]string) {}); err != nil {
		t.Fatal(err)
	}
	if shard == Whole {
		r = must(f.Merge(t.Context()))
	}
	return len(missing), r
}

func contents(dir string) map[string]string {
	files := map[string]string{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(path string, _ fs.DirEntry, _ error) error {
		data, _ := os.ReadFile(filepath.Join(dir, path)) // a folder is empty text
		files[path] = string(data)
		return nil
	})
	return files
}

func rows(dir, name string) (all []map[string]string) {
	records := must(csv.NewReader(strings.NewReader(contents(dir)[name])).ReadAll())
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, column := range records[0] {
			row[column] = record[i]
		}
		all = append(all, row)
	}
	return all
}

func TestEachRowIsThePlainRunOfItsSettings(t *testing.T) {
	spec, dir := specOf(t, small, "updates.per_tick=3,1e+1", "crowd.0.speed=1+2,[4,8]"), t.TempDir()
	finish(t, spec, dir, Whole)
	all := rows(dir, resultsName)
	if len(all) != 2*2*3*2 {
		t.Fatalf("%d rows", len(all))
	}
	for i, row := range all {
		r := must(sim.Complete(t.Context(), must(scenario.Open(spec.Catalog, spec.Scenario,
			scenario.Set("updates.per_tick", []int{3, 10}[i/12]), scenario.Set("crowd.0.speed", [][2]float64{{1, 2}, {4, 8}}[i/6%2]),
			scenario.Set("seed", 1+i/2%3)))))
		want := r.Summary()[sim.Updates].Rows[i%2]
		if row["algorithm"] != want.Algorithm || must(strconv.ParseFloat(row["overall_error"], 64)) != want.Get(updates.OverallError) ||
			row["digest"] != r.Digest() || row["seed"] != fmt.Sprint(1+i/2%3) || row["scenario"] != "small.toml" || row["version"] != sim.Version {
			t.Errorf("row %d is %v, want %s with error %v", i, row, want.Algorithm, want.Get(updates.OverallError))
		}
	}
}

func TestDifferencesArePairedBySeed(t *testing.T) {
	dir, apart := t.TempDir(), t.TempDir()
	_, results := finish(t, specOf(t, small), dir, Whole)
	var d []float64
	for pair := range slices.Chunk(rows(dir, resultsName), 2) {
		d = append(d, must(strconv.ParseFloat(pair[1]["drawn_error"], 64))-must(strconv.ParseFloat(pair[0]["drawn_error"], 64)))
	}
	const t975 = 4.302653 // with two degrees of freedom
	mean := (d[0] + d[1] + d[2]) / 3
	high := mean + t975*math.Hypot(d[0]-mean, math.Hypot(d[1]-mean, d[2]-mean))/math.Sqrt(2*3)
	row := rows(dir, differencesName)[0]
	if row["algorithm"] != "wheel" || row["baseline"] != "rr" || math.Abs(must(strconv.ParseFloat(row["high"], 64))-high) > 1e-5*(high-mean) {
		t.Errorf("got %v, want an interval up to %v", row, high)
	}
	var table strings.Builder
	if err := results.WriteTable(&table); err != nil || !strings.Contains(table.String(), signed(mean)) {
		t.Errorf("the table lacks %s: %v\n%s", signed(mean), err, &table)
	}
	finish(t, specOf(t, small, "updates.algorithms=rr,wheel"), apart, Whole)
	if contents(apart)[differencesName] != contents(dir)[differencesName] {
		t.Error("rivals in separate runs are not paired as those in one are")
	}
}

func TestShardedMovedAndRepairedSweepsMatchAPlainOne(t *testing.T) {
	const vary = "updates.per_tick=3,6,12"
	plain, sharded := t.TempDir(), filepath.Join(t.TempDir(), "new", "folder")
	finish(t, specOf(t, small, vary), plain, Whole)
	first, _ := finish(t, specOf(t, small, vary), sharded, Shard{4, 4})
	second, _ := finish(t, specOf(t, "# moved, and with a comment\n"+small, vary), sharded, Shard{1, 4})
	write(t, filepath.Join(sharded, runsName, "000001.json"), `{"version":`)
	write(t, filepath.Join(sharded, runsName, "000002.json"), contents(plain)["runs/000003.json"])
	rest, _ := finish(t, specOf(t, small, vary), sharded, Whole)
	again, _ := finish(t, specOf(t, small, vary), sharded, Whole)
	if got := []int{first, second, rest, again}; !slices.Equal(got, []int{2, 3, 5, 0}) {
		t.Errorf("the runs made were %v", got)
	}
	if !maps.Equal(contents(plain), contents(sharded)) {
		t.Error("the folders differ")
	}
}

func TestADifferentSweepIsRefusedAndLeftAlone(t *testing.T) {
	const vary = "updates.per_tick=3,6"
	traced := strings.Replace(small, "[[crowd]]\ncount = 60", "[trace]\nsource = 'walk.csv'", 1)
	const walk = "id,time,x,y\n1,0,1,1\n1,30,9,9\n"
	for _, c := range []struct {
		want   string
		change func(spec *Spec, dir string)
	}{
		{"seeds 1 to 3", func(s *Spec, _ string) { s.Seeds++ }},
		{"seeds 1 to 3", func(s *Spec, _ string) { s.Changes = []scenario.Change{scenario.Set("seed", 2)} }},
		{"varies other", func(s *Spec, _ string) { s.Axes[0].Values[1] = "7" }},
		{"other settings", func(s *Spec, _ string) { s.Changes = []scenario.Change{scenario.Set("ticks", 21)} }},
		{"other settings", func(s *Spec, _ string) { write(t, s.Scenario, traced+"culling = true") }},
		{"has changed", func(s *Spec, _ string) { write(t, beside(*s, "room.wkt"), strings.ReplaceAll(room, "60", "61")) }},
		{"has changed", func(s *Spec, _ string) { write(t, beside(*s, "walk.csv"), walk+"1,31,9,8\n") }},
		{"another build", func(_ *Spec, dir string) {
			write(t, filepath.Join(dir, manifestName), strings.Replace(contents(dir)[manifestName], `"program":"`, `"program":"0`, 1))
		}},
		{"damaged", func(_ *Spec, dir string) { write(t, filepath.Join(dir, manifestName), "notes") }},
		{"not from this sweep", func(_ *Spec, dir string) { _ = os.Remove(filepath.Join(dir, manifestName)) }},
	} {
		spec, dir := specOf(t, traced, vary), t.TempDir()
		write(t, beside(spec, "walk.csv"), walk)
		finish(t, spec, dir, Shard{1, 6})
		c.change(&spec, dir)
		before := contents(dir)
		if _, err := open(t, spec, dir); err == nil || !strings.Contains(err.Error(), c.want) || !maps.Equal(before, contents(dir)) {
			t.Errorf("got %v, want %q and the folder as it was", err, c.want)
		}
	}
}

func TestAFileThatThePlanDrawsOnCounts(t *testing.T) {
	spec, dir := specOf(t, strings.Replace(small, "room.wkt", "inner.toml", 1)), t.TempDir()
	write(t, beside(spec, "inner.toml"), "[plan]\nsource = 'room.wkt'")
	finish(t, spec, dir, Whole)
	write(t, beside(spec, "room.wkt"), strings.ReplaceAll(room, "60", "61"))
	if _, err := open(t, spec, dir); err == nil || !strings.Contains(err.Error(), "has changed") {
		t.Errorf("got %v", err)
	}
}

func TestOfTwoSweepsThatStartTogetherOneIsRefused(t *testing.T) {
	dir := t.TempDir()
	late := must(open(t, specOf(t, small, "updates.per_tick=1,2"), dir))
	finish(t, specOf(t, small), dir, Whole)
	before := contents(dir)
	if err := late.Run(t.Context(), []int{0}, func([]string) {}); err == nil || !maps.Equal(before, contents(dir)) {
		t.Errorf("got %v, or the folder changed", err)
	}
}

func TestFaultsAreFoundBeforeTheFirstRun(t *testing.T) {
	thousand := strings.TrimSuffix(strings.Repeat("1,", 1000), ",")
	for want, spec := range map[string]Spec{
		"nearest known one is per_tick": specOf(t, small, "updates.per_tik=1,2"),
		"with updates.per_tick=-1":      specOf(t, small, "updates.per_tick=1,2,-1"),
		"unknown algorithm":             specOf(t, small, "updates.algorithms=rr+prr,rr+prrr"),
		"mtu=100, updates.link.header":  specOf(t, small, "updates.link.mtu=1200,100", "updates.link.header_bytes=40,99"),
		"viewpoint=50+50":               specOf(t, small, "updates.viewpoint=10+10,50+50"),
		"the event at tick 9":           specOf(t, "warmup_ticks = 5\n"+small+"[[event]]\ntick = 9\nupdates.viewpoint = [90, 90]", "plan.scale=1,2"),
		"a+b.wkt":                       specOf(t, small, "plan.source=office,a+b.wkt"),
		"nothing to compare":            specOf(t, small, "updates.algorithms=rr,none"),
		"upload_cut=0.99: seed 1":       specOf(t, small+"[voice]\nrange = 10", "voice.upload_cut=0,0.99"),
		"lean does not run":             specOf(t, small+"[servers]\nalgorithms = ['alb']", "servers.lean.ceiling=0.9,0.95"),
		"varied twice":                  specOf(t, small, "ticks=1,2", "Ticks=3"),
		"at least one seed":             {},
		"the limit is 100,000":          {Seeds: math.MaxInt, Axes: []Axis{{"a", alternatives(thousand)}}},
	} {
		dir := filepath.Join(t.TempDir(), "out")
		_, err := open(t, spec, dir)
		if _, statErr := os.Stat(dir); err == nil || !strings.Contains(err.Error(), want) || statErr == nil {
			t.Errorf("got %v, want %q and no folder", err, want)
		}
	}
}

func TestBadFlags(t *testing.T) {
	for _, text := range []string{"", "ticks", "=1", "ticks=", "ticks=1,,2", "ticks=1,1.0", "seed=1,2"} {
		if a, err := ParseAxis(text); err == nil {
			t.Errorf("%q gave %v", text, a)
		}
	}
	for _, text := range []string{"", "1", "0/4", "5/4", "1/0", "-1/-1", "1/2/3", "a/b"} {
		if s, err := ParseShard(text); err == nil {
			t.Errorf("%q gave %v", text, s)
		}
	}
}

func FuzzParseAxis(f *testing.F) {
	for _, seed := range []string{"a=1,2", "a.0.b=1+2,1e+3+4", "a=[1,2],{b=1,c=2}", "a=]],["} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		a, err := ParseAxis(text)
		if err != nil {
			return
		}
		again, err := ParseAxis(a.Key + "=" + strings.Join(a.Values, ","))
		if err != nil || !slices.Equal(again.Values, a.Values) {
			t.Errorf("%q became %q, then %q, %v", text, a.Values, again.Values, err)
		}
	})
}
