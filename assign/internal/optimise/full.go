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

// stageSteps is how many steps of effort make a stage.
const stageSteps = 100

// Full improves on a solution from [Fast], and returns with it a cost that no
// assignment within the budget can beat. It works in stages: advance the linear
// relaxation, which raises the bound; round it; and anneal the best so far.
func Full(ctx context.Context, in *Instance, best Solution, effort Effort, random *rand.Rand) (Solution, float64, error) {
	typical := in.typicalPrice()
	if typical == 0 {
		return best, best.Cost, ctx.Err()
	}
	s := search{
		relaxation: newRelaxation(in, best.Site, typical), placement: newPlacement(in),
		random: random, leastPrice: typical / 100, best: best,
	}
	s.bound = s.relaxation.bound()
	for steps := 0; steps < effort.Steps && !s.within(0) && ctx.Err() == nil; steps += stageSteps {
		s.relax(ctx, min(stageSteps, effort.Steps-steps))
		s.tryRoundings(ctx)
		s.polish(ctx)
		if s.within(effort.Gap) {
			break
		}
	}
	return in.evaluate(s.best.Site), s.bound, ctx.Err()
}

// search closes the gap from both sides. One call of [Full] owns it; best always
// fits the budget, and bound is always proved.
type search struct {
	relaxation *relaxation
	placement  *placement
	random     *rand.Rand
	leastPrice float64

	best      Solution
	bound     float64
	converged bool // more steps would hardly raise the bound
}

func (s *search) within(gap float64) bool { return s.best.Cost-s.bound <= gap*s.bound+negligible }

func (s *search) price() float64 { return max(s.relaxation.price, s.leastPrice) }

func (s *search) relax(ctx context.Context, steps int) {
	const slightRise = 1e-4
	if s.converged {
		return
	}
	rise := s.relaxation.run(ctx, steps) - s.bound
	s.bound += max(0, rise)
	s.converged = rise >= 0 && rise < slightRise*s.bound
}

// tryRoundings draws a few assignments from the relaxation. Once that has
// converged, its share of the effort goes to more of them, each annealed briefly.
func (s *search) tryRoundings(ctx context.Context) {
	roundings, sweeps := 4, 0
	if s.converged {
		roundings, sweeps = 16, 100
	}
	for ; roundings > 0 && ctx.Err() == nil; roundings-- {
		s.relaxation.round(s.placement, s.random)
		s.placement.settle(ctx, s.price()/2)
		s.best.keep(s.placement)
		s.placement.anneal(ctx, s.price(), sweeps, s.random, &s.best)
	}
}

func (s *search) polish(ctx context.Context) {
	const sweeps = 300
	if !s.within(0) {
		s.placement.load(s.best.Site)
		s.placement.anneal(ctx, s.price(), sweeps, s.random, &s.best)
	}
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
