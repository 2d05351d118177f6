package servers

import (
	"github.com/throngsim/throng/balance"
	"github.com/throngsim/throng/internal/sim/catalog"
)

const fgalbPaper = `Morillo, Orduña, Fernández and Duato, "A Fine-Grain Method for Solving the Partitioning Problem in Distributed Virtual Environment Systems"`

// Catalog returns the balancers that come with Throng.
func Catalog() catalog.List[balance.Balancer] {
	var l catalog.List[balance.Balancer]
	l = catalog.AddPlain(l, catalog.Info{
		Name: "static", Title: "Static", Short: "Static", Tag: "fixed regions", Colour: 7,
		About: "Keeps the first regions for ever", Source: "the usual baseline",
	}, balance.NewStatic)
	l = catalog.Add(l, catalog.Info{
		Name: "arps", Title: "ARPS", Short: "ARPS", Tag: "regions", Colour: 3,
		About: "A busy server gives border cells to its least loaded neighbour", Source: "as described in " + fgalbPaper,
	}, balance.DefaultARPS(), balance.NewARPS)
	l = catalog.Add(l, catalog.Info{
		Name: "alb", Title: "ALB", Short: "ALB", Tag: "coarse", Colour: 0,
		About: "A busy server gives all its excess to the least loaded server", Source: "as described in " + fgalbPaper,
	}, balance.DefaultALB(), balance.NewALB)
	l = catalog.Add(l, catalog.Info{
		Name: "fgalb", Title: "FGALB", Short: "FGALB", Tag: "fine", Colour: 1,
		About: "A busy server spreads its excess over the least loaded servers", Source: fgalbPaper,
	}, balance.DefaultFGALB(), balance.NewFGALB)
	l = catalog.AddPlain(l, catalog.Info{
		Name: "rcb", Title: "RCB", Short: "RCB", Tag: "bisection", Colour: 6,
		About: "Divides the whole crowd afresh by straight cuts when a server is busy", Source: "recursive coordinate bisection",
	}, balance.NewRCB)
	l = catalog.Add(l, catalog.Info{
		Name: "heaviest", Title: "Heaviest", Short: "Heaviest", Tag: "pairwise", Colour: 4,
		About: "The fullest server gives the emptiest its heaviest avatars on that side", Source: "the balancer that an engineer writes first",
	}, balance.DefaultHeaviest(), balance.NewHeaviest)
	return catalog.Add(l, catalog.Info{
		Name: "lean", Title: "Lean", Short: "Lean", Tag: "few moves", Colour: 2,
		About: "Moves heavy avatars in compact groups to servers that will still have room", Source: "Throng",
	}, balance.DefaultLean(), balance.NewLean)
}
