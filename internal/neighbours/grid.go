package neighbours

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// slack widens every bound past rounding error, so that only the distance test decides a close case.
const slack = 1e-9

// A grid keeps sites in row order, so that a run of cells along a row is one slice and its size is
// one subtraction.
type grid struct {
	origin        r2.Vec
	perSide       float64
	columns, rows int
	start         []int32 // of each cell in sites, and then the end
	sites         []site
	spans         []span
}

// A span is the lowest and highest y of the sites in a row.
type span struct{ lo, hi float64 }

func (g *grid) fill(sites []site, box r2.Box, side float64) {
	size := box.Size()
	g.origin, g.perSide = box.Min, 1/side
	g.columns, g.rows = cellAt(size.X*g.perSide, math.MaxInt32)+1, cellAt(size.Y*g.perSide, math.MaxInt32)+1
	g.spans = zeroed(g.spans, g.rows)
	for row := range g.spans {
		g.spans[row] = span{math.Inf(1), math.Inf(-1)}
	}
	g.start = zeroed(g.start, g.columns*g.rows+1)
	for _, s := range sites {
		row := g.row(s.Y)
		g.start[row*g.columns+g.column(s.X)]++
		g.spans[row] = span{lesser(g.spans[row].lo, s.Y), greater(g.spans[row].hi, s.Y)}
	}
	for cell := 1; cell < len(g.start); cell++ {
		g.start[cell] += g.start[cell-1]
	}
	g.sites = slices.Grow(g.sites[:0], len(sites))[:len(sites)]
	for _, s := range sites {
		cell := g.row(s.Y)*g.columns + g.column(s.X)
		g.start[cell]--
		g.sites[g.start[cell]] = s
	}
}

func (g *grid) column(x float64) int { return cellAt((x-g.origin.X)*g.perSide, g.columns-1) }
func (g *grid) row(y float64) int    { return cellAt((y-g.origin.Y)*g.perSide, g.rows-1) }

// cellAt rounds down into [0, last].
func cellAt(at float64, last int) int {
	switch {
	case at >= float64(last):
		return last
	case at > 0:
		return int(at)
	}
	return 0
}

// within counts the sites of rows first to last that are within radius of p. Cells wholly inside
// the circle are counted unseen; only those on its rim are tested.
func (g *grid) within(p r2.Vec, radius float64, first, last int) int {
	squared, reach := radius*radius, radius*(1+slack)
	n := 0
	for row, end := max(first, g.row(p.Y-reach)), min(last, g.row(p.Y+reach)); row <= end; row++ {
		below, above := g.spans[row].lo-p.Y, p.Y-g.spans[row].hi
		near, far := greater(greater(below, above), 0), greater(-below, -above)
		if near > reach {
			continue
		}
		start := g.start[row*g.columns:]
		outer := math.Sqrt(reach*reach - near*near)
		lo, hi := start[g.column(p.X-outer)], start[g.column(p.X+outer)+1]
		if room := squared*(1-slack) - far*far; hi-lo > 12 && room > 0 {
			inner := math.Sqrt(room)
			if from, to := start[g.column(p.X-inner)+1], start[g.column(p.X+inner)]; from < to {
				n += countNear(g.sites[lo:from], p, squared) + int(to-from)
				lo = to
			}
		}
		n += countNear(g.sites[lo:hi], p, squared)
	}
	return n
}

// greater and lesser are max and min without their care for NaN, which slows these loops.
func greater(a, b float64) float64 {
	if a > b {
		return a
	}
	return b
}

func lesser(a, b float64) float64 {
	if a < b {
		return a
	}
	return b
}

func countNear(sites []site, p r2.Vec, squared float64) int {
	n := 0
	for i := range sites {
		if dx, dy := sites[i].X-p.X, sites[i].Y-p.Y; dx*dx+dy*dy <= squared {
			n++
		}
	}
	return n
}
