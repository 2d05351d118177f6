package optimise

import (
	"context"
	"math/rand/v2"
)

// Effort says when [Full] stops.
type Effort struct {
	Steps int     // the most on the linear relaxation
	Gap   float64 // a share of the cost; a result proved this close is good enough
}

// The work of one stage.
const (
	stageSteps     = 100
	stageRoundings = 4
	stageSweeps    = 300
)

// Full improves on a solution from [Fast], and returns with it a cost that no
// assignment within the budget can beat. It works in stages: advance the linear
// relaxation, which raises the bound; round it; and anneal the best so far.
func Full(ctx context.Context, in *Instance, best Solution, effort Effort, random *rand.Rand) (Solution, float64, error) {
	typical := in.typicalPrice()
	if typical == 0 {
		return best, best.Cost, ctx.Err()
	}
	r, p := newRelaxation(in, best.Site, typical), newPlacement(in)
	bound := r.bound()
	within := func(gap float64) bool { return best.Cost-bound <= gap*bound+negligible }
	for steps := 0; steps < effort.Steps && !within(0) && ctx.Err() == nil; steps += stageSteps {
		bound = max(bound, r.run(ctx, min(stageSteps, effort.Steps-steps)))
		price := max(r.price, typical/100)
		for range stageRoundings {
			r.round(p, random)
			p.settle(ctx, price/2)
			best.keep(p)
		}
		if !within(0) {
			p.load(best.Site)
			p.anneal(ctx, price, stageSweeps, random, &best)
		}
		if within(effort.Gap) {
			break
		}
	}
	return in.evaluate(best.Site), bound, ctx.Err()
}

// Bound returns a cost that no assignment within the budget can beat, after the
// given number of steps from any assignment.
func Bound(ctx context.Context, in *Instance, start []int, steps int) (float64, error) {
	price := in.typicalPrice()
	if price == 0 {
		return newRelaxation(in, start, 1).bound(), ctx.Err()
	}
	return newRelaxation(in, start, price).run(ctx, steps), ctx.Err()
}

// run takes steps and returns the best bound seen on the way.
func (r *relaxation) run(ctx context.Context, steps int) float64 {
	const stepsPerBound = 25
	bound := r.bound()
	for step := 1; step <= steps && ctx.Err() == nil; step++ {
		r.step()
		if step%stepsPerBound == 0 || step == steps {
			bound = max(bound, r.bound())
		}
	}
	return bound
}

// round draws an assignment in which each listener takes a site with the
// probability of its share. All listeners race the same exponential clocks, so
// neighbours with like shares land together and go on sharing uploads.
func (r *relaxation) round(p *placement, random *rand.Rand) {
	clock := r.trial[:r.Sites]
	for s := range clock {
		clock[s] = random.ExpFloat64()
	}
	for j := range r.stride {
		x, first := r.x[j*r.Sites:(j+1)*r.Sites], 0
		for s, share := range x {
			if share*clock[first] > x[first]*clock[s] {
				first = s
			}
		}
		p.move(j, first)
	}
}
