package assign_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/assign/assigntest"
	"github.com/throngsim/throng/assign/network"
)

func TestOurAssignersConform(t *testing.T) {
	for name, build := range map[string]func() assign.Assigner{
		"central": assign.NewCentral, "unconstrained": assign.NewUnconstrained, "greedy": assign.NewGreedy,
		"best-sites": func() assign.Assigner { return assign.NewBestSites(assign.DefaultBestSites()) },
		"full":       func() assign.Assigner { return optimised(t, "full") },
		"fast":       func() assign.Assigner { return optimised(t, "fast") },
	} {
		if err := assigntest.Check(build); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// bruteForce tries every assignment, and returns the least deviation within
// each budget.
func bruteForce(p *assign.Problem) []float64 {
	leastMs := slices.Repeat([]float64{math.Inf(1)}, p.Len()+1)
	site := make([]int, p.Voices())
	for j := 0; j < len(site); {
		score := p.Score(site)
		for budget := score.Uploads; budget < len(leastMs) && score.DeviationMs < leastMs[budget]; budget++ {
			leastMs[budget] = score.DeviationMs
		}
		for j = 0; j < len(site); j++ {
			if site[j] = (site[j] + 1) % p.Sites(); site[j] > 0 {
				break
			}
		}
	}
	return leastMs
}

func TestOptimisedEqualsBruteForceOnTinyCases(t *testing.T) {
	cases := 0
	for seed := range uint64(100) {
		p := pose(t, waypointScene(seed, 6+int(seed%3), 50+float64(seed%5)*12, network.TransitStub(seed%7), 3+int(seed%2)))
		leastMs, loosest := bruteForce(p), p.BudgetAfterCut(0)
		for p.Budget = p.SmallestBudget(); p.Budget <= loosest; p.Budget++ {
			cases++
			result, score := solve(t, optimised(t, "full"), p)
			if wantMs := leastMs[p.Budget]; !near(score.DeviationMs, wantMs) || score.Uploads > p.Budget || result.LowerBoundMs > wantMs+1e-6 {
				t.Errorf("seed %d, budget %d: %+v with bound %g, but the optimum is %g", seed, p.Budget, score, result.LowerBoundMs, wantMs)
			}
		}
	}
	t.Logf("%d cases", cases)
}

func TestAnInfeasibleBudgetNamesTheSmallestThatWorks(t *testing.T) {
	p := paperProblem(t, 1, 5, 0.9)
	for _, a := range []assign.Assigner{assign.NewCentral(), assign.NewGreedy(), optimised(t, "full")} {
		p.Budget = 10
		_, err := a.Assign(t.Context(), p)
		var infeasible *assign.InfeasibleError
		if !errors.As(err, &infeasible) || !strings.HasSuffix(err.Error(), "works is "+strconv.Itoa(infeasible.Smallest)) {
			t.Fatalf("got %v", err)
		}
		p.Budget = infeasible.Smallest
		if _, score := solve(t, a, p); score.Uploads != p.Budget {
			t.Errorf("%d uploads under the smallest budget, %d", score.Uploads, p.Budget)
		}
	}
}

// countdown is a context that is cancelled after it has been asked so many times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestASolveStopsWhenCancelled(t *testing.T) {
	p := paperProblem(t, 1, 15, 0.6)
	endless, err := assign.NewOptimised(assign.OptimisedSettings{Mode: "full", Steps: 1_000_000})
	if err != nil {
		t.Fatal(err)
	}
	for _, after := range []int{1, 5, 40, 200, 300, 500, 900} {
		ctx := &countdown{t.Context(), after}
		if _, err := endless.Assign(ctx, p); !errors.Is(err, context.Canceled) || ctx.left < -30 {
			t.Errorf("after %d checks: %v, %d checks later", after, err, -ctx.left)
		}
	}
}

func TestAHandoverCostHoldsListenersButLeavesTheBoundTrue(t *testing.T) {
	p := paperProblem(t, 2, 15, 0.5)
	_, free := solve(t, optimised(t, "full"), p)
	central, _ := solve(t, assign.NewCentral(), p)
	p.Previous, p.HandoverMs = central.Site, 1e4
	held, _ := solve(t, optimised(t, "full"), p)
	if !slices.Equal(held.Site, central.Site) {
		t.Error("a listener moved at a prohibitive cost")
	}
	if held.LowerBoundMs > free.DeviationMs || held.LowerBoundMs < 0.97*free.DeviationMs {
		t.Errorf("bound %g, with %g reachable", held.LowerBoundMs, free.DeviationMs)
	}
}

func TestBadSettingsAndFieldsAreRefused(t *testing.T) {
	for _, s := range []assign.OptimisedSettings{{Mode: "quick", Steps: 1}, {Mode: "full"}, {Mode: "full", Steps: 1, Gap: math.NaN()}} {
		if _, err := assign.NewOptimised(s); err == nil {
			t.Errorf("%+v was accepted", s)
		}
	}
	for want, spoil := range map[string]func(*assign.Problem){
		"no sites":       func(p *assign.Problem) { *p = assign.Problem{} },
		"handover cost":  func(p *assign.Problem) { p.HandoverMs = math.NaN() },
		"previous sites": func(p *assign.Problem) { p.Previous = []int{0} },
		"on site 20":     func(p *assign.Problem) { p.Previous = slices.Repeat([]int{20}, 200) },
	} {
		p := paperProblem(t, 1, 5, 0.5)
		spoil(p)
		if _, err := optimised(t, "auto").Assign(t.Context(), p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
