package meter

import (
	"math"
	"slices"
	"testing"

	"github.com/throngsim/throng/internal/rng"
)

func TestAHistogramAgreesWithASortedList(t *testing.T) {
	for seed := range uint64(30) {
		r := rng.New(seed, "histogram")
		draw := func() float64 { return float64(r.IntN(4)) * math.Pow(10, r.Between(-3, 3)) }
		var whole, part Histogram
		var all []float64
		for range 1 + r.IntN(30) {
			part.Reset()
			for range r.IntN(20) {
				x, times := draw(), 1+r.IntN(40)
				part.add(x, times)
				all = append(all, slices.Repeat([]float64{x}, times)...)
			}
			for range 1 + r.IntN(20) {
				batch := make([]float64, 1+r.IntN(128))
				for i := range batch {
					batch[i] = draw()
				}
				part.addAll(batch)
				all = append(all, batch...)
			}
			if r.IntN(3) == 0 {
				part.P99() // which moves its numbers into the bins
			}
			whole.Merge(&part)
		}
		slices.Sort(all)
		if want := all[len(all)-1-len(all)/100]; math.Abs(whole.P99()-want) > 0.008*want {
			t.Errorf("seed %d: the p99 is %v, want %v", seed, whole.P99(), want)
		}
		if whole.Count != float64(len(all)) || whole.Max != slices.Max(all) {
			t.Errorf("seed %d: it has %v numbers up to %v, want %d up to %v", seed, whole.Count, whole.Max, len(all), slices.Max(all))
		}
	}
}
