package chart

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/render/theme"
)

// A row is one line of the read-out. If it has a colour, it starts with a dot.
type row struct {
	name, value string
	colour      canvas.Colour
}

// drawCursor draws a line at x, with a dot where each series crosses it.
func (p *painter) drawCursor(x float64, colour canvas.Colour) {
	if !p.x.holds(x) {
		return
	}
	across := p.x.pixel(x)
	p.rule(across, p.Area.Y, across, p.Area.Bottom(), nil, colour)
	for i := range p.chart.Series {
		s := &p.chart.Series[i]
		if y := s.at(x); p.y.shows(y) {
			dot := []canvas.Circle{{Centre: r2.Vec{X: across, Y: p.y.pixel(y)}, Radius: pointRadius + 1}}
			p.c.Dots(dot, s.Colour)
			p.c.Rings(dot, theme.Hairline, p.theme.Surface)
		}
	}
}

func (p *painter) drawReadout(pointer r2.Vec) {
	x, ok := p.XAt(pointer)
	switch {
	case !ok:
	case len(p.chart.Groups) > 0:
		left, right := p.x.pixel(x-0.5), p.x.pixel(x+0.5)
		p.c.Box(canvas.Rect{X: left, Y: p.Area.Y, W: right - left, H: p.Area.H}, barRadius, p.theme.Hover)
		p.drawRows(p.groupRows(int(x)), pointer)
	default:
		p.drawCursor(x, p.theme.Muted)
		p.drawRows(p.sampleRows(x, pointer.X), pointer)
	}
}

func (p *painter) groupRows(group int) []row {
	rows := []row{{name: p.chart.Groups[group]}}
	for i := range p.chart.Series {
		if s := &p.chart.Series[i]; group < s.count() {
			rows = append(rows, row{s.Name, p.y.value(s.Y[group]), s.barColour(group)})
		}
	}
	return rows
}

func (p *painter) sampleRows(x, across float64) []row {
	rows := []row{{name: p.x.Title, value: human.WithUnit(human.Significant(x, 6), p.x.Unit)}}
	for i := range p.chart.Series {
		s := &p.chart.Series[i]
		rows = append(rows, row{s.Name, p.y.value(s.at(x)), s.Colour})
	}
	for _, mark := range p.chart.Marks {
		if mark.Label != "" && math.Abs(p.x.pixel(mark.X)-across) <= theme.Tight {
			rows = append(rows, row{name: mark.Label, colour: p.theme.Event})
		}
	}
	return rows
}

// drawRows puts as many rows as fit in a box beside the pointer.
func (p *painter) drawRows(rows []row, pointer r2.Vec) {
	line, font := theme.LineHeight(theme.Note), theme.Note
	rows = rows[:min(len(rows), max(int((p.frame.H-theme.Gap)/line), 0))]
	names, values := 0.0, 0.0
	for _, r := range rows {
		names, values = max(names, canvas.Measure(r.name, font)), max(values, canvas.Measure(r.value, font))
	}
	const margins = 2*theme.Gap + 2*theme.Pad // the edges, the dot and the gap before the value
	names = min(names, p.frame.W-values-margins)
	if len(rows) == 0 || names < 0 {
		return
	}
	box := canvas.Rect{X: pointer.X + theme.Pad, W: names + values + margins, H: float64(len(rows))*line + theme.Gap}
	if box.Right() > p.frame.Right() {
		box.X = max(pointer.X-theme.Pad-box.W, p.frame.X)
	}
	box.Y = max(min(pointer.Y-box.H/2, p.frame.Bottom()-box.H), p.frame.Y)
	p.c.Box(box, theme.Radius, p.theme.Raised)
	p.c.Border(box, theme.Radius, theme.Hairline, p.theme.Outline)
	box = box.Inset(theme.Gap, theme.Tight)
	for _, r := range rows {
		x, y, ink := box.X, box.CutTop(line).Centre().Y, p.theme.Muted
		if r.colour.A > 0 {
			p.c.Dots([]canvas.Circle{{Centre: r2.Vec{X: x + pointRadius, Y: y}, Radius: pointRadius}}, r.colour)
			x, ink = x+theme.Pad, p.theme.Text
		}
		p.text(canvas.Fit(r.name, font, names), x, y, font, canvas.Left, ink)
		p.text(r.value, box.Right(), y, font, canvas.Right, ink)
	}
}
