package paper

import (
	"fmt"
	"runtime"
	"slices"
	"strconv"
)

const (
	ascScenarios = "asc-5 to asc-25"
	// tolerancePercent is what the paper lets a stale assignment lose.
	tolerancePercent = 15
)

func (e *asc) figures(p *Paper) []Figure {
	all := []Figure{
		e.savingFigure(p.claim("saving-most").Paper),
		e.ageFigure(1, "pairs separated by movement", "Pairs separated", separated, "Of the pairs who heard each other at first."),
	}
	for cut, percent := range cutsPercent {
		caption := "The first assignment, which may by now break the budget, against a fresh one."
		if cut > 0 {
			caption += " Any instant that cannot meet this budget is left out."
		}
		stale := func(what string, figure func(*solution) fraction) {
			f := e.ageFigure(len(all), fmt.Sprintf("extra %s, cut of %g %%", what, percent), "Extra "+what, under(cut, figure), caption)
			f.Levels = []Level{{"tolerance", tolerancePercent}}
			all = append(all, f)
		}
		stale("deviation", staleDeviation)
		stale("uploads", staleUploads)
	}
	for _, density := range []int{5, 25} {
		claimed := p.claim(fmt.Sprintf("stale-%d", density)).Paper[0]
		all[2].Series = append(all[2].Series, publishedPoints(fmt.Sprintf("paper, %d", density), []float64{100}, claimed))
	}
	return append(all,
		e.greedyFigure(8, "greedy's deviation above optimised", "Extra deviation", greedyDeviation, p.claim("greedy-deviation").Paper[1],
			"For the same budget, pooled over the plotted ages."),
		e.greedyFigure(9, "greedy's uploads above optimised", "Extra uploads", e.figure9(), p.claim("greedy-uploads").Paper[1],
			"Under the reading figure-9="+e.reading.option("figure-9")+"."),
	)
}

func (e *asc) savingFigure(published [2]float64) Figure {
	s := Series{Name: "unconstrained"}
	for _, density := range append(slices.Clone(densities), packedDensity) {
		s.add(float64(density), e.byDensity[density].over(allAges, saved))
	}
	return Figure{
		Name: "saving", Title: "Distributed servers against a central one", Scenarios: ascScenarios,
		Series: []Series{s}, Levels: []Level{{"paper's least", published[0]}, {"paper's most", published[1]}},
		X: Axis{Title: "Density"}, Y: Axis{Title: "Deviation saved", Unit: "%"},
		Caption: fmt.Sprintf("The paper gives only the range. Density %d is asc-25 with plan.scale = %g.", packedDensity, packedScale),
	}
}

func (e *asc) ageFigure(number int, title, y string, read metric, caption string) Figure {
	f := Figure{
		Name: fmt.Sprintf("figure-%d", number), Title: fmt.Sprintf("Figure %d: %s", number, title), Caption: caption, Scenarios: ascScenarios,
		X: Axis{Title: "Time since the first assignment", Unit: "s", Log: true}, Y: Axis{Title: y, Unit: "%"},
	}
	for _, density := range densities {
		s := Series{Name: fmt.Sprintf("density %d", density)}
		for _, seconds := range laterAges {
			s.add(seconds, e.byDensity[density].at(seconds, read))
		}
		f.Series = append(f.Series, s)
	}
	return f
}

func (e *asc) greedyFigure(number int, title, y string, figure func(*solution) fraction, published float64, caption string) Figure {
	f := Figure{
		Name: fmt.Sprintf("figure-%d", number), Title: fmt.Sprintf("Figure %d: %s", number, title), Caption: caption, Scenarios: ascScenarios,
		X: Axis{Title: "Density"}, Y: Axis{Title: y, Unit: "%"}, Levels: []Level{{"paper's worst", published}},
	}
	for _, density := range densities {
		f.Groups = append(f.Groups, strconv.Itoa(density))
	}
	for cut := range greedyCuts {
		s := Series{Name: cutName(cut)}
		for i, y := range e.cases(densities, allAges, under(cut, figure)) {
			s.add(float64(i), y)
		}
		f.Series = append(f.Series, s)
	}
	return f
}

func cutName(cut int) string { return fmt.Sprintf("cut of %g %%", cutsPercent[cut]) }

// A column is part of a table with a row for each density.
type column struct {
	heading string
	value   func(mobilities) float64
}

func meanColumn(heading string, read metric) column {
	return column{heading, func(ms mobilities) float64 { return ms.over(allAges, read).mean().Mean }}
}

func (e *asc) fill(t Table, decimals int, columns ...column) Table {
	t.Columns = []string{"Density"}
	for _, c := range columns {
		t.Columns = append(t.Columns, c.heading)
	}
	for _, density := range densities {
		values := each(columns, func(c column) float64 { return c.value(e.byDensity[density]) })
		t.Rows = append(t.Rows, Row{Label: strconv.Itoa(density), Values: values, Decimals: decimals})
	}
	return t
}

func (e *asc) timingTable() Table {
	var columns []column
	for cut, percent := range cutsPercent[:greedyCuts] {
		columns = append(columns,
			meanColumn(fmt.Sprintf("Optimised, %g %%", percent), under(cut, func(s *solution) fraction { return s.optimisedSeconds })),
			meanColumn(fmt.Sprintf("Greedy, %g %%", percent), under(cut, func(s *solution) fraction { return s.greedySeconds })))
	}
	return e.fill(Table{Name: "table-1", Title: "Table 1, on this machine", Caption: fmt.Sprintf(
		"Mean seconds on the clock (%s/%s), with the other experiments running beside. These alone differ from run to run, and no verdict uses them.",
		runtime.GOOS, runtime.GOARCH)}, 4, columns...)
}

func (e *asc) periodTable() Table {
	longest := func(heading string, figures ...func(*solution) fraction) column {
		return column{heading, func(ms mobilities) float64 {
			period := none
			for _, seconds := range laterAges {
				for _, figure := range figures {
					if !(ms.at(seconds, under(0, figure)).mean().Mean <= tolerancePercent) {
						return period
					}
				}
				period = seconds
			}
			return period
		}}
	}
	return e.fill(Table{
		Name: "periods", Title: "Update periods, ours",
		Caption: "The longest of 10, 30, 100, 300 and 1,000 s up to which the mean stays within 15 % of a fresh assignment.",
	}, 0, longest("By deviation (s)", staleDeviation), longest("By uploads too (s)", staleDeviation, staleUploads))
}

func (e *asc) gapTable() Table {
	var columns []column
	for cut, percent := range cutsPercent {
		columns = append(columns, meanColumn(fmt.Sprintf("Mean, %g %%", percent), under(cut, gap)),
			column{fmt.Sprintf("Worst, %g %%", percent), func(ms mobilities) float64 { return ms.worst(under(cut, gap)) }})
	}
	return e.fill(Table{
		Name: "gaps", Title: "How close optimised is to optimal",
		Caption: "Its deviation above the lower bound that it proved, in per cent, over every solve at each cut. No solver can gain more than this.",
	}, 2, columns...)
}

func (e *asc) feasibleTable() Table {
	var columns []column
	for cut, percent := range cutsPercent {
		columns = append(columns, meanColumn(fmt.Sprintf("Cut of %g %%", percent), feasible(cut)))
	}
	return e.fill(Table{
		Name: "feasible", Title: "Budgets that can be met",
		Caption: "Per cent of instants. Everyone who is heard needs one upload, and a deep cut in a sparse crowd leaves fewer.",
	}, 0, columns...)
}
