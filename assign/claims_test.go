package assign_test

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/throngsim/throng/assign"
)

const seeds = 10

func TestOptimisedIsProvedWithinAPercent(t *testing.T) {
	for _, density := range []int{5, 15, 25} {
		for _, cut := range []float64{0.5, 0.6} {
			var gaps, fastGaps []float64
			for seed := uint64(1); seed <= seeds; seed++ {
				p := paperProblem(t, seed, density, cut)
				result, score := solve(t, optimised(t, "auto"), p)
				_, fast := solve(t, optimised(t, "fast"), p)
				if !result.Bounded || score.Uploads > p.Budget || fast.Uploads > p.Budget {
					t.Errorf("seed %d: %+v and %+v for a budget of %d", seed, score, fast, p.Budget)
				}
				gaps = append(gaps, score.DeviationMs/result.LowerBoundMs-1)
				fastGaps = append(fastGaps, fast.DeviationMs/result.LowerBoundMs-1)
			}
			mean, worst := stat.Mean(gaps, nil), slices.Max(gaps)
			t.Logf("density %2d, cut %g: mean gap %.2f%%, worst %.2f%%; fast mode %.1f%%, worst %.1f%%",
				density, cut, 100*mean, 100*worst, 100*stat.Mean(fastGaps, nil), 100*slices.Max(fastGaps))
			if mean > 0.0075 || worst > 0.03 || stat.Mean(fastGaps, nil) > 0.06 {
				t.Errorf("density %d, cut %g: the gap is too wide", density, cut)
			}
		}
	}
}

// The paper finds 54 to 58%. The least threshold and the number of sites are
// fitted to it, so this guards the fit and is no evidence for the paper.
func TestDistributedServersHalveTheDeviation(t *testing.T) {
	var savings []float64
	for seed := uint64(1); seed <= seeds; seed++ {
		p := paperProblem(t, seed, 15, 0.5)
		_, central := solve(t, assign.NewCentral(), p)
		_, distributed := solve(t, assign.NewUnconstrained(), p)
		savings = append(savings, 1-distributed.DeviationMs/central.DeviationMs)
	}
	mean := stat.Mean(savings, nil)
	t.Logf("%.1f%% below central; single seeds %.0f to %.0f%%", 100*mean, 100*slices.Min(savings), 100*slices.Max(savings))
	if mean < 0.50 || mean > 0.62 {
		t.Error("want 50 to 62%")
	}
}
