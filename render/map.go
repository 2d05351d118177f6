package render

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/world"
	"github.com/throngsim/throng/render/theme"
)

// A Moment is an instant between two ticks.
type Moment struct {
	Now *sim.Snapshot
	// Before may be nil. Positions lie Share of the way from it to Now.
	Before *sim.Snapshot
	Share  float64
}

// A Map draws the world at a moment, in one rectangle. The caller clips to that rectangle.
type Map struct {
	*Painter
	Projection
	Moment
	id      string
	before  *world.Snapshot
	remarks []Key
}

// Map starts a map. The id tells it from the others on show, for caching.
func (p *Painter) Map(id string, at Moment, camera Camera, r canvas.Rect) *Map {
	w := at.Now.World
	m := &Map{Painter: p, Projection: camera.Project(w.Mesh.Bounds(), w.Plan.YUp, r), Moment: at, id: id}
	if at.Before != nil && at.Share < 1 {
		m.before = at.Before.World
	}
	return m
}

// Avatar returns where a present avatar is drawn.
func (m *Map) Avatar(i int) r2.Vec { return m.Screen(m.Now.World.Since(m.before, i, m.Share)) }

// Pick returns the avatar nearest to a point of the canvas, among those that pass a test, or -1
// when none is near. A nil test passes all.
func (m *Map) Pick(at r2.Vec, among func(avatar int) bool) int {
	const reach = 10
	best, least := -1, float64(reach*reach)
	for i := range m.Now.World.Life {
		if !m.Now.World.Present(i) {
			continue
		}
		if d := r2.Norm2(r2.Sub(m.Avatar(i), at)); d < least && (among == nil || among(i)) {
			best, least = i, d
		}
	}
	return best
}

// Routes draws the routes that the snapshot holds.
func (m *Map) Routes() {
	m.lines = m.lines[:0]
	for _, route := range m.Now.World.Routes {
		for i := 1; i < len(route); i++ {
			m.lines = append(m.lines, canvas.Segment{From: m.Screen(route[i-1]), To: m.Screen(route[i])})
		}
	}
	m.Canvas.Lines(m.lines, theme.Hairline, canvas.Fade(m.Theme.Map.Link, 0.45))
}

// Selection rings the inspected avatar and draws its route.
func (m *Map) Selection() {
	const radius = 7
	i := m.Now.Focus.Avatar
	if !m.Now.World.Present(i) {
		return
	}
	if route := m.Path(m.Now.World.SelectedRoute); len(route) > 1 {
		route[0] = m.Avatar(i)
		m.Canvas.Polyline(route, theme.Hairline, canvas.Fade(m.Theme.Map.Viewpoint, 0.6))
	}
	ring := []canvas.Circle{{Centre: m.Avatar(i), Radius: radius}}
	m.Canvas.Rings(ring, 2*theme.LineWidth, m.Theme.Map.Plate)
	m.Canvas.Rings(ring, theme.LineWidth, m.Theme.Map.Viewpoint)
}

// StarRadius is the size of a viewpoint's star.
const StarRadius = 9

// Star marks a viewpoint at a point of the canvas.
func (m *Map) Star(at r2.Vec, radius float64, c canvas.Colour) {
	const points, waist, edge = 5, 0.45, 3
	star := func(radius float64) [][]r2.Vec {
		corners := make([]r2.Vec, 2*points)
		for i := range corners {
			sin, cos := math.Sincos(float64(i) * math.Pi / points)
			r := radius * [2]float64{1, waist}[i%2]
			corners[i] = r2.Vec{X: at.X + r*sin, Y: at.Y - r*cos}
		}
		return [][]r2.Vec{corners}
	}
	m.Canvas.Fill(star(radius+edge), m.Theme.Map.Plate)
	m.Canvas.Fill(star(radius), c)
}

// A Key is one entry of a map's legend.
type Key struct {
	Text   string
	Colour canvas.Colour
	Symbol Symbol
}

