package paper

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/servers"
)

// A balancerRun is one run of rival balancers.
type balancerRun struct {
	// capped stops a load at 100%, as a reading of a real processor would.
	capped     bool
	iterations []*figures.Report
	summary    *figures.Report
	// last is the iteration at which the scenario ends.
	last int
}

// run stops early once the cluster is full and every balancer has saturated, as nothing later is reported.
func (r *balancerRun) run(ctx context.Context, s *scenario.Scenario) error {
	run, err := sim.New(ctx, s)
	if err != nil {
		return err
	}
	for r.last = run.LastTick(); run.Tick() < r.last && !r.over(); {
		if err := cmp.Or(run.Step(ctx), cmp.Or(run.Failures()...)); err != nil {
			return err
		}
		if run.Tick() > 0 {
			r.iterations, r.summary = append(r.iterations, run.Servers.Tick().Clone()), run.Servers.Summary()
		}
	}
	return nil
}

func (r *balancerRun) over() bool {
	lasts := func(row figures.Row) bool { return math.IsNaN(row.Get(servers.SaturatedTick)) }
	return r.summary != nil && !math.IsNaN(r.summary.Shared.Get(servers.LimitTick)) && !slices.ContainsFunc(r.summary.Rows, lasts)
}

// saturation is the iteration at which a balancer first saturates. Never counts as one past the
// last, since leaving such seeds out would make the balancer look worse than it is.
func (r *balancerRun) saturation(balancer string) int {
	if tick := r.summary.Row(balancer).Get(servers.SaturatedTick); !math.IsNaN(tick) {
		return int(tick)
	}
	return r.last + 1
}

// end is the iteration at which a balancer saturates, or the last.
func (r *balancerRun) end(balancer string) int { return min(r.saturation(balancer), r.last) }

func (r *balancerRun) at(iteration int, balancer string) *figures.Row {
	return r.iterations[iteration-1].Row(balancer)
}

// loadsPercent lists each server's processor load after an iteration.
func (r *balancerRun) loadsPercent(iteration int, balancer string) (loads []float64) {
	for row := r.at(iteration, balancer); !math.IsNaN(row.Get(servers.CPU.Numbered(len(loads)))); {
		load := 100 * row.Get(servers.CPU.Numbered(len(loads)))
		if r.capped {
			load = min(load, 100)
		}
		loads = append(loads, load)
	}
	return loads
}

// sigmaDelta is the paper's Σδ. Four times the summed distances from the mean load fits 16 of the 18
// columns of its tables.
func (r *balancerRun) sigmaDelta(iteration int, balancer string) (sum float64) {
	loads := samples(r.loadsPercent(iteration, balancer))
	mean := loads.mean().Mean
	for _, load := range loads {
		sum += 4 * math.Abs(load-mean)
	}
	return sum
}

func (r *balancerRun) moved(iteration int, balancer string) float64 {
	return r.at(iteration, balancer).Get(servers.Moved)
}

// balancerRuns holds the same run for each seed.
type balancerRuns []*balancerRun

func (rs balancerRuns) saturation(balancer string) samples {
	return each(rs, func(r *balancerRun) float64 { return float64(r.saturation(balancer)) })
}

func (rs balancerRuns) total(balancer string, figure *figures.Column) samples {
	return each(rs, func(r *balancerRun) float64 { return r.summary.Row(balancer).Get(figure) })
}

// atEndOf is a figure of a coarse balancer, in the iteration at which it saturates, as a multiple
// of a finer one's in the same iteration.
func (rs balancerRuns) atEndOf(coarse, fine string, figure func(r *balancerRun, iteration int, balancer string) float64) samples {
	of := func(balancer string) samples {
		return each(rs, func(r *balancerRun) float64 { return figure(r, r.end(coarse), balancer) })
	}
	return of(coarse).over(of(fine))
}
