package voicemap

import (
	"fmt"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim/voice"
	"github.com/throngsim/throng/render/theme"
)

const (
	answerRowHeight = badgeSize + 3
	numberWidth     = 42
)

// DrawAnswer lists the sites of the last reassignment with their listeners, and then the places, the
// worst first. Each list has as many rows as fit, and counts the rest. A wide rectangle has them side by side.
func (p *Picture) DrawAnswer(c canvas.Canvas, r canvas.Rect) {
	const leastForTwoColumns = 520
	answer := p.Assignment.Answer
	places := answer.WorstPlaces()
	if r.W >= leastForTwoColumns {
		p.drawSites(c, r.CutLeft(0.4*r.W), answer.Sites)
		r.CutLeft(2 * theme.Wide)
	} else {
		rows := int((r.H - theme.Gap) / answerRowHeight)
		forSites := min(1+len(answer.Sites), max(rows/2, rows-1-len(places)))
		p.drawSites(c, r.CutTop(float64(forSites)*answerRowHeight), answer.Sites)
		r.CutTop(theme.Gap)
	}
	p.drawPlaces(c, r, places)
}

func (p *Picture) drawSites(c canvas.Canvas, r canvas.Rect, sites []voice.SiteUse) {
	p.drawList(c, r, "site", []string{"Site", "listeners"}, len(sites), func(i int, row canvas.Rect) {
		p.badge(c, badgeAt(row.CutLeft(badgeSize).Centre()), sites[i].Site)
		row.CutLeft(theme.Gap)
		p.drawCells(c, row, theme.Note, p.theme.Text, sites[i].Name, human.Int(sites[i].Listeners))
	})
}

func (p *Picture) drawPlaces(c canvas.Canvas, r canvas.Rect, places []voice.PlaceDelay) {
	p.drawList(c, r, "place", []string{"Delay (ms)", "players", "mean", "p95"}, len(places), func(i int, row canvas.Rect) {
		place := places[i]
		p.drawCells(c, row, theme.Note, p.theme.Text, place.Name, human.Int(place.Players), human.Fixed(place.MeanMs, 0), human.Fixed(place.P95Ms, 0))
	})
}

// drawList draws a heading, and under it as many of count rows as fit.
func (p *Picture) drawList(c canvas.Canvas, r canvas.Rect, noun string, heading []string, count int, draw func(i int, row canvas.Rect)) {
	room := int(r.H/answerRowHeight) - 1
	if room < 1 || count == 0 {
		return
	}
	top := r.CutTop(answerRowHeight)
	p.drawCells(c, top, theme.Small, p.theme.Muted, heading...)
	c.Box(canvas.Rect{X: top.X, Y: top.Y + top.H - 2*theme.Hairline, W: top.W, H: theme.Hairline}, 0, p.theme.Border)
	shown := count
	if count > room {
		shown = room - 1
	}
	for i := range shown {
		draw(i, r.CutTop(answerRowHeight))
	}
	if shown < count {
		p.drawCells(c, r.CutTop(answerRowHeight), theme.Small, p.theme.Muted, fmt.Sprintf("and %s", human.Count(count-shown, "more "+noun)))
	}
}

// drawCells sets a name at the left, shortened if need be, and numbers at the right.
func (p *Picture) drawCells(c canvas.Canvas, row canvas.Rect, font canvas.Font, ink canvas.Colour, cells ...string) {
	y := row.Centre().Y
	for i := len(cells) - 1; i > 0; i-- {
		c.Text(cells[i], r2.Vec{X: row.X + row.W, Y: y}, font, canvas.Right, ink)
		row.CutRight(max(numberWidth, canvas.Measure(cells[i], font)+theme.Tight))
	}
	c.Text(canvas.Fit(cells[0], font, row.W), r2.Vec{X: row.X, Y: y}, font, canvas.Left, ink)
}
