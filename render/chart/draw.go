package chart

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// Focus is what the user is looking at. Its zero value is nothing.
type Focus struct {
	// Pointer, if it is over the plot, gets a read-out.
	Pointer *r2.Vec
	// Cursor is the x that the other panels show after a rewind. The lines' labels give their values there.
	Cursor *float64
}

// A Plot says where a chart was drawn.
type Plot struct {
	// Area lies between the axes. It is empty if there was no room.
	Area canvas.Rect

	chart *Chart
	x, y  scale
}

// XAt returns the x of the sample nearest to a point, or the index of its group of bars.
// It reports false outside the plot and when there are no samples.
func (p Plot) XAt(point r2.Vec) (float64, bool) {
	if !p.Area.Contains(point) {
		return 0, false
	}
	x := p.x.valueAt(point.X)
	if groups := len(p.chart.Groups); groups > 0 {
		return min(max(math.Round(x), 0), float64(groups-1)), true
	}
	best := math.Inf(1)
	for i := range p.chart.Series {
		s := &p.chart.Series[i]
		if j := s.nearest(x); j >= 0 && p.x.holds(s.x(j)) && math.Abs(s.x(j)-x) < math.Abs(best-x) {
			best = s.x(j)
		}
	}
	return best, !math.IsInf(best, 0)
}

// A painter draws one chart.
type painter struct {
	Plot
	*scratch
	c       canvas.Canvas
	theme   *theme.Theme
	frame   canvas.Rect // all the room that the chart has
	markRow canvas.Rect // above the plot, for the marks' labels
}

// scratch is the memory that drawing reuses from frame to frame.
type scratch struct {
	dasher       canvas.Dasher
	path, bounds []r2.Vec
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// Draw paints the chart within r, over a background of the theme's surface colour.
// Where r is small, labels are left out rather than cut or crowded.
func (ch *Chart) Draw(c canvas.Canvas, r canvas.Rect, th *theme.Theme, focus Focus) Plot {
	p := painter{Plot: Plot{chart: ch}, scratch: scratches.Get().(*scratch), c: c, theme: th, frame: r}
	defer scratches.Put(p.scratch)
	outer := c.Clip(r)
	defer c.Clip(outer)
	c.Clip(r.Intersect(outer))

	p.x, p.y = ch.scales()
	labels := p.endLabels(focus.Cursor)
	if p.drawAxes(gutterFor(labels, r.W)); p.Area.Empty() {
		return Plot{}
	}
	p.drawData()
	p.drawEndLabels(labels)
	if focus.Cursor != nil && len(ch.Groups) == 0 {
		p.drawCursor(*focus.Cursor, th.Accent)
	}
	if focus.Pointer != nil {
		p.drawReadout(*focus.Pointer)
	}
	return p.Plot
}

// drawData draws all that lies between the axes.
func (p *painter) drawData() {
	if len(p.chart.Groups) > 0 {
		p.drawBars()
		p.drawLevels()
		return
	}
	p.drawMarkLines()
	p.drawLevels()
	p.drawLines()
	p.drawMarkLabels()
}

func (p *painter) text(text string, x, y float64, f canvas.Font, align canvas.Align, colour canvas.Colour) {
	p.c.Text(text, r2.Vec{X: x, Y: y}, f, align, colour)
}

// rule draws a thin straight line.
func (p *painter) rule(x0, y0, x1, y1 float64, pattern []float64, colour canvas.Colour) {
	p.path = append(p.path[:0], r2.Vec{X: x0, Y: y0}, r2.Vec{X: x1, Y: y1})
	p.dasher.Polyline(p.c, p.path, pattern, theme.Hairline, colour)
}
