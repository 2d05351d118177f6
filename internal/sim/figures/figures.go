// Package figures is the one shape in which every question reports. Graphs, tables, JSON, CSV,
// sweeps and the digest read a [Report] and know nothing of the question behind it.
package figures

import "math"

// A Figure is a measured number. NaN means that there is none: null in JSON, a gap in a graph.
type Figure struct {
	*Column
	Value float64
}

// None is the value of a figure that was not measured.
func None() float64 { return math.NaN() }

// A Row holds the figures of one algorithm, or those that all share.
type Row struct {
	Algorithm string
	Figures   []Figure
}

// Add appends a figure.
func (r *Row) Add(c *Column, value float64) { r.Figures = append(r.Figures, Figure{c, value}) }

// Get returns the column's figure, or NaN if the row has none. The row may be nil.
func (r *Row) Get(c *Column) float64 {
	if r != nil {
		for _, f := range r.Figures {
			if f.Key == c.Key {
				return f.Value
			}
		}
	}
	return None()
}

// A Report is a question's figures for one tick, or for a run. The first figure of a row is its
// headline, and less of it is better.
type Report struct {
	Shared Row
	Rows   []Row
}

// Reset empties the report and keeps its memory, so that refilling it allocates nothing.
func (r *Report) Reset() {
	r.Shared.Figures, r.Rows = r.Shared.Figures[:0], r.Rows[:0]
}

// AddRow starts an algorithm's row. The pointer is good until the next call.
func (r *Report) AddRow(algorithm string) *Row {
	if len(r.Rows) < cap(r.Rows) {
		r.Rows = r.Rows[:len(r.Rows)+1]
	} else {
		r.Rows = append(r.Rows, Row{})
	}
	row := &r.Rows[len(r.Rows)-1]
	row.Algorithm, row.Figures = algorithm, row.Figures[:0]
	return row
}

// Row returns an algorithm's row, the shared one for "", or nil. The report may be nil.
func (r *Report) Row(algorithm string) *Row {
	if r == nil {
		return nil
	}
	if algorithm == "" {
		return &r.Shared
	}
	for i := range r.Rows {
		if r.Rows[i].Algorithm == algorithm {
			return &r.Rows[i]
		}
	}
	return nil
}

// All yields each figure with its algorithm, which is empty for the shared ones.
func (r *Report) All(yield func(algorithm string, f Figure) bool) {
	for i := -1; i < len(r.Rows); i++ {
		row := &r.Shared
		if i >= 0 {
			row = &r.Rows[i]
		}
		for _, f := range row.Figures {
			if !yield(row.Algorithm, f) {
				return
			}
		}
	}
}

// Len counts the figures.
func (r *Report) Len() (n int) {
	for range r.All {
		n++
	}
	return n
}

// Clone returns a copy that shares no memory with r.
func (r *Report) Clone() *Report {
	c := &Report{Shared: Row{Figures: append([]Figure(nil), r.Shared.Figures...)}}
	for _, row := range r.Rows {
		c.Rows = append(c.Rows, Row{row.Algorithm, append([]Figure(nil), row.Figures...)})
	}
	return c
}

// A Note is the inspector's account of what one algorithm did with an avatar, and why.
type Note struct {
	// Algorithm is empty for what holds whichever algorithm runs.
	Algorithm string
	// Lines are short sentences; "{length}" in one stands for the plan's unit.
	Lines []string
}
