package optimise

import (
	"context"
	"math/rand/v2"
)

// anneal makes random single moves while cooling, steers the price so that the
// uploads hover about the budget, and keeps the best placement that fits.
func (p *placement) anneal(ctx context.Context, price float64, sweeps int, random *rand.Rand, best *Solution) {
	const heat, steering = 0.7, 1.01 // tuned on the paper's problems of 200 voices
	hottest := heat * price
	for sweep := 0; sweep < sweeps && ctx.Err() == nil; sweep++ {
		temperature := hottest * (1 - float64(sweep)/float64(sweeps))
		for j, from := range p.site {
			to := p.propose(j, random)
			if to == from {
				continue
			}
			at := j * p.Sites
			rise := p.Cost[at+to] - p.Cost[at+from] + price*float64(p.missing[at+to]-p.sole[j])
			// The first test spares a random number for moves with no real chance.
			if rise < 10*temperature && rise < temperature*random.ExpFloat64() {
				p.move(j, to)
				best.keep(p)
			}
		}
		if p.uploads > p.Budget {
			price *= steering
		} else {
			price /= steering
		}
	}
}

// propose picks the site of one of the listener's speakers, which is likely to
// have the streams that it needs, or now and then any site.
func (p *placement) propose(j int, random *rand.Rand) int {
	bits, speakers := random.Uint64(), p.heardBy(j)
	if bits&3 == 0 || len(speakers) == 0 {
		return int(bits >> 32 * uint64(p.Sites) >> 32)
	}
	return p.site[speakers[bits>>32*uint64(len(speakers))>>32]]
}
