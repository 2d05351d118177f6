package scenario

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"gonum.org/v1/gonum/spatial/r2"
	"pgregory.net/rapid"

	"github.com/throngsim/throng/assets"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/fixture"
	"github.com/throngsim/throng/internal/param"
)

func write(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func mustOpen(t *testing.T, name string, changes ...Change) *Scenario {
	t.Helper()
	s, err := Open(Builtin(), name, changes...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEveryBuiltInOpensAndSurvivesSaving(t *testing.T) {
	for _, name := range append(assets.Scenarios.Names(), assets.Plans.Names()...) {
		s := mustOpen(t, name)
		if g, err := s.Ground(); err != nil || g.Mesh.Validate() != nil {
			t.Fatalf("%s: %v", name, err)
		}
		again, err := Parse(s.Catalog, name, "", s.Text(""))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if again.Text("") != s.Text("") || !reflect.DeepEqual(again.Settings, s.Settings) || !reflect.DeepEqual(again.Updates, s.Updates) ||
			!reflect.DeepEqual(again.Servers, s.Servers) || !reflect.DeepEqual(again.Voice, s.Voice) {
			t.Errorf("%s changed when saved:\n%s", name, s.Text(""))
		}
	}
}

func TestEveryKeyIsWellDeclared(t *testing.T) {
	if err := param.CheckDeclarations(Scenario{}); err != nil {
		t.Error(err)
	}
	for _, f := range Reference(Builtin()) {
		if !strings.HasSuffix(f.Help, ".") && !strings.HasSuffix(f.Help, "?") {
			t.Errorf("%s has no sentence of help", f.Key)
		}
	}
}

func TestFaultsNameTheFileLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"seed = 1\nticks = [":                                   ":2: this is not valid TOML",
		"[updates]\nper_tik = 5":                                ":2: updates.per_tik: unknown key; the nearest known one is per_tick",
		"[updates]\nalgorithms = ['rr', 'ppr']":                 `:2: updates.algorithms: unknown algorithm "ppr"`,
		"[servers]\n\ntarget = 0.99":                            ":3: servers.target: servers cannot shed",
		"[[crowd]]\ncount = -1":                                 ":2: crowd.0.count: -1 is out of range",
		"tick_seconds = inf":                                    ":1: tick_seconds: inf is not a finite number",
		"format = 2\nfuture = true":                             ":1: format: this file has format 2",
		"[plan]\nshape = [\n{kind = 'moat'}]":                   ":3: plan.shape.0.kind:",
		"[plan]\nsource = 'nowhere.map'":                        "nowhere.map: file does not exist",
		"[plan]\nsource = 'ofice'":                              "neither a plan file nor a built-in plan",
		"[plan]\nsource = 'a.toml'":                             "takes its plan from itself",
		"[plan]\nshape = [{kind='wall', points=[[0,0],[1,1]]}]": ":1: plan: " + floorplan.ErrNoFloor.Error(),
		"[servers]\n[[event]]\ntick = 5\nservers.count = 0":     ":4: the event at tick 5: servers.count: 0 is out of range",
		"[[event]]\ntick = 5\nseed = 2":                         ":3: event.0.seed: this cannot change during a run",
		"[[event]]\nservers.count = 2":                          ":1: event.0: an event needs a tick",
		"# nothing":                                             ": the file is empty",
	} {
		path := write(t, t.TempDir(), "a.toml", text)
		s, err := Open(Builtin(), path)
		if err == nil {
			_, err = s.Ground()
			err = s.Explain(err)
		}
		if err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestUntidyFilesReadLikeCleanOnes(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "mes scénarios")
	write(t, dir, "plans/Hall.WKT", "POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0))")
	clean := "tick_seconds = 1.0\n[plan]\nsource = 'plans/Hall.WKT'\n[[crowd]]\ncount = 5\npattern = 'hpa'\n[servers]\nalgorithms = ['alb']\n"
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	want := mustOpen(t, write(t, dir, "clean.toml", clean)).Text(dir)
	for name, text := range map[string]string{
		"windows.TOML": "\ufeff" + strings.NewReplacer("\n", "\r\n", "/", `\`).Replace(clean),
		"utf16.toml":   string(wide),
		"typed.txt":    strings.NewReplacer("1.0", "1", "= 5", "= 5.0", "'hpa'", "'HPA'", "[servers]", "[Servers]").Replace(clean),
	} {
		s := mustOpen(t, write(t, dir, name, text))
		if g, err := s.Ground(); err != nil || g.Mesh.Area() != 81 || s.Text(dir) != want {
			t.Errorf("%s: %v\n%s", name, err, s.Text(dir))
		}
	}
}

func TestPathsStayRightWhenSavedElsewhere(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "a/small.wkt", "POLYGON ((0 0, 2 0, 2 2, 0 2, 0 0))")
	large := write(t, dir, "a/large.wkt", "POLYGON ((0 0, 3 0, 3 3, 0 3, 0 0))")
	s := mustOpen(t, write(t, dir, "a/s.toml", "plan.source = 'small.wkt'\n[[event]]\ntick = 2\nplan.source = 'large.wkt'"))
	if err := s.Save(filepath.Join(dir, "copy.toml")); err != nil {
		t.Fatal(err)
	}
	copied := mustOpen(t, filepath.Join(dir, "copy.toml"))
	if g, err := copied.Ground(); err != nil || g.Mesh.Area() != 4 || copied.Events[0].Changes[0].Value.Plain() != large || strings.Contains(copied.Text(dir), dir) {
		t.Errorf("%v\n%s", err, copied.Text(dir))
	}
}

func TestANewerFileIsNotOverwritten(t *testing.T) {
	path := write(t, t.TempDir(), "new.toml", "format = 99\n")
	err := New(Builtin()).Save(path)
	if data, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), "format 99") || string(data) != "format = 99\n" {
		t.Errorf("%v; the file holds %q", err, data)
	}
}

func TestShapesAreSavedExactly(t *testing.T) {
	coordinate := rapid.Float64Range(-1e9, 1e9)
	point := rapid.Custom(func(t *rapid.T) r2.Vec { return r2.Vec{X: coordinate.Draw(t, "x"), Y: coordinate.Draw(t, "y")} })
	shape := rapid.Custom(func(t *rapid.T) floorplan.Shape {
		s := floorplan.Shape{Kind: floorplan.Kind(rapid.IntRange(0, 4).Draw(t, "kind")), Label: rapid.String().Draw(t, "label")}
		if s.Points = rapid.SliceOfN(point, 3, 6).Draw(t, "points"); s.Kind == floorplan.Door {
			s.Points, s.Depth = s.Points[:2], rapid.Float64Range(0, 9).Draw(t, "depth")
		} else if rapid.Bool().Draw(t, "holed") {
			s.Holes = rapid.SliceOfN(rapid.SliceOfN(point, 3, 4), 1, 2).Draw(t, "holes")
		}
		return s
	})
	fixture.Property(t, func(t *rapid.T) {
		plan := floorplan.Plan{Shapes: rapid.SliceOfN(shape, 1, 5).Draw(t, "shapes"), YUp: rapid.Bool().Draw(t, "up")}
		s, err := New(Builtin()).With(Drawn(plan, "m")...)
		if err == nil {
			s, err = Parse(s.Catalog, "saved", "", s.WithEvents(Events{{Tick: 3, Changes: Drawn(plan, "m")}}).Text(""))
		}
		if err != nil {
			t.Fatal(err)
		}
		later, err := New(s.Catalog).With(s.Events[0].Changes...)
		if err != nil || !reflect.DeepEqual(s.Plan.Shapes, Shapes(plan.Shapes)) || s.Plan.YUp != plan.YUp || !reflect.DeepEqual(later.Plan, s.Plan) {
			t.Fatalf("%v\n%s", err, s.Text(""))
		}
	})
}

func TestWithLeavesTheOriginalAlone(t *testing.T) {
	s := mustOpen(t, "fgalb-1")
	before := s.Text("")
	changed, err := s.With(Set("crowd.0.count", 3), Set("servers.count", 2), Set("plan.scale", 2), Change{"voice", param.Text("{}")})
	if err != nil || s.Text("") != before || changed.Crowd[0].Count != 3 || changed.Voice == nil {
		t.Errorf("%v\n%s", err, s.Text(""))
	}
}

func TestADroppedSectionTakesItsEventsWithIt(t *testing.T) {
	path := write(t, t.TempDir(), "a.toml", "[servers]\n[[event]]\ntick = 2\nservers.count = 3\n[[event]]\ntick = 4\nservers.count = 5\ntitle = 'x'")
	s := mustOpen(t, path, Change{"servers", param.Text("none")})
	if len(s.Events) != 1 || len(s.Events[0].Changes) != 1 || s.Events[0].Changes[0].Key != "title" {
		t.Errorf("events %+v", s.Events)
	}
}

func FuzzParse(f *testing.F) {
	for _, a := range assets.Scenarios.All() {
		f.Add(a.Text)
	}
	f.Add("[plan]\nshape = [{kind = 'room', points = [[0,0],[4,0],[4,4]]}]\n[[event]]\ntick = 2\nhot_points = [1, 2]")
	catalog := Builtin()
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Parse(catalog, "fuzz", "", text)
		if err != nil {
			return
		}
		if _, err := Parse(catalog, "saved", "", s.Text("")); err != nil {
			t.Fatalf("what was read does not open once saved: %v\n%s", err, s.Text(""))
		}
	})
}
