package paper

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/servers"
)

var (
	fgalbPresets = []string{"fgalb-1", "fgalb-2", "fgalb-3"}
	// Figure 1 has these clusters, and Figure 2 these patterns.
	clusterSizes = []int{3, 4, 5}
	patterns     = []string{"ccp", "hpn", "hpa"}
)

// Figure 1's crowds grow in steps to well past what the largest cluster can hold.
const crowdStep, crowdSteps = 500, 18

// fgalb is the experiment of Morillo, Orduña, Fernández and Duato.
type fgalb struct {
	setup
	work []job

	tables              []balancerRuns
	circling, clustered balancerRuns
	growing             [][]balancerRuns // by cluster size, then crowd size
	finalCrowds         []Crowd
}

func newFGALB(s setup) experiment {
	e := &fgalb{setup: s, growing: make([][]balancerRuns, len(clusterSizes)), finalCrowds: make([]Crowd, len(patterns))}
	rivals := func(names ...string) scenario.Change {
		if s.brief { // the paper's own are enough
			names = slices.DeleteFunc(names, func(name string) bool { return name == "rcb" || name == "lean" })
		}
		return scenario.Set("servers.algorithms", names)
	}
	circles := scenario.Set("crowd.0.pattern", "ccp")
	for _, preset := range fgalbPresets {
		e.tables = append(e.tables, e.addJobs(preset, rivals("arps", "alb", "fgalb", "rcb", "lean")))
	}
	e.circling = e.addJobs("fgalb-3", rivals("fgalb", "lean"), circles)
	e.clustered = e.addJobs("fgalb-2", rivals("alb", "fgalb", "lean"), scenario.Set("crowd.0.start", "clustered"))
	stride := 1
	if s.brief {
		stride = 4
	}
	for i, size := range clusterSizes {
		for step := 1; step <= crowdSteps; step += stride {
			e.growing[i] = append(e.growing[i], e.addJobs("fgalb-3", rivals("fgalb"), scenario.Set("ticks", 1),
				scenario.Set("servers.count", size), scenario.Set("crowd.0.count", step*crowdStep)))
		}
	}
	if s.brief {
		return e
	}
	for i, pattern := range patterns {
		e.work = append(e.work, func(ctx context.Context) (err error) {
			e.finalCrowds[i], err = e.finalCrowd(ctx, pattern)
			return err
		})
	}
	return e
}

// addJobs adds a job for each seed of a run.
func (e *fgalb) addJobs(preset string, changes ...scenario.Change) (all balancerRuns) {
	for seed := range e.seeds {
		r := &balancerRun{capped: e.reading.option("loads") == "capped"}
		all = append(all, r)
		e.work = append(e.work, func(ctx context.Context) error {
			s, err := e.scenario(preset, seed, changes...)
			if err != nil {
				return err
			}
			return r.run(ctx, s)
		})
	}
	return all
}

// finalCrowd moves the first seed's crowd to the end, with no balancing.
func (e *fgalb) finalCrowd(ctx context.Context, pattern string) (Crowd, error) {
	s, err := e.scenario("fgalb-3", 0, scenario.Set("crowd.0.pattern", pattern))
	if err != nil {
		return Crowd{}, err
	}
	run, err := sim.New(ctx, s)
	for err == nil && run.Tick() < run.LastTick() {
		err = cmp.Or(ctx.Err(), run.World.Step())
	}
	if err != nil {
		return Crowd{}, err
	}
	return Crowd{pattern, run.World.Mesh.Bounds(), run.World.Position}, nil
}

func (e *fgalb) jobs() []job { return e.work }

func (e *fgalb) measure(p *Paper) {
	e.measureResponse(p)
	e.measureTables(p)
	e.measureAccounts(p)
	e.measureRemarks(p)
}

func (e *fgalb) illustrate(p *Paper) {
	for i, rs := range e.tables {
		p.addTable(loadTable(i+1, rs[0]))
	}
	p.Figures = []Figure{
		e.responseFigure(),
		e.tableFigure(p, 1), e.tableFigure(p, 2), e.tableFigure(p, 3),
		{
			Name: "figure-2", Title: "Figure 2: where each movement pattern leaves the crowd", Scenarios: "fgalb-3", Crowds: e.finalCrowds,
			Caption: "A dot for each avatar after the last iteration, from a uniform start, on seed 1.",
		},
		e.costFigure("moves", "Avatars moved", servers.Moved),
		e.costFigure("pairs", "Neighbours split between servers", servers.CrossShare),
	}
}

