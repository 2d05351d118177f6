package floorplan_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

func ExampleRouter() {
	mesh, _ := floorplan.NewMesh(floorplan.Plan{Shapes: []floorplan.Shape{
		{Kind: floorplan.Floor, Points: r2.NewBox(0, 0, 10, 10).Vertices()},
		{Kind: floorplan.Wall, Points: []r2.Vec{{X: 5, Y: 0}, {X: 5, Y: 7}}},
	}})
	router, _ := mesh.NewRouter(context.Background())
	at, goal := floorplan.Spot{At: r2.Vec{X: 1, Y: 2}}, floorplan.Spot{At: r2.Vec{X: 9, Y: 2}}
	at.Triangle, _ = mesh.Locate(at.At)
	goal.Triangle, _ = mesh.Locate(goal.At)

	furthest := at.At.Y
	for ok := true; ok && at != goal; {
		at, ok = router.Next(at, goal, 0.1)
		furthest = max(furthest, at.At.Y)
	}
	fmt.Printf("round the wall's end at y = %.1f to %v\n", furthest, at.At)
	// Output: round the wall's end at y = 7.0 to {9 2}
}

func routerOf(tb testing.TB, m *floorplan.Mesh) *floorplan.Router {
	tb.Helper()
	r, err := m.NewRouter(tb.Context())
	if err != nil {
		tb.Fatal(err)
	}
	return r
}

// spotIn returns a random spot of a random triangle, so that slivers get their turn.
func spotIn(m *floorplan.Mesh, random *rand.Rand) floorplan.Spot {
	t := random.IntN(m.Triangles())
	var sum r2.Vec
	total := 0.0
	for _, corner := range m.Triangle(t) {
		weight := 0.2 + random.Float64()
		sum, total = r2.Add(sum, r2.Scale(weight, corner)), total+weight
	}
	return floorplan.Spot{At: r2.Scale(1/total, sum), Triangle: t}
}

// crossesWall is the slow check: it tries every wall, and forgives only rounding.
func crossesWall(walls [][2]r2.Vec, a, b r2.Vec) bool {
	straddles := func(from, to, p, q r2.Vec) bool {
		along := r2.Unit(r2.Sub(to, from))
		u, v := r2.Cross(along, r2.Sub(p, from)), r2.Cross(along, r2.Sub(q, from))
		return min(u, v) < -1e-13 && max(u, v) > 1e-13
	}
	return slices.ContainsFunc(walls, func(w [2]r2.Vec) bool { return straddles(a, b, w[0], w[1]) && straddles(w[0], w[1], a, b) })
}

func TestRoutesArriveAndCrossNoWall(t *testing.T) {
	eachUntidy(t, 400, func(u untidy) {
		router, walls := routerOf(t, u.mesh), u.mesh.Walls()
		for try := range 40 {
			at, goal, gap := spotIn(u.mesh, u.Rand), spotIn(u.mesh, u.Rand), []float64{0, 0.1, 50, math.NaN()}[try%4]
			if near, _ := router.Towards(at, goal.At); crossesWall(walls, at.At, near.At) {
				t.Fatalf("seed %d: a straight walk from %v to %v crosses a wall", u.seed, at, near)
			}
			reachable := u.mesh.RegionOf(at.Triangle) == u.mesh.RegionOf(goal.Triangle)
			for legs := 0; at != goal; legs++ {
				next, ok := router.Next(at, goal, gap)
				if ok != reachable || legs > u.mesh.Triangles() || crossesWall(walls, at.At, next.At) {
					t.Fatalf("seed %d, gap %g: leg %d from %v to %v gave %v, %v", u.seed, gap, legs, at, goal, next, ok)
				}
				if at = next; !ok {
					break
				}
			}
		}
	})
}

func TestALargerGapPassesFurtherFromTheCorner(t *testing.T) {
	m := meshOf(t, box(floorplan.Floor, 0, 0, 10, 10), shape(floorplan.Wall, 5, 0, 5, 7))
	router, last := routerOf(t, m), 0.0
	for _, gap := range []float64{0.05, 0.2, 1} {
		at, goal, nearest := floorplan.Spot{At: xy(1, 2)}, floorplan.Spot{At: xy(9, 2)}, math.Inf(1)
		at.Triangle, _ = m.Locate(at.At)
		goal.Triangle, _ = m.Locate(goal.At)
		for at != goal {
			at, _ = router.Next(at, goal, gap)
			nearest = min(nearest, distance(at.At, xy(5, 7)))
		}
		if nearest <= last || nearest > gap {
			t.Errorf("a gap of %g bends %g from the corner", gap, nearest)
		}
		last = nearest
	}
}

func TestPreparingRoutesCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := meshOf(t, ground()).NewRouter(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// checkExcess compares routes between uniformly random points of the main region with shortest paths.
func checkExcess(t *testing.T, m *floorplan.Mesh) {
	router, finder, b := routerOf(t, m), m.NewPathFinder(), m.Bounds()
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() floorplan.Spot {
		for {
			p := r2.Add(b.Min, xy(b.Size().X*random.Float64(), b.Size().Y*random.Float64()))
			if t, ok := m.Locate(p); ok && m.RegionOf(t) == m.MainRegion() {
				return floorplan.Spot{At: p, Triangle: t}
			}
		}
	}
	const pairs = 1000
	var taut, spread []float64
	crowdGap := 0.008 * math.Sqrt(m.Area()) // the most that a crowd keeps by default
	for range pairs {
		from, goal := draw(), draw()
		shortest, err := finder.Shortest(from.At, goal.At)
		if err != nil {
			t.Fatal(err)
		}
		excess := func(gap float64) float64 {
			total := 0.0
			for at := from; at != goal; {
				next, _ := router.Next(at, goal, gap)
				total, at = total+distance(at.At, next.At), next
			}
			return 100 * (total/shortest.Length - 1)
		}
		taut, spread = append(taut, excess(0)), append(spread, excess(crowdGap*(0.1+0.9*random.Float64())))
	}
	for i, percents := range [][]float64{taut, spread} {
		slices.Sort(percents)
		mean := 0.0
		for _, p := range percents {
			mean += p / pairs
		}
		t.Logf("%d triangles, %s: %.2f%% over shortest on average, %.1f%% at the 99th percentile, %.0f%% at worst",
			m.Triangles(), []string{"no gap", "a crowd's gaps"}[i], mean, percents[pairs*99/100], percents[pairs-1])
		if percents[0] < -1e-4 || mean > []float64{3, 5}[i] {
			t.Errorf("routes are from %g%% over shortest, and %g%% on average", percents[0], mean)
		}
	}
}

func TestRoutesAreNearlyShortest(t *testing.T) {
	t.Run("pillars", func(t *testing.T) {
		random, shapes := rand.New(rand.NewPCG(3, 4)), []floorplan.Shape{box(floorplan.Floor, 0, 0, 100, 100)}
		for range 150 {
			x, y := 100*random.Float64(), 100*random.Float64()
			shapes = append(shapes, box(floorplan.Obstacle, x, y, x+1+6*random.Float64(), y+1+6*random.Float64()))
		}
		checkExcess(t, meshOf(t, shapes...))
	})
	for _, name := range []string{"movingai/AR0602SR.map", capeMap, "wkt/BUW.wkt"} {
		t.Run(name, func(t *testing.T) { checkExcess(t, meshOf(t, readPlan(t, name).Shapes...)) })
	}
}

func BenchmarkRouterAcrosstheCape(b *testing.B) {
	m := meshOf(b, readPlan(b, capeMap).Shapes...)
	b.ReportAllocs()
	for b.Loop() {
		routerOf(b, m)
	}
}
