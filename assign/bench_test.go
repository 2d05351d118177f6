package assign_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/assign/network"
)

func BenchmarkOptimised200(b *testing.B) {
	for _, density := range []int{5, 15, 25} {
		for _, cut := range []float64{0.5, 0.6} {
			b.Run(fmt.Sprintf("density=%d/cut=%g", density, cut), func(b *testing.B) {
				p, a := paperProblem(b, 1, density, cut), optimised(b, "auto")
				for b.Loop() {
					result, score := solve(b, a, p)
					b.ReportMetric(100*(score.DeviationMs/result.LowerBoundMs-1), "%gap")
				}
			})
		}
	}
}

// BenchmarkAgainstCBC lets CBC stop at the gap that optimised has proved.
func BenchmarkAgainstCBC(b *testing.B) {
	p, a := paperProblem(b, 1, 15, 0.5), optimised(b, "auto")
	for b.Loop() {
		start := time.Now()
		result, score := solve(b, a, p)
		ours := time.Since(start)
		cbcOptimumMs(b, p, "ratioGap", fmt.Sprint(1-result.LowerBoundMs/score.DeviationMs))
		b.ReportMetric(float64(time.Since(start)-ours)/float64(ours), "times-faster")
	}
}

// Benchmark20000 counts all the work from positions to assignment.
func Benchmark20000(b *testing.B) {
	scene := waypointScene(1, 20_000, 1245, network.TransitStub(1), 20)
	for _, rival := range []struct {
		name string
		assign.Assigner
	}{{"unconstrained", assign.NewUnconstrained()}, {"greedy", assign.NewGreedy()}, {"fast", optimised(b, "fast")}} {
		b.Run(rival.name, func(b *testing.B) {
			for b.Loop() {
				p := pose(b, scene)
				if !assign.IgnoresBudget(rival.Assigner) {
					p.Budget = p.BudgetAfterCut(0.5)
				}
				_, score := solve(b, rival, p)
				b.ReportMetric(p.Density(), "density")
				b.ReportMetric(score.DeviationMs/float64(p.Len()), "ms-late/link")
			}
		})
	}
}
