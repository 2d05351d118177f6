package plotting

import (
	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/internal/typeface"
)

// LineHeight is the room that a line of text takes, in ems. Its capitals stand in the middle.
const LineHeight = 1.4

// Restyle sets one of a plot's text styles in the program's font, keeping its alignment and rotation.
func Restyle(style *text.Style, f canvas.Font, colour canvas.Colour) {
	style.Font = font.Font{Size: vg.Length(f.Size)}
	style.Color = colour
	style.Handler = handler{}
	if f.Bold {
		style.Font.Weight = xfont.WeightMedium
	}
}

func fontOf(f font.Font) canvas.Font {
	return canvas.Font{Size: float64(f.Size), Bold: f.Weight > xfont.WeightNormal}
}

// A handler measures and places single lines with [canvas.Measure].
type handler struct{}

func (handler) Cache() *font.Cache { return font.DefaultCache }

func (handler) Lines(line string) []string { return []string{line} }

func (handler) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: f.Size * LineHeight, Height: f.Size * LineHeight}
}

func (handler) Box(line string, f font.Font) (width, height, depth vg.Length) {
	return vg.Length(canvas.Measure(line, fontOf(f))), f.Size * LineHeight, 0
}

func (h handler) Draw(c vg.Canvas, line string, style text.Style, at vg.Point) {
	width, height, _ := h.Box(line, style.Font)
	baseline := (height - style.Font.Size*typeface.CapHeight) / 2
	c.Push()
	defer c.Pop()
	c.SetColor(style.Color)
	c.Translate(at)
	c.Rotate(style.Rotation)
	start := vg.Point{X: width * vg.Length(style.XAlign), Y: baseline + height*vg.Length(style.YAlign)}
	c.FillString(font.Face{Font: style.Font}, start, line)
}
