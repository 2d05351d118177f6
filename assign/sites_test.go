package assign_test

import (
	"context"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/assign/network"
)

func distinct(site []int) []int { return slices.Compact(slices.Sorted(slices.Values(site))) }

// onBestOf scores everyone on the best of some sites, the earliest in a tie.
func onBestOf(p *assign.Problem, sites []int) assign.Score {
	site := make([]int, p.Voices())
	for j := range site {
		site[j] = sites[0]
		for _, s := range sites {
			if p.DeviationsMs(j)[s] < p.DeviationsMs(j)[site[j]] {
				site[j] = s
			}
		}
	}
	return p.Score(site)
}

func TestBestSitesEqualsTryingEverySubset(t *testing.T) {
	for seed := range uint64(20) {
		p := pose(t, waypointScene(seed, 60, 120, network.TransitStub(seed%3), 7))
		p.Budget, p.SiteLimit = max(p.SmallestBudget(), p.BudgetAfterCut(0.1*float64(seed%5))), 2+int(seed%6)
		leastMs := math.Inf(1)
		for size := 1; size <= p.SiteLimit; size++ {
			for _, sites := range combin.Combinations(7, size) {
				if score := onBestOf(p, sites); score.Uploads <= p.Budget {
					leastMs = min(leastMs, score.DeviationMs)
				}
			}
		}
		if _, score := solve(t, assign.NewBestSites(assign.DefaultBestSites()), p); !near(score.DeviationMs, leastMs) || score.Uploads > p.Budget {
			t.Errorf("seed %d: %+v, but %g ms fit the budget of %d", seed, score, leastMs, p.Budget)
		}
	}
}

func TestBestSitesGoesBeyondTheSubsetsThatItCanList(t *testing.T) {
	p := pose(t, waypointScene(1, 300, 270, network.TransitStub(1), 100))
	p.Budget = p.BudgetAfterCut(0.3)
	result, score := solve(t, assign.NewBestSites(assign.DefaultBestSites()), p)
	if used := len(distinct(result.Site)); used < 5 || score.Uploads > p.Budget {
		t.Errorf("%d sites with %+v, for a budget of %d", used, score, p.Budget)
	}
}

func TestWhenSubsetsAreTooManyNoSwapImprovesTheChoice(t *testing.T) {
	p := pose(t, waypointScene(1, 200, 222, network.TransitStub(1), 60))
	sites, exhaustive, err := assign.ChooseSites(t.Context(), 6, p)
	if err != nil || exhaustive || len(distinct(sites)) != 6 {
		t.Fatalf("got %v, %v, %v", sites, exhaustive, err)
	}
	chosenMs := onBestOf(p, sites).DeviationMs
	for i := range sites {
		for s := range p.Sites() {
			if swapped := slices.Replace(slices.Clone(sites), i, i+1, s); onBestOf(p, swapped).DeviationMs < chosenMs-1e-3 {
				t.Fatalf("%v is better than %v", swapped, sites)
			}
		}
	}
}

func TestWithNoDeviationTheNearerSiteIsChosen(t *testing.T) {
	scene := waypointScene(1, 20, 40, network.TransitStub(1), 3)
	for i := range scene.Voices {
		scene.Voices[i].UpMs, scene.Voices[i].DownMs = []float64{20, 5, 10}, []float64{20, 5, 10}
	}
	if sites, _, err := assign.ChooseSites(t.Context(), 1, pose(t, scene)); err != nil || !slices.Equal(sites, []int{1}) {
		t.Errorf("got %v, %v", sites, err)
	}
}

// nearest knows nothing of the limit on sites.
type nearest struct{}

func (nearest) Assign(_ context.Context, p *assign.Problem) (r assign.Result, _ error) {
	for j := range p.Voices() {
		r.Site = append(r.Site, p.NearestSite(j))
	}
	return r, nil
}

func TestEveryAssignerKeepsTheLimitOnSites(t *testing.T) {
	for limit := 1; limit <= 3; limit++ {
		p := paperProblem(t, uint64(limit), 5, 0.2)
		p.SiteLimit = limit
		for _, a := range []assign.Assigner{
			assign.NewCentral(), assign.NewUnconstrained(), assign.NewGreedy(), assign.NewBestSites(assign.DefaultBestSites()),
			optimised(t, "fast"), optimised(t, "full"),
		} {
			if result, _ := solve(t, a, p); len(distinct(result.Site)) > limit {
				t.Errorf("%T uses sites %v under a limit of %d", a, distinct(result.Site), limit)
			}
		}
		result, err := assign.WithinSiteLimit(t.Context(), nearest{}, p)
		if best, _, _ := assign.ChooseSites(t.Context(), limit, p); err != nil || !slices.Equal(distinct(result.Site), best) {
			t.Errorf("a foreign assigner uses sites %v, and the best are %v: %v", distinct(result.Site), best, err)
		}
	}
}

func TestUnderALimitOptimisedIsCloseToCBC(t *testing.T) {
	for seed := range uint64(4) {
		p := pose(t, waypointScene(seed, 40, 110, network.TransitStub(seed), 6))
		p.Budget, p.SiteLimit = max(p.SmallestBudget(), p.BudgetAfterCut(0.35)), 2
		optimumMs := cbcOptimumMs(t, p)
		result, score := solve(t, optimised(t, "full"), p)
		if result.LowerBoundMs > optimumMs+1e-3 || result.LowerBoundMs < 0.95*optimumMs || score.DeviationMs < optimumMs-1e-3 || score.DeviationMs > 1.01*optimumMs {
			t.Errorf("seed %d: bound %.2f, CBC %.2f, optimised %.2f", seed, result.LowerBoundMs, optimumMs, score.DeviationMs)
		}
	}
}

func TestARepairMeetsAnyBudgetAndOpensNoSite(t *testing.T) {
	for seed := range uint64(12) {
		p := paperProblem(t, seed, []int{5, 15, 25}[seed%3], 0.5)
		result, score := solve(t, optimised(t, "fast"), p)
		p.Previous = result.Site
		for _, budget := range []int{score.Uploads, score.Uploads - 3, (score.Uploads + p.SmallestBudget()) / 2, p.SmallestBudget()} {
			p.Budget = budget
			site, err := assign.Repair(t.Context(), p)
			if err != nil {
				t.Fatal(err)
			}
			moved := 0
			for j, s := range site {
				if s != p.Previous[j] {
					moved++
				}
				if !slices.Contains(p.Previous, s) {
					t.Fatalf("seed %d: site %d was opened", seed, s)
				}
			}
			if excess := score.Uploads - budget; p.Score(site).Uploads > budget || excess <= 3 && moved > 3*excess {
				t.Errorf("seed %d: %d moves bring %d uploads to %d, for a budget of %d", seed, moved, score.Uploads, p.Score(site).Uploads, budget)
			}
		}
	}
}

// Listeners 0 and 2 are each alone on a site, and either can free an upload by joining the other.
func TestARepairMakesTheMoveThatCostsLeast(t *testing.T) {
	p := inARow(t, []float64{0, 1, 2}, [][]float64{{10, 90}, {10, 10}, {20, 10}})
	p.Previous, p.Budget = []int{0, 0, 1}, 3
	if site, err := assign.Repair(t.Context(), p); err != nil || !slices.Equal(site, []int{0, 0, 0}) {
		t.Errorf("got %v, %v", site, err)
	}
	p.Previous[1] = assign.Unassigned
	if _, err := assign.Repair(t.Context(), p); err == nil {
		t.Error("a listener with no site was accepted")
	}
}
