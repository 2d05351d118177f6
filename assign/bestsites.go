package assign

import (
	"context"

	"github.com/throngsim/throng/assign/internal/optimise"
	"github.com/throngsim/throng/internal/human"
)

// BestSitesSettings configure [NewBestSites].
type BestSitesSettings struct {
	KeepBudget bool `key:"keep_budget" help:"Between reassignments, move a few listeners whenever movement has pushed the uploads over the budget."`
}

// DefaultBestSites returns settings that keep the budget at every moment.
func DefaultBestSites() BestSitesSettings { return BestSitesSettings{KeepBudget: true} }

// NewBestSites returns what a careful engineer would build: choose a few sites well, and give each
// listener the best of them. Of the subsets whose uploads fit the budget, it takes the one with the
// least deviation. It tries every small subset, and reaches larger ones by adding and swapping
// sites. It counts the problem's handover cost.
func NewBestSites(s BestSitesSettings) Assigner { return bestSites{s} }

type bestSites struct{ settings BestSitesSettings }

func (b bestSites) KeepsBudget() bool { return b.settings.KeepBudget }

func (bestSites) Assign(ctx context.Context, p *Problem) (Result, error) {
	if err := p.ready(ctx); err != nil {
		return Result{}, err
	}
	site := optimise.FewSites(ctx, chargeHandovers(p, p.instance()), p.siteLimit()).Site
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	placeIdleListeners(p, site, busySites(p, site))
	return Result{Site: site, Note: "everyone on the best of " + human.Count(len(optimise.SitesUsed(site)), "site")}, nil
}
