package ui

import (
	"math"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// Label draws one line in the middle of r's height, shortened to fit its width.
func (u *Kit) Label(r canvas.Rect, text string, f canvas.Font, align canvas.Align, c canvas.Colour) {
	if text == "" || r.Intersect(u.clip).Empty() {
		return
	}
	at := r2.Vec{X: r.X + r.W*float64(align)/2, Y: r.Centre().Y}
	u.Canvas.Text(canvas.Fit(text, f, r.W), at, f, align, c)
}

// Heading cuts the title of a group of controls off the top of a column.
func (u *Kit) Heading(column *canvas.Rect, text string) {
	column.CutTop(theme.Pad)
	u.Label(column.CutTop(theme.Wide+theme.Tight), strings.ToUpper(text), theme.Heading, canvas.Left, u.Theme.Muted)
}

// Paragraph draws wrapped text, cutting its lines off the top of a column.
func (u *Kit) Paragraph(column *canvas.Rect, text string, f canvas.Font, c canvas.Colour) {
	for _, line := range canvas.Wrap(text, f, column.W) {
		if r := column.CutTop(theme.LineHeight(f)); r.H >= f.Size {
			u.Label(r, line, f, canvas.Left, c)
		}
	}
}

// TextSize returns the room that a paragraph needs when wrapped to at most the given width.
func TextSize(text string, f canvas.Font, width float64) r2.Vec {
	var size r2.Vec
	for _, line := range canvas.Wrap(text, f, width) {
		size.X = max(size.X, math.Ceil(canvas.Measure(line, f))+1)
		size.Y += theme.LineHeight(f)
	}
	return size
}
