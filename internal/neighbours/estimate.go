package neighbours

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// cellsPerRadius is how fine a grid gets, and how fine an estimate needs it.
const cellsPerRadius = 32

// An estimate counts a circle round each corner of a grid's cells, taking sites to be spread evenly
// within a cell, and interpolates between the corners.
type estimate struct {
	grid    *grid
	chords  []float64 // half the circle's mean width in each row away from its centre, in cells
	corners []float32 // 0 until worked out
}

func (e *estimate) reset(g *grid, radius float64) {
	e.grid = g
	e.corners = zeroed(e.corners, (g.columns+1)*(g.rows+1))
	r := radius * g.perSide
	areaUpTo := func(y float64) float64 {
		sine := min(y/r, 1)
		return r * r * (sine*math.Sqrt(1-sine*sine) + math.Asin(sine)) / 2
	}
	e.chords = e.chords[:0]
	for y := 0.0; y < r; y++ {
		e.chords = append(e.chords, areaUpTo(y+1)-areaUpTo(y))
	}
}

// around estimates how many sites are within the radius of p.
func (e *estimate) around(p r2.Vec) int {
	g := e.grid
	column, row := g.column(p.X), g.row(p.Y)
	u, v := (p.X-g.origin.X)*g.perSide-float64(column), (p.Y-g.origin.Y)*g.perSide-float64(row)
	lower := (1-u)*e.corner(column, row) + u*e.corner(column+1, row)
	upper := (1-u)*e.corner(column, row+1) + u*e.corner(column+1, row+1)
	return int((1-v)*lower + v*upper + 0.5)
}

func (e *estimate) corner(column, row int) float64 {
	known := &e.corners[row*(e.grid.columns+1)+column]
	if *known == 0 {
		x, n := float64(column), 0.0
		for away, chord := range e.chords {
			n += e.between(row+away, x-chord, x+chord) + e.between(row-1-away, x-chord, x+chord)
		}
		*known = float32(n)
	}
	return float64(*known)
}

// between estimates the sites of a row between two places, given in cells.
func (e *estimate) between(row int, from, to float64) float64 {
	g := e.grid
	if row < 0 || row >= g.rows {
		return 0
	}
	start := g.start[row*g.columns:][:g.columns+1]
	return rank(start, to) - rank(start, from)
}

func rank(start []int32, at float64) float64 {
	last := len(start) - 1
	cell := cellAt(at, last)
	if at <= 0 || cell == last {
		return float64(start[cell])
	}
	return float64(start[cell]) + (at-float64(cell))*float64(start[cell+1]-start[cell])
}
