package grid

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

// scribble returns a grid with thin slanting walls, discs and speckle.
func scribble(seed uint64) *Grid {
	random := rand.New(rand.NewPCG(seed, 0))
	g, _ := New(8+random.IntN(40), 8+random.IntN(40))
	speckle := []float64{0, 0, 0.02, 0.4}[seed%4]
	for i := range g.Free {
		g.Free[i] = random.Float64() >= speckle
	}
	for range 12 {
		from := r2.Vec{X: random.Float64() * float64(g.Width), Y: random.Float64() * float64(g.Height)}
		sin, cos := math.Sincos(random.Float64() * 2 * math.Pi)
		length, radius, free := random.Float64()*40, 0.4+math.Pow(random.Float64(), 4)*5, random.IntN(3) == 0
		for i := range g.Free {
			d := r2.Sub(centre(g, i), from)
			along := max(0, min(d.X*cos+d.Y*sin, length))
			if math.Hypot(d.X-along*cos, d.Y-along*sin) < radius {
				g.Free[i] = free
			}
		}
	}
	g.Free[0] = true
	return g
}

func centre(g *Grid, i int) r2.Vec {
	return r2.Vec{X: float64(i%g.Width) + 0.5, Y: float64(i/g.Width) + 0.5}
}

// floodRegions counts the areas of free cells joined along edges, the slow way.
func floodRegions(g *Grid) int {
	seen := map[point]bool{}
	var flood func(point) bool
	flood = func(p point) bool {
		if !g.free(p) || seen[p] {
			return false
		}
		seen[p] = true
		for _, step := range []point{up, down, up.left(), up.right()} {
			flood(p.add(step))
		}
		return true
	}
	n := 0
	for i := range g.Free {
		if flood(point{i % g.Width, i / g.Width}) {
			n++
		}
	}
	return n
}

func meshOf(t *testing.T, g *Grid, tolerance float64) *floorplan.Mesh {
	t.Helper()
	shapes, err := g.Shapes(t.Context(), tolerance)
	if err != nil {
		t.Fatal(err)
	}
	return mesh(t, shapes)
}

func mesh(t *testing.T, shapes []floorplan.Shape) *floorplan.Mesh {
	t.Helper()
	m, err := floorplan.NewMesh(floorplan.Plan{Shapes: shapes})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestExactShapesAndPatchesCoverJustTheFreeCells(t *testing.T) {
	for seed := range uint64(100) {
		g := scribble(seed)
		patches, err := g.Patches(t.Context())
		if want := floodRegions(g); err != nil || len(patches) != want {
			t.Fatalf("seed %d: %d patches, %v; want %d", seed, len(patches), err, want)
		}
		var floors []floorplan.Shape
		for _, rings := range patches {
			floors = append(floors, floorplan.Shape{Points: rings[0], Holes: rings[1:]})
		}
		for _, m := range []*floorplan.Mesh{meshOf(t, g, 0), mesh(t, floors)} {
			for i, free := range g.Free {
				if _, onFloor := m.Locate(centre(g, i)); onFloor != free {
					t.Fatalf("seed %d: floor at %v is %v", seed, centre(g, i), onFloor)
				}
			}
		}
	}
}

// A closed door or an opened wall changes the number of regions or of outlines, or makes outlines meet.
func TestSimplifyingKeepsTopology(t *testing.T) {
	for seed := range uint64(200) {
		g := scribble(seed)
		outlines, _ := g.trace(t.Context())
		for _, tolerance := range []float64{1, 2, 20} {
			if got, want := len(meshOf(t, g, tolerance).Regions()), floodRegions(g); got != want {
				t.Fatalf("seed %d, tolerance %g: %d regions, want %d", seed, tolerance, got, want)
			}
			rings := simplify(t.Context(), outlines, tolerance)
			for i, ring := range rings {
				if area := drawing.Area(ring); area == 0 || area > 0 != outlines[i].enclosesFloor {
					t.Fatalf("seed %d, tolerance %g: outline %d collapsed or turned over", seed, tolerance, i)
				}
			}
			if gap := narrowestGap(rings); gap < clearance/2 {
				t.Fatalf("seed %d, tolerance %g: two edges are %g apart", seed, tolerance, gap)
			}
		}
	}
}

// narrowestGap returns the least distance between edges that do not follow each other.
func narrowestGap(rings [][]r2.Vec) float64 {
	type edge struct {
		a, b        r2.Vec
		ring, index int
	}
	var edges []edge
	for r, ring := range rings {
		for i, a := range ring {
			edges = append(edges, edge{a, ring[(i+1)%len(ring)], r, i})
		}
	}
	side := func(e edge, p r2.Vec) float64 { return r2.Cross(r2.Sub(e.b, e.a), r2.Sub(p, e.a)) }
	least := math.Inf(1)
	for _, e := range edges {
		along := r2.Sub(e.b, e.a)
		for _, f := range edges {
			if side(e, f.a)*side(e, f.b) < 0 && side(f, e.a)*side(f, e.b) < 0 {
				return 0
			}
			if e.ring != f.ring || f.index != e.index && f.index != (e.index+1)%len(rings[e.ring]) {
				share := max(0, min(r2.Dot(r2.Sub(f.a, e.a), along)/r2.Norm2(along), 1))
				least = min(least, r2.Norm2(r2.Sub(f.a, r2.Add(e.a, r2.Scale(share, along)))))
			}
		}
	}
	return math.Sqrt(least)
}

func TestStairStepsBecomeStraightWalls(t *testing.T) {
	g, _ := New(300, 300)
	turn := drawing.Rotation(0.4)
	for i := range g.Free {
		p := turn.Apply(r2.Sub(centre(g, i), r2.Vec{X: 150, Y: 150}))
		g.Free[i] = math.Abs(p.X) < 100 && math.Abs(p.Y) < 100
	}
	m := meshOf(t, g, 1)
	if len(m.Walls()) > 20 || math.Abs(m.Area()/40_000-1) > 0.01 {
		t.Errorf("a tilted square of 40,000 has %d walls and an area of %g", len(m.Walls()), m.Area())
	}
}

func TestADoorCutsAThickWall(t *testing.T) {
	shapes, _ := (&Grid{4, 1, []bool{true, false, false, true}}).Shapes(t.Context(), 0)
	door := floorplan.Shape{Kind: floorplan.Door, Points: []r2.Vec{{X: 2, Y: 0.25}, {X: 2, Y: 0.75}}, Depth: 3}
	if m := mesh(t, append(shapes, door)); len(m.Regions()) != 1 || m.Area() != 3 {
		t.Errorf("%d regions with an area of %g, want 1 and 3", len(m.Regions()), m.Area())
	}
}

func TestAChequerboardIsTooDetailed(t *testing.T) {
	g, _ := New(1201, 1201)
	for i := range g.Free {
		g.Free[i] = i%2 == 0
	}
	if _, err := g.Shapes(t.Context(), 1); !errors.Is(err, drawing.ErrTooDetailed) {
		t.Errorf("got %v", err)
	}
}
