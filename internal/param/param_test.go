package param

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"gonum.org/v1/gonum/spatial/r2"
	"pgregory.net/rapid"

	"github.com/throngsim/throng/internal/fixture"
)

type group struct {
	Count int        `key:"count" range:"0..100" label:"Count"`
	Speed [2]float64 `key:"speed" range:">0.."`
}

type tuning struct {
	Levels uint8 `key:"levels"`
}

type section struct {
	Names  []string `key:"names"`
	Mode   string   `key:"mode" choices:"exact|triangles"`
	Eye    *r2.Vec  `key:"eye"`
	Tuning Named
}

type root struct {
	Title   string   `key:"title"`
	On      bool     `key:"on"`
	Points  []r2.Vec `key:"points"`
	Crowd   []group  `key:"crowd"`
	Section *section `key:"section"`
}

func (g group) Validate() error {
	if g.Speed[0] > g.Speed[1] {
		return Errorf("speed", "backwards")
	}
	return nil
}

var schema = NewSchema(group{Count: 7, Speed: [2]float64{1, 2}}, section{Mode: "exact", Tuning: Named{{"prr", &tuning{8}}}})

func read(text string) (r root, err error) {
	doc, err := Parse(text)
	if err == nil {
		err = schema.Decode(&r, doc)
	}
	return r, err
}

func TestFilesAndFlagsAgree(t *testing.T) {
	file, err := read("On = true\npoints = [[1, 2], [3, 4.5]]\n[[crowd]]\ncount = 5.0\n[[crowd]]\nspeed = 3\n" +
		"[section]\nnames = ['a', 'b']\nmode = 'Triangles'\neye = [0, -1]\nprr.levels = 0x10")
	if err != nil {
		t.Fatal(err)
	}
	var flags root
	for _, set := range []string{"on=true", "points=1,2,3,4.5", "crowd.0.count=5", "crowd.1.speed=3,3", "section.names=a, b",
		"section.mode=triangles", "section.eye=[0,-1]", "section.prr.levels=16"} {
		key, text, _ := strings.Cut(set, "=")
		if err := schema.Set(&flags, key, Text(text)); err != nil {
			t.Fatal(set, err)
		}
	}
	want := root{On: true, Points: []r2.Vec{{X: 1, Y: 2}, {X: 3, Y: 4.5}}, Crowd: []group{{5, [2]float64{1, 2}}, {7, [2]float64{3, 3}}},
		Section: &section{[]string{"a", "b"}, "triangles", &r2.Vec{Y: -1}, Named{{"prr", &tuning{16}}}}}
	if !reflect.DeepEqual(file, want) || !reflect.DeepEqual(flags, want) {
		t.Errorf("file %+v\nflags %+v", file, flags)
	}
	if fresh, _ := read("[section]"); fresh.Section.Tuning[0].Settings.(*tuning).Levels != 8 {
		t.Error("setting a key changed the defaults")
	}
}

func TestErrorsNameLineKeyAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"[[crowd]]\ncuont = 1":            "crowd.0.cuont: unknown key; the nearest known one is count",
		"\nmode = 'exact'":                "mode: unknown key; the nearest known one is section.mode",
		"[[crowd]]\ncount = 101":          "crowd.0.count: 101 is out of range (0 to 100)",
		"[[crowd]]\ncount = 1.5":          "not a whole number",
		"[[crowd]]\nspeed = [0, 1]":       "0 is out of range (above 0)",
		"[[crowd]]\nspeed = [1, nan]":     "not a finite number",
		"[[crowd]]\nspeed = [1, 2, 3]":    "not a list of 2 numbers",
		"\n[crowd]\ncount = 1":            "this is a list",
		"[section]\nmode = 'fast'":        "not one of exact, triangles",
		"[section]\nprr.levels = 256":     "out of range",
		"on = true\nON = false":           "already given on line 1",
		"on = true\ntitle = 'unfinished":  "not valid TOML",
		"points = [[1, 2],\n[3, 'four']]": "points.1: \"four\" is not a number",
		"\nsection = 3":                   "this is a section",
	} {
		_, err := read(text)
		var e *Error
		if !errors.As(err, &e) || e.Line != 2 || !strings.Contains(e.Error(), want) {
			t.Errorf("%q: got %v (%+v), want line 2 and %q", text, err, e, want)
		}
	}
	r, _ := read("[[crowd]]\n[[crowd]]\nspeed = [2, 1]")
	if err := Validate(&r); err == nil || err.Error() != "crowd.1.speed: backwards" {
		t.Errorf("got %v", err)
	}
}

func TestWhatIsWrittenReadsBackExactly(t *testing.T) {
	fixture.Property(t, func(t *rapid.T) {
		number := rapid.Float64Range(1e-300, 1e300)
		want := root{Title: rapid.String().Draw(t, "title"), On: rapid.Bool().Draw(t, "on")}
		for range rapid.IntRange(0, 3).Draw(t, "items") {
			want.Points = append(want.Points, r2.Vec{X: -number.Draw(t, "x"), Y: number.Draw(t, "y")})
			want.Crowd = append(want.Crowd, group{rapid.IntRange(0, 9).Draw(t, "count"), [2]float64{1, number.Draw(t, "speed")}})
		}
		if rapid.Bool().Draw(t, "section") {
			want.Section = &section{Mode: "exact", Tuning: Named{{"prr", &tuning{rapid.Uint8Range(7, 9).Draw(t, "levels")}}}}
		}
		text := schema.Encode(&want, &root{}).Document()
		if err := toml.Unmarshal([]byte(text), &struct{}{}); err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
		if got, err := read(text); err != nil || !reflect.DeepEqual(got, want) || !reflect.DeepEqual(Clone(want), want) {
			t.Fatalf("%v, %+v from\n%s", err, got, text)
		}
	})
}

func TestBadDeclarationsAreNamed(t *testing.T) {
	type badRange struct {
		N int `key:"n" range:"1-2"`
	}
	type badType struct {
		M map[int]int `key:"m"`
	}
	if CheckDeclarations(root{}) != nil || CheckDeclarations(badRange{}) == nil || CheckDeclarations(badType{}) == nil {
		t.Error("a declaration was misjudged")
	}
}
