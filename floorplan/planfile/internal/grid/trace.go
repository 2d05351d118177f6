package grid

import (
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

type point struct{ x, y int }

func (p point) add(q point) point { return point{p.x + q.x, p.y + q.y} }

// right turns a heading clockwise on the screen, where y points down.
func (p point) right() point { return point{-p.y, p.x} }
func (p point) left() point  { return point{p.y, -p.x} }

// cellTowards returns the cell that touches corner p in a diagonal direction.
func (p point) cellTowards(d point) point { return point{p.x + min(d.x, 0), p.y + min(d.y, 0)} }

var up, down = point{0, -1}, point{0, 1}

// An outline is a closed walk along cell edges, with free cells on its right.
type outline struct {
	corners       []corner
	enclosesFloor bool
}

type corner struct {
	at         r2.Vec
	turnsRight bool
	// pinched says that two blocked cells meet here diagonally, so another corner has the same place.
	pinched bool
}

func (o outline) exact() []r2.Vec {
	ring := make([]r2.Vec, len(o.corners))
	for i, c := range o.corners {
		ring[i] = c.at
	}
	return ring
}

// trace finds every outline. Reading row by row meets an outline before any that lie inside it.
func (g *Grid) trace() ([]outline, error) {
	t := tracer{Grid: g, walked: make([]bool, (g.Width+1)*g.Height)}
	var outlines []outline
	for y := range g.Height {
		row, wasFree := g.Free[y*g.Width:][:g.Width], false
		for x, free := range row {
			if free != wasFree && !t.walked[y*(g.Width+1)+x] {
				from, heading := point{x, y}, down
				if free {
					from, heading = point{x, y + 1}, up
				}
				outlines = append(outlines, outline{t.walk(from, heading), free})
				if t.corners > drawing.MaxPoints {
					return nil, drawing.ErrTooDetailed
				}
			}
			wasFree = free
		}
	}
	return outlines, nil
}

type tracer struct {
	*Grid
	walked  []bool // the vertical edge below each lattice point
	corners int
}

// walk follows an outline until it closes or the grid proves to have too many corners.
func (t *tracer) walk(start point, firstHeading point) []corner {
	var corners []corner
	for at, heading := start, firstHeading; t.corners <= drawing.MaxPoints; {
		next := at.add(heading)
		if heading.x == 0 {
			t.walked[min(at.y, next.y)*(t.Width+1)+at.x] = true
		}
		at = next
		freeRight := t.free(at.cellTowards(heading.add(heading.right())))
		freeLeft := t.free(at.cellTowards(heading.add(heading.left())))
		if !freeRight || freeLeft {
			corners = append(corners, corner{r2.Vec{X: float64(at.x), Y: float64(at.y)}, !freeRight, !freeRight && freeLeft})
			t.corners++
			if freeRight {
				heading = heading.left()
			} else {
				heading = heading.right()
			}
		}
		if at == start && heading == firstHeading {
			break
		}
	}
	return corners
}
