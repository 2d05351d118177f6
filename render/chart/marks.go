package chart

import (
	"math"
	"slices"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

const maxMarkRows = 3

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

// drawMarkLabels gives each label, the last first, the highest free row beside its line.
// One that finds no room is left to the read-out.
func (p *painter) drawMarkLabels() {
	var taken []canvas.Rect
	line := theme.LineHeight(theme.Small)
	rows := min(int(p.Area.H/line/3), maxMarkRows)
	for _, mark := range slices.Backward(p.chart.Marks) {
		if mark.Label == "" || !p.x.holds(mark.X) {
			continue
		}
		x := p.x.pixel(mark.X)
		text := canvas.Fit(mark.Label, theme.Small, max(x-p.Area.X, p.Area.Right()-x)-theme.Gap-1)
		plate := canvas.Rect{X: x + 1, Y: p.Area.Y + 1, W: canvas.Measure(text, theme.Small) + theme.Gap, H: line}
		if plate.Right() > p.Area.Right() {
			plate.X = x - 1 - plate.W
		}
		for range rows {
			if text != "" && !slices.ContainsFunc(taken, func(r canvas.Rect) bool { return !r.Intersect(plate).Empty() }) {
				p.c.Box(plate, barRadius, canvas.Fade(p.theme.Surface, 0.85))
				p.text(text, plate.Centre().X, plate.Centre().Y, theme.Small, canvas.Centre, p.theme.Event)
				taken = append(taken, plate)
				break
			}
			plate.Y += line + 1
		}
	}
}
