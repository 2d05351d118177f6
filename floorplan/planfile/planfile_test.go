package planfile

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/fixture"
	"github.com/throngsim/throng/internal/param"
)

// write saves pairs of names and contents in a new folder, and returns the first one's path.
func write(tb testing.TB, files ...string) string {
	tb.Helper()
	dir := tb.TempDir()
	for pair := range slices.Chunk(files, 2) {
		if err := os.WriteFile(filepath.Join(dir, pair[0]), []byte(pair[1]), 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	return filepath.Join(dir, files[0])
}

func open(tb testing.TB, path string, o Options) (Result, *floorplan.Mesh) {
	tb.Helper()
	result, err := Read(path, o)
	if err != nil {
		tb.Fatal(err)
	}
	m, err := floorplan.NewMesh(result.Plan)
	if err != nil {
		tb.Fatal(err)
	}
	return result, m
}

func wantArea(t *testing.T, m *floorplan.Mesh, want, within float64) {
	t.Helper()
	if math.Abs(m.Area()-want) > within {
		t.Errorf("the area is %.8g, want %.8g", m.Area(), want)
	}
}

func wantWarning(t *testing.T, r Result, part string) {
	t.Helper()
	if !strings.Contains(strings.Join(r.Warnings, "\n"), part) {
		t.Errorf("no warning has %q: %q", part, r.Warnings)
	}
}

const (
	smallMap = "type octile\nheight 2\nwidth 3\nmap\n.@G\nS.T\n"
	smallPGM = "P2\n# a comment\n3 2\n255\n254 0 254\n254 254 205\n"
	smallROS = "image: m.pgm\nresolution: 0.5\norigin: [10, 20, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
)

// textSamples holds a small file of each text format.
var textSamples = map[string]string{
	"a.map":  smallMap,
	"a.wkt":  "POLYGON ((0 0, 4 0, 4 3,\n0 3, 0 0), (1 1, 2 1, 2 2, 1 1))\nLINESTRING (3 0, 3 2)",
	"a.yaml": smallROS,
	"a.svg":  `<?xml version="1.0" encoding="UTF-16"?>` + "\n" + page(`<style>g > .a {fill: #123}</style><g id="g"><path class="a" d="M1 1h9a5 5 0 010 9q-5 5-9 0z"/></g><use href="#g" transform="rotate(9)"/>`),
	"a.dxf":  dxfOf("", "LINE|8 walls|10 0|20 0|11 9|21 9|CIRCLE|8 walls|10 9|20 0|40 2"),
	"a.tmx":  tmx(`<layer name="walls" width="3" height="2"><data encoding="csv">0,1,0,` + "\n" + `0,0,1</data></layer>`),
	"a.tmj":  tmj(`{"type": "tilelayer", "name": "walls", "width": 3, "height": 2,` + "\n" + `"data": [0, 1, 0, 0, 0, 1]}`),
}

func TestTextReadsAlikeHoweverItWasSaved(t *testing.T) {
	for name, text := range textSamples {
		want, _ := open(t, write(t, name, text, "m.pgm", smallPGM), Options{})
		utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		for _, saved := range []string{"\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), utf16} {
			got, _ := open(t, write(t, "é "+strings.ToUpper(name), saved, "m.pgm", smallPGM), Options{})
			got.Linked = want.Linked // they are in another folder
			if !reflect.DeepEqual(got, want) {
				t.Errorf("%s differs when saved as %.20q", name, saved)
			}
		}
	}
}

func TestEmptyCutAndForeignFilesAreRefusedByName(t *testing.T) {
	samples := map[string]string{"a.png": encodePNG(t, rooms(60, 40)), "a.jpg": encodeJPEG(t, rooms(60, 40)), "a.pgm": smallPGM}
	for name, text := range textSamples {
		samples[name] = text
	}
	for name, whole := range samples {
		cut := whole[:len(whole)*2/5]
		for content, cause := range map[string]string{"": "is empty", cut: "", "Dear reader": "not ", "GIF89a\x00\x01": "not a"} {
			path := write(t, name, content, "m.pgm", smallPGM)
			if _, err := Read(path, Options{}); err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s holding %.20q: got %v, want %q", name, content, err, cause)
			}
		}
	}
}

func TestBadInputNamesItsCause(t *testing.T) {
	doubling := `<g id="a0"/>`
	for i := range 26 {
		id, below := "a"+strings.Repeat("0", i+2), "#a"+strings.Repeat("0", i+1)
		doubling += `<g id="` + id + `"><use href="` + below + `"/><use href="` + below + `"/></g>`
	}
	for _, c := range []struct{ name, content, cause string }{
		{"a.xyz", "0", "ends in one of .map"},
		{"a.map", strings.Replace(smallMap, "G", "?", 1), "line 5: '?' in column 3"},
		{"a.map", smallMap + "...", "line 7: there are more rows"},
		{"a.map", "height 99999999\nwidth 99999999\nmap\n.", "cut short"},
		{"a.map", "height 1\nwidth 1\nmap\n@", "no floor"},
		{"a.wkt", "POLYGON ((0 0, 1e300 0, 1 1, 0 0))", "out of range"},
		{"a.wkt", "POLYGON ((0 0, NaN 0, 1 1, 0 0))", "NAN"},
		{"a.wkt", strings.Repeat("GEOMETRYCOLLECTION (", 300), "limit of 200"},
		{"a.pgm", "P5 99999 99999 255\n", "limit of 40 million pixels"},
		{"a.pgm", "P2 1 1 7 8 ", "must be from 0 to 7"},
		{"a.jpg", "\xff\xd8\xff\xc0\x00\x0b\x08\xff\xff\xff\xff\x01\x01\x11\x00\xff\xda\x00\x02", "limit of 40 million pixels"},
		{"a.yaml", smallROS, "m.pgm: file does not exist"},
		{"a.yaml", strings.Replace(smallROS, "0.5", ".nan", 1), "resolution is"},
		{"a.yaml", smallROS + strings.Repeat("#", 70_000), "larger than the limit"},
		{"a.svg", "<html/>", "not an SVG"},
		{"a.svg", page(`<rect width="9" height="9" transform="scale(1e200) scale(1e200)"/>`), "out of range"},
		{"a.svg", page(`<g id="a"><use href="#a"/></g>`), "refers to itself"},
		{"a.svg", page(strings.Repeat("<g>", 300)), "limit of 200"},
		{"a.svg", page(doubling), "limit of complexity"},
		{"a.svg", `<!DOCTYPE svg [<!ENTITY a "` + strings.Repeat("a", 9000) + `">]>` + page(strings.Repeat("&a;", 9000)), "entities"},
		{"a.tmx", strings.Replace(tmx(""), "orthogonal", "isometric", 1), "only orthogonal"},
		{"a.tmx", tmx(`<layer name="walls" width="99999" height="99999"><data encoding="base64" compression="zlib">AAAA</data></layer>`), "limit of 16777216 tiles"},
		{"a.tmx", tmx(`<layer name="walls" width="3" height="2"><data encoding="csv">1,2</data></layer>`), "2 tiles in place of 3 × 2"},
		{"a.tmx", tmx(`<layer name="walls" width="3" height="2"><data encoding="base64" compression="zlib">` + pack("zlib", make([]byte, 1<<20)) + `</data></layer>`), "more than 3 × 2"},
		{"a.json", tmj(strings.Repeat("1,", 600_000)), "limit of 500000 records"},
		{"a.tmx", tmx(`<objectgroup><object><polygon points="` + strings.Repeat("1,1 ", 1_000_001) + `"/></object></objectgroup>`), "limit of 1000000 vertices"},
		{"a.svg", "<svg " + strings.Repeat(`a="" `, 1_000_001) + "/>", "1000000 attributes"},
		{"a.wkt", strings.Repeat("POINT (1 1)", 600_000), "limit of 1000000 vertices"},
		{"a.json", `{"name": "a package"}`, "not a Tiled map"},
	} {
		if _, err := Read(write(t, c.name, c.content), Options{}); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%s holding %.40q: got %v, want %q", c.name, c.content, err, c.cause)
		}
	}
}

