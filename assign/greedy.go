package assign

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/throngsim/throng/assign/internal/optimise"
)

// GreedySettings settle what the paper leaves open about its heuristic.
type GreedySettings struct {
	SMax    string  `key:"s_max" choices:"within-budget|reach-budget|closest|as-optimised" help:"How greedy's number of servers is set: the best that keeps the budget, the least that uses all of it, the one whose deviation and uploads both come closest to those of optimised in fast mode, or as many as that uses."`
	Overrun float64 `key:"overrun" unit:"share" range:"0..100" help:"How far greedy's budget lies above the others', under within-budget and reach-budget."`
	Sites   string  `key:"sites" choices:"first-come|cover" help:"Whether the first listeners choose greedy's sites, as in the paper's pseudo-code, or each next site is the one that brings most links within their thresholds."`
}

// DefaultGreedy returns the reading that keeps the budget.
func DefaultGreedy() GreedySettings {
	return GreedySettings{SMax: "within-budget", Sites: "first-come"}
}

// NewGreedy returns the paper's greedy heuristic, as its Appendix A gives it.
// That takes a number of servers, S_max, and not a budget, so every number is
// tried and the one with the least deviation within the budget is kept.
func NewGreedy() Assigner { return greedy{DefaultGreedy()} }

// NewGreedyWith returns another reading of the heuristic. One that may pass the
// budget says so through [IgnoresBudget].
func NewGreedyWith(s GreedySettings) (Assigner, error) {
	switch {
	case !slices.Contains([]string{"within-budget", "reach-budget", "closest", "as-optimised"}, s.SMax):
		return nil, fmt.Errorf("the rule for S_max must be within-budget, reach-budget, closest or as-optimised, not %q", s.SMax)
	case s.Sites != "first-come" && s.Sites != "cover":
		return nil, fmt.Errorf("the sites must be first-come or cover, not %q", s.Sites)
	case !(s.Overrun >= 0 && s.Overrun <= 100):
		return nil, fmt.Errorf("the overrun must be from 0 to 100, not %g", s.Overrun)
	}
	return greedy{s}, nil
}

type greedy struct{ GreedySettings }

func (g greedy) IgnoresBudget() bool { return g.SMax != "within-budget" || g.Overrun > 0 }

func (g greedy) Assign(ctx context.Context, p *Problem) (Result, error) {
	check := p.Check
	if g.IgnoresBudget() {
		check = p.checkFields
	}
	if err := cmp.Or(check(), ctx.Err()); err != nil {
		return Result{}, err
	}
	judge, err := g.judge(ctx, p)
	if err != nil {
		return Result{}, err
	}
	cover := coverRanking{Problem: p}
	var best Result
	var least float64
	for sMax := 1; sMax <= p.siteLimit(); sMax++ {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		ranked := p.ranking
		if g.Sites == "cover" {
			ranked = cover.extend()
		}
		site, used := appendixA(p, ranked, sMax)
		fault, enough := judge(sMax, p.Score(site))
		if sMax == 1 || fault < least {
			best, least = Result{Site: site, Note: fmt.Sprintf("the listeners chose in turn, with S_max = %d", sMax)}, fault
		}
		if limitBinds := len(used) == sMax || g.Sites == "cover"; enough || !limitBinds {
			break
		}
	}
	return best, nil
}

// A sMaxJudge is shown each S_max in turn. The one with the least fault is kept, and enough ends the search.
type sMaxJudge func(sMax int, score Score) (fault float64, enough bool)

func (g greedy) judge(ctx context.Context, p *Problem) (sMaxJudge, error) {
	budget := float64(p.Budget) * (1 + g.Overrun)
	switch g.SMax {
	case "within-budget":
		return func(sMax int, score Score) (float64, bool) {
			if sMax > 1 && float64(score.Uploads) > budget {
				return math.Inf(1), false
			}
			return score.DeviationMs, false
		}, nil
	case "reach-budget":
		return func(sMax int, score Score) (float64, bool) { return -float64(sMax), float64(score.Uploads) >= budget }, nil
	}
	optimum, err := optimise.Fast(ctx, p.instance())
	if g.SMax == "as-optimised" {
		servers := len(busySites(p, optimum.Site))
		return func(sMax int, _ Score) (float64, bool) { return -float64(sMax), sMax >= servers }, err
	}
	return func(_ int, score Score) (float64, bool) {
		deviation, uploads := score.DeviationMs/max(optimum.Cost, 1), float64(score.Uploads)/float64(max(optimum.Uploads, 1))
		return max(deviation, uploads), deviation <= 1
	}, err
}

// appendixA takes the listeners in order. Each chooses among all the ranked
// sites until sMax are in use, and after that among the used ones. A tie goes
// to the higher rank, so both lists are kept in order of rank.
func appendixA(p *Problem, ranked []int, sMax int) (site, used []int) {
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

// A coverRanking ranks sites by the links that each brings within their thresholds, of those that
// the sites before it leave late. One solve owns it.
type coverRanking struct {
	*Problem
	ranked  []int
	covered []bool // by link
}

// extend ranks one more site, of which there must be one, and returns the ranking so far.
func (c *coverRanking) extend() []int {
	if c.covered == nil {
		c.covered = make([]bool, c.Len())
	}
	best, most := 0, -1
	for _, s := range c.ranking {
		links := 0
		c.eachNewlyCovered(s, func(int) { links++ })
		if links > most && !slices.Contains(c.ranked, s) {
			best, most = s, links
		}
	}
	c.eachNewlyCovered(best, func(link int) { c.covered[link] = true })
	c.ranked = append(c.ranked, best)
	return c.ranked
}

func (c *coverRanking) eachNewlyCovered(site int, visit func(link int)) {
	for j := range c.voices {
		for link := int(c.first[j]); link < int(c.first[j+1]); link++ {
			if !c.covered[link] && c.DelayMs(int(c.speaker[link]), j, site) <= c.thresholdMs[link] {
				visit(link)
			}
		}
	}
}
