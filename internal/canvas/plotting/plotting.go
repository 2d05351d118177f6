// Package plotting lets gonum/plot draw on a Canvas, one point to a logical pixel. Its figures then
// have the program's font and symbols in every format, which gonum's own PDF writer cannot give.
package plotting

import (
	"image"
	"image/color"
	imagedraw "image/draw"
	"math"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/throngsim/throng/internal/canvas"
)

// curveSteps is how many straight pieces stand for an arc or a curve.
const curveSteps = 24

// A Surface is a [vg.Canvas] whose origin is the bottom left of a rectangle on a Canvas.
type Surface struct {
	state
	saved  []state
	target canvas.Canvas
	area   canvas.Rect
	dasher canvas.Dasher
}

type state struct {
	origin, right, up r2.Vec // where gonum's origin and unit vectors lie on the target
	colour            canvas.Colour
	width             float64
	dashes            []float64
}

// New returns a surface over r.
func New(c canvas.Canvas, r canvas.Rect) *Surface {
	return &Surface{target: c, area: r, state: state{
		origin: r2.Vec{X: r.X, Y: r.Bottom()}, right: r2.Vec{X: 1}, up: r2.Vec{Y: -1},
		colour: canvas.Colour{A: 0xff}, width: 1,
	}}
}

// Whole returns all of the surface, for a plot to draw on.
func (s *Surface) Whole() draw.Canvas {
	return draw.NewCanvas(s, vg.Length(s.area.W), vg.Length(s.area.H))
}

// Rect returns where a part of the surface lies on the Canvas.
func (s *Surface) Rect(r vg.Rectangle) canvas.Rect {
	a, b := s.place(r.Min), s.place(r.Max)
	return canvas.Rect{X: min(a.X, b.X), Y: min(a.Y, b.Y), W: math.Abs(b.X - a.X), H: math.Abs(b.Y - a.Y)}
}

func (s *Surface) place(p vg.Point) r2.Vec {
	return r2.Add(s.origin, r2.Add(r2.Scale(float64(p.X), s.right), r2.Scale(float64(p.Y), s.up)))
}

// SetLineWidth implements [vg.Canvas].
func (s *Surface) SetLineWidth(width vg.Length) { s.width = float64(width) }

// SetLineDash implements [vg.Canvas], but for the offset.
func (s *Surface) SetLineDash(pattern []vg.Length, _ vg.Length) {
	s.dashes = nil
	for _, length := range pattern {
		s.dashes = append(s.dashes, float64(length))
	}
}

// SetColor implements [vg.Canvas].
func (s *Surface) SetColor(c color.Color) { s.colour = colourOf(c) }

func colourOf(c color.Color) canvas.Colour {
	if c == nil {
		c = color.Black
	}
	return color.NRGBAModel.Convert(c).(color.NRGBA)
}

// Rotate implements [vg.Canvas].
func (s *Surface) Rotate(radians float64) {
	sin, cos := math.Sincos(radians)
	s.right, s.up = r2.Add(r2.Scale(cos, s.right), r2.Scale(sin, s.up)), r2.Sub(r2.Scale(cos, s.up), r2.Scale(sin, s.right))
}

// Translate implements [vg.Canvas].
func (s *Surface) Translate(p vg.Point) { s.origin = s.place(p) }

// Scale implements [vg.Canvas] for positions. Widths and type sizes stay as they are.
func (s *Surface) Scale(x, y float64) { s.right, s.up = r2.Scale(x, s.right), r2.Scale(y, s.up) }

// Push implements [vg.Canvas].
func (s *Surface) Push() { s.saved = append(s.saved, s.state) }

// Pop implements [vg.Canvas].
func (s *Surface) Pop() { s.state, s.saved = s.saved[len(s.saved)-1], s.saved[:len(s.saved)-1] }

// Stroke implements [vg.Canvas].
func (s *Surface) Stroke(path vg.Path) {
	for _, points := range s.flatten(path) {
		s.dasher.Polyline(s.target, points, s.dashes, s.width, s.colour)
	}
}

// Fill implements [vg.Canvas].
func (s *Surface) Fill(path vg.Path) { s.target.Fill(s.flatten(path), s.colour) }

// FillString implements [vg.Canvas] for text that starts at p on its baseline.
func (s *Surface) FillString(face font.Face, p vg.Point, text string) {
	f := fontOf(face.Font)
	f.Turned = s.right.Y < -0.5
	at := r2.Sub(s.place(p), canvas.Baseline(text, r2.Vec{}, f, canvas.Left))
	s.target.Text(text, at, f, canvas.Left, s.colour)
}

// DrawImage implements [vg.Canvas].
func (s *Surface) DrawImage(r vg.Rectangle, picture image.Image) {
	pixels := image.NewRGBA(picture.Bounds())
	imagedraw.Draw(pixels, pixels.Rect, picture, pixels.Rect.Min, imagedraw.Src)
	s.target.Picture(&canvas.Picture{Image: pixels}, s.Rect(r), 1)
}

func (s *Surface) flatten(path vg.Path) [][]r2.Vec {
	var runs [][]r2.Vec
	for _, part := range path {
		if part.Type == vg.MoveComp || len(runs) == 0 {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = s.extend(runs[len(runs)-1], part)
	}
	return runs
}

func (s *Surface) extend(run []r2.Vec, part vg.PathComp) []r2.Vec {
	switch {
	case part.Type == vg.CloseComp:
		return append(run, run[:min(len(run), 1)]...)
	case part.Type == vg.ArcComp:
		for i := range curveSteps + 1 {
			sin, cos := math.Sincos(part.Start + part.Angle*float64(i)/curveSteps)
			run = append(run, s.place(part.Pos.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(part.Radius))))
		}
		return run
	case part.Type == vg.CurveComp && len(run) > 0:
		controls := []r2.Vec{run[len(run)-1]}
		for _, p := range part.Control {
			controls = append(controls, s.place(p))
		}
		controls = append(controls, s.place(part.Pos))
		for i := 1; i < curveSteps; i++ {
			run = append(run, bezier(controls, float64(i)/curveSteps))
		}
	}
	return append(run, s.place(part.Pos))
}

func bezier(controls []r2.Vec, t float64) r2.Vec {
	if len(controls) == 1 {
		return controls[0]
	}
	return r2.Add(r2.Scale(1-t, bezier(controls[:len(controls)-1], t)), r2.Scale(t, bezier(controls[1:], t)))
}