func TestOptions(t *testing.T) {
	if err := param.CheckDeclarations(&Options{}); err != nil {
		t.Error(err)
	}
	path := write(t, "a.map", smallMap)
	r, m := open(t, path, Options{Scale: 2, Invert: true})
	wantArea(t, m, 16, 0)
	wantWarning(t, r, "invert setting has no effect")
	if r.Unit != "m" {
		t.Errorf("a scaled plan is in %q", r.Unit)
	}
	for _, o := range []Options{{Scale: -1}, {Threshold: math.NaN()}, {Simplify: new(math.Inf(1))}} {
		if _, err := Read(path, o); err == nil {
			t.Errorf("%+v was accepted", o)
		}
	}
}

func TestWKT(t *testing.T) {
	r, m := open(t, write(t, "a.wkt", "SRID=25832;point empty\nmultipolygon z (((0 0 1, 4 0 1, 4 3 1, 0 3 1))) LINESTRING (2 0, 2 3)"), Options{})
	wantArea(t, m, 12, 0)
	for _, part := range []string{"SRID 25832", "heights", "skipped a point"} {
		wantWarning(t, r, part)
	}
	if len(m.Regions()) != 2 || !r.Plan.YUp {
		t.Errorf("%d regions, YUp %v", len(m.Regions()), r.Plan.YUp)
	}
}

