package sweep

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/interval"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/report"
	"github.com/throngsim/throng/internal/sim/servers"
)

// maxTableRows keeps a question's table to a few screens. The files have everything.
const maxTableRows = 120

// alsoShown lists, for each question, the shares without which its headline would mislead: a balancer
// can move nobody by letting its servers saturate.
var alsoShown = [sim.Questions][]*figures.Column{sim.Servers: {servers.SaturatedShare, servers.MaxCPU}}

// WriteTable writes, for people, each question's headline figure and its differences from the first algorithm's.
func (r *Results) WriteTable(w io.Writer) error {
	var b strings.Builder
	b.WriteString(r.Origin + "\n")
	for q := range sim.Questions {
		comparisons := r.Of(q)
		if len(comparisons) == 0 {
			continue
		}
		rows := [][]string{append(keysOf(r.Axes), q.Kind(), "mean", "95% interval", "against", "difference", "95% interval", "")}
		for _, column := range alsoShown[q] {
			rows[0] = append(rows[0], column.Label)
		}
		for _, c := range comparisons {
			rows = append(rows, c.rows()...)
		}
		fmt.Fprintf(&b, "\n%s: %s\n", strings.ToUpper(q.String()), comparisons[0].Measures[0].heading())
		b.WriteString(report.Columns(rows[:min(len(rows), maxTableRows)]))
		if len(rows) > maxTableRows {
			fmt.Fprintf(&b, "The other %s are in %s and %s.\n", human.Count(len(rows)-maxTableRows, "row"), summaryName, differencesName)
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func (m Measure) heading() string {
	if m.Unit == "" {
		return cmp.Or(m.Label, m.Key)
	}
	return cmp.Or(m.Label, m.Key) + " (" + m.Unit + ")"
}

func (c *Comparison) rows() (rows [][]string) {
	key, baseline := c.Measures[0].Key, c.Algorithms[0]
	for i, algorithm := range c.Algorithms {
		mean := c.Mean(algorithm, key)
		row := append(slices.Clone(c.Values), c.marked(algorithm), human.Number(mean.Mean), margin(mean))
		if i > 0 {
			clear(row[:len(c.Values)])
			d := c.Difference(algorithm, baseline, key)
			row = append(row, baseline, signed(d.Mean), margin(d), verdict(d))
		} else {
			row = append(row, "", "", "", "")
		}
		for _, column := range alsoShown[c.Question] {
			row = append(row, human.Percent(c.Mean(algorithm, column.Key).Mean))
		}
		rows = append(rows, row)
	}
	return rows
}

// marked adds to an algorithm's name any rule that it broke, and for what share of the time.
func (c *Comparison) marked(algorithm string) string {
	for _, column := range c.Question.Glossary() {
		if share := c.Mean(algorithm, column.Key).Mean; column.Breach != "" && share > 0 {
			return algorithm + " (" + human.Percent(share) + " " + column.Breach + ")"
		}
	}
	return algorithm
}

func signed(v float64) string {
	if v > 0 {
		return "+" + human.Number(v)
	}
	return human.Number(v)
}

func margin(e interval.Estimate) string {
	if math.IsNaN(e.Margin()) {
		return ""
	}
	return "± " + human.Significant(e.Margin(), 2)
}

func verdict(difference interval.Estimate) string {
	switch {
	case difference.N < 2:
		return ""
	case difference.Mean == 0 && difference.Margin() == 0:
		return "same"
	case !difference.Excludes(0):
		return "unclear"
	case difference.Mean < 0:
		return "lower"
	}
	return "higher"
}
