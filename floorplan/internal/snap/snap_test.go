package snap

import (
	"math/rand/v2"
	"testing"

	"github.com/throngsim/throng/floorplan/internal/lattice"
)

// On so small a lattice nearly every crossing is rounded onto or past something else.
func TestPiecesMeetOnlyAtTheirEnds(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		side := 8 + random.Int32N(200)
		point := func() lattice.Point { return lattice.Point{X: random.Int32N(side), Y: random.Int32N(side)} }
		segments := make([]Segment, 16)
		for i := range segments {
			segments[i] = Segment{From: point(), To: point()}
		}
		pieces, err := Round(t.Context(), segments, 1e6)
		if err != nil {
			t.Fatal(err)
		}
		for _, a := range pieces {
			for _, b := range pieces {
				_, crosses := lattice.Crossing(a.From, a.To, b.From, b.To)
				runsOver := func(p lattice.Point) bool {
					return lattice.Orient(a.From, a.To, p) == 0 && lattice.Dot(a.From.Sub(p), a.To.Sub(p)) < 0
				}
				if crosses || runsOver(b.From) || runsOver(b.To) {
					t.Fatalf("seed %d: %v meets %v", seed, a, b)
				}
			}
		}
	}
}
