package planfile

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

func regionAt(m *floorplan.Mesh, x, y float64) int {
	t, ok := m.Locate(r2.Vec{X: x, Y: y})
	if !ok {
		return -1
	}
	return m.RegionOf(t)
}

func TestPlansThatAreEasilyMisread(t *testing.T) {
	for _, c := range []struct {
		name    string
		o       Options
		area    float64
		regions int
		warning string
	}{
		{"big-tiles.tmx", Options{}, 20480, 2, ""},
		{"cad-layers.svg", Options{Walls: []string{"Walls"}}, 60000, 1, ""},
		{"clipped-wall.svg", Options{}, 57000, 1, ""},
		{"css-variable.svg", Options{}, 77999, 2, ""},
		{"dark-background.svg", Options{}, 2392, 1, "set invert"},
		{"dark-background.svg", Options{Invert: true}, 80000, 3, ""},
		{"degrees.wkt", Options{}, 6e-7, 1, "longitude and latitude"},
		{"door-in-one-path.svg", Options{}, 78600, 1, "swing"},
		{"door-with-threshold.svg", Options{}, 76800, 1, "swing"},
		{"even-odd-star.svg", Options{}, 73723, 2, ""},
		{"fill-over-wall.svg", Options{}, 80000, 2, ""},
		{"hatched-wall.svg", Options{}, 55900, 2, ""},
		{"infinite-objects.tmx", Options{}, 632*632 - 20000, 1, ""},
		{"light-dark.svg", Options{}, 19300, 1, ""},
		{"negated-layer.tmx", Options{}, 25344, 1, "NoCollision"},
		{"one-bad-value.svg", Options{}, 78000, 2, "line 1: <path>: expected a finite number"},
		{"packed.svgz", Options{}, 77999, 2, ""},
		{"past-the-page.svg", Options{}, 60000, 2, "runs off the page"},
		{"shadow-layer.tmx", Options{}, 1300, 1, "Wall_shadows"},
		{"solid-dashes.svg", Options{}, 59900, 2, ""},
		{"thick-strokes.svg", Options{}, 80000, 4, ""},
		{"three-d.wkt", Options{}, 100, 1, "heights"},
		{"tile-collision.tmx", Options{}, 25600 - 16*160, 2, "tile_shapes"},
		{"tile-collision.tmx", Options{TileShapes: true}, 25600 - 2*160, 2, ""},
		{"tile-object-size.tmx", Options{}, 21504, 1, ""},
		{"turned-about-centre.svg", Options{}, 55900, 2, ""},
		{"turned-photo.jpg", Options{}, 17900, 1, "set upright"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r, m := open(t, "testdata/"+c.name, c.o)
			wantArea(t, m, c.area, c.area/10000)
			wantWarning(t, r, c.warning)
			if len(m.Regions()) != c.regions || c.warning == "" && len(r.Warnings) > 0 {
				t.Errorf("%d regions, want %d; warned %q", len(m.Regions()), c.regions, r.Warnings)
			}
		})
	}
	if r, m := open(t, "testdata/turned-photo.jpg", Options{Upright: true}); m.Bounds() != r2.NewBox(0, 21, 100, 200) || len(r.Warnings) > 0 {
		t.Errorf("the upright photo spans %v; warned %q", m.Bounds(), r.Warnings)
	}
}

