package paper

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/throngsim/throng/internal/interval"
	"github.com/throngsim/throng/internal/tidy"
)

// Tally counts a paper's verdicts: "3 reproduced, 8 fitted, 2 not reproduced".
func (p *Paper) Tally() string {
	var parts []string
	for _, v := range Verdicts() {
		parts = append(parts, fmt.Sprintf("%d %s", p.Count(v), v))
	}
	return strings.Join(parts, ", ")
}

// Text is the table of claims for a terminal. Fitted parameters are numbered, and listed beneath it.
func (r *Report) Text() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s. Ours is the mean, ± its 95 %% interval if there are several seeds.\n", r.Origin())
	for _, p := range r.Papers {
		fmt.Fprintf(&b, "\n%s (%s): %s\n%s  %s\n", strings.ToUpper(p.Name), strings.Join(p.Presets, " "), p.Tally(), p.claimsText(), p.HalvesText())
	}
	return b.String() + "\n" + strings.ReplaceAll(Rule, ". ", ".\n") + "\n" +
		"Readings is the share of the readings tried under which a claim holds; try one with --set reading.CHOICE=OPTION.\n" + r.SurveyOrigin() + "\n"
}

func (p *Paper) claimsText() string {
	rows := [][]string{{"", "claim", "paper", "ours", p.Own, "verdict", "readings", "hangs on"}}
	numbers, notes := map[string]int{}, ""
	for _, c := range p.Claims {
		verdict := c.VerdictText()
		if c.Fitted != "" {
			if numbers[c.Fitted] == 0 {
				numbers[c.Fitted] = len(numbers) + 1
				notes += fmt.Sprintf("  [%d] fitted: %s\n", len(numbers), c.Fitted)
			}
			verdict += fmt.Sprintf(" [%d]", numbers[c.Fitted])
		}
		rows = append(rows, []string{c.Where, c.Text, c.PaperText(), c.OursText(), c.OwnText(), verdict, c.ShareText(), c.NeedsText()})
	}
	return lineUp(rows) + notes
}

// lineUp sets the columns of numbers to the right, and the words about them to the left.
func lineUp(rows [][]string) string {
	var w [7]int
	for _, row := range rows {
		for i := range w {
			w[i] = max(w[i], utf8.RuneCountInString(row[i]))
		}
	}
	var b strings.Builder
	for _, r := range rows {
		fmt.Fprintf(&b, "  %-*s  %-*s  %*s  %*s  %*s  %-*s  %*s  %s\n",
			w[0], r[0], w[1], r[1], w[2], r[2], w[3], r[3], w[4], r[4], w[5], r[5], w[6], r[6], r[7])
	}
	return b.String()
}

// WriteCSV writes a row for each claim. The open end of a bound is left empty.
func (r *Report) WriteCSV(w io.Writer) error {
	table := tidy.NewWriter(w, "paper", "id", "where", "claim", "unit", "paper_low", "paper_high", "mean", "low", "high", "samples",
		"verdict", "unsettled", "fitted", "own", "own_mean", "own_low", "own_high", "origin",
		"chooses", "readings", "readings_share", "hangs_on", "best_option", "nearest", "cause")
	for _, p := range r.Papers {
		for _, c := range p.Claims {
			ownName, own := "", interval.Mean(nil)
			if c.Own != nil {
				ownName, own = p.Own, *c.Own
			}
			table.Row(tidy.Text(p.Name), tidy.Text(c.ID), tidy.Text(c.Where), tidy.Text(c.Text), tidy.Text(c.Unit),
				tidy.Number(c.Paper[0]), tidy.Number(c.Paper[1]),
				tidy.Number(c.Ours.Mean), tidy.Number(c.Ours.Low), tidy.Number(c.Ours.High), tidy.Int(c.Ours.N),
				tidy.Text(string(c.Verdict())), tidy.Text(fmt.Sprint(c.Unsettled())), tidy.Text(c.Fitted),
				tidy.Text(ownName), tidy.Number(own.Mean), tidy.Number(own.Low), tidy.Number(own.High), tidy.Text(r.Origin()),
				tidy.Text(fmt.Sprint(c.Chooses)), tidy.Int(len(p.Survey)), tidy.Number(c.Explanation.Share),
				tidy.Text(c.Explanation.HangsOn), tidy.Text(c.Explanation.Option), tidy.Number(c.Explanation.Nearest), tidy.Text(c.CauseOfMiss()))
		}
	}
	return table.Flush()
}

// WriteCSV writes the table as it is laid out, unrounded.
func (t *Table) WriteCSV(w io.Writer) error {
	table := tidy.NewWriter(w, t.Columns...)
	for _, row := range t.Rows {
		cells := []tidy.Cell{tidy.Text(row.Label)}
		for _, v := range row.Values {
			cells = append(cells, tidy.Number(v))
		}
		table.Row(cells...)
	}
	return table.Flush()
}
