// Package tape is a canvas that keeps its marks, to be played onto another later and on any goroutine.
package tape

import (
	"image"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
)

// A Tape holds copies of all that was drawn on it, so it shares nothing with whoever drew,
// and can be handed to another goroutine once the drawing is done.
type Tape struct {
	size  r2.Vec
	scale float64
	clip  canvas.Rect
	marks []func(canvas.Canvas)
}

// New returns an empty tape for a canvas of that logical size and scale.
func New(size r2.Vec, scale float64) *Tape {
	return &Tape{size: size, scale: scale, clip: canvas.Rect{W: size.X, H: size.Y}}
}

// Play draws the marks on c.
func (t *Tape) Play(c canvas.Canvas) {
	for _, mark := range t.marks {
		mark(c)
	}
}

func (t *Tape) add(mark func(canvas.Canvas)) { t.marks = append(t.marks, mark) }

// Size implements [canvas.Canvas].
func (t *Tape) Size() r2.Vec { return t.size }

// Scale implements [canvas.Canvas].
func (t *Tape) Scale() float64 { return t.scale }

// Clip implements [canvas.Canvas].
func (t *Tape) Clip(r canvas.Rect) (old canvas.Rect) {
	t.add(func(c canvas.Canvas) { c.Clip(r) })
	old, t.clip = t.clip, r
	return old
}

// Box implements [canvas.Canvas].
func (t *Tape) Box(r canvas.Rect, radius float64, colour canvas.Colour) {
	t.add(func(c canvas.Canvas) { c.Box(r, radius, colour) })
}

// Border implements [canvas.Canvas].
func (t *Tape) Border(r canvas.Rect, radius, width float64, colour canvas.Colour) {
	t.add(func(c canvas.Canvas) { c.Border(r, radius, width, colour) })
}

// Dots implements [canvas.Canvas].
func (t *Tape) Dots(dots []canvas.Circle, colour canvas.Colour) {
	dots = slices.Clone(dots)
	t.add(func(c canvas.Canvas) { c.Dots(dots, colour) })
}

// Rings implements [canvas.Canvas].
func (t *Tape) Rings(rings []canvas.Circle, width float64, colour canvas.Colour) {
	rings = slices.Clone(rings)
	t.add(func(c canvas.Canvas) { c.Rings(rings, width, colour) })
}

// Lines implements [canvas.Canvas].
func (t *Tape) Lines(lines []canvas.Segment, width float64, colour canvas.Colour) {
	lines = slices.Clone(lines)
	t.add(func(c canvas.Canvas) { c.Lines(lines, width, colour) })
}

// Polyline implements [canvas.Canvas].
func (t *Tape) Polyline(points []r2.Vec, width float64, colour canvas.Colour) {
	points = slices.Clone(points)
	t.add(func(c canvas.Canvas) { c.Polyline(points, width, colour) })
}

// Fill implements [canvas.Canvas].
func (t *Tape) Fill(polygons [][]r2.Vec, colour canvas.Colour) {
	polygons = slices.Clone(polygons)
	for i := range polygons {
		polygons[i] = slices.Clone(polygons[i])
	}
	t.add(func(c canvas.Canvas) { c.Fill(polygons, colour) })
}

// Text implements [canvas.Canvas].
func (t *Tape) Text(text string, at r2.Vec, f canvas.Font, align canvas.Align, colour canvas.Colour) {
	t.add(func(c canvas.Canvas) { c.Text(text, at, f, align, colour) })
}

// Picture implements [canvas.Canvas].
func (t *Tape) Picture(p *canvas.Picture, r canvas.Rect, opacity float64) {
	kept := &canvas.Picture{Image: &image.RGBA{Pix: slices.Clone(p.Image.Pix), Stride: p.Image.Stride, Rect: p.Image.Rect}}
	t.add(func(c canvas.Canvas) { c.Picture(kept, r, opacity) })
}

// Layer implements [canvas.Canvas].
func (t *Tape) Layer(key uint64, r canvas.Rect, draw func(canvas.Canvas)) {
	inner := &Tape{size: t.size, scale: t.scale, clip: r}
	draw(inner)
	t.add(func(c canvas.Canvas) { c.Layer(key, r, inner.Play) })
}
