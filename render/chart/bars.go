package chart

import (
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

const (
	groupShare  = 0.76 // of its room that a group's bars take
	maxBarWidth = 48
	barRadius   = 2
)

func (p *painter) drawBars() {
	groups, series := len(p.chart.Groups), float64(len(p.chart.Series))
	pitch := min(groupShare*p.Area.W/float64(groups)/series, maxBarWidth)
	width := pitch - min(pitch/6, theme.Tight)
	base := p.y.pixel(min(max(0, p.y.low), p.y.high))
	for i := range p.chart.Series {
		s := &p.chart.Series[i]
		for group, v := range s.Y[:min(s.count(), groups)] {
			if !p.y.shows(v) {
				continue
			}
			x, top := p.x.pixel(float64(group))+(float64(i)+0.5-series/2)*pitch, p.y.pixel(v)
			p.c.Box(canvas.Rect{X: x - width/2, Y: min(top, base), W: width, H: max(top-base, base-top)}, barRadius, s.barColour(group))
			p.drawErrorBar(s, group, x, p.theme.Text)
		}
	}
}
