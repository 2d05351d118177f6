package editor

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/render/theme"
)

// A Sheet is the part of a canvas on which the plan is shown.
type Sheet struct {
	Canvas canvas.Canvas
	Theme  *theme.Theme
	Lens   Lens
	Rect   canvas.Rect
	Unit   string // of lengths
}

func (s Sheet) project(points []r2.Vec) []r2.Vec {
	out := make([]r2.Vec, len(points))
	for i, p := range points {
		out[i] = s.Lens.Screen(p)
	}
	return out
}

func (s Sheet) appendEdges(lines []canvas.Segment, shape floorplan.Shape) []canvas.Segment {
	for side := range edges(shape) {
		lines = append(lines, canvas.Segment{From: s.Lens.Screen(side.a), To: s.Lens.Screen(side.b)})
	}
	return lines
}

func (s Sheet) box(a, b r2.Vec, colour canvas.Colour) canvas.Rect {
	box := boxAbout(s.Lens.Screen(a), s.Lens.Screen(b))
	r := canvas.Rect{X: box.Min.X, Y: box.Min.Y, W: box.Size().X, H: box.Size().Y}
	s.Canvas.Box(r, 0, canvas.Fade(colour, 0.1))
	s.Canvas.Border(r, 0, theme.Hairline, colour)
	return r
}

func (s Sheet) written(length float64) string {
	return human.WithUnit(human.Significant(length, 4), s.Unit)
}

func (s Sheet) size(size r2.Vec) string {
	return human.Significant(size.X, 4) + " × " + s.written(size.Y)
}

// length writes the length of a line beside its middle.
func (s Sheet) length(a, b r2.Vec) {
	if a == b {
		return
	}
	text, side := s.written(distance(a, b)), edge{a: s.Lens.Screen(a), b: s.Lens.Screen(b)}
	aside := side.normal()
	if aside.Y > 0 {
		aside = r2.Scale(-1, aside)
	}
	clearance := theme.Wide + math.Abs(aside.X)*canvas.Measure(text, theme.Note)/2
	s.tag(text, along(midpoint(side.a, side.b), aside, clearance), s.Theme.Text)
}

// dimensions writes a rectangle's size beneath it.
func (s Sheet) dimensions(a, b r2.Vec) {
	box := boxAbout(s.Lens.Screen(a), s.Lens.Screen(b))
	s.tag(s.size(boxAbout(a, b).Size()), r2.Vec{X: box.Center().X, Y: box.Max.Y + theme.Wide}, s.Theme.Text)
}

func (s Sheet) tag(text string, at r2.Vec, ink canvas.Colour) {
	plate := canvas.TextBounds(text, at, theme.Note, canvas.Centre).Inset(-theme.Radius, -theme.Tight)
	s.Canvas.Box(plate, theme.Tight, s.Theme.Map.Plate)
	s.Canvas.Text(text, at, theme.Note, canvas.Centre, ink)
}
