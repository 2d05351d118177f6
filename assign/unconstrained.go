package assign

import (
	"cmp"
	"context"
	"slices"
)

// NewUnconstrained returns the paper's Bandwidth Unconstrained Algorithm: each
// listener on its own best site, with ties broken to save uploads. No
// assignment has less deviation. It ignores the budget. Under a limit on sites
// it keeps to those that [ChooseSites] gives.
func NewUnconstrained() Assigner { return unconstrained{} }

type unconstrained struct{}

func (unconstrained) IgnoresBudget() bool { return true }

func (unconstrained) Assign(ctx context.Context, p *Problem) (Result, error) {
	if err := cmp.Or(p.checkFields(), ctx.Err()); err != nil {
		return Result{}, err
	}
	open := p.ranking
	if p.siteLimit() < p.sites {
		chosen, _, err := ChooseSites(ctx, p.siteLimit(), p)
		if err != nil {
			return Result{}, err
		}
		open = slices.DeleteFunc(slices.Clone(open), func(s int) bool { return !slices.Contains(chosen, s) })
	}
	return Result{Site: unconstrainedSites(p, open), Note: "each listener on its own best site"}, nil
}

// unconstrainedSites keeps to the open sites, which are in order of rank.
func unconstrainedSites(p *Problem, open []int) []int {
	site := make([]int, p.Voices())
	served := make([]int32, p.Voices()*p.sites) // listeners, by speaker and site
	serve := func(j int, change int32) {
		for _, i := range p.Speakers(j) {
			served[int(i)*p.sites+site[j]] += change
		}
	}
	for j := range site {
		site[j] = p.bestOf(j, open)
		if len(p.Speakers(j)) == 0 {
			site[j] = p.nearestOf(j, open)
		}
		serve(j, 1)
	}
	// Every move saves an upload, so this ends; in practice after two or three passes.
	for moved := true; moved; {
		moved = false
		for j, from := range site {
			serve(j, -1)
			site[j] = tieWithFewestUploads(p, j, from, open, served)
			serve(j, 1)
			moved = moved || site[j] != from
		}
	}
	return site
}

// tieWithFewestUploads returns, of the sites as good for the listener as its current
// one, that which needs the fewest new uploads.
func tieWithFewestUploads(p *Problem, listener, current int, open []int, served []int32) int {
	newUploads := func(s int) (n int) {
		for _, i := range p.Speakers(listener) {
			if served[int(i)*p.sites+s] == 0 {
				n++
			}
		}
		return n
	}
	deviationsMs, best := p.DeviationsMs(listener), current
	for _, s := range open {
		if s != best && deviationsMs[s] == deviationsMs[best] && newUploads(s) < newUploads(best) {
			best = s
		}
	}
	return best
}
