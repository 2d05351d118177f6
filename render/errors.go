package render

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/render/theme"
)

// Sight returns the ground as the client on show sees it.
func Sight(at Moment) Ground {
	u := at.Now.Updates
	if !u.Culling {
		return Ground{}
	}
	g := Ground{Sight: true, Visible: [][]r2.Vec{u.Polygon}}
	if u.ByTriangles {
		g.Visible = nil
		for _, t := range u.Triangles {
			corners := at.Now.World.Mesh.Triangle(int(t))
			g.Visible = append(g.Visible, corners[:])
		}
	}
	return g
}

// errorTiers are the radii, in pixels, from which circles are drawn in each ink. Large errors are few
// and matter most, so they lie on top, in a tone that stands out even where small ones cover the floor.
// The very largest are so long that they need less ink.
var errorTiers = [...]struct{ from, opacity, tone float64 }{{0, 0.85, -0.25}, {1.2, 0.65, -0.25}, {4, 0.5, 0.08}, {10, 0.65, 0.45}, {36, 0.5, 0.2}}

// toned moves a colour a share of the way to that of text, or for a negative share to that of the floor.
func (m *Map) toned(c canvas.Colour, share float64) canvas.Colour {
	if share < 0 {
		return theme.Blend(c, m.Theme.Map.Floor, -share)
	}
	return theme.Blend(c, m.Theme.Text, share)
}

// Errors draws a scheduler's error circles. Each is centred where the client believes an avatar
// to be, and a line runs from there to the rim, where the avatar really is.
func (m *Map) Errors(scheduler string, c canvas.Colour) []Key {
	const smallest, shortestLine = 0.8, 4
	u := m.Now.Updates
	rival := u.Rival(scheduler)
	if rival == nil {
		return nil
	}
	if Lettered(m.Now.World) {
		return m.letteredErrors(rival, c)
	}
	tiers := m.batch(len(errorTiers) + 1)
	unknown, ink := &tiers[len(errorTiers)], 0.0
	m.lines = m.lines[:0]
	for k, avatar := range u.Seen {
		truth := m.Avatar(int(avatar))
		believed, known := m.believed(rival, k)
		if !known {
			*unknown = append(*unknown, canvas.Circle{Centre: truth, Radius: 2 * smallest})
			continue
		}
		radius := math.Sqrt(r2.Norm2(r2.Sub(truth, believed)))
		if !m.Shows(believed, radius) {
			continue
		}
		tier := len(errorTiers) - 1
		for radius < errorTiers[tier].from {
			tier--
		}
		tiers[tier], ink = append(tiers[tier], canvas.Circle{Centre: believed, Radius: max(radius, smallest)}), ink+2*math.Pi*min(radius, m.Rect.H)
		if radius >= shortestLine {
			m.lines = append(m.lines, canvas.Segment{From: believed, To: truth})
		}
	}
	m.drawErrors(tiers[:len(errorTiers)], ink, c)
	if len(u.Seen) < u.VisibleCount {
		m.remark("sample of " + human.Int(len(u.Seen)))
	}
	keys := []Key{{"how far out it is", c, RingSymbol}}
	if len(*unknown) > 0 {
		m.Canvas.Dots(*unknown, m.Theme.Bad)
		keys = append(keys, Key{"never sent", m.Theme.Bad, DotSymbol})
	}
	return keys
}

// drawErrors draws the circles of each tier and the lines, whose strokes are ink pixels long in all.
func (m *Map) drawErrors(tiers [][]canvas.Circle, ink float64, c canvas.Colour) {
	// Where the strokes would cover the map, all but the largest fade so that these still read.
	const mostInk, faintest, firstWithLines = 0.35, 0.3, 2
	thin := min(max(mostInk*m.Rect.W*m.Rect.H/max(ink, 1), faintest), 1)
	for i, tier := range errorTiers {
		colour := canvas.Fade(m.toned(c, tier.tone), tier.opacity*math.Pow(thin, 1/float64(max(i, 1))))
		if i == firstWithLines {
			m.Canvas.Lines(m.lines, theme.Hairline, canvas.Fade(c, 0.4*thin))
		}
		if i == 0 {
			m.Canvas.Dots(tiers[i], colour)
		} else {
			m.Canvas.Rings(tiers[i], theme.Hairline, colour)
		}
	}
}

// Volumes draws the temporal bounding volumes that the snapshot holds.
func (m *Map) Volumes() []Key {
	volumes := m.Now.Updates.Volumes
	if len(volumes) == 0 {
		return nil
	}
	batches := m.batch(2)
	for _, v := range volumes {
		at := m.Avatar(v.Avatar)
		batches[0] = append(batches[0], canvas.Circle{Centre: at, Radius: min(v.Radius*m.Scale, m.Rect.W)})
		batches[1] = append(batches[1], canvas.Circle{Centre: at, Radius: 2})
	}
	m.Canvas.Rings(batches[0], theme.Hairline, canvas.Fade(m.Theme.Good, 0.55))
	m.Canvas.Dots(batches[1], m.Theme.Good)
	return []Key{{"some bounding volumes", m.Theme.Good, RingSymbol}}
}