// A Symbol is the shape beside a legend's text.
type Symbol uint8

// The symbols.
const (
	DotSymbol Symbol = iota
	BigDotSymbol
	RingSymbol
	LineSymbol
	StarSymbol
	DiamondSymbol
	NoSymbol
)

const plateHeight = 22

// remark adds a caveat about the picture to the legend, ahead of the keys so that it is the last to be left out.
func (m *Map) remark(text string) { m.remarks = append(m.remarks, Key{Text: text, Symbol: NoSymbol}) }

// Legend draws the scale bar at the bottom left, and as many of the keys as fit at the bottom right.
func (m *Map) Legend(keys ...Key) {
	keys = slices.Concat(m.remarks, keys)
	symbolWidth := func(k Key) float64 {
		if k.Symbol == NoSymbol {
			return theme.Tight
		}
		return 14
	}
	strip := m.Rect.Inset(theme.Tight, theme.Tight)
	strip = strip.CutBottom(plateHeight)
	m.scaleBar(&strip)
	width := func(k Key) float64 { return symbolWidth(k) + canvas.Measure(k.Text, theme.Small) + theme.Gap }
	total := float64(theme.Tight)
	for i, k := range keys {
		if total+width(k) > strip.W-theme.Gap {
			keys = keys[:i]
			break
		}
		total += width(k)
	}
	if len(keys) == 0 {
		return
	}
	strip = strip.CutRight(total)
	m.Canvas.Box(strip, theme.Tight, m.Theme.Map.Plate)
	strip.CutLeft(theme.Tight)
	for _, k := range keys {
		cell := strip.CutLeft(width(k))
		m.symbol(k, cell.CutLeft(symbolWidth(k)).Centre())
		m.Canvas.Text(k.Text, r2.Vec{X: cell.X, Y: cell.Centre().Y}, theme.Small, canvas.Left, m.Theme.Muted)
	}
}

func (m *Map) symbol(k Key, at r2.Vec) {
	switch k.Symbol {
	case DotSymbol:
		m.Canvas.Dots([]canvas.Circle{{Centre: at, Radius: 2.5}}, k.Colour)
	case BigDotSymbol:
		m.Canvas.Dots([]canvas.Circle{{Centre: at, Radius: 3.5}}, k.Colour)
	case RingSymbol:
		m.Canvas.Rings([]canvas.Circle{{Centre: at, Radius: 4}}, theme.Hairline, k.Colour)
	case LineSymbol:
		half := r2.Vec{X: 4.5}
		m.Canvas.Lines([]canvas.Segment{{From: r2.Sub(at, half), To: r2.Add(at, half)}}, theme.LineWidth, k.Colour)
	case StarSymbol:
		m.Star(at, 5, k.Colour)
	case DiamondSymbol:
		m.Canvas.Fill(diamond(at, 4.5), k.Colour)
	}
}

// scaleBar cuts its room off the left of a strip.
func (m *Map) scaleBar(strip *canvas.Rect) {
	const longest = 70
	length := math.Pow(10, math.Floor(math.Log10(longest/m.Scale)))
	for _, factor := range []float64{5, 2} {
		if factor*length*m.Scale <= longest {
			length *= factor
			break
		}
	}
	text := human.WithUnit(human.Number(length), m.Now.Unit)
	plate := strip.CutLeft(length*m.Scale + canvas.Measure(text, theme.Small) + 3*theme.Gap)
	m.Canvas.Box(plate, theme.Tight, m.Theme.Map.Plate)
	from := r2.Vec{X: plate.X + theme.Gap, Y: plate.Centre().Y}
	to := r2.Vec{X: from.X + length*m.Scale, Y: from.Y}
	m.Canvas.Lines([]canvas.Segment{{From: from, To: to}}, theme.LineWidth, m.Theme.Text)
	m.Canvas.Text(text, r2.Vec{X: to.X + theme.Gap, Y: to.Y}, theme.Small, canvas.Left, m.Theme.Muted)
}
