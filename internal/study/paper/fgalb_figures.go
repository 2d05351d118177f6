package paper

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/servers"
)

func (e *fgalb) responseFigure() Figure {
	f := Figure{
		Name: "figure-1", Title: "Figure 1: response time as the crowd grows", Scenarios: "fgalb-3",
		X: Axis{Title: "Avatars"}, Y: Axis{Title: "Mean response", Unit: "ms"},
		Caption: "One iteration of an even crowd under FGALB. The paper measured this shape; our response model was built to have it.",
	}
	for i, crowds := range e.growing {
		s := Series{Name: fmt.Sprintf("%d servers", clusterSizes[i])}
		for step, rs := range crowds {
			s.add(float64((step+1)*crowdStep), rs.total("fgalb", servers.ResponseMs))
		}
		f.Series = append(f.Series, s)
	}
	return f
}

// tableFigure sets our loads on the same axes as those in one of the paper's tables.
func (e *fgalb) tableFigure(p *Paper, number int) Figure {
	rs, name := e.tables[number-1], fmt.Sprintf("table-%d", number)
	f := Figure{
		Name: name + "-loads", Title: fmt.Sprintf("Table %d as a graph", number), Scenarios: fgalbPresets[number-1],
		X: Axis{Title: "Iteration"}, Y: Axis{Title: "Processor load", Unit: "%"},
		Caption: "The busiest server under each balancer, and the mean server under FGALB. The grey points are that mean in the paper's table.",
	}
	iterations := int(slices.Min(each(rs, func(r *balancerRun) float64 { return float64(len(r.iterations)) })))
	trace := func(name, balancer string, of func(loads []float64) float64) {
		s := Series{Name: name}
		for i := 1; i <= iterations; i++ {
			s.add(float64(i), each(rs, func(r *balancerRun) float64 { return of(r.loadsPercent(i, balancer)) }))
		}
		f.Series = append(f.Series, s)
	}
	for _, balancer := range []string{"arps", "alb", "fgalb", "lean"} {
		trace(balancer, balancer, slices.Max)
	}
	trace("mean", "fgalb", func(loads []float64) float64 { return samples(loads).mean().Mean })
	f.Series = append(f.Series, publishedMeanLoads(p.publishedTable(name)))
	return f
}

// publishedMeanLoads reads the columns of FGALB, whose headings are F and the iteration.
func publishedMeanLoads(t Table) Series {
	const summaryRows = 2 // Σδ and the moves
	var iterations, means []float64
	for column, heading := range t.Columns[1:] {
		if iteration, err := strconv.ParseFloat(strings.TrimPrefix(heading, "F"), 64); err == nil {
			loads := each(t.Rows[:len(t.Rows)-summaryRows], func(r Row) float64 { return r.Values[column] })
			iterations, means = append(iterations, iteration), append(means, loads.mean().Mean)
		}
	}
	return publishedPoints("paper's mean", iterations, means...)
}

// costFigure sets balancers that the paper lacks beside FGALB.
func (e *fgalb) costFigure(name, title string, figure *figures.Column) Figure {
	f := Figure{
		Name: name, Title: title, Scenarios: "fgalb-1 to fgalb-3", Groups: fgalbPresets, Y: Axis{Title: "Multiple of FGALB's"},
		Caption: "Not in the paper. Counted until the crowd fills the whole cluster, against FGALB on the same seed. Less is better.",
	}
	for _, balancer := range []string{"fgalb", "rcb", "lean"} {
		s := Series{Name: balancer}
		for i, rs := range e.tables {
			s.add(float64(i), rs.total(balancer, figure).over(rs.total("fgalb", figure)))
		}
		f.Series = append(f.Series, s)
	}
	return f
}

// loadTable lays a run out as the paper does: whoever is left at the iteration that ends ARPS,
// then ALB, then FGALB.
func loadTable(number int, r *balancerRun) Table {
	t := Table{
		Name: fmt.Sprintf("table-%d", number), Title: fmt.Sprintf("Table %d, ours", number), Columns: []string{"Server"},
		Caption: fmt.Sprintf("fgalb-%d on seed 1, at the iterations that end our ARPS, ALB and FGALB. N is lean. A load in red is saturated.", number),
	}
	for server := range r.loadsPercent(1, "fgalb") {
		t.Rows = append(t.Rows, Row{Label: fmt.Sprintf("S%d", server), Decimals: 1, Full: 100})
	}
	t.Rows = append(t.Rows, Row{Label: "Σδ"}, Row{Label: "M. a."})
	balancers := []struct{ name, letter string }{{"arps", "R"}, {"alb", "L"}, {"fgalb", "F"}, {"lean", "N"}}
	for ended := range len(balancers) - 1 {
		iteration := r.end(balancers[ended].name)
		for _, b := range balancers[ended:] {
			t.Columns = append(t.Columns, fmt.Sprintf("%s%d", b.letter, iteration))
			for i, value := range append(r.loadsPercent(iteration, b.name), r.sigmaDelta(iteration, b.name), r.moved(iteration, b.name)) {
				t.Rows[i].Values = append(t.Rows[i].Values, value)
			}
		}
	}
	return t
}
