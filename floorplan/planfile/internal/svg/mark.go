package svg

import (
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

// A mark is the fill or the stroke of one element.
type mark struct {
	lines  []drawing.Line
	colour colour
	// layers ends with its colour, after the groups around it.
	layers []int
	names  []string // those of the user's that pick it
	hidden bool
	isText bool // it is lettering that was turned to outlines
	role   role

	evenOdd   bool // of a fill
	edged     bool // of a fill: its element has a stroke too
	patterned bool // of a fill: its colour is the darkest of a pattern

	width  float64 // of a stroke; 0 for a fill
	dashed bool
	capped bool // of a stroke: its paint reaches past its ends
}

func (m mark) bounds() r2.Box {
	var all [][]r2.Vec
	for _, l := range m.lines {
		all = append(all, l.Points)
	}
	return drawing.Bounds(all...)
}

// fill returns what the mark's lines enclose.
func (m mark) fill() drawing.Fill {
	return drawing.Fill{Rings: drawing.Rings(m.lines), EvenOdd: m.evenOdd}
}

// paintedArea returns what a fill encloses, or a box along each segment of a stroke.
func (m mark) paintedArea() (f drawing.Fill) {
	if m.width == 0 {
		return m.fill()
	}
	for _, l := range m.lines {
		path := l.Path()
		for i := 1; i < len(path); i++ {
			if a, b := path[i-1], path[i]; a != b {
				aside := r2.Scale(m.width/2, drawing.Left(r2.Unit(r2.Sub(b, a))))
				f.Rings = append(f.Rings, []r2.Vec{r2.Sub(a, aside), r2.Sub(b, aside), r2.Add(b, aside), r2.Add(a, aside)})
			}
		}
	}
	return f
}
