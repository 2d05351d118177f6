package report

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/figures"
)

// WriteTable writes the run's summary as a table for each question, with a column for each algorithm.
func WriteTable(w io.Writer, r *sim.Run) error {
	var b strings.Builder
	s := r.Record()
	who := human.Count(r.World.Count(), "avatar")
	if _, replayed := r.World.TraceTicks(); replayed {
		who += " at the end"
	}
	fmt.Fprintf(&b, "%s: %s, %s of %g s, seed %d, digest %s\n",
		s.Name, who, human.Count(r.Tick(), "tick"), s.TickSeconds, s.Seed, r.Digest())
	for i, summary := range r.Summary() {
		if q := sim.Question(i); summary != nil {
			b.WriteString("\n" + Columns(comparison(q, q.Algorithms(s.Catalog), summary, r.Unit())))
			b.WriteString(sharedLine(summary.Shared, r.Unit()) + breachLine(summary.Rows))
			if q == sim.Voice {
				b.WriteString(answersText(r.Voice, summary.Rows))
			}
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func comparison(q sim.Question, all []catalog.Info, summary *figures.Report, length string) [][]string {
	heading, tags := []string{strings.ToUpper(q.String())}, []string{""}
	for _, row := range summary.Rows {
		heading = append(heading, row.Algorithm)
		tags = append(tags, all[slices.IndexFunc(all, func(a catalog.Info) bool { return a.Name == row.Algorithm })].Tag)
	}
	cells := [][]string{heading}
	if strings.Join(tags, "") != "" {
		cells = append(cells, tags)
	}
	var keys []string
	for algorithm, f := range summary.All {
		if algorithm == "" || f.Label == "" || slices.Contains(keys, f.Key) {
			continue
		}
		line := []string{"  " + label(f.Column, length)}
		for _, row := range summary.Rows {
			line = append(line, cell(row.Get(f.Column), f.Unit))
		}
		cells, keys = append(cells, line), append(keys, f.Key)
		if ratios := againstBest(summary.Rows, f.Column); len(keys) == 1 && ratios != nil {
			cells = append(cells, ratios)
		}
	}
	return cells
}

// againstBest gives the headline figure as a multiple of the least, or nil when that has no meaning.
func againstBest(rows []figures.Row, c *figures.Column) []string {
	if len(rows) < 2 {
		return nil
	}
	least := slices.MinFunc(rows, func(a, b figures.Row) int { return cmp.Compare(a.Get(c), b.Get(c)) })
	if !(least.Get(c) > 0) {
		return nil
	}
	line := []string{"    against the least"}
	for _, row := range rows {
		ratio := human.Fixed(row.Get(c)/least.Get(c), 2) + "×"
		if row.Breach() != "" {
			ratio = breachMark + ratio
		}
		line = append(line, ratio)
	}
	return line
}

const breachMark = "* "

// breachLine names the algorithms whose figures were bought by breaking a rule.
func breachLine(rows []figures.Row) string {
	var parts []string
	for _, row := range rows {
		if breach := row.Breach(); breach != "" {
			parts = append(parts, row.Algorithm+" was "+breach)
		}
	}
	if parts == nil {
		return ""
	}
	return "  " + breachMark + "not like for like: " + strings.Join(parts, ", ") + "\n"
}

func sharedLine(shared figures.Row, length string) string {
	var parts []string
	for _, f := range shared.Figures {
		if f.Label != "" && !math.IsNaN(f.Value) {
			parts = append(parts, label(f.Column, length)+" "+cell(f.Value, f.Unit))
		}
	}
	if parts == nil {
		return ""
	}
	return "  " + strings.Join(parts, "; ") + "\n"
}

func label(c *figures.Column, length string) string {
	text := strings.ToLower(c.Label)
	if c.Unit == "" || c.Unit == "share" || strings.Contains(text, c.Unit+" ") {
		return text
	}
	return text + " (" + strings.ReplaceAll(c.Unit, "length", length) + ")"
}

func cell(value float64, unit string) string {
	if unit == "share" && !math.IsNaN(value) {
		return human.Percent(value)
	}
	return human.Number(value)
}

// Columns lines up rows of cells, the first column to the left and the others to the right.
func Columns(rows [][]string) string {
	var widths []int
	for _, row := range rows {
		for i, text := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], utf8.RuneCountInString(text))
		}
	}
	var b strings.Builder
	for _, row := range rows {
		line := fmt.Sprintf("%-*s", widths[0], row[0])
		for i, text := range row[1:] {
			line += fmt.Sprintf("  %*s", widths[i+1], text)
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return b.String()
}
