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
	chords  []chord   // for each row away from the circle's centre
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
		whole, part := math.Modf(areaUpTo(y+1) - areaUpTo(y))
		e.chords = append(e.chords, chord{int(whole), float32(part)})
	}
}

// around estimates how many sites are within the radius of p. It returns 0 where a glance at two
// shared corners shows a thin crowd.
func (e *estimate) around(p r2.Vec) int {
	g := e.grid
	column, row := g.column(p.X), g.row(p.Y)
	if e.corner(column&^15, row&^15) < ExactCount/8 && e.corner(min(column&^15+16, g.columns), min(row&^15+16, g.rows)) < ExactCount/8 {
		return 0
	}
	u, v := (p.X-g.origin.X)*g.perSide-float64(column), (p.Y-g.origin.Y)*g.perSide-float64(row)
	lower := (1-u)*e.corner(column, row) + u*e.corner(column+1, row)
	upper := (1-u)*e.corner(column, row+1) + u*e.corner(column+1, row+1)
	return int((1-v)*lower + v*upper + 0.5)
}

func (e *estimate) corner(column, row int) float64 {
	g := e.grid
	known := &e.corners[row*(g.columns+1)+column]
	if *known == 0 {
		n := float32(math.SmallestNonzeroFloat32)
		for away, c := range e.chords {
			if above := row + away; above < g.rows {
				n += c.count(g.start[above*g.columns:][:g.columns+1], column)
			}
			if below := row - 1 - away; below >= 0 {
				n += c.count(g.start[below*g.columns:][:g.columns+1], column)
			}
		}
		*known = n
	}
	return float64(*known)
}

// A chord is half a circle's mean width over one row: some whole cells and part of the next.
type chord struct {
	whole int
	part  float32
}

// count estimates the sites that the chord covers on both sides of a corner, given a row's starts.
func (c chord) count(start []int32, column int) float32 {
	last := len(start) - 1
	inner := start[min(column+c.whole, last)] - start[max(column-c.whole, 0)]
	outer := start[min(column+c.whole+1, last)] - start[max(column-c.whole-1, 0)]
	return float32(inner) + c.part*float32(outer-inner)
}
