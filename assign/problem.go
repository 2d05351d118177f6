package assign

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/throngsim/throng/assign/internal/optimise"
	"github.com/throngsim/throng/internal/par"
)

// Unassigned marks a listener that has no site yet.
const Unassigned = -1

// Problem is what an [Assigner] is given. Make one with [NewProblem], then set
// the fields.
type Problem struct {
	*Links
	// Budget is the most uploads allowed. It starts with no limit; see
	// [Problem.BudgetAfterCut].
	Budget int
	// SiteLimit is the most sites that an assignment may use, or 0 for no limit.
	// See [WithinSiteLimit].
	SiteLimit int
	// Previous is the assignment in use, with [Unassigned] for newcomers, or nil.
	Previous []int
	// HandoverMs is the deviation, for each speaker that the average listener
	// hears, that is worth bearing to leave a listener on its previous site.
	HandoverMs float64
	// Seed decides any random choices.
	Seed uint64

	deviationMs []float64 // of listener j on site s, at j*sites+s
	ranking     []int
}

// NewProblem works out every listener's deviation on every site. The problem
// is valid until the links are found again.
func NewProblem(links *Links) *Problem {
	p := &Problem{Links: links, Budget: math.MaxInt32, deviationMs: make([]float64, links.Voices()*links.sites)}
	const listenersPerChunk = 512
	new(par.Loop).Run(links.Voices(), listenersPerChunk, func(_, lo, hi int) {
		for j := lo; j < hi; j++ {
			p.sumDeviations(j)
		}
	})
	p.rankSites()
	return p
}

func (p *Problem) sumDeviations(j int) {
	sumsMs, thresholdsMs := p.DeviationsMs(j), p.ThresholdsMs(j)
	downMs := p.voices[j].DownMs[:len(sumsMs)]
	for k, i := range p.Speakers(j) {
		for s, upMs := range p.voices[i].UpMs[:len(sumsMs)] {
			sumsMs[s] += max(0, upMs+downMs[s]-thresholdsMs[k])
		}
	}
}

func (p *Problem) rankSites() {
	totalMs := make([]float64, p.sites)
	for j := range p.voices {
		for s, ms := range p.DeviationsMs(j) {
			totalMs[s] += ms
		}
	}
	for s := range p.sites {
		p.ranking = append(p.ranking, s)
	}
	slices.SortStableFunc(p.ranking, func(a, b int) int { return cmp.Compare(totalMs[a], totalMs[b]) })
}

// DeviationsMs returns a listener's summed deviation on each site. Do not
// change the slice.
func (p *Problem) DeviationsMs(listener int) []float64 {
	return p.deviationMs[listener*p.sites : (listener+1)*p.sites]
}

// Ranking returns the sites, best first, by the deviation of serving everyone
// from each. Do not change the slice.
func (p *Problem) Ranking() []int { return p.ranking }

// SmallestBudget is the fewest uploads of any assignment: those of a single site.
func (p *Problem) SmallestBudget() int {
	heard := 0
	for i := range p.voices {
		heard += min(1, len(p.Speakers(i)))
	}
	return heard
}

// BudgetAfterCut returns the uploads of the unconstrained assignment less a
// share of them, from 0 to 1. The paper cuts 0.5, 0.6 and 0.7. It takes no
// notice of the limit on sites, so that limits are compared on one budget.
func (p *Problem) BudgetAfterCut(cut float64) int {
	uploads := float64(p.Score(unconstrainedSites(p, p.ranking)).Uploads)
	const rounding = 1e-9 // or a cut of 0.8 would leave 1 of 10
	return int(uploads*(1-cut) + rounding)
}

// Check returns an [*InfeasibleError] if the budget cannot be kept, and another
// error if a field makes no sense.
func (p *Problem) Check() error {
	if err := p.checkFields(); err != nil {
		return err
	}
	if smallest := p.SmallestBudget(); p.Budget < smallest {
		return &InfeasibleError{Budget: p.Budget, Smallest: smallest}
	}
	return nil
}

func (p *Problem) checkFields() error {
	switch {
	case p.Links == nil || len(p.ranking) == 0:
		return errors.New("the problem has no sites: make it with NewProblem, from links that have been found")
	case len(p.deviationMs) != p.Voices()*p.sites:
		return errors.New("the links have been found again since the problem was made")
	case p.SiteLimit < 0:
		return fmt.Errorf("the limit on sites must not be negative, but it is %d", p.SiteLimit)
	case !isDelay(p.HandoverMs):
		return fmt.Errorf("the handover cost must be from 0 to %g ms, not %g", MaxDelayMs, p.HandoverMs)
	case p.Previous != nil && len(p.Previous) != p.Voices():
		return fmt.Errorf("there are %d previous sites for %d voices", len(p.Previous), p.Voices())
	}
	for j, s := range p.Previous {
		if s < Unassigned || s >= p.sites {
			return fmt.Errorf("voice %d was on site %d, but there are only %d sites", j, s, p.sites)
		}
	}
	return nil
}

// CheckResult returns an error unless a result gives every voice a site, and
// any bound in it is a number.
func (p *Problem) CheckResult(r Result) error {
	if len(r.Site) != p.Voices() {
		return fmt.Errorf("the result has %d sites for %d voices", len(r.Site), p.Voices())
	}
	for j, s := range r.Site {
		if s < 0 || s >= p.sites {
			return fmt.Errorf("the result puts voice %d on site %d, but the sites are 0 to %d", j, s, p.sites-1)
		}
	}
	if r.Bounded && (math.IsNaN(r.LowerBoundMs) || math.IsInf(r.LowerBoundMs, 0)) {
		return fmt.Errorf("the result has a lower bound of %g", r.LowerBoundMs)
	}
	return nil
}

// ready is the first step of an assigner that keeps the budget.
func (p *Problem) ready(ctx context.Context) error { return cmp.Or(p.Check(), ctx.Err()) }

// bestOf returns the site with the listener's least deviation. The earliest of
// the candidates wins a tie.
func (p *Problem) bestOf(listener int, candidates []int) int {
	deviationsMs, best := p.DeviationsMs(listener), candidates[0]
	for _, s := range candidates {
		if deviationsMs[s] < deviationsMs[best] {
			best = s
		}
	}
	return best
}

// instance is the problem as the solvers take it, with no handover cost.
func (p *Problem) instance() *optimise.Instance {
	return &optimise.Instance{Sites: p.sites, First: p.first, Speakers: p.speaker, Cost: p.deviationMs, Budget: p.Budget}
}

// handoverChargeMs is the deviation that one handover is worth.
func (p *Problem) handoverChargeMs() float64 { return p.HandoverMs * p.Density() }
