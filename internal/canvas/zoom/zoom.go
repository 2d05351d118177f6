// Package zoom magnifies whatever is drawn on a canvas, text and line widths included.
package zoom

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
)

// A Canvas is another, seen with larger logical pixels. Keep one between frames, as it reuses its memory.
type Canvas struct {
	Under canvas.Canvas
	// By is how many logical pixels of Under make one of this.
	By float64

	circles  []canvas.Circle
	segments []canvas.Segment
}

func magnified(r canvas.Rect, by float64) canvas.Rect {
	return canvas.Rect{X: r.X * by, Y: r.Y * by, W: r.W * by, H: r.H * by}
}

func (z *Canvas) path(points []r2.Vec) []r2.Vec {
	path := make([]r2.Vec, len(points))
	for i, p := range points {
		path[i] = r2.Scale(z.By, p)
	}
	return path
}

func (z *Canvas) round(circles []canvas.Circle) []canvas.Circle {
	z.circles = z.circles[:0]
	for _, c := range circles {
		z.circles = append(z.circles, canvas.Circle{Centre: r2.Scale(z.By, c.Centre), Radius: z.By * c.Radius})
	}
	return z.circles
}

// Size implements [canvas.Canvas].
func (z *Canvas) Size() r2.Vec { return r2.Scale(1/z.By, z.Under.Size()) }

// Scale implements [canvas.Canvas].
func (z *Canvas) Scale() float64 { return z.By * z.Under.Scale() }

// Clip implements [canvas.Canvas].
func (z *Canvas) Clip(r canvas.Rect) canvas.Rect {
	return magnified(z.Under.Clip(magnified(r, z.By)), 1/z.By)
}

// Box implements [canvas.Canvas].
func (z *Canvas) Box(r canvas.Rect, radius float64, c canvas.Colour) {
	z.Under.Box(magnified(r, z.By), radius*z.By, c)
}

// Border implements [canvas.Canvas].
func (z *Canvas) Border(r canvas.Rect, radius, width float64, c canvas.Colour) {
	z.Under.Border(magnified(r, z.By), radius*z.By, width*z.By, c)
}

// Dots implements [canvas.Canvas].
func (z *Canvas) Dots(dots []canvas.Circle, c canvas.Colour) { z.Under.Dots(z.round(dots), c) }

// Rings implements [canvas.Canvas].
func (z *Canvas) Rings(rings []canvas.Circle, width float64, c canvas.Colour) {
	z.Under.Rings(z.round(rings), width*z.By, c)
}

// Lines implements [canvas.Canvas].
func (z *Canvas) Lines(lines []canvas.Segment, width float64, c canvas.Colour) {
	z.segments = z.segments[:0]
	for _, l := range lines {
		z.segments = append(z.segments, canvas.Segment{From: r2.Scale(z.By, l.From), To: r2.Scale(z.By, l.To)})
	}
	z.Under.Lines(z.segments, width*z.By, c)
}

// Polyline implements [canvas.Canvas].
func (z *Canvas) Polyline(points []r2.Vec, width float64, c canvas.Colour) {
	z.Under.Polyline(z.path(points), width*z.By, c)
}

// Fill implements [canvas.Canvas].
func (z *Canvas) Fill(polygons [][]r2.Vec, c canvas.Colour) {
	paths := make([][]r2.Vec, len(polygons))
	for i, polygon := range polygons {
		paths[i] = z.path(polygon)
	}
	z.Under.Fill(paths, c)
}

// Text implements [canvas.Canvas].
func (z *Canvas) Text(text string, at r2.Vec, f canvas.Font, align canvas.Align, c canvas.Colour) {
	f.Size *= z.By
	z.Under.Text(text, r2.Scale(z.By, at), f, align, c)
}

// Picture implements [canvas.Canvas].
func (z *Canvas) Picture(p *canvas.Picture, r canvas.Rect, opacity float64) {
	z.Under.Picture(p, magnified(r, z.By), opacity)
}

// Layer implements [canvas.Canvas].
func (z *Canvas) Layer(key uint64, r canvas.Rect, draw func(canvas.Canvas)) {
	z.Under.Layer(key^math.Float64bits(z.By), magnified(r, z.By), func(c canvas.Canvas) { draw(&Canvas{Under: c, By: z.By}) })
}
