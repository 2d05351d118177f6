package gaps

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
)

// Walls that share no corner have a gap wherever an end faces a wall within the width.
func TestTheNarrowestGapIsThatOfEveryPair(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 1))
		var walls [][2]r2.Vec
		for i := range 8 { // each in a strip of its own, so that none cross
			x := func() float64 { return float64(i) + random.Float64() }
			walls = append(walls, [2]r2.Vec{{X: x(), Y: 3 * random.Float64()}, {X: x(), Y: 3 * random.Float64()}})
		}
		const width = 0.6
		want, got := math.Inf(1), math.Inf(1)
		for i, a := range walls {
			for k, b := range walls {
				for _, end := range a {
					if apart := r2.Norm(r2.Sub(end, Nearest(end, b[0], b[1]))); i != k && apart <= width {
						want = min(want, apart)
					}
				}
			}
		}
		found, err := Within(t.Context(), walls, width)
		for _, g := range found {
			got = min(got, g.Width())
		}
		if err != nil || got != want {
			t.Fatalf("seed %d: the narrowest gap is %g, want %g; %v", seed, got, want, err)
		}
	}
}

func TestAStepInAWallIsNoGap(t *testing.T) {
	walls := [][2]r2.Vec{{{}, {X: 5}}, {{X: 5}, {X: 5, Y: 0.1}}, {{X: 5, Y: 0.1}, {X: 9, Y: 0.1}}}
	if found, err := Within(t.Context(), walls, 1); len(found) > 0 || err != nil {
		t.Errorf("found %v, %v", found, err)
	}
}
