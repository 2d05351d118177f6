package render

import (
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/render/theme"
	"github.com/throngsim/throng/sched"
)

// Levels draws a table of a scheduler's levels in the top left of r, with a bar for each one's
// traversal rate. Levels that do not fit are counted in the last row.
func (p *Painter) Levels(r canvas.Rect, levels []sched.Level, c canvas.Colour) {
	const rowHeight, columnWidth, barWidth = 15, 50, 44
	headings := []string{"avatars", "EPU", "every", "rate"}
	r = r.Inset(theme.Tight, theme.Tight)
	rows := min(len(levels), int((r.H-plateHeight-2*theme.Gap)/rowHeight)-1)
	if rows < 2 && rows < len(levels) {
		return
	}
	r.W, r.H = min(r.W, float64(len(headings)*columnWidth+barWidth+2*theme.Gap)), float64((rows+1)*rowHeight+theme.Gap)
	p.Canvas.Box(r, theme.Tight, p.Theme.Map.Plate)
	r = r.Inset(theme.Tight, theme.Tight)
	write := func(colour canvas.Colour, cells ...string) canvas.Rect {
		row := r.CutTop(rowHeight)
		for _, text := range cells {
			p.Canvas.Text(text, r2.Vec{X: row.CutLeft(columnWidth).Right(), Y: row.Centre().Y}, theme.Small, canvas.Right, colour)
		}
		return row.Inset(theme.Tight, theme.Tight)
	}
	write(p.Theme.Muted, headings...)
	highest := 0.0
	for _, l := range levels {
		highest = max(highest, l.Rate)
	}
	for i, l := range levels[:rows] {
		if i == rows-1 && rows < len(levels) {
			write(p.Theme.Muted, human.Int(len(levels)-i)+" more")
			break
		}
		every := human.Missing
		if l.Size > 0 {
			every = human.Significant(l.PeriodTicks, 2) + " t"
		}
		bar := write(p.Theme.Text, human.Int(l.Size), human.Significant(l.MeanEPU, 2), every, human.Fixed(100*l.Rate, 0)+" %")
		if l.Rate > 0 {
			bar.W *= l.Rate / highest
			p.Canvas.Box(bar, theme.Hairline, c)
		}
	}
}
