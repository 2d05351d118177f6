package floorplan_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

func xy(x, y float64) r2.Vec { return r2.Vec{X: x, Y: y} }

func points(coordinates ...float64) []r2.Vec {
	var ring []r2.Vec
	for pair := range slices.Chunk(coordinates, 2) {
		ring = append(ring, xy(pair[0], pair[1]))
	}
	return ring
}

func shape(kind floorplan.Kind, coordinates ...float64) floorplan.Shape {
	return floorplan.Shape{Kind: kind, Points: points(coordinates...)}
}

func box(kind floorplan.Kind, x0, y0, x1, y1 float64) floorplan.Shape {
	return shape(kind, x0, y0, x1, y0, x1, y1, x0, y1)
}

func door(x0, y0, x1, y1, depth float64) floorplan.Shape {
	return floorplan.Shape{Kind: floorplan.Door, Points: points(x0, y0, x1, y1), Depth: depth}
}

func meshOf(tb testing.TB, shapes ...floorplan.Shape) *floorplan.Mesh {
	tb.Helper()
	m, err := floorplan.NewMesh(floorplan.Plan{Shapes: shapes})
	if err != nil {
		tb.Fatal(err)
	}
	if err := m.Validate(); err != nil {
		tb.Fatal(err)
	}
	return m
}

func distance(a, b r2.Vec) float64 { return r2.Norm(r2.Sub(a, b)) }

// untidy is a random plan in a square of side 12. By turns its points are whole
// numbers, so that much coincides; anywhere; a hair from whole numbers; or whole
// numbers joined by level and upright lines.
type untidy struct {
	*rand.Rand
	seed uint64
	plan floorplan.Plan
	mesh *floorplan.Mesh
}

const (
	wholeNumbers = iota
	anyNumbers
	nearlyWhole
	rightAngles
	styles
)

// eachUntidy calls check with the plans of the first seeds that have a floor.
func eachUntidy(t *testing.T, seeds uint64, check func(u untidy)) {
	t.Helper()
	for seed := range seeds {
		u := untidy{Rand: rand.New(rand.NewPCG(seed, 1)), seed: seed}
		u.plan.Shapes = []floorplan.Shape{box(floorplan.Floor, 1, 1, 11, 11)}
		for range 1 + u.IntN(12) {
			u.plan.Shapes = append(u.plan.Shapes, u.shape())
		}
		var err error
		if u.mesh, err = floorplan.NewMesh(u.plan); errors.Is(err, floorplan.ErrNoFloor) {
			continue
		} else if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		check(u)
	}
}

func (u untidy) style() uint64 { return u.seed % styles }

func (u untidy) shape() floorplan.Shape {
	kinds := []floorplan.Kind{
		floorplan.Floor, floorplan.Room, floorplan.Obstacle, floorplan.Obstacle,
		floorplan.Wall, floorplan.Wall, floorplan.Wall, floorplan.Door,
	}
	s := floorplan.Shape{Kind: kinds[u.IntN(len(kinds))], Points: u.ring()}
	switch {
	case s.Kind == floorplan.Door:
		s.Points, s.Depth = s.Points[:2], float64(1+u.IntN(2))
	case s.Kind == floorplan.Wall:
		s.Points = s.Points[:2+u.IntN(2)]
	case u.IntN(4) == 0:
		s.Holes = [][]r2.Vec{u.ring(), u.ring()}
	}
	return s
}

func (u untidy) ring() []r2.Vec {
	size := float64(2 + u.IntN(6))
	corner := xy(float64(u.IntN(13-int(size))), float64(u.IntN(13-int(size))))
	ring := make([]r2.Vec, 3+u.IntN(3))
	for i := range ring {
		ring[i] = r2.Add(corner, xy(u.number(size), u.number(size)))
	}
	if u.style() == rightAngles {
		return box(0, ring[0].X, ring[0].Y, ring[1].X, ring[1].Y).Points
	}
	return ring
}

func (u untidy) number(limit float64) float64 {
	x := limit * u.Float64()
	switch u.style() {
	case anyNumbers:
		return x
	case nearlyWhole:
		return math.Round(x) + 2e-7*u.NormFloat64()
	}
	return math.Round(x)
}

// anywhere returns a point that is almost surely on no edge.
func (u untidy) anywhere() r2.Vec { return xy(12*u.Float64(), 12*u.Float64()) }

func (u untidy) onFloor() (r2.Vec, int) {
	for range 100 {
		p := u.anywhere()
		if t, ok := u.mesh.Locate(p); ok {
			return p, t
		}
	}
	return u.mesh.Nearest(u.anywhere(), -1)
}

// crosses reports whether two segments cross away from their ends.
func crosses(a, b, c, d r2.Vec) bool {
	side := func(from, to, p r2.Vec) float64 { return r2.Cross(r2.Sub(to, from), r2.Sub(p, from)) }
	return side(a, b, c)*side(a, b, d) < 0 && side(c, d, a)*side(c, d, b) < 0
}

func crossesAny(walls [][2]r2.Vec, a, b r2.Vec) bool {
	return slices.ContainsFunc(walls, func(w [2]r2.Vec) bool { return crosses(a, b, w[0], w[1]) })
}

func windsAround(ring []r2.Vec, p r2.Vec) bool {
	winding := 0
	for i, a := range ring {
		b := ring[(i+1)%len(ring)]
		switch side := r2.Cross(r2.Sub(b, a), r2.Sub(p, a)); {
		case a.Y <= p.Y && b.Y > p.Y && side > 0:
			winding++
		case a.Y > p.Y && b.Y <= p.Y && side < 0:
			winding--
		}
	}
	return winding != 0
}

func nearestOn(a, b, p r2.Vec) r2.Vec {
	d := r2.Sub(b, a)
	if d == (r2.Vec{}) {
		return a
	}
	return r2.Add(a, r2.Scale(min(max(r2.Dot(r2.Sub(p, a), d)/r2.Norm2(d), 0), 1), d))
}
