package optimise

import (
	"context"
	"math"
	"slices"
)

// A Solver solves an instance from some starts, and returns a cost that no assignment can beat.
type Solver func(in *Instance, starts [][]int) (best Solution, bound float64, err error)

// mostSubsetsSolved was tuned on the paper's problems of 200 voices, with limits of 2 to 4 sites.
const mostSubsetsSolved = 12

// Limited solves an instance on at most limit sites. A subset's cost with no budget is a floor
// under its cost with one, so it solves the subsets in that order until none can do better. It also
// tries the sites that each start uses. The bound is 0 if there are too many subsets to rank them all.
func Limited(ctx context.Context, in *Instance, limit int, starts [][]int, solve Solver) (best Solution, bound float64, err error) {
	best = FewSites(ctx, in, limit)
	subsets, exhaustive := BestSubsets(ctx, in.Cost, in.Sites, limit, mostSubsetsSolved+1)
	if err := ctx.Err(); err != nil {
		return best, 0, err
	}
	try := func(sites []int, starts ...[]int) (bound float64, err error) {
		found, bound, err := solve(in.only(sites), starts)
		if err == nil && found.Cost < best.Cost-negligible {
			best = Solution{restore(found.Site, sites), found.Cost, found.Uploads}
		}
		return bound, err
	}
	for _, start := range append(starts, best.Site) {
		if used := SitesUsed(start); len(used) > 0 && len(used) <= limit {
			if _, err := try(used, renumber(start, used)); err != nil {
				return best, 0, err
			}
		}
	}
	bound = math.Inf(1)
	for i, subset := range subsets {
		if i == mostSubsetsSolved || subset.Cost >= best.Cost {
			bound = min(bound, subset.Cost)
			break
		}
		subsetBound, err := try(subset.Sites)
		if err != nil {
			return best, 0, err
		}
		bound = min(bound, max(subsetBound, subset.Cost))
	}
	if !exhaustive {
		bound = 0
	}
	return best, bound, nil
}

// SitesUsed lists, ascending, the sites that have a listener.
func SitesUsed(site []int) []int { return slices.Compact(slices.Sorted(slices.Values(site))) }

// only returns the instance with some of its sites, numbered by their places in the list.
func (in *Instance) only(sites []int) *Instance {
	part := *in
	part.Sites, part.Cost = len(sites), make([]float64, 0, in.listeners()*len(sites))
	for j := range in.listeners() {
		for _, s := range sites {
			part.Cost = append(part.Cost, in.costsOf(j)[s])
		}
	}
	return &part
}

// renumber turns each site into its place in a list that holds it, and restore turns it back.
func renumber(site, list []int) []int {
	places := make([]int, len(site))
	for j, s := range site {
		places[j] = slices.Index(list, s)
	}
	return places
}

func restore(places, list []int) []int {
	site := make([]int, len(places))
	for j, place := range places {
		site[j] = list[place]
	}
	return site
}
