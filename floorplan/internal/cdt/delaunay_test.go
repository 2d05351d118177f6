package cdt

import (
	"math/rand/v2"
	"testing"

	"github.com/throngsim/throng/floorplan/internal/lattice"
)

func scatter(count int, side int32, seed uint64) []lattice.Point {
	random, taken := rand.New(rand.NewPCG(seed, 1)), map[lattice.Point]bool{}
	var points []lattice.Point
	for len(points) < count {
		if p := (lattice.Point{X: random.Int32N(side), Y: random.Int32N(side)}); !taken[p] {
			taken[p], points = true, append(points, p)
		}
	}
	return points
}

func TestNoPointIsInsideATrianglesCircle(t *testing.T) {
	for seed := range uint64(100) {
		// On the small lattice many points share a line or a circle.
		mesh, _ := New(t.Context(), scatter(100, [...]int32{12, lattice.Span}[seed%2], seed))
		for e := 0; e < len(mesh.Corner); e += 3 {
			a, b, c := mesh.Points[mesh.Corner[e]], mesh.Points[mesh.Corner[e+1]], mesh.Points[mesh.Corner[e+2]]
			for _, p := range mesh.Points {
				if lattice.Orient(a, b, c) <= 0 || lattice.InCircle(a, b, c, p) {
					t.Fatalf("seed %d: triangle %v %v %v is flat or has %v in its circle", seed, a, b, c, p)
				}
			}
		}
	}
}

func BenchmarkTriangulate100000Points(b *testing.B) {
	points := scatter(100_000, lattice.Span, 1)
	for b.Loop() {
		_, _ = New(b.Context(), points)
	}
}
