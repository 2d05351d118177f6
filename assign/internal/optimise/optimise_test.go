package optimise

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// randomInstance has no geometry, which makes it harder than real ones.
func randomInstance(random *rand.Rand, listeners, sites int) *Instance {
	heard := make([][]int32, listeners)
	for a := range listeners {
		for b := range a {
			if random.IntN(3) == 0 {
				heard[a], heard[b] = append(heard[a], int32(b)), append(heard[b], int32(a))
			}
		}
	}
	in := &Instance{Sites: sites, First: []int32{0}}
	for _, speakers := range heard {
		in.Speakers = append(in.Speakers, speakers...)
		in.First = append(in.First, int32(len(in.Speakers)))
		for range sites {
			in.Cost = append(in.Cost, float64(random.IntN(100)))
		}
	}
	in.Budget = listeners + random.IntN(listeners)
	return in
}

func TestPlacementPricesEveryMoveExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 30 {
		in := randomInstance(random, 15, 4)
		p := newPlacement(in)
		for range 200 {
			j, s := random.IntN(15), random.IntN(4)
			foretold := p.uploads
			if s != p.site[j] {
				foretold += int(p.missing[j*in.Sites+s] - p.sole[j])
			}
			p.move(j, s)
			if want := in.evaluate(p.site); p.uploads != want.Uploads || foretold != want.Uploads || p.cost != want.Cost {
				t.Fatalf("%d uploads (%d foretold) at %g, want %+v", p.uploads, foretold, p.cost, want)
			}
		}
	}
}

func TestTheBoundHoldsAtEveryStep(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 40 {
		in := randomInstance(random, 7, 3)
		least, site := math.Inf(1), make([]int, 7)
		for code := range 3 * 3 * 3 * 3 * 3 * 3 * 3 {
			for j := range site {
				site[j], code = code%3, code/3
			}
			if s := in.evaluate(site); s.Uploads <= in.Budget {
				least = min(least, s.Cost)
			}
		}
		r := newRelaxation(in, site, math.Pow(10, 6*random.Float64()-3)) // a wild price must not matter
		for step := range 200 {
			if r.step(); !(r.bound() <= least+negligible) {
				t.Fatalf("step %d: the bound %g is above the optimum %g", step, r.bound(), least)
			}
		}
	}
}

func TestSimplexLevel(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 1000 {
		values := slices.Repeat([]float64{random.NormFloat64()}, 1+random.IntN(3))
		for range random.IntN(8) {
			values = append(values, random.NormFloat64())
		}
		level, sum := simplexLevel(values), 0.0
		for _, v := range values {
			sum += positive(v - level)
		}
		if math.Abs(sum-1) > 1e-12 {
			t.Fatalf("%v sum to %g above %g", values, sum, level)
		}
	}
}
