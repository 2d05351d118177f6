// Package tidy writes CSV that is safe to open in a spreadsheet: numbers stay
// numbers, and text is never run as a formula.
package tidy

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// A Cell is one field, ready to write. The zero Cell is empty.
type Cell struct{ field string }

var decimal = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)

// Text is a cell of text. Text that a spreadsheet would take for a formula
// gets a leading apostrophe; a plain decimal such as -1.5 is left alone.
func Text(s string) Cell {
	trimmed := strings.TrimLeft(s, " \t\r\n")
	if trimmed != "" && strings.IndexByte("=+-@", trimmed[0]) >= 0 && !decimal.MatchString(s) {
		return Cell{"'" + s}
	}
	return Cell{s}
}

// Int is a cell holding a whole number.
func Int(n int) Cell { return Cell{strconv.Itoa(n)} }

// Number is a cell that reads back as exactly v. It is empty for NaN and the
// infinities, which spreadsheets cannot hold.
func Number(v float64) Cell {
	switch size := math.Abs(v); {
	case math.IsNaN(v) || math.IsInf(v, 0):
		return Cell{}
	case size == 0:
		return Cell{"0"}
	case size < 1e-6 || size >= 1e15:
		return Cell{strconv.FormatFloat(v, 'e', -1, 64)}
	}
	return Cell{strconv.FormatFloat(v, 'f', -1, 64)}
}

// A Writer writes one table from one goroutine. It keeps the first error for [Writer.Flush].
type Writer struct {
	out    *csv.Writer
	fields []string
	err    error
}

// NewWriter starts a table with a header row.
func NewWriter(out io.Writer, columns ...string) *Writer {
	w := &Writer{out: csv.NewWriter(out), fields: make([]string, len(columns))}
	for i, name := range columns {
		w.fields[i] = Text(name).field
	}
	w.err = w.out.Write(w.fields)
	return w
}

// Row writes one row, which must have a cell for each column.
func (w *Writer) Row(cells ...Cell) {
	if w.err != nil {
		return
	}
	if len(cells) != len(w.fields) {
		w.err = fmt.Errorf("a row has %d cells, but the table has %d columns", len(cells), len(w.fields))
		return
	}
	for i, cell := range cells {
		w.fields[i] = cell.field
	}
	w.err = w.out.Write(w.fields)
}

// Flush writes what is buffered and returns the first error met so far.
func (w *Writer) Flush() error {
	if w.err == nil {
		w.out.Flush()
		w.err = w.out.Error()
	}
	return w.err
}
