package assign

import (
	"context"
	"fmt"
	"slices"
)

// NewGreedy returns the paper's greedy heuristic, as its Appendix A gives it.
// That takes a number of servers, S_max, and not a budget, so every number is
// tried and the one with the least deviation within the budget is kept.
func NewGreedy() Assigner { return greedy{} }

type greedy struct{}

func (greedy) Assign(ctx context.Context, p *Problem) (Result, error) {
	if err := p.ready(ctx); err != nil {
		return Result{}, err
	}
	var best Result
	var leastMs float64
	for sMax := 1; sMax <= p.siteLimit(); sMax++ {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		site, used := appendixA(p, sMax)
		if score := p.Score(site); sMax == 1 || score.Uploads <= p.Budget && score.DeviationMs < leastMs {
			best, leastMs = Result{Site: site, Note: fmt.Sprintf("first come, first served, with S_max = %d", sMax)}, score.DeviationMs
		}
		if len(used) < sMax {
			break // the limit no longer binds
		}
	}
	return best, nil
}

// appendixA takes the listeners in order. Each chooses among all the ranked
// sites until sMax are in use, and after that among the used ones. A tie goes
// to the higher rank, so both lists are kept in order of rank.
func appendixA(p *Problem, sMax int) (site, used []int) {
	ranked := p.ranking
	site = make([]int, p.Voices())
	for j := range site {
		if len(used) == sMax {
			site[j] = p.bestOf(j, used)
			continue
		}
		site[j] = p.bestOf(j, ranked)
		if !slices.Contains(used, site[j]) {
			used = append(used, site[j])
			slices.SortFunc(used, func(a, b int) int { return slices.Index(ranked, a) - slices.Index(ranked, b) })
		}
	}
	return site, used
}
