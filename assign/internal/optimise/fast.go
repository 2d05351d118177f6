package optimise

import (
	"context"
	"slices"
)

// Fast finds a good assignment within the budget in time proportional to links
// times sites, and proves nothing about it. Each start is a whole assignment,
// such as the one in use, that may lead somewhere better.
func Fast(ctx context.Context, in *Instance, starts ...[]int) (Solution, error) {
	fitting, over := openSites(ctx, in)
	best := in.evaluate(slices.Clone(fitting))
	if price := in.typicalPrice(); price > 0 {
		p := newPlacement(in)
		p.load(fitting)
		p.spend(ctx, 8*price)
		best.keep(p)
		for _, start := range append(over, starts...) {
			p.load(start)
			p.settle(ctx, price/8)
			best.keep(p)
		}
	}
	return best, ctx.Err()
}

// openSites opens sites one at a time, always the one that saves most, with
// each listener on the best that is open. It returns the last such assignment
// that fits the budget, and the next few, which single moves may yet trim to fit.
func openSites(ctx context.Context, in *Instance) (fitting []int, over [][]int) {
	const mostOver = 2
	site := make([]int, in.listeners())
	for opened := 0; len(over) < mostOver && (opened == 0 || ctx.Err() == nil); opened++ {
		next, saves := mostSavingSite(in, site)
		if opened == 0 {
			next = cheapestSite(in)
		} else if !saves {
			break
		}
		site = slices.Clone(site)
		for j, s := range site {
			if costs := in.costsOf(j); opened == 0 || costs[next] < costs[s] {
				site[j] = next
			}
		}
		if opened == 0 || in.evaluate(site).Uploads <= in.Budget {
			fitting, over = site, nil
		} else {
			over = append(over, site)
		}
	}
	return fitting, over
}

// cheapestSite is the best site for everyone at once.
func cheapestSite(in *Instance) int {
	total := make([]float64, in.Sites)
	for j := range in.listeners() {
		for s, c := range in.costsOf(j) {
			total[s] += c
		}
	}
	return slices.Index(total, slices.Min(total))
}

// mostSavingSite is the site that saves most if all who prefer it move there.
func mostSavingSite(in *Instance, site []int) (best int, saves bool) {
	saving := make([]float64, in.Sites)
	for j, current := range site {
		costs := in.costsOf(j)
		for s, c := range costs {
			saving[s] += max(0, costs[current]-c)
		}
	}
	most := slices.Max(saving)
	return slices.Index(saving, most), most > 0
}
