package sweep

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render/chart"
	"github.com/throngsim/throng/render/theme"
)

// Charts plots a question's headline figure against the first key that has several values. There is
// a chart for each combination of the other keys' values.
func (r *Results) Charts(q sim.Question, c scenario.Catalog) (charts []*chart.Chart) {
	across := max(slices.IndexFunc(r.Axes, func(a Axis) bool { return len(a.Values) > 1 }), 0)
	var titles []string
	groups := map[string][]*Comparison{}
	for _, comparison := range r.Of(q) {
		title := Describe(without(r.Axes, across), without(comparison.Values, across))
		if groups[title] == nil {
			titles = append(titles, title)
		}
		groups[title] = append(groups[title], comparison)
	}
	for _, title := range titles {
		headline := groups[title][0].Measures[0]
		ch := &chart.Chart{
			Title: title, Note: r.Origin + "; means with 95% intervals",
			Y: chart.Axis{Title: cmp.Or(headline.Label, headline.Key), Unit: headline.Unit},
		}
		if len(r.Axes) == 0 {
			oneCondition(ch, groups[title][0], q.Algorithms(c))
		} else {
			ch.X.Title = r.Axes[across].Key
			alongAxis(ch, groups[title], across, q.Algorithms(c))
		}
		charts = append(charts, ch)
	}
	return charts
}

func without[T any](all []T, i int) []T {
	if i >= len(all) {
		return all
	}
	return slices.Concat(all[:i], all[i+1:])
}

// oneCondition gives each algorithm a bar, named beneath it.
func oneCondition(ch *chart.Chart, c *Comparison, known []catalog.Info) {
	var s chart.Series
	for _, algorithm := range c.Algorithms {
		info := describe(known, algorithm)
		ch.Groups, s.Colours = append(ch.Groups, info.Short), append(s.Colours, theme.Light().Algorithm(info.Colour))
		addMean(&s, c, algorithm)
	}
	ch.Series = []chart.Series{s}
}

// alongAxis draws lines over values that are numbers, and groups of bars over any others.
func alongAxis(ch *chart.Chart, comparisons []*Comparison, axis int, known []catalog.Info) {
	number := func(c *Comparison) float64 {
		if v, err := strconv.ParseFloat(c.Values[axis], 64); err == nil && !math.IsInf(v, 0) {
			return v
		}
		return math.NaN()
	}
	var xs []float64
	var algorithms []string
	lines := len(comparisons) > 1 && !slices.ContainsFunc(comparisons, func(c *Comparison) bool { return math.IsNaN(number(c)) })
	if lines {
		slices.SortFunc(comparisons, func(a, b *Comparison) int { return cmp.Compare(number(a), number(b)) })
	}
	for _, c := range comparisons {
		if lines {
			xs = append(xs, number(c))
		} else {
			ch.Groups = append(ch.Groups, c.Values[axis])
		}
		for _, algorithm := range c.Algorithms {
			if !slices.Contains(algorithms, algorithm) {
				algorithms = append(algorithms, algorithm)
			}
		}
	}
	var ys []float64
	for i, algorithm := range algorithms {
		s := chart.AlgorithmLine(theme.Light(), describe(known, algorithm), i)
		if s.X = xs; !lines {
			s.Colour = grey(i, len(algorithms))
		}
		for _, c := range comparisons {
			addMean(&s, c, algorithm)
		}
		ch.Series, ys = append(ch.Series, s), append(ys, s.Y...)
	}
	if lines {
		ch.X.Log, ch.Y.Log = chart.WidelySpread(xs) && !evenlySpaced(xs), chart.WidelySpread(ys)
		ch.X.Whole = !slices.ContainsFunc(xs, func(x float64) bool { return x != math.Trunc(x) })
	}
}

func addMean(s *chart.Series, c *Comparison, algorithm string) {
	e := c.Mean(algorithm, c.Measures[0].Key)
	s.Y, s.Low, s.High = append(s.Y, e.Mean), append(s.Low, e.Low), append(s.High, e.High)
}

func describe(known []catalog.Info, name string) catalog.Info {
	if i := slices.IndexFunc(known, func(a catalog.Info) bool { return a.Name == name }); i >= 0 {
		return known[i]
	}
	return catalog.Info{Short: name}
}

// grey returns the ith of n shades, from light to dark, on all of which an error bar shows.
func grey(i, n int) canvas.Colour {
	const lightest, darkest = 0.18, 0.68
	share := lightest + (darkest-lightest)*float64(i)/float64(max(n-1, 1))
	return canvas.Fade(theme.Light().Text, share)
}

func evenlySpaced(ascending []float64) bool {
	n := len(ascending)
	return n < 3 || ascending[n-1]-ascending[n-2] < 2*(ascending[1]-ascending[0])
}

// ChartName is the name, with no extension, of the ith of a question's n charts.
func ChartName(q sim.Question, i, n int) string {
	if n == 1 {
		return FigurePrefix + q.String()
	}
	return fmt.Sprintf("%s%s-%d", FigurePrefix, q, i+1)
}