func TestQueries(t *testing.T) {
	got, err := ReadQueries(write(t, "a.scen", "version 1\n0\tmy map.map\t9\t9\t1\t2\t4\t6\t5\n\n"))
	if err != nil || len(got) != 1 || got[0].From.Y != 2 || got[0].To.X != 4 || got[0].Length != 5 {
		t.Errorf("got %v, %v", got, err)
	}
	for _, row := range []string{"0 a.map 9 9 1 2 4 6", "0 a.map 9 9 1 NaN 4 6 5", "0 a.map 9 9 1 2 4 6 5 7"} {
		if _, err := ReadQueries(write(t, "a.scen", "version 1\n"+row)); err == nil || !strings.Contains(err.Error(), "line 2") {
			t.Errorf("%q: got %v", row, err)
		}
	}
}

// The areas and regions were computed with other software.
func TestPublicFiles(t *testing.T) {
	for _, c := range []struct {
		name        string
		o           Options
		area, share float64
		regions     int
	}{
		{"movingai/AcrosstheCape.map", Options{}, 392287, 0, 58},
		{"obj/de_dust2-navmesh.obj", Options{}, 7464502, 1e-6, 88},
		{"obj/nav_test.obj", Options{}, 4364.98, 1e-6, 20},
		{"wkt/BUW.wkt", Options{}, 1377.5745, 1e-6, 1},
		{"png/autolab.png", Options{}, 533216, 0.002, 4},
		{"png/hospital_section.png", Options{}, 463940, 0.002, 62},
		{"ros/willow-full.pgm", Options{Scale: 0.1}, 1347.15, 0.002, 370},
		{"ros/depot.yaml", Options{}, 448.703, 0.002, 115},
		{"ros/lse_arena.yaml", Options{}, 11.138, 0.002, 1},
		{"tiled/navmesh-demo.tmx", Options{}, 780 * 25 * 25, 0, 1},
		{"tiled/navmesh-demo.json", Options{}, 780 * 25 * 25, 0, 1},
		{"tiled/navmesh-demo.tmx", Options{Floors: []string{"navmesh"}}, 427500, 0, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, m := open(t, fixture.Path(t, c.name), c.o)
			wantArea(t, m, c.area, c.area*c.share)
			if err := m.Validate(); err != nil || len(m.Regions()) != c.regions {
				t.Errorf("%d regions, want %d; %v", len(m.Regions()), c.regions, err)
			}
		})
	}
}

func TestCancellingStopsEveryReaderAndTheMesher(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for name, text := range textSamples {
		path := write(t, name, text, "m.pgm", smallPGM)
		f, _ := formatOf(path)
		if _, err := f.read(ctx, file{[]byte(text), path}, Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("the reader of %s carried on, and gave %v", name, err)
		}
		result, _ := open(t, path, Options{})
		if _, err := floorplan.NewMeshContext(ctx, result.Plan); !errors.Is(err, context.Canceled) {
			t.Errorf("meshing %s gave %v", name, err)
		}
	}
}
