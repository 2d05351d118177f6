package floorplan_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

const (
	capeMap     = "movingai/AcrosstheCape.map"
	capeQueries = "movingai/AcrosstheCape.random.scen"
)

func benchmarkNewMesh(b *testing.B, plan floorplan.Plan) {
	b.Helper()
	for b.Loop() {
		if _, err := floorplan.NewMesh(plan); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkMesh2000Walls meshes slanted walls that often cross, with a door in every tenth.
func BenchmarkMesh2000Walls(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	shapes := []floorplan.Shape{box(floorplan.Room, 0, 0, 200, 200)}
	for i := range 2000 {
		x, y := 200*random.Float64(), 200*random.Float64()
		dy, dx := math.Sincos(2 * math.Pi * random.Float64())
		shapes = append(shapes, shape(floorplan.Wall, x, y, x+8*dx, y+8*dy))
		if i%10 == 0 {
			shapes = append(shapes, door(x+3*dx, y+3*dy, x+4*dx, y+4*dy, 0.3))
		}
	}
	benchmarkNewMesh(b, floorplan.Plan{Shapes: shapes})
}

func BenchmarkMeshAcrosstheCape(b *testing.B) { benchmarkNewMesh(b, readPlan(b, capeMap)) }

// onCape times an operation on each of the map's queries in turn.
func onCape(b *testing.B, prepare func(*floorplan.Mesh) func(from, to r2.Vec) bool) {
	b.Helper()
	queries := readQueries(b, capeQueries)
	operation := prepare(meshOf(b, readPlan(b, capeMap).Shapes...))
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if q := queries[i%len(queries)]; !operation(q.From, q.To) {
			b.Fatalf("failed on %v", q)
		}
	}
}

func BenchmarkShortestAcrosstheCape(b *testing.B) {
	onCape(b, func(m *floorplan.Mesh) func(from, to r2.Vec) bool {
		finder := m.NewPathFinder()
		return func(from, to r2.Vec) bool {
			_, err := finder.Shortest(from, to)
			return err == nil
		}
	})
}

func BenchmarkViewAcrosstheCape(b *testing.B) {
	onCape(b, func(m *floorplan.Mesh) func(from, to r2.Vec) bool {
		view := m.NewView()
		return func(eye, _ r2.Vec) bool { return view.Aim(eye, 0) == nil && len(view.Polygon()) > 2 }
	})
}

// BenchmarkDistanceAcrosstheCape aims, and spreads the field as far as one random point.
func BenchmarkDistanceAcrosstheCape(b *testing.B) {
	onCape(b, func(m *floorplan.Mesh) func(from, to r2.Vec) bool {
		view := m.NewView()
		return func(eye, p r2.Vec) bool {
			t, _ := m.Locate(p)
			return view.Aim(eye, 0) == nil && !math.IsInf(view.Distance(p, t), 1)
		}
	})
}

func BenchmarkLocateAcrosstheCape(b *testing.B) {
	onCape(b, func(m *floorplan.Mesh) func(from, to r2.Vec) bool {
		return func(p, _ r2.Vec) bool {
			_, ok := m.Locate(p)
			return ok
		}
	})
}

// BenchmarkSeesAMillion tests a million points spread over the floor of a hall with pillars.
func BenchmarkSeesAMillion(b *testing.B) {
	shapes := []floorplan.Shape{box(floorplan.Room, 0, 0, 100, 100)}
	for i := range 100 {
		x, y := float64(i%10*10+4), float64(i/10*10+4)
		shapes = append(shapes, box(floorplan.Obstacle, x, y, x+1, y+1))
	}
	m, random := meshOf(b, shapes...), rand.New(rand.NewPCG(1, 1))
	places, triangles := make([]r2.Vec, 1e6), make([]int, 1e6)
	for i := range places {
		places[i], triangles[i] = m.Nearest(xy(100*random.Float64(), 100*random.Float64()), -1)
	}
	view, seen := m.NewView(), 0
	if err := view.Aim(xy(41, 52), 0); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		for i, p := range places {
			if view.Sees(p, triangles[i]) {
				seen++
			}
		}
	}
	b.ReportMetric(float64(seen)/float64(b.N), "seen/op")
}
