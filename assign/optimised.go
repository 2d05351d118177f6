package assign

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/throngsim/throng/assign/internal/optimise"
	"github.com/throngsim/throng/internal/rng"
)

// OptimisedSettings configure [NewOptimised].
type OptimisedSettings struct {
	Mode  string  `key:"mode" label:"Solver" choices:"auto|full|fast" help:"Full proves a lower bound; fast does not; auto is full up to 2,000 voices and 50,000 links."`
	Steps int     `key:"steps" unit:"steps" range:"1..1e6" help:"The most steps that full mode takes on the linear relaxation; its search grows in proportion."`
	Gap   float64 `key:"gap" unit:"share" range:"0..1" help:"Full mode stops early once it has proved its result this close to optimal."`

	KeepBudget bool `key:"keep_budget" label:"Keep the budget" help:"Between reassignments, move a few listeners whenever movement has pushed the uploads over the budget."`
}

// DefaultOptimised returns settings that suit any size of crowd.
func DefaultOptimised() OptimisedSettings {
	return OptimisedSettings{Mode: "auto", Steps: 800, Gap: 0.0025, KeepBudget: true}
}

const (
	mostSteps = 1_000_000
	// Beyond either of these, mode auto is fast.
	mostVoicesForFull, mostLinksForFull = 2000, 50_000
)

// NewOptimised returns an assigner that stands in for the paper's integer
// program. In full mode its result carries a proven lower bound, so the caller
// knows how far from optimal it can be at worst.
//
// It starts from the previous assignment, if there is one, and counts the
// problem's handover cost. The bound is always on deviation alone.
func NewOptimised(s OptimisedSettings) (Assigner, error) {
	if !slices.Contains([]string{"auto", "full", "fast"}, s.Mode) {
		return nil, fmt.Errorf("the mode must be auto, full or fast, not %q", s.Mode)
	}
	if s.Steps < 1 || s.Steps > mostSteps {
		return nil, fmt.Errorf("the steps must be from 1 to %d, not %d", mostSteps, s.Steps)
	}
	if !(s.Gap >= 0 && s.Gap <= 1) {
		return nil, fmt.Errorf("the gap must be from 0 to 1, not %g", s.Gap)
	}
	return optimised{s}, nil
}

type optimised struct{ OptimisedSettings }

func (o optimised) KeepsBudget() bool { return o.KeepBudget }

func (o optimised) Assign(ctx context.Context, p *Problem) (Result, error) {
	if err := p.ready(ctx); err != nil {
		return Result{}, err
	}
	result, err := o.solve(ctx, p)
	if err != nil {
		return Result{}, err
	}
	open := p.ranking
	if o.KeepBudget || p.siteLimit() < p.sites {
		open = busySites(p, result.Site) // a site of its own would need new uploads as soon as it heard anybody
	}
	placeIdleListeners(p, result.Site, open)
	return result, nil
}

func (o optimised) solve(ctx context.Context, p *Problem) (Result, error) {
	large := p.Voices() > mostVoicesForFull || p.Len() > mostLinksForFull
	fast := o.Mode == "fast" || o.Mode == "auto" && large
	solver := func(in *optimise.Instance, starts [][]int) (optimise.Solution, float64, error) {
		best, err := optimise.Fast(ctx, in, starts...)
		if err != nil || fast {
			return best, 0, err
		}
		return optimise.Full(ctx, in, best, optimise.Effort{Steps: o.Steps, Gap: o.Gap}, rng.New(p.Seed, "optimised assignment").Rand())
	}
	plain := p.instance()
	charged := chargeHandovers(p, plain)
	best, boundMs, err := solver(charged, warmStarts(p))
	if err == nil && len(busySites(p, best.Site)) > p.siteLimit() {
		var limitedMs float64
		best, limitedMs, err = optimise.Limited(ctx, charged, p.siteLimit(), warmStarts(p), solver)
		boundMs = max(boundMs, limitedMs)
	}
	if err != nil || fast {
		return Result{Site: best.Site, Note: "fast mode, which proves no bound"}, err
	}
	if charged != plain {
		boundMs, err = optimise.Bound(ctx, plain, best.Site, (o.Steps+2)/3)
	}
	deviationMs := p.Score(best.Site).DeviationMs
	boundMs = min(max(0, boundMs), deviationMs) // only rounding can put it above
	return Result{Site: best.Site, Bounded: true, LowerBoundMs: boundMs, Note: certificate(deviationMs, boundMs)}, err
}

// chargeHandovers returns the instance with a charge on every site but each
// listener's previous one, or the instance itself if there is nothing to charge.
func chargeHandovers(p *Problem, plain *optimise.Instance) *optimise.Instance {
	chargeMs := p.handoverChargeMs()
	if chargeMs == 0 || warmStarts(p) == nil {
		return plain
	}
	charged := *plain
	charged.Cost = slices.Clone(plain.Cost)
	for j, previous := range p.Previous {
		for s := range p.sites {
			if previous != Unassigned && s != previous {
				charged.Cost[j*p.sites+s] += chargeMs
			}
		}
	}
	return &charged
}

// warmStarts returns the previous assignment, if anyone had a site, with
// newcomers on their best sites.
func warmStarts(p *Problem) [][]int {
	if !slices.ContainsFunc(p.Previous, func(s int) bool { return s != Unassigned }) {
		return nil
	}
	start := slices.Clone(p.Previous)
	for j, s := range start {
		if s == Unassigned {
			start[j] = p.bestOf(j, p.ranking)
		}
	}
	return [][]int{start}
}

func certificate(deviationMs, boundMs float64) string {
	const rounding = 1e-9
	switch {
	case deviationMs-boundMs <= rounding*deviationMs:
		return "proved optimal"
	case boundMs == 0:
		return "no bound above zero was proved"
	}
	return fmt.Sprintf("proved within %.2f %% of optimal", math.Ceil(1e4*(deviationMs/boundMs-1))/100)
}
