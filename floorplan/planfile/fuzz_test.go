package planfile

import (
	"bytes"
	"math"
	"path/filepath"
	"testing"

	"github.com/throngsim/throng/floorplan/planfile/internal/movingai"
	"github.com/throngsim/throng/floorplan/planfile/internal/radar"
)

// fuzz checks that a reader gives either an error or shapes with enough points to mesh.
func fuzz(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	path := filepath.Join(filepath.Dir(write(f, "m.pgm", smallPGM)), name)
	format, err := formatOf(path)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		mayNameFiles := format.name == "ROS map" || format.name == "Tiled map"
		if mayNameFiles && leavesFolder(data) {
			return
		}
		result, err := format.decode(t.Context(), file{data, path}, Options{})
		if (err == nil) != (len(result.Plan.Shapes) > 0) {
			t.Fatalf("%d shapes, with error %v", len(result.Plan.Shapes), err)
		}
		for _, s := range result.Plan.Shapes {
			if len(s.Points) < 2 {
				t.Fatalf("a %v has %d points", s.Kind, len(s.Points))
			}
		}
	})
}

// leavesFolder reports whether a file has a slash that is not part of a tag, and so might be in a path.
func leavesFolder(data []byte) bool {
	return bytes.Count(data, []byte("/")) > bytes.Count(data, []byte("</"))+bytes.Count(data, []byte("/>")) || bytes.Contains(data, []byte(`\`))
}

func FuzzMovingAI(f *testing.F) { fuzz(f, "a.map", smallMap) }
func FuzzWKT(f *testing.F) {
	fuzz(f, "a.wkt", textSamples["a.wkt"], "SRID=1;GEOMETRYCOLLECTION(POINT EMPTY)", "CURVEPOLYGON(COMPOUNDCURVE(CIRCULARSTRING(0 0,1 1,2 0),(2 0,0 0)))")
}
func FuzzROS(f *testing.F) { fuzz(f, "a.yaml", smallROS, smallROS+"mode: raw") }

func FuzzPicture(f *testing.F) {
	fuzz(f, "a.pgm", smallPGM, "P5 2 1 300\n\x01\x00\x00\x00", encodePNG(f, rooms(9, 9)))
}

func FuzzSVG(f *testing.F) {
	fuzz(f, "a.svg", textSamples["a.svg"],
		`<svg width="9mm" height="9mm"><symbol id="s" viewBox="0 0 1 1"><circle r="1" fill="hsl(1,2%,3%)" stroke="#fff"/></symbol><use href="#s"/></svg>`,
		page(`<mask id="m"><rect fill="#fff" width="9" height="9"/></mask><pattern id="p"><path d="M0 0h1v1"/></pattern><g mask="url(#m)" style="--a:red"><path stroke="var(--a)" fill="url(#p)" transform="scale(2)" transform-origin="top" d="M1 1H20V20"/></g>`),
		`<svg><path stroke="url(#a) rgb(1,2,3)" fill-rule="evenodd" d="M0 0C1 9 9 9 9 0S3 3 1 1T4 4zm2 2h1v1"/></svg>`)
}

func FuzzTiled(f *testing.F) {
	fuzz(f, "a.tmx", textSamples["a.tmx"], textSamples["a.tmj"],
		tmx(`<group name="walls"><objectgroup><object gid="1"/><object><polyline points="0,0 1,1"/></object></objectgroup></group>`),
		tmj(`{"type": "tilelayer", "name": "walls", "encoding": "base64", "chunks": [{"x": -1, "width": 1, "height": 1, "data": "AQAAAA=="}]}`))
}

func FuzzQueries(f *testing.F) {
	f.Add("version 1\n0 a.map 9 9 1 2 4 6 5")
	f.Fuzz(func(t *testing.T, text string) {
		if queries, err := movingai.ReadQueries(text); (err == nil) != (len(queries) > 0) {
			t.Fatalf("%d queries, with error %v", len(queries), err)
		}
	})
}

func FuzzDXF(f *testing.F) {
	seeds := []string{textSamples["a.dxf"], dxfOf("BLOCK|2 a|INSERT|2 a|ENDBLK", "INSERT|2 a")}
	for _, c := range dxfFloors {
		seeds = append(seeds, dxfOf(dxfBlocks, c.entities))
	}
	fuzz(f, "a.dxf", seeds...)
}

func FuzzOBJ(f *testing.F) { fuzz(f, "a.obj", twoStoreys) }

func FuzzOverview(f *testing.F) {
	f.Add(overview)
	f.Fuzz(func(t *testing.T, text string) {
		if o, err := radar.Parse(text); err == nil && !(o.Scale > 0 && math.Abs(o.X+o.Y) < 1e10) {
			t.Fatalf("it accepted %+v", o)
		}
	})
}
