package trace

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/throngsim/throng/internal/table"
)

// A delimited is a table of text as a sheet. It accounts for every line beneath the header.
type delimited struct {
	sheet
	table *table.Table
	// firstLine is the first that may hold data.
	firstLine int
	// width is how many cells a row should have, as line widthLine shows.
	width, widthLine int
	// oddLine is a first row that is no data, or 0.
	oddLine int
}

var statedRate = regexp.MustCompile(`(?i)\b(?:(?:frame|tick)[ _]?rate|fps)[\s:=]*(\d+(?:\.\d+)?)`)

func openDelimited(in input, s Settings) (*sheet, error) {
	t, err := table.New(in.text)
	if err != nil {
		return nil, err
	}
	t.Decimal = map[string]byte{"point": '.', "comma": ','}[s.Decimal]
	d := &delimited{table: t, firstLine: t.FirstLine}
	d.sheet = sheet{rows: d.readRows, number: t.Number, place: "line"}
	d.measure()
	named := d.findHeader()
	for _, row := range t.Preamble {
		if m := statedRate.FindStringSubmatch(strings.Join(row.Cells, " ")); m != nil {
			d.statedRate, _ = strconv.ParseFloat(m[1], 64) // digits
		}
		if named > 0 && row.Line > d.header.Line && d.units == nil && holdsUnits(row.Cells) {
			d.units = row.Cells
		}
	}
	if named > 0 || d.header.Width() >= d.width {
		d.width, d.widthLine = len(d.header.Cells), d.header.Line
	}
	if named > 0 {
		d.firstLine, d.oddLine = d.header.Line+1, 0
	}
	return &d.sheet, nil
}

// measure takes the width from the first row, unless that alone is wider than the next few.
func (d *delimited) measure() {
	const sample = 20
	var lines, widths []int
	for row, err := range d.table.Rows() {
		if err != nil || len(lines) == sample {
			break
		}
		lines, widths = append(lines, row.Line), append(widths, len(row.Cells))
	}
	if len(lines) > 3 && widths[0] > widths[1] && slices.Min(widths[1:]) == slices.Max(widths[1:]) {
		d.oddLine = lines[0]
		lines, widths = lines[1:], widths[1:]
	}
	if len(lines) > 0 {
		d.width, d.widthLine = widths[0], lines[0]
	}
}

// findHeader takes the row of the preamble that names the most roles, and returns how many. A title
// or a comment must name three to count.
func (d *delimited) findHeader() (named int) {
	d.header = d.table.Header
	for _, row := range d.table.Preamble {
		if row.Comment && row.Width() == 1 { // it was typed with another separator than the data
			row.Cells = strings.FieldsFunc(row.Cells[0], func(c rune) bool { return strings.ContainsRune(" \t,;", c) })
		}
		row.Cells = joinUnits(row.Cells)
		if row.Comment && row.Width() != d.width {
			continue // prose about the columns need not line up with them
		}
		if n := rolesNamed(row.Cells); n > 0 && n >= named && (n >= 3 || row.Line == d.table.Header.Line) {
			d.header, named = row, n
		}
	}
	return named
}

func rolesNamed(cells []string) int {
	n := 0
	for r := range yawRole {
		n += min(len(matches(cells, r)), 1)
	}
	return n
}

// joinUnits mends a header such as "x (m)" that was split at its blanks.
func joinUnits(cells []string) []string {
	var names []string
	for _, cell := range cells {
		if n := len(names); n > 0 && strings.IndexAny(cell, "([") == 0 {
			names[n-1] += " " + cell
		} else {
			names = append(names, cell)
		}
	}
	return names
}

// holdsUnits reports whether a row has no number, and two units such as "m" or "[ms]".
func holdsUnits(cells []string) bool {
	units := 0
	for _, cell := range cells {
		if slices.Contains(unitWords, strings.ToLower(cell)) || strings.IndexAny(cell, "([") == 0 {
			units++
		}
	}
	return units >= 2 && !slices.ContainsFunc(cells, table.IsNumber)
}

func (d *delimited) readRows([]int) iter.Seq2[table.Row, error] {
	return func(yield func(table.Row, error) bool) {
		d.skipped, d.notes = 0, nil
		for row, err := range d.table.From(d.firstLine) {
			if err == nil && !d.isData(row) {
				continue
			}
			if err == nil {
				err = d.checkWidth(row)
			}
			if !yield(row, err) {
				return
			}
		}
	}
}

func (d *delimited) isData(row table.Row) bool {
	switch {
	case row.Line == d.oddLine:
		d.skipped++
		d.notes = append(d.notes, fmt.Sprintf("skipped line %d, which has more cells than the rows beneath it", row.Line))
		return false
	case row.Comment: // a name may begin with a comment's mark
		return row.Marks != "" && len(row.Cells) == d.width && slices.ContainsFunc(row.Cells[1:], table.IsNumber) && table.IsNumber(row.Cells[min(2, d.width-1)])
	}
	// Joined files repeat their header.
	return !slices.Equal(row.Cells, d.header.Cells) && (row.Line >= d.table.FirstLine || !holdsUnits(row.Cells))
}

// checkWidth refuses a row whose cells may have slipped into the wrong columns.
func (d *delimited) checkWidth(row table.Row) error {
	const ending = "the missing cells are taken to be the last"
	if row.Width() > d.width {
		return row.Errorf("the row has %d cells, but line %d has %d; a cell that holds the separator needs quotes", row.Width(), d.widthLine, d.width)
	}
	isShort := len(row.Cells) < d.width && (d.header.Line == 0 || len(row.Cells) < d.header.Width())
	if isShort && !slices.ContainsFunc(d.notes, func(w string) bool { return strings.HasSuffix(w, ending) }) {
		d.notes = append(d.notes, fmt.Sprintf("line %d has fewer cells than line %d; %s", row.Line, d.widthLine, ending))
	}
	return nil
}
