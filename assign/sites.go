package assign

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/throngsim/throng/assign/internal/optimise"
)

// ChooseSites returns, ascending, the count sites that give the least deviation when each listener
// takes the best of them, whatever the uploads. Of two choices with the same deviation it takes the
// one with less delay. The problems are moments of one service, so they must have the same sites.
// Exhaustive says that every subset was tried; otherwise no swap of one site would help.
func ChooseSites(ctx context.Context, count int, problems ...*Problem) (sites []int, exhaustive bool, err error) {
	if count < 1 || len(problems) == 0 {
		return nil, false, errors.New("choosing sites needs a problem and a count of at least 1")
	}
	var cost []float64
	for _, p := range problems {
		if err := p.checkFields(); err != nil {
			return nil, false, err
		}
		if p.sites != problems[0].sites {
			return nil, false, fmt.Errorf("one problem has %d sites, and another %d", problems[0].sites, p.sites)
		}
		cost = p.appendCosts(cost)
	}
	best, exhaustive := optimise.BestSubsets(ctx, cost, problems[0].sites, count, 1)
	return best[0].Sites, exhaustive, ctx.Err()
}

// appendCosts adds each listener's deviation on each site, with a trace of its delay to break ties.
func (p *Problem) appendCosts(cost []float64) []float64 {
	const delayWeight = 1e-9
	for j := range p.voices {
		for s, ms := range p.DeviationsMs(j) {
			for _, i := range p.Speakers(j) {
				ms += delayWeight * p.DelayMs(int(i), j, s)
			}
			cost = append(cost, ms)
		}
	}
	return cost
}

// OnSites returns the problem with only some of its sites, numbered by their places in the list.
// A listener whose previous site is not among them has none.
func (p *Problem) OnSites(sites []int) *Problem {
	links := &Links{sites: len(sites), first: p.first, speaker: p.speaker, thresholdMs: p.thresholdMs}
	for _, all := range p.voices {
		v := Voice{Position: all.Position}
		for _, s := range sites {
			v.UpMs, v.DownMs = append(v.UpMs, all.UpMs[s]), append(v.DownMs, all.DownMs[s])
		}
		links.voices = append(links.voices, v)
	}
	part := NewProblem(links)
	part.Budget, part.SiteLimit = p.Budget, p.SiteLimit
	part.HandoverMs, part.Seed = p.HandoverMs, p.Seed
	for _, s := range p.Previous {
		part.Previous = append(part.Previous, slices.Index(sites, s)) // Unassigned if it is not there
	}
	return part
}

// WithinSiteLimit holds any assigner to the problem's limit on sites. If it uses too many, it is
// asked again with only the sites that [ChooseSites] gives. The result has been checked.
func WithinSiteLimit(ctx context.Context, a Assigner, p *Problem) (Result, error) {
	result, err := assignChecked(ctx, a, p)
	if err != nil || len(optimise.SitesUsed(result.Site)) <= p.siteLimit() {
		return result, err
	}
	sites, _, err := ChooseSites(ctx, p.siteLimit(), p)
	if err != nil {
		return Result{}, err
	}
	part, err := assignChecked(ctx, a, p.OnSites(sites))
	if err != nil {
		return Result{}, err
	}
	result = Result{Note: part.Note} // a bound on those sites alone says nothing of the others
	for _, s := range part.Site {
		result.Site = append(result.Site, sites[s])
	}
	return result, nil
}

func assignChecked(ctx context.Context, a Assigner, p *Problem) (Result, error) {
	result, err := a.Assign(ctx, p)
	if err != nil {
		return result, err
	}
	return result, p.CheckResult(result)
}

// siteLimit is how many sites an assignment may use.
func (p *Problem) siteLimit() int {
	if p.SiteLimit == 0 {
		return p.sites
	}
	return min(p.SiteLimit, p.sites)
}

// busySites lists, ascending, the sites of the listeners who hear somebody, or else the top-ranked site.
func busySites(p *Problem, site []int) []int {
	var busy []int
	for j, s := range site {
		if len(p.Speakers(j)) > 0 && !slices.Contains(busy, s) {
			busy = append(busy, s)
		}
	}
	if busy == nil {
		return p.ranking[:1]
	}
	slices.Sort(busy)
	return busy
}

// placeIdleListeners puts those who hear nobody on the nearest of the open sites, unless that would
// be a handover that costs something.
func placeIdleListeners(p *Problem, site, open []int) {
	for j := range site {
		if len(p.Speakers(j)) > 0 {
			continue
		}
		site[j] = p.nearestOf(j, open)
		if p.HandoverMs > 0 && p.Previous != nil && slices.Contains(open, p.Previous[j]) {
			site[j] = p.Previous[j]
		}
	}
}

// nearestOf is the candidate with the shortest round trip from a voice. The lowest number wins a tie.
func (l *Links) nearestOf(voice int, candidates []int) int {
	return slices.MinFunc(candidates, func(a, b int) int {
		return cmp.Or(cmp.Compare(l.DelayMs(voice, voice, a), l.DelayMs(voice, voice, b)), a-b)
	})
}
