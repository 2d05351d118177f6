package grid

import (
	"context"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

// maxCorners is above the limit on vertices, since simplifying removes most of them.
const maxCorners = 2 * drawing.MaxPoints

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
	// patch is the index of the outline that encloses the free cells along this one.
	patch int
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
func (g *Grid) trace(ctx context.Context) ([]outline, error) {
	t := tracer{Grid: g, walker: make([]int32, (g.Width+1)*g.Height)}
	var outlines []outline
	for y := range g.Height {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		row := g.Free[y*g.Width:][:g.Width]
		wasFree := false
		patch := 0
		for x, free := range row {
			if free == wasFree {
				continue
			}
			wasFree = free
			walker := &t.walker[y*(g.Width+1)+x]
			if *walker == 0 {
				from, heading := point{x, y}, down
				if free {
					from = point{x, y + 1}
					heading = up
					patch = len(outlines)
				}
				t.outlines++
				outlines = append(outlines, outline{t.walk(from, heading), free, patch})
				if t.corners > maxCorners {
					return nil, drawing.ErrTooDetailed
				}
			}
			patch = outlines[*walker-1].patch
		}
	}
	return outlines, nil
}

// A tracer follows the edges between free and blocked cells, within one call.
type tracer struct {
	*Grid
	walker   []int32 // which outline, from 1, took the vertical edge below each lattice point
	outlines int32
	corners  int
}

// walk follows an outline until it closes or the grid proves to have too many corners.
func (t *tracer) walk(start, firstHeading point) []corner {
	var corners []corner
	for at, heading := start, firstHeading; t.corners <= maxCorners; {
		next := at.add(heading)
		if heading.x == 0 {
			t.walker[min(at.y, next.y)*(t.Width+1)+at.x] = t.outlines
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
