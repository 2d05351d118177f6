package voicemap

import (
	"math"
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

// Layers says what a world map shows beside the voices.
type Layers struct {
	Links, Handovers, Silent bool
}

// DrawWorld draws the voices in the colours of their sites, and returns the
// keys for the map's legend.
func (p *Picture) DrawWorld(m *render.Map, show Layers) (keys []render.Key) {
	if show.Silent {
		m.Crowd([]render.Ink{{Colour: canvas.Fade(p.theme.Map.Slow, 0.45), Size: 0.8}}, func(int) int { return 0 })
	}
	at := make([]r2.Vec, len(p.Snapshot.Voices))
	for v, voice := range p.Snapshot.Voices {
		at[v] = m.Avatar(int(voice.Avatar))
	}
	if show.Links && p.Snapshot.AllPairs {
		p.drawLinks(m, at)
	}
	if p.Listener >= 0 {
		p.drawHearing(m, at)
	}
	if show.Links && p.Snapshot.AllPairs || p.Listener >= 0 {
		keys = append(keys,
			render.Key{Text: "on time", Colour: p.theme.Map.Wall, Symbol: render.LineSymbol},
			render.Key{Text: "late either way", Colour: p.theme.Bad, Symbol: render.LineSymbol})
	}
	radius := m.DotRadius(2 * len(at)) // the links need room too
	if p.Lettered {
		radius = render.LetterRadius
	}
	p.drawVoices(m, at, radius)
	if p.Lettered && p.drawUploads(m, at) {
		keys = append(keys, render.Key{Text: "×2: uploads to 2 sites", Symbol: render.NoSymbol})
	}
	if show.Handovers {
		p.drawHandovers(m, at, radius)
		keys = append(keys, render.Key{Text: "handed over", Colour: p.theme.Text, Symbol: render.RingSymbol})
	}
	return append(keys, render.Key{Text: "colour: its site", Colour: p.colours[p.busiestSite()], Symbol: render.BigDotSymbol})
}

// drawLinks draws each pair by the later of its two streams: the later, the
// hotter and wider. The more pairs there are, the fainter each is.
func (p *Picture) drawLinks(m *render.Map, at []r2.Vec) {
	const gradeMs, grades, pairsAtFullInk = 25, 4, 500
	var lines [grades][]canvas.Segment
	for _, pair := range p.Snapshot.Pairs {
		delayMs := max(p.Snapshot.DelayMs(p.Assignment, pair.A, pair.B), p.Snapshot.DelayMs(p.Assignment, pair.B, pair.A))
		grade := int(min(max(math.Ceil((delayMs-float64(pair.ThresholdMs))/gradeMs), 0), grades-1))
		lines[grade] = append(lines[grade], canvas.Segment{From: at[pair.A], To: at[pair.B]})
	}
	ink := min(1, math.Sqrt(pairsAtFullInk/float64(len(p.Snapshot.Pairs)+1)))
	if p.Listener >= 0 {
		ink /= 3
	}
	width := theme.Hairline
	if p.Lettered {
		width = theme.LineWidth
	}
	m.Canvas.Lines(lines[0], width, canvas.Fade(p.theme.Map.Link, ink))
	for grade := 1; grade < grades; grade++ {
		heat := float64(grade) / (grades - 1)
		m.Canvas.Lines(lines[grade], width*(1+heat/4), canvas.Fade(p.theme.Bad, ink*(0.25+0.7*heat)))
	}
}

// drawHearing shows the listener's range and streams.
func (p *Picture) drawHearing(m *render.Map, at []r2.Vec) {
	reach := []canvas.Circle{{Centre: at[p.Listener], Radius: p.Snapshot.Range * m.Scale}}
	m.Canvas.Dots(reach, p.theme.Hover)
	m.Canvas.Rings(reach, theme.Hairline, p.theme.Muted)
	for _, s := range p.Streams {
		width, colour := p.stroke(s)
		m.Canvas.Lines([]canvas.Segment{{From: at[s.Speaker], To: at[p.Listener]}}, width, colour)
	}
}

func (p *Picture) drawVoices(m *render.Map, at []r2.Vec, radius float64) {
	if p.Lettered {
		for v, site := range p.Assignment.Site {
			m.Letter(int(p.Snapshot.Voices[v].Avatar), p.colours[site])
		}
		return
	}
	var halos []canvas.Circle
	dots := make([][]canvas.Circle, len(p.colours))
	for v, site := range p.Assignment.Site {
		if m.Shows(at[v], radius) {
			halos = append(halos, canvas.Circle{Centre: at[v], Radius: radius + theme.Hairline})
			dots[site] = append(dots[site], canvas.Circle{Centre: at[v], Radius: radius})
		}
	}
	m.Canvas.Dots(halos, p.theme.Map.Floor)
	for site := range dots {
		m.Canvas.Dots(dots[site], p.colours[site])
	}
}

// drawHandovers rings those whom the last reassignment moved.
func (p *Picture) drawHandovers(m *render.Map, at []r2.Vec, radius float64) {
	var rings []canvas.Circle
	for v, site := range p.Assignment.Site {
		if site != p.Assignment.Before[v] {
			rings = append(rings, canvas.Circle{Centre: at[v], Radius: min(1.7*radius, radius+theme.Tight)})
		}
	}
	m.Canvas.Rings(rings, theme.Hairline, canvas.Fade(p.theme.Text, 0.55))
}

// drawUploads writes beside each speaker who uploads to several sites how many, and reports whether any does.
func (p *Picture) drawUploads(m *render.Map, at []r2.Vec) (some bool) {
	for v := range at {
		sites := map[uint8]bool{}
		for _, heard := range p.Snapshot.Streams(p.Assignment, v) { // hearing is mutual, so these are its listeners
			sites[p.Assignment.Site[heard.Speaker]] = true
		}
		if len(sites) < 2 {
			continue
		}
		some = true
		text, place := "×"+strconv.Itoa(len(sites)), r2.Add(at[v], r2.Vec{X: render.LetterRadius + theme.Tight})
		if box := canvas.TextBounds(text, place, theme.Heading, canvas.Left); m.Holds(box) {
			m.Canvas.Box(box.Inset(-theme.Hairline, 0), theme.LineWidth, p.theme.Map.Plate)
			m.Canvas.Text(text, place, theme.Heading, canvas.Left, p.theme.Text)
		}
	}
	return some
}