func TestSVGAsAViewerShowsIt(t *testing.T) {
	const left, right = `<rect x="48" width="4" height="40"/>`, `<rect x="48" y="60" width="4" height="40"/>`
	const letters = `M47 41h2v6h4v2h-6zM47 51h6v2h-2v6h-2v-6h-2z`
	for _, c := range []struct {
		name, body string
		blocked    float64
		regions    int
	}{
		{"stroke that does not scale", `<path transform="scale(20)" vector-effect="non-scaling-stroke" stroke="#000" d="M2.5 0V2.2M0 2.5H5"/>`, 0, 2},
		{"butt ends that do not meet", `<path stroke="#000" stroke-width="10" d="M50 0V46M50 54V100"/>`, 0, 1},
		{"round ends that do", `<path stroke="#000" stroke-width="10" stroke-linecap="round" d="M50 0V46M50 54V100"/>`, 0, 2},
		{"stroke hidden whole", `<path stroke="#000" stroke-width="4" d="M50 0V100"/><rect fill="#fff" x="40" y="40" width="20" height="20"/>`, 0, 1},
		{"clipped stroke", `<clipPath id="c"><rect width="100" height="70"/></clipPath><path clip-path="url(#c)" stroke="#000" d="M50 0V100"/>`, 0, 1},
		{"clip in shares", `<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".5" height="1"/></clipPath><rect clip-path="url(#c)" x="10" width="20" height="10"/>`, 100, 1},
		{"inside stroke", `<mask id="m" fill="white"><path d="M20 20H80V80H20Z"/></mask><path mask="url(#m)" fill-rule="evenodd" d="M18 18H82V82H18ZM22 22H78V78H22Z"/>`, 3600 - 56*56, 2},
		{"inside stroke of a rect", `<mask id="m" fill="white"><rect x="20" y="20" width="60" height="60"/></mask><rect mask="url(#m)" x="20" y="20" width="60" height="60" fill="none" stroke="#000" stroke-width="4"/>`, 0, 2},
		{"outside stroke", `<mask id="m" fill="black"><rect fill="white" width="100" height="100"/><path d="M20 20H80V80H20Z"/></mask><rect mask="url(#m)" x="18" y="18" width="64" height="64"/>`, 64*64 - 3600, 2},
		{"alpha mask", `<mask id="m" style="mask-type:alpha"><rect width="100" height="50"/></mask><g mask="url(#m)"><rect x="40" width="10" height="100"/></g>`, 500, 1},
		{"missing clip", `<rect clip-path="url(#gone)" width="10" height="10"/>`, 100, 1},
		{"lettering in a doorway", `<rect x="48" width="4" height="37"/>` + right + `<path d="` + letters + `"/>`, 308, 1},
		{"named lettering", left + right + `<g id="text12"><rect x="48" y="40" width="4" height="20"/></g>`, 320, 1},
		{"pillars are no lettering", `<circle cx="10" cy="9" r="3"/><circle cx="18" cy="9" r="3"/><circle cx="26" cy="9" r="2"/>`, 22 * math.Pi, 1},
		{"variables", `<style>:root{--ink:#111} @media screen {rect{fill:var(--none, var(--ink))}}</style><rect fill="white" width="10" height="10"/>`, 100, 1},
		{"own centre", `<rect y="45" width="100" height="10" style="transform-box:fill-box;transform-origin:center;transform:rotate(90deg) scale(1, .5)"/>`, 500, 2},
		{"tiled floor", `<pattern id="p"><path stroke="#000" d="M0 0L6 6"/></pattern><rect fill="url(#p)" width="90" height="90"/>` + left, 160, 1},
		{"modern colour", `<rect fill="oklch(20% 0.1 250)" width="10" height="10"/>`, 100, 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, m := open(t, write(t, "a.svg", page(c.body)), Options{})
			wantArea(t, m, 10_000-c.blocked, c.blocked/50)
			if len(m.Regions()) != c.regions {
				t.Errorf("%d regions, want %d", len(m.Regions()), c.regions)
			}
		})
	}
}

