package optimise

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/combin"
)

// A Subset is some of the sites, with the cost when each listener takes the best of them.
type Subset struct {
	Sites []int // ascending
	Cost  float64
}

// mostSubsetWork is how many steps may go on trying every subset. It is some tens of milliseconds,
// and covers every four of the paper's 20 sites.
const mostSubsetWork = 3e7

// BestSubsets returns the cheapest subsets of a size, at most keep of them and the cheapest first.
// Cost is by listener and then site. If there are too many to try them all, it adds sites one at a
// time and then swaps them, and exhaustive is false.
func BestSubsets(ctx context.Context, cost []float64, sites, size, keep int) (best []Subset, exhaustive bool) {
	s := newSubsetSearch(cost, sites)
	size = min(size, sites)
	if subsetCount(sites, size)*float64(len(s.unserved)) <= mostSubsetWork {
		s.keep = keep
		s.tryAll(ctx, nil, s.unserved, size)
		return s.best, true
	}
	var chosen []int
	for range size {
		s.best = nil
		s.tryAdding(chosen)
		chosen = s.best[0].Sites
	}
	s.keep = keep
	s.improve(ctx, size)
	return s.best, false
}

// FewSites returns the cheapest assignment that it can find in which every listener is on the best
// of at most limit sites, and the uploads fit the budget.
func FewSites(ctx context.Context, in *Instance, limit int) Solution {
	s := newSubsetSearch(in.Cost, in.Sites)
	s.fits = func(sites []int) bool { return in.evaluate(in.bestAmong(sites)).Uploads <= in.Budget }
	limit = min(limit, in.Sites)
	work := 0.0
	for size := 1; size <= limit && ctx.Err() == nil; size++ {
		work += subsetCount(in.Sites, size) * float64(in.listeners()+len(in.Speakers))
		if size > 1 && work > mostSubsetWork {
			s.improve(ctx, limit)
			break
		}
		s.tryAll(ctx, nil, s.unserved, size)
	}
	if s.best == nil { // cancelled
		return Solution{}
	}
	return in.evaluate(in.bestAmong(s.best[0].Sites))
}

func subsetCount(sites, size int) float64 {
	return math.Round(combin.GeneralizedBinomial(float64(sites), float64(size)))
}

// bestAmong puts each listener on its best of some sites. The earliest wins a tie.
func (in *Instance) bestAmong(sites []int) []int {
	site := make([]int, in.listeners())
	for j := range site {
		costs := in.costsOf(j)
		site[j] = sites[0]
		for _, s := range sites[1:] {
			if costs[s] < costs[site[j]] {
				site[j] = s
			}
		}
	}
	return site
}

// A subsetSearch keeps the cheapest subsets that it has been shown. One call owns it.
type subsetSearch struct {
	bySite   [][]float64 // each listener's cost
	unserved []float64   // each listener's cost with no site, which is infinite
	fits     func(sites []int) bool
	keep     int
	best     []Subset // the cheapest first
}

func newSubsetSearch(cost []float64, sites int) *subsetSearch {
	listeners := len(cost) / sites
	s := &subsetSearch{unserved: slices.Repeat([]float64{math.Inf(1)}, listeners), fits: func([]int) bool { return true }, keep: 1}
	for site := range sites {
		column := make([]float64, listeners)
		for j := range column {
			column[j] = cost[j*sites+site]
		}
		s.bySite = append(s.bySite, column)
	}
	return s
}

// consider tries the chosen sites, on which the listeners cost least, with one more.
func (s *subsetSearch) consider(chosen []int, least []float64, added int) {
	cost := 0.0
	for j, c := range s.bySite[added] {
		if least[j] < c {
			c = least[j]
		}
		cost += c
	}
	if len(s.best) == s.keep && cost >= s.best[s.keep-1].Cost {
		return
	}
	sites := append(slices.Clone(chosen), added)
	slices.Sort(sites)
	if slices.ContainsFunc(s.best, func(b Subset) bool { return slices.Equal(b.Sites, sites) }) || !s.fits(sites) {
		return
	}
	s.best = append(s.best, Subset{sites, cost})
	slices.SortStableFunc(s.best, func(a, b Subset) int { return cmp.Compare(a.Cost, b.Cost) })
	s.best = s.best[:min(len(s.best), s.keep)]
}

// tryAll tries every way to bring the chosen sites up to a size with later ones.
func (s *subsetSearch) tryAll(ctx context.Context, chosen []int, least []float64, size int) {
	first := 0
	if len(chosen) > 0 {
		first = chosen[len(chosen)-1] + 1
	}
	lacking := size - len(chosen)
	for site := first; site <= len(s.bySite)-lacking; site++ {
		if lacking == 1 {
			s.consider(chosen, least, site)
		} else if s.best == nil || ctx.Err() == nil {
			s.tryAll(ctx, append(chosen, site), s.lowered(least, site), size)
		}
	}
}

func (s *subsetSearch) lowered(least []float64, site int) []float64 {
	least = slices.Clone(least)
	for j, c := range s.bySite[site] {
		if c < least[j] {
			least[j] = c
		}
	}
	return least
}

// tryAdding tries the chosen sites with each of the others.
func (s *subsetSearch) tryAdding(chosen []int) {
	least := s.unserved
	for _, site := range chosen {
		least = s.lowered(least, site)
	}
	for site := range s.bySite {
		if !slices.Contains(chosen, site) {
			s.consider(chosen, least, site)
		}
	}
}

// improve adds a site to the best subset, up to a limit, or swaps one, for as long as that helps.
func (s *subsetSearch) improve(ctx context.Context, limit int) {
	for cost := math.Inf(1); s.best[0].Cost < cost; {
		from := s.best[0].Sites
		cost = s.best[0].Cost
		if len(from) < limit {
			s.tryAdding(from)
		}
		for i := 0; i < len(from) && ctx.Err() == nil; i++ {
			s.tryAdding(slices.Delete(slices.Clone(from), i, i+1))
		}
	}
}
