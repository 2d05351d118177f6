package render

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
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

// Map starts a map that leaves the foot of r for its [Map.Legend]. The id tells it from the others on show, for caching.
func (p *Painter) Map(id string, at Moment, camera Camera, r canvas.Rect) *Map {
	w := at.Now.World
	r.CutBottom(LegendHeight)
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
	if Lettered(m.Now.World) { // there a ring means that it was sent, or handed over
		m.Canvas.Border(Square(m.Avatar(i), LetterRadius+theme.Gap), theme.LineWidth, theme.WallWidth, m.Theme.Map.Viewpoint)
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
	const edge = 3
	m.Canvas.Fill(star(at, radius+edge), m.Theme.Map.Plate)
	m.Canvas.Fill(star(at, radius), c)
}

func star(at r2.Vec, radius float64) [][]r2.Vec {
	const points, waist = 5, 0.45
	corners := make([]r2.Vec, 2*points)
	for i := range corners {
		sin, cos := math.Sincos(float64(i) * math.Pi / points)
		r := radius * [2]float64{1, waist}[i%2]
		corners[i] = r2.Vec{X: at.X + r*sin, Y: at.Y - r*cos}
	}
	return [][]r2.Vec{corners}
}
