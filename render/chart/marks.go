package chart

import (
	"math"
	"slices"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

var referenceDashes = []float64{3, 4}

func (p *painter) levelColour(level Level) canvas.Colour {
	if level.Colour.A == 0 {
		return p.theme.Muted
	}
	return level.Colour
}

func (p *painter) drawLevels() {
	for _, level := range p.chart.Levels {
		if p.y.shows(level.Y) {
			y := p.y.pixel(level.Y)
			p.rule(p.Area.X, y, p.Area.Right(), y, referenceDashes, p.levelColour(level))
		}
	}
}

// drawMarkLines draws a line for each mark, but only one of those that crowd together.
func (p *painter) drawMarkLines() {
	drawn := math.Inf(1)
	for _, mark := range slices.Backward(p.chart.Marks) {
		x := p.x.pixel(mark.X)
		if !p.x.holds(mark.X) || math.Abs(x-drawn) < theme.Tight {
			continue
		}
		colour := canvas.Fade(p.theme.Event, 0.7)
		if mark.Label == "" {
			colour = canvas.Fade(p.theme.Muted, 0.4)
		}
		p.rule(x, p.Area.Y, x, p.Area.Bottom(), referenceDashes, colour)
		drawn = x
	}
}

// drawMarkLabels writes the labels in their row above the plot, the last first, each as near its line
// as can be. One that finds no room is left to the read-out.
func (p *painter) drawMarkLabels() {
	row, marks := p.markRow, p.chart.Marks
	for len(marks) > 0 && !row.Empty() {
		mark := marks[len(marks)-1]
		marks = marks[:len(marks)-1]
		for n := len(marks) - 1; n >= 0 && marks[n].X == mark.X && mark.Label != "" && marks[n].Label != ""; n-- {
			if both := marks[n].Label + "; " + mark.Label; canvas.Measure(both, theme.Small) <= row.W {
				mark.Label = both
			}
			marks = marks[:n]
		}
		if mark.Label == "" || !p.x.holds(mark.X) {
			continue
		}
		x, width := p.x.pixel(mark.X), canvas.Measure(mark.Label, theme.Small)
		left := min(max(x-width/2, row.X), row.Right()-width)
		if left >= row.X && x <= left+width+theme.Gap {
			p.text(mark.Label, left, row.Centre().Y, theme.Small, canvas.Left, p.theme.Event)
			row.W = left - theme.Gap - row.X
		}
	}
}
