package floorplan_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile"
	"github.com/throngsim/throng/internal/fixture"
)

func readPlan(tb testing.TB, name string) floorplan.Plan {
	tb.Helper()
	result, err := planfile.Read(fixture.Path(tb, name), planfile.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return result.Plan
}

func readQueries(tb testing.TB, name string) []planfile.Query {
	tb.Helper()
	queries, err := planfile.ReadQueries(fixture.Path(tb, name))
	if err != nil || len(queries) == 0 {
		tb.Fatalf("%d queries, %v", len(queries), err)
	}
	return queries
}

func readFixture(t *testing.T, name string) []byte {
	t.Helper()
	text, err := os.ReadFile(fixture.Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestPublicMapsHaveTheirKnownAreasAndRegions(t *testing.T) {
	for _, want := range []struct {
		name       string
		area, main float64
		regions    int
	}{
		{"movingai/AcrosstheCape.map", 392287, 391096, 58},
		{"movingai/AR0602SR.map", 66372, 66372, 1},
		{"movingai/arena.map", 2054, 2054, 1},
		{"wkt/BUW.wkt", 1377.5745, 1377.5745, 1},
		{"wkt/aknz_evac.wkt", 13188.6455, 13188.6455, 1},
		{"wkt/office_rooms.wkt", 69.62, 69.62, 1},
	} {
		m := meshOf(t, readPlan(t, want.name).Shapes...)
		main := m.Regions()[m.MainRegion()].Area
		if math.Abs(m.Area()-want.area) > 1e-4 || math.Abs(main-want.main) > 1e-4 || len(m.Regions()) != want.regions {
			t.Errorf("area %f, main region %f, %d regions; want %v", m.Area(), main, len(m.Regions()), want)
		}
	}
}

func TestShortestMatchesTheMovingAIScenarios(t *testing.T) {
	for _, files := range [][2]string{
		{"arena.map", "arena.anyangle.scen"},
		{"AR0602SR.map", "AR0602SR.random.scen"},
		{"AcrosstheCape.map", "AcrosstheCape.map.scen"},
		{"AcrosstheCape.map", "AcrosstheCape.random.scen"},
	} {
		finder := meshOf(t, readPlan(t, "movingai/"+files[0]).Shapes...).NewPathFinder()
		for _, q := range readQueries(t, "movingai/"+files[1]) {
			if path, err := finder.Shortest(q.From, q.To); err != nil || math.Abs(path.Length-q.Length) > 1e-6*q.Length {
				t.Fatalf("%s: %v gave length %f, %v", files[1], q, path.Length, err)
			}
		}
	}
}

func TestEarcutFixturesMesh(t *testing.T) {
	// The second crosses itself, so its shoelace area is only close.
	for name, want := range map[string]struct{ area, tolerance float64 }{
		"touching-holes.json": {6613.5, 1e-9}, "water.json": {1760551.5, 1e-4},
	} {
		var rings [][][2]float64
		if err := json.Unmarshal(readFixture(t, "polygons/"+name), &rings); err != nil {
			t.Fatal(err)
		}
		outlines := make([][]r2.Vec, len(rings))
		for i, ring := range rings {
			for _, p := range ring {
				outlines[i] = append(outlines[i], xy(p[0], p[1]))
			}
		}
		m := meshOf(t, floorplan.Shape{Points: outlines[0], Holes: outlines[1:]})
		if math.Abs(m.Area()/want.area-1) > want.tolerance {
			t.Errorf("%s: area %f, want %f", name, m.Area(), want.area)
		}
	}
}

func TestOverlappingBoundariesFixtureMeshes(t *testing.T) {
	text := bytes.NewReader(readFixture(t, "polygons/issue-42-multiple-boundary-overlaps.txt"))
	pair := func() (p r2.Vec) {
		if _, err := fmt.Fscan(text, &p.X, &p.Y); err != nil {
			t.Fatal(err)
		}
		return p
	}
	counts := pair()
	vertices := make([]r2.Vec, int(counts.X))
	for i := range vertices {
		vertices[i] = pair()
	}
	shapes := []floorplan.Shape{{Points: vertices[:4]}}
	for range int(counts.Y) {
		ends := pair()
		shapes = append(shapes, floorplan.Shape{Kind: floorplan.Wall, Points: []r2.Vec{vertices[int(ends.X)], vertices[int(ends.Y)]}})
	}
	if m := meshOf(t, shapes...); math.Abs(m.Area()-6) > 1e-9 || len(m.Regions()) != 4 {
		t.Errorf("area %g in %d regions, want 6 in 4", m.Area(), len(m.Regions()))
	}
}
