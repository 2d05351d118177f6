package voice

import (
	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/internal/sim/catalog"
)

// Catalog lists our own assigners.
func Catalog() catalog.List[assign.Assigner] {
	const paper = "Que, Safaei and Boustead (2007)"
	list := catalog.AddPlain(nil, catalog.Info{
		Name: "central", Title: "Central", Short: "Central", Source: paper, Colour: 3,
		About: "Everyone on the one best site: the fewest uploads and the most delay.",
	}, assign.NewCentral)
	list = catalog.AddPlain(list, catalog.Info{
		Name: "unconstrained", Title: "Unconstrained", Short: "Unconstrained", Source: paper, Colour: 2,
		About: "Each listener on its own best site, whatever the uploads.",
	}, assign.NewUnconstrained)
	list = catalog.Add(list, catalog.Info{
		Name: "greedy", Title: "Greedy", Short: "Greedy", Source: paper, Colour: 0,
		About: "The first listeners pick a few sites, and the rest choose among those.",
	}, assign.DefaultGreedy(), assign.NewGreedyWith)
	list = catalog.Add(list, catalog.Info{
		Name: "best-sites", Title: "Best sites", Short: "Best sites", Source: "Throng", Colour: 6,
		About: "Everyone on the best of a few sites, chosen for the least delay within the budget.",
	}, assign.DefaultBestSites(), func(s assign.BestSitesSettings) (assign.Assigner, error) { return assign.NewBestSites(s), nil })
	return catalog.Add(list, catalog.Info{
		Name: "optimised", Title: "Optimised", Short: "Optimised", Source: "Throng", Colour: 1,
		About: "Close to the least delay within the budget, with a proof of how close.",
	}, assign.DefaultOptimised(), assign.NewOptimised)
}
