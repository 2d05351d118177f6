package render

import (
	"math"
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/render/theme"
)

// A Load is a server's share of its capacity, before and after some change. NaN is a lost server.
type Load struct {
	Before, After float64
	// Handover is the part of After that is the work of handing avatars over.
	Handover float64
}

// Loads draws a bar for each server's load, whose grey end is the work of handing over, with an outline for what it was before, and lines at
// the trigger and at 100 %. The scale reaches at least to top, so that two panels can share one.
func (p *Painter) Loads(r canvas.Rect, loads []Load, trigger, top float64) {
	const tallestRow, valueWidth, leastTop = 30.0, 68, 1.12
	axis := r.CutBottom(theme.LineHeight(theme.Small))
	height := min(tallestRow, r.H/float64(max(len(loads), 1)))
	named := height >= theme.Small.Size+theme.Hairline
	r = r.Inset(theme.Tight, 0)
	var names, values canvas.Rect
	if named {
		names = r.CutLeft(2*badgeReach + theme.Gap)
		values = r.CutRight(valueWidth)
	}
	x := func(share float64) float64 { return r.X + r.W*share/max(top, leastTop) }
	r.CutTop((r.H - height*float64(len(loads))) / 2)
	first := r.Y
	for s, load := range loads {
		bar := r.CutTop(height).Inset(0, height/7)
		text, ink := human.WithUnit(human.Fixed(math.Floor(100*load.After), 0), "%"), p.Theme.Text
		switch {
		case math.IsNaN(load.After):
			text, ink = "lost", p.Theme.Muted
		case load.After >= 1:
			text, ink = text+" · full", p.Theme.Bad
			fallthrough
		default:
			bar.W = x(load.After) - bar.X
			p.Canvas.Box(bar, theme.LineWidth, p.Theme.Disabled)
			bar.W = x(load.After-load.Handover) - bar.X
			p.Canvas.Box(bar, theme.LineWidth, theme.Blend(p.Theme.Server(s), p.Theme.Surface, 0.15))
			p.Canvas.Box(canvas.Rect{X: x(1), Y: bar.Y, W: max(x(load.After)-x(1), 0), H: bar.H}, theme.LineWidth, p.Theme.Bad)
			bar.W = x(load.Before) - bar.X
			p.Canvas.Border(bar, theme.LineWidth, theme.Hairline, p.Theme.Text)
		}
		if y := bar.Centre().Y; named {
			badge := canvas.Rect{X: names.X, Y: bar.Y - theme.Hairline, W: 2 * badgeReach, H: bar.H + 2*theme.Hairline}
			p.Canvas.Box(badge, theme.Tight, p.Theme.Server(s))
			p.Canvas.Text(strconv.Itoa(s), badge.Centre(), theme.Heading, canvas.Centre, p.Theme.OnAccent)
			p.Canvas.Text(text, r2.Vec{X: values.Right(), Y: y}, theme.Small, canvas.Right, ink)
		}
	}
	var dasher canvas.Dasher
	level := func(share float64, text string, align canvas.Align, ink canvas.Colour) {
		dasher.Polyline(p.Canvas, []r2.Vec{{X: x(share), Y: first}, {X: x(share), Y: r.Y}}, []float64{3, 3}, theme.Hairline, ink)
		at := r2.Vec{X: x(share), Y: r.Y + axis.H/2}
		if box := canvas.TextBounds(text, at, theme.Small, align); box.X >= axis.X && box.Right() <= axis.Right() {
			p.Canvas.Text(text, at, theme.Small, align, ink)
		}
	}
	level(min(trigger, 1), "sheds at "+human.Percent(trigger)+" ", canvas.Right, p.Theme.Muted)
	level(1, "100 %", canvas.Left, p.Theme.Bad)
}
