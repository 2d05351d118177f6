package canvas

import (
	"sort"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas/internal/typeface"
)

const ellipsis = "…"

// Measure returns the width of a line of text, which is the same in every back end.
// It is safe for concurrent use and allocates nothing.
func Measure(text string, f Font) float64 {
	return typeface.Width(text, f.Bold) * f.Size
}

// Fit returns text if it is no wider than width, or else as much of it as fits before an ellipsis.
// It returns "" when there is no room even for that.
func Fit(text string, f Font, width float64) string {
	const rounding = 1e-6 // so that text fits a width that was computed from its own
	width += rounding
	if Measure(text, f) <= width {
		return text
	}
	room := width - Measure(ellipsis, f)
	if !(room >= 0) {
		return ""
	}
	end := 0
	for g := range typeface.Layout(text, f.Bold) {
		if (g.X+g.Advance)*f.Size > room {
			end = g.Offset
			break
		}
	}
	return strings.TrimRight(text[:end], " ") + ellipsis
}

// TextBounds returns the box that [Canvas.Text] fills: as wide as the text and as high as the font's size.
func TextBounds(text string, at r2.Vec, f Font, align Align) Rect {
	width := Measure(text, f)
	before := align.Share() * width
	if f.Turned {
		return Rect{at.X - f.Size/2, at.Y + before - width, f.Size, width}
	}
	return Rect{at.X - before, at.Y - f.Size/2, width, f.Size}
}

// Share returns how much of a text comes before its anchor.
func (a Align) Share() float64 { return float64(a) / 2 }

// Baseline returns the point on the baseline at which [Canvas.Text] starts.
func Baseline(text string, at r2.Vec, f Font, align Align) r2.Vec {
	before, drop := 0.0, f.Size*typeface.CapHeight/2
	if align != Left {
		before = align.Share() * Measure(text, f)
	}
	if f.Turned {
		return r2.Vec{X: at.X + drop, Y: at.Y + before}
	}
	return r2.Vec{X: at.X - before, Y: at.Y + drop}
}

// Wrap breaks text into lines at newlines and spaces, and inside any word that is too wide alone.
func Wrap(text string, f Font, width float64) []string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			if line != "" {
				if Measure(line+" "+word, f) <= width {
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

func breakWord(word string, f Font, width float64) (pieces []string) {
	if Measure(word, f) <= width {
		return []string{word}
	}
	for runes := []rune(word); len(runes) > 0; {
		most := min(len(runes), int(width)) // no character is narrower than a pixel
		n := max(sort.Search(most, func(i int) bool { return Measure(string(runes[:i+1]), f) > width }), 1)
		pieces, runes = append(pieces, string(runes[:n])), runes[n:]
	}
	return pieces
}
