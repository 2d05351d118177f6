package render

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim/updates"
	"github.com/throngsim/throng/render/theme"
)

// believed returns where on the canvas a client takes the kth of the avatars that it sees to be, and
// false if it has never heard of it.
func (m *Map) believed(r *updates.Rival, k int) (r2.Vec, bool) {
	avatar, offset := int(m.Now.Updates.Seen[k]), r.Offset[k]
	if offset == (updates.Offset{}) {
		return m.Avatar(avatar), true // just updated, so it does not run ahead of the gliding avatar
	}
	at := r2.Add(m.Now.World.At(avatar), r2.Vec{X: float64(offset.X), Y: float64(offset.Y)})
	return m.Screen(at), !math.IsNaN(at.X)
}

// letteredErrors is [Map.Errors] for a crowd in which each avatar can be followed by eye.
func (m *Map) letteredErrors(r *updates.Rival, c canvas.Colour) []Key {
	const ghostRadius = 6
	band, speeds := SpeedBand(m.Now.World), [...]canvas.Colour{m.Theme.Map.Slow, m.Theme.Map.Medium, m.Theme.Map.Fast}
	keys := []Key{{"where it is", m.Theme.Map.Medium, BigDotSymbol}, {"where the client thinks it is", c, RingSymbol}}
	for k, avatar := range m.Now.Updates.Seen {
		believed, known := m.believed(r, k)
		if !known {
			continue
		}
		truth := m.Avatar(int(avatar))
		circle := []canvas.Circle{{Centre: believed, Radius: r2.Norm(r2.Sub(truth, believed))}}
		m.Canvas.Dots(circle, canvas.Fade(c, 0.13))
		m.Canvas.Rings(circle, theme.Hairline, canvas.Fade(c, 0.6))
		m.Canvas.Lines([]canvas.Segment{{From: believed, To: truth}}, theme.WallWidth, c)
		ghost := []canvas.Circle{{Centre: believed, Radius: ghostRadius}}
		m.Canvas.Dots(ghost, m.Theme.Map.Floor)
		m.Canvas.Rings(ghost, theme.WallWidth, c)
	}
	for k, avatar := range m.Now.Updates.Seen {
		fill := speeds[band(int(avatar))]
		if _, known := m.believed(r, k); !known {
			fill = m.Theme.Bad
			keys = append(keys[:2], Key{"never sent", fill, BigDotSymbol})
		}
		m.Letter(int(avatar), fill)
	}
	return keys
}

// Sends flashes the avatars that a client was sent in this tick.
func (m *Map) Sends(r *updates.Rival) Key {
	const mostFlashes, spread = 1500, 6
	seen, ink := m.Now.Updates.Seen, m.Theme.Map.Viewpoint
	radius, lettered := m.DotRadius(m.Now.World.Count), Lettered(m.Now.World)
	flashes := m.batch(1)[0]
	for k := 0; k < len(seen) && len(flashes) < mostFlashes; k++ {
		if r.Fresh[k] {
			flashes = append(flashes, canvas.Circle{Centre: m.Avatar(int(seen[k])), Radius: radius})
		}
	}
	if !lettered {
		m.Canvas.Dots(flashes, canvas.Fade(ink, 1-0.35*m.Share))
		return Key{"just sent", ink, DotSymbol}
	}
	var taken []canvas.Rect
	for _, avatar := range seen {
		taken = append(taken, Square(m.Avatar(int(avatar)), LetterRadius))
	}
	for _, flash := range flashes {
		const reach = LetterRadius + theme.Tight
		m.Canvas.Rings([]canvas.Circle{{Centre: flash.Centre, Radius: reach}}, theme.LineWidth, ink)
		m.Canvas.Rings([]canvas.Circle{{Centre: flash.Centre, Radius: reach + spread*m.Share}}, theme.Hairline, canvas.Fade(ink, 1-0.6*m.Share))
		at := r2.Add(flash.Centre, r2.Vec{X: reach + spread + theme.LineWidth})
		box := canvas.TextBounds("sent", at, theme.Note, canvas.Left)
		if m.Holds(box) && !slices.ContainsFunc(taken, func(r canvas.Rect) bool { return !r.Intersect(box).Empty() }) {
			taken = append(taken, box)
			m.Canvas.Text("sent", at, theme.Note, canvas.Left, m.Theme.Text)
		}
	}
	return Key{"just sent", ink, RingSymbol}
}