// The twin counts each point's crossings.
func TestCrossingSubpathsFollowTheFillRule(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 1))
		var edges [][2]r2.Vec
		path := ""
		for range 1 + random.IntN(3) {
			ring := make([]r2.Vec, 3+random.IntN(5))
			path += "M"
			for i := range ring {
				ring[i] = r2.Vec{X: float64(5 + random.IntN(90)), Y: float64(5 + random.IntN(90))}
				path += fmt.Sprint(ring[i].X, ring[i].Y, " ")
			}
			for i := range ring {
				edges = append(edges, [2]r2.Vec{ring[i], ring[(i+1)%len(ring)]})
			}
		}
		_, m := open(t, write(t, "a.svg", page(`<path fill-rule="evenodd" d="`+path+`"/>`)), Options{})
		for range 200 {
			x, y := 100*random.Float64(), 100*random.Float64()
			filled := false
			for _, e := range edges {
				filled = filled != ((e[0].Y > y) != (e[1].Y > y) && x < e[0].X+(e[1].X-e[0].X)*(y-e[0].Y)/(e[1].Y-e[0].Y))
			}
			if filled != (regionAt(m, x, y) < 0) {
				t.Fatalf("seed %d: (%g, %g) in %s should be filled: %v", seed, x, y, path, filled)
			}
		}
	}
}

func TestLinesAndLayersCanBeOverridden(t *testing.T) {
	path := write(t, "a.svg", page(`<g id="Walls" stroke="#000"><path d="M30 0V100"/><path d="M60 0V100"/></g><g id="Faint" stroke="#ccc"><path d="M0 50H100"/></g>`))
	for regions, o := range map[int]Options{
		3: {}, 2: {AsNothing: []string{"line 2"}}, 6: {AsWall: []string{"faint"}},
		4: {AsWall: []string{"Faint", "line 1"}, AsNothing: []string{"Walls"}},
	} {
		if _, m := open(t, path, o); len(m.Regions()) != regions {
			t.Errorf("%+v gave %d regions, want %d", o, len(m.Regions()), regions)
		}
	}
	r, err := Read(path, Options{Scale: 2, AsFloor: []string{"line 9"}})
	want := Line{"line 1", "Walls", [][]r2.Vec{{{X: 60}, {X: 60, Y: 200}}}, true, false}
	if err == nil || !strings.Contains(err.Error(), `"line 9"`) || !reflect.DeepEqual(r.Lines[0], want) {
		t.Errorf("got %v, with lines %v", err, r.Lines)
	}
}

func TestGapsAreClosedUpToAWidth(t *testing.T) {
	path := write(t, "a.wkt", "POLYGON ((0 0, 30 0, 30 10, 0 10)) LINESTRING (10 0, 10 9.9) LINESTRING (20 0, 20 4) LINESTRING (20 5, 20 10)")
	for width, regions := range map[float64]int{0: 1, 0.09: 1, 0.1: 2, 0.99: 2, 1: 3} {
		if _, m := open(t, path, Options{CloseGaps: width}); len(m.Regions()) != regions || m.Area() != 300 {
			t.Errorf("closing gaps of %g gave %d regions, want %d", width, len(m.Regions()), regions)
		}
	}
}

func TestCurvedWKT(t *testing.T) {
	for text, area := range map[string]float64{
		"CURVEPOLYGON (CIRCULARSTRING (0 0, 20 0, 0 0), (9 -1, 11 -1, 11 1, 9 1, 9 -1))":                                                                                                               100*math.Pi - 4,
		"CurvePolygonZ (CompoundCurveZ (CircularStringZ (0 0 5, 10 10 5, 20 0 5), (20 0 5, 0 0 5)))":                                                                                                   50 * math.Pi,
		"GEOMETRYCOLLECTION (MULTISURFACE (CURVEPOLYGON (COMPOUNDCURVE ((0 0, 10 0), CIRCULARSTRING (10 0, 0 -10, 0 10), (0 10, 0 0))), ((20 0, 21 0, 21 1, 20 1, 20 0))), MULTICURVE ((20 0, 21 0)))": 75*math.Pi + 1,
	} {
		_, m := open(t, write(t, "a.wkt", text), Options{})
		wantArea(t, m, area, area/1000)
	}
}

func TestAROSMapFindsItsPictureBesideIt(t *testing.T) {
	r, _ := open(t, write(t, "a.yaml", strings.Replace(smallROS, "m.pgm", "/gone/maps/m.pgm", 1), "m.pgm", smallPGM), Options{})
	wantWarning(t, r, "beside it")
}
