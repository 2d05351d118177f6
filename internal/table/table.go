// Package table reads delimited text as people really save it: with any common separator, either
// decimal mark, quotes, comments, titles and a header or none. Start at [New].
package table

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// MaxColumns is the most cells that a row may have.
const MaxColumns = 100_000

// sampleRows is how many rows the layout is worked out from.
const sampleRows = 200

// A Row is the trimmed cells of one line.
type Row struct {
	Line  int
	Cells []string
	// Comment says that the line began with #, % or //, which Cells leaves out.
	Comment bool
	// Marks are those that were left out, if text follows them at once, as in a name such as #1.
	Marks string
}

// A Source opens a text, whose lines end in "\n", at its start. A table reads it more than once.
type Source func() (io.ReadCloser, error)

// Text returns a source that reads a string.
func Text(text string) Source {
	return func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }
}

// A Table is a text whose layout is known. It holds only the rows above the data, and reads the
// rest when asked. One goroutine uses it at a time.
type Table struct {
	// Preamble is all that comes before the data: titles, comments, the header, a row of units.
	Preamble []Row
	// Header is the last row of the preamble that is as wide as the data, or one short, and holds
	// no number. Its Line is 0 if there is none.
	Header Row
	// FirstLine is where the data begins.
	FirstLine int
	// Decimal, if set to '.' or ',', settles numbers such as 1,234. Otherwise the other numbers do.
	Decimal byte

	source        Source
	separator     byte
	soughtDecimal bool
}

// New works out the layout of a text from its first rows.
func New(source Source) (*Table, error) {
	t := &Table{source: source, separator: findSeparator(source)}
	var rows []Row
	numbered := 0
	for row, err := range split(source, t.separator) {
		if err != nil {
			return nil, err
		}
		row.Cells = slices.Clone(row.Cells)
		rows = append(rows, row)
		numbered += min(row.numbers(), 1)
		if numbered == sampleRows || len(rows) == 50*sampleRows {
			break
		}
	}
	if len(rows) == 0 {
		return nil, errors.New("the file is empty")
	}
	header, first := findData(rows)
	if first < 0 {
		return nil, errors.New("no row holds numbers separated by commas, semicolons, tabs, bars or spaces")
	}
	t.Preamble, t.FirstLine = rows[:first], rows[first].Line
	if header >= 0 {
		t.Header = rows[header]
	}
	return t, nil
}

// findData returns which rows are the header and the first of the data, or -1. A faulty first row
// must count as data, so that it is reported and not skipped as a title.
func findData(rows []Row) (header, first int) {
	var counts []int
	for _, row := range rows {
		if n := row.numbers(); n > 0 {
			counts = append(counts, n)
		}
	}
	if len(counts) == 0 {
		return -1, -1
	}
	counts = counts[len(counts)/2:] // titles come first
	slices.Sort(counts)
	usual := counts[len(counts)/2]
	first = slices.IndexFunc(rows, func(r Row) bool { return 2*r.numbers() > usual })
	width := rows[first].Width()
	for header = first - 1; header >= 0; header-- {
		if row := rows[header]; !row.Comment && row.numbers() == 0 && row.words() >= max(width-1, 2) {
			break
		}
	}
	for i := header + 1; i < first; i++ {
		row := rows[i]
		if n := row.numbers(); n > 0 && (header >= 0 || row.words() == 0 || row.Width() == width && row.words() == 1) {
			return header, i
		}
	}
	return header, first
}

// Rows yields the data, without comments and blank rows. Each row's cells last until the next.
// An error, which names its line, ends it.
func (t *Table) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for row, err := range t.From(t.FirstLine) {
			if (err != nil || !row.Comment) && !yield(row, err) {
				return
			}
		}
	}
}

// From is [Table.Rows] from any line on, with the comments.
func (t *Table) From(line int) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for row, err := range split(t.source, t.separator) {
			if (err != nil || row.Line >= line) && !yield(row, err) {
				return
			}
		}
	}
}

// Width returns how many cells the row has, not counting empty ones at its end.
func (r Row) Width() int {
	n := len(r.Cells)
	for n > 0 && r.Cells[n-1] == "" {
		n--
	}
	return n
}

// Errorf returns an error that names the row's line.
func (r Row) Errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", r.Line, fmt.Errorf(format, args...))
}

func (r Row) numbers() int {
	if r.Comment {
		return 0
	}
	return count(r.Cells, IsNumber)
}

func (r Row) words() int {
	return count(r.Cells, func(cell string) bool { return !IsNumber(cell) && !IsMissing(cell) })
}

func count(cells []string, is func(string) bool) int {
	n := 0
	for _, cell := range cells {
		if is(cell) {
			n++
		}
	}
	return n
}

// IsMissing reports whether a cell is empty or one of the usual ways to write "no value".
func IsMissing(cell string) bool {
	if cell != "" && isDigit(cell[len(cell)-1]) {
		return false
	}
	switch strings.ToLower(cell) {
	case "", "-", "–", "—", "?", "na", "n/a", "#n/a", "nan", "-nan", "null", "none", `\n`:
		return true
	}
	return false
}

// Quote returns a cell in quotes for a message, cut short if it is long.
func Quote(cell string) string {
	const longest = 40
	if len(cell) > longest {
		cell = strings.ToValidUTF8(cell[:longest], "") + "…"
	}
	return fmt.Sprintf("%q", cell)
}

// NameKey is the same for spellings of a name that differ only in letter case, in how their
// characters are encoded, or by a full stop at the end.
func NameKey(name string) string {
	return strings.TrimSuffix(strings.ToLower(norm.NFKC.String(name)), ".")
}

// IsSummary reports whether a cell is the label of a row that a spreadsheet adds beneath its data.
func IsSummary(cell string) bool {
	const longest = len("grand total:")
	if len(cell) > longest || cell == "" || cell[0] < 'A' {
		return false
	}
	return slices.Contains([]string{"total", "totals", "grand total", "subtotal", "sum", "mean", "average"}, strings.ToLower(strings.TrimSuffix(cell, ":")))
}
