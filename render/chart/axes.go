package chart

import (
	"math"
	"slices"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// The least room for a step of each axis, in logical pixels.
const (
	xStepRoom = 72
	yStepRoom = 44
)

// drawAxes shares the frame among titles, tick labels, a gutter on the right and the plot, and draws the first two.
func (p *painter) drawAxes(gutter float64) {
	room, line := p.frame, theme.LineHeight(theme.Small)
	if !(room.W >= 2*line && room.H >= 2*line && room.W+room.H < 1e6) {
		return
	}
	var xTitle, xLabels canvas.Rect
	if title := p.y.heading(); title != "" && room.H >= 6*line {
		p.markRow = room.CutTop(line)
		p.text(canvas.Fit(title, theme.Small, room.W), room.X, p.markRow.Centre().Y, theme.Small, canvas.Left, p.theme.Muted)
		p.markRow.CutLeft(canvas.Measure(title, theme.Small) + theme.Gap)
	}
	if room.H >= 8*line && slices.ContainsFunc(p.chart.Marks, func(m Mark) bool { return m.Label != "" }) {
		p.markRow = room.CutTop(line) // a lower graph has them beside its title
	}
	if p.x.heading() != "" && room.H >= 5*line {
		xTitle = room.CutBottom(line)
	}
	room.CutTop(line/2 + 1)
	if room.H >= 2.5*line {
		xLabels = room.CutBottom(line + theme.Tight)
	} else {
		room.CutBottom(line / 2)
	}
	room.CutRight(gutter)

	ticks := p.y.ticks(min(max(room.H/yStepRoom, min(room.H/(1.5*line), 3), 2), 8), true)
	if width := widest(ticks) + theme.Gap; width <= room.W/2 {
		room.CutLeft(width)
	}
	p.setArea(room)
	p.drawGrid(ticks)
	p.drawYTicks(ticks)
	if !xLabels.Empty() {
		p.drawXTicks(xLabels.Bottom() - line/2)
	}
	if !xTitle.Empty() {
		p.text(canvas.Fit(p.x.heading(), theme.Small, room.W), room.Centre().X, xTitle.Centre().Y, theme.Small, canvas.Centre, p.theme.Muted)
	}
}

func (p *Plot) setArea(area canvas.Rect) {
	p.Area = area
	p.x.start, p.x.end, p.y.start, p.y.end = area.X, area.Right(), area.Bottom(), area.Y
}

func widest(ticks []tick) float64 {
	width := 0.0
	for _, t := range ticks {
		width = max(width, canvas.Measure(t.label, theme.Small))
	}
	return width
}

func (p *painter) drawGrid(ticks []tick) {
	for _, t := range ticks {
		y := p.y.pixel(t.value)
		p.rule(p.Area.X, y, p.Area.Right(), y, nil, p.theme.Grid)
	}
}

func (p *painter) drawYTicks(ticks []tick) {
	below := math.Inf(1)
	for _, t := range ticks {
		y := p.y.pixel(t.value)
		if p.Area.X > p.frame.X && below-y >= theme.Small.Size {
			p.text(t.label, p.Area.X-theme.Gap, y, theme.Small, canvas.Right, p.theme.Muted)
			below = y
		}
	}
}

// xTicks returns ticks whose labels fit side by side in width.
func (p *Plot) xTicks(width float64) []tick {
	groups := p.chart.Groups
	if len(groups) == 0 {
		ticks := p.x.ticks(min(max(width/xStepRoom, 2), 10), false)
		if room := widest(ticks) + theme.Pad; room*float64(len(ticks)-1) > width {
			return p.x.ticks(width/room, false)
		}
		return ticks
	}
	ticks := make([]tick, len(groups))
	each := width / float64(len(groups))
	for i, name := range groups {
		ticks[i] = tick{float64(i), canvas.Fit(name, theme.Small, max(each-theme.Gap, 0.6*xStepRoom))}
	}
	kept := ticks[:0]
	for i, stride := 0, int(min((widest(ticks)+theme.Tight)/each, float64(len(ticks))))+1; i < len(ticks); i += stride {
		kept = append(kept, ticks[i])
	}
	return kept
}

func (p *painter) drawXTicks(y float64) {
	free := p.frame.X
	for _, t := range p.xTicks(p.Area.W) {
		width := canvas.Measure(t.label, theme.Small)
		left := min(max(p.x.pixel(t.value)-width/2, p.frame.X), p.frame.Right()-width)
		if left >= free {
			p.text(t.label, left, y, theme.Small, canvas.Left, p.theme.Muted)
			free = left + width + theme.Tight/2
		}
	}
}
