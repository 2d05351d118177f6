package paper

import (
	"fmt"
	"slices"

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

// busiestFigure shows the last table's run, in which the cluster is never full.
func (e *fgalb) busiestFigure() Figure {
	rs := e.tables[2]
	f := Figure{
		Name: "busiest", Title: "The busiest server in the run of Table 3", Scenarios: "fgalb-3", Levels: []Level{{"saturated", 100}},
		X: Axis{Title: "Iteration"}, Y: Axis{Title: "Processor load", Unit: "%"},
		Caption: "Not in the paper. After balancing; the cluster as a whole always has room.",
	}
	iterations := int(slices.Min(each(rs, func(r *balancerRun) float64 { return float64(len(r.iterations)) })))
	for _, balancer := range []string{"arps", "alb", "fgalb", "lean"} {
		s := Series{Name: balancer}
		for i := 1; i <= iterations; i++ {
			s.add(float64(i), each(rs, func(r *balancerRun) float64 { return slices.Max(r.loadsPercent(i, balancer)) }))
		}
		f.Series = append(f.Series, s)
	}
	return f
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
		Caption: fmt.Sprintf("fgalb-%d on seed 1, at the iterations that end our ARPS, ALB and FGALB. N is lean. Loads are not capped at 100; one in red is saturated.", number),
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
			row := r.at(iteration, b.name)
			for i, value := range append(r.loadsPercent(iteration, b.name), row.Get(servers.SigmaDelta), row.Get(servers.Moved)) {
				t.Rows[i].Values = append(t.Rows[i].Values, value)
			}
		}
	}
	return t
}
