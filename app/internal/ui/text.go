package ui

import (
	"math"
	"sort"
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
	for _, line := range Wrap(text, f, column.W) {
		if r := column.CutTop(theme.LineHeight(f)); r.H >= f.Size {
			u.Label(r, line, f, canvas.Left, c)
		}
	}
}

// TextSize returns the room that a paragraph needs when wrapped to at most the given width.
func TextSize(text string, f canvas.Font, width float64) r2.Vec {
	var size r2.Vec
	for _, line := range Wrap(text, f, width) {
		size.X = max(size.X, math.Ceil(canvas.Measure(line, f))+1)
		size.Y += theme.LineHeight(f)
	}
	return size
}

// Wrap breaks text into lines at newlines and spaces, and inside any word that is too wide alone.
func Wrap(text string, f canvas.Font, width float64) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			if line != "" {
				if canvas.Measure(line+" "+word, f) <= width {
					line += " " + word
					continue
				}
				lines = append(lines, line)
			}
			pieces := breakWord(word, f, width)
			lines, line = append(lines, pieces[:len(pieces)-1]...), pieces[len(pieces)-1]
		}
		lines = append(lines, line)
	}
	return lines
}

func breakWord(word string, f canvas.Font, width float64) (pieces []string) {
	if canvas.Measure(word, f) <= width {
		return []string{word}
	}
	for runes := []rune(word); len(runes) > 0; {
		most := min(len(runes), int(width)) // no character is narrower than a pixel
		n := max(sort.Search(most, func(i int) bool { return canvas.Measure(string(runes[:i+1]), f) > width }), 1)
		pieces, runes = append(pieces, string(runes[:n])), runes[n:]
	}
	return pieces
}