// measureResponse compares each crowd of Figure 1 with the smallest.
func (e *fgalb) measureResponse(p *Paper) {
	var below, beyond []samples
	for _, crowds := range e.growing {
		for _, rs := range crowds[1:] {
			multiple, peak := rs.total("fgalb", servers.ResponseMs).over(crowds[0].total("fgalb", servers.ResponseMs)), rs.total("fgalb", servers.PeakCPU)
			where := func(saturated bool) samples {
				return multiple.with(peak, func(m, load float64) float64 {
					if (load >= 1) == saturated {
						return m
					}
					return none
				})
			}
			below, beyond = append(below, where(false)), append(beyond, where(true))
		}
	}
	p.measure("response-flat", average(below))
	p.measure("response-rises", each(average(beyond), func(multiple float64) float64 { return 100 * (multiple - 1) }))
}

func (e *fgalb) measureTables(p *Paper) {
	for i, rs := range e.tables {
		id := func(name string) string { return fmt.Sprintf("table-%d-%s", i+1, name) }
		p.measure(id("arps"), rs.saturation("arps"))
		p.measure(id("alb"), rs.saturation("alb"))
		p.measureBeside(id("moves"), "fgalb", func(balancer string) samples { return rs.atEndOf("alb", balancer, (*balancerRun).moved) })
	}
	for i, rs := range e.tables[:2] {
		p.measureBeside(fmt.Sprintf("table-%d-fgalb", i+1), "fgalb", rs.saturation)
		measureLead(p, fmt.Sprintf("table-%d-lead", i+1), rs, "alb")
		measureLead(p, fmt.Sprintf("table-%d-arps-lead", i+1), rs, "arps")
	}
	first, third := e.tables[0], e.tables[2]
	p.measure("table-1-arps-spread", first.atEndOf("arps", "fgalb", (*balancerRun).sigmaDelta))
	p.measure("table-1-alb-spread", first.atEndOf("alb", "fgalb", (*balancerRun).sigmaDelta))
	p.measureBeside("table-1-least", "fgalb", func(balancer string) samples {
		return each(first, func(r *balancerRun) float64 { return slices.Min(r.loadsPercent(r.end(balancer), balancer)) })
	})
	p.measureBeside("table-3-fgalb", "fgalb", func(balancer string) samples {
		return each(third, func(r *balancerRun) float64 { return percentIf(r.saturation(balancer) > r.last) })
	})
}

// measureAccounts measures what the text goes on to say of the tables.
func (e *fgalb) measureAccounts(p *Paper) {
	first, second, third := e.tables[0], e.tables[1], e.tables[2]
	movesAtEnd := func(rs balancerRuns) func(string) samples {
		return func(balancer string) samples {
			return each(rs, func(r *balancerRun) float64 { return r.moved(r.end(balancer), balancer) })
		}
	}
	p.measureBeside("table-1-arps-moves", "fgalb", func(balancer string) samples { return first.atEndOf("arps", balancer, (*balancerRun).moved) })
	p.measureBeside("table-2-sooner", "fgalb", func(balancer string) samples { return first.saturation(balancer).minus(second.saturation(balancer)) })
	p.measureBeside("table-2-last-moves", "fgalb", movesAtEnd(second))
	p.measure("table-3-arps-spread", third.atEndOf("arps", "alb", (*balancerRun).sigmaDelta))
	p.measure("table-3-arps-moves", movesAtEnd(third)("arps"))
	p.measure("table-3-alb-moves", movesAtEnd(third)("alb"))
}

func (e *fgalb) measureRemarks(p *Paper) {
	p.measureBeside("ccp", "fgalb", func(balancer string) samples {
		return each(e.circling, func(r *balancerRun) float64 {
			still := func(it *figures.Report) float64 { return percentIf(it.Row(balancer).Get(servers.Moved) == 0) }
			return each(r.iterations, still).mean().Mean
		})
	})
	p.measureBeside("hpa-sooner", "fgalb", func(balancer string) samples {
		return e.tables[2].saturation(balancer).minus(e.tables[0].saturation(balancer))
	})
	p.measureBeside("clustered", "fgalb", func(balancer string) samples {
		return e.clustered.saturation(balancer).over(e.tables[1].saturation(balancer))
	})
	measureLead(p, "clustered-lead", e.clustered, "alb")
}

// measureLead measures by how many iterations a coarser balancer is outlasted.
func measureLead(p *Paper, id string, rs balancerRuns, coarse string) {
	p.measureBeside(id, "fgalb", func(balancer string) samples { return rs.saturation(balancer).minus(rs.saturation(coarse)) })
}
