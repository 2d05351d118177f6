package render

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim/servers"
	"github.com/throngsim/throng/render/theme"
)

// CrowdByServer colours each avatar as its owner is, of so many servers.
func (m *Map) CrowdByServer(owners []int16, servers int) Key {
	inks := make([]Ink, servers)
	for s := range inks {
		inks[s].Colour = m.Theme.Server(s)
	}
	m.Crowd(inks, func(i int) int {
		if i >= len(owners) || int(owners[i]) >= servers {
			return -1
		}
		return int(owners[i])
	})
	return Key{"avatar, by server", m.Theme.Server(0), DotSymbol}
}

// CrowdByLoad colours and sizes each avatar by the load that it puts on its server.
func (m *Map) CrowdByLoad() []Key {
	loads, heaviest := m.Now.Servers.Load, float32(0)
	for _, load := range loads {
		heaviest = max(heaviest, load)
	}
	inks := []Ink{{m.Theme.Map.Slow, 0.9}, {m.Theme.Map.Medium, 1.1}, {m.Theme.Map.Fast, 1.3}}
	step := math.Ceil(float64(heaviest) / float64(len(inks)))
	m.Crowd(inks, func(i int) int {
		if i >= len(loads) || loads[i] <= 0 {
			return 0
		}
		return min(int(float64(loads[i])/step), len(inks)-1)
	})
	return []Key{
		{"load under " + human.Short(step), inks[0].Colour, DotSymbol},
		{"under " + human.Short(2*step), inks[1].Colour, DotSymbol},
		{"more", inks[2].Colour, BigDotSymbol},
	}
}

// ServerRegions tints the ground that each server holds, if the balancer divides the ground.
func (m *Map) ServerRegions(r *servers.Rival) {
	const side, tint = servers.RegionSide, 0.16
	bounds := m.Now.World.Mesh.Bounds()
	corner := func(x, y int) r2.Vec {
		return m.Screen(r2.Add(bounds.Min, r2.Vec{X: bounds.Size().X * float64(x) / side, Y: bounds.Size().Y * float64(y) / side}))
	}
	runs := make([][][]r2.Vec, len(r.Servers))
	for cell := 0; cell < len(r.Regions); {
		holder, x, y := r.Regions[cell], cell%side, cell/side
		end := x
		for ; end < side && r.Regions[cell] == holder; end++ {
			cell++
		}
		if holder >= 0 && int(holder) < len(runs) {
			runs[holder] = append(runs[holder], []r2.Vec{corner(x, y), corner(end, y), corner(end, y+1), corner(x, y+1)})
		}
	}
	for s, polygons := range runs {
		m.Canvas.Fill(polygons, canvas.Fade(m.Theme.Server(s), tint))
	}
}

// AreaOfInterest circles the ground within which the inspected avatar's neighbours stand.
func (m *Map) AreaOfInterest() {
	if i := m.Now.Focus.Avatar; m.Now.World.Present(i) {
		circle := []canvas.Circle{{Centre: m.Avatar(i), Radius: m.Now.Servers.Radius * m.Scale}}
		m.Canvas.Dots(circle, canvas.Fade(m.Theme.Map.Viewpoint, 0.1))
		m.Canvas.Rings(circle, theme.Hairline, canvas.Fade(m.Theme.Map.Viewpoint, 0.6))
	}
}

// badgeReach is half the side of the numbered square at a server's centre of mass.
const badgeReach = 9

// Badges returns where to draw each server's centre of mass. Servers that share a crowd have much
// the same centre, so badges are nudged clear of each other and of the hot points.
func (m *Map) Badges(r *servers.Rival) []r2.Vec {
	const apart, rounds, mostNudged = 2*badgeReach + 8, 12, 64
	at := make([]r2.Vec, len(r.Servers))
	for s := range at {
		at[s] = m.Screen(r.Servers[s].Centre)
	}
	for round := 0; round < rounds && len(at) <= mostNudged; round++ {
		for a := range at {
			for _, hot := range m.Now.World.HotPoints {
				if gap := r2.Sub(at[a], m.Screen(hot)); r2.Norm(gap) < apart {
					at[a] = r2.Add(at[a], r2.Scale(apart-r2.Norm(gap), direction(gap)))
				}
			}
			for b := range a {
				if gap := r2.Sub(at[a], at[b]); r.Servers[a].Avatars > 0 && r.Servers[b].Avatars > 0 && r2.Norm(gap) < apart {
					nudge := r2.Scale((apart-r2.Norm(gap))/2, direction(gap))
					at[a], at[b] = r2.Add(at[a], nudge), r2.Sub(at[b], nudge)
				}
			}
		}
	}
	return at
}

// direction is v at unit length; the zero vector points right.
func direction(v r2.Vec) r2.Vec {
	if v == (r2.Vec{}) {
		return r2.Vec{X: 1}
	}
	return r2.Unit(v)
}

// Centres draws a numbered badge for each server that has avatars. That of a full server is framed in red.
func (m *Map) Centres(r *servers.Rival, badges []r2.Vec, loads []Load) []Key {
	keys := []Key{{"server", m.Theme.Server(0), SquareSymbol}}
	for s, server := range r.Servers {
		badge := Square(badges[s], badgeReach)
		if server.Avatars == 0 || !m.Holds(badge) {
			continue
		}
		frame, width := m.Theme.Map.Plate, theme.WallWidth
		if loads[s].After >= 1 {
			frame, width = m.Theme.Bad, 2*theme.WallWidth
			keys = []Key{{"full server", m.Theme.Bad, SquareSymbol}}
		}
		m.Canvas.Box(badge.Inset(-width, -width), theme.Tight+width, frame)
		m.Canvas.Box(badge, theme.Tight, m.Theme.Server(s))
		m.Canvas.Text(strconv.Itoa(s), badges[s], theme.Strong, canvas.Centre, m.Theme.OnAccent)
	}
	return keys
}

// Moved rings some of the avatars that changed server.
func (m *Map) Moved(avatars []int32) {
	const mostRinged = 500
	w, rings := m.Now.World, m.batch(1)[0]
	for i := 0; i < len(avatars); i += len(avatars)/mostRinged + 1 {
		if avatar := int(avatars[i]); w.Present(avatar) {
			rings = append(rings, canvas.Circle{Centre: m.Avatar(avatar), Radius: m.DotRadius(w.Count) + 1})
		}
	}
	m.Canvas.Rings(rings, theme.Hairline/2, canvas.Fade(m.Theme.Map.Viewpoint, 0.6))
}

// Flows draws an arrow for each stream of avatars, the thicker the more it carried. The largest
// carry their counts, where there is room.
func (m *Map) Flows(flows []servers.Flow, badges []r2.Vec, colour canvas.Colour) Key {
	const mostArrows, mostCounted = 60, 8
	flows = slices.SortedStableFunc(slices.Values(flows), func(a, b servers.Flow) int { return cmp.Compare(a.Avatars, b.Avatars) })
	flows = slices.DeleteFunc(flows, func(f servers.Flow) bool { return max(f.From, f.To) >= len(badges) })
	flows = flows[max(len(flows)-mostArrows, 0):]
	middles := make([]r2.Vec, len(flows))
	for i, f := range flows {
		share := float64(f.Avatars) / float64(max(m.Now.World.Count, 1))
		middles[i] = m.flowArrow(badges[f.From], badges[f.To], min(theme.WallWidth+7*math.Sqrt(share), 4), colour)
	}
	taken := make([]canvas.Rect, len(badges))
	for s, at := range badges {
		taken[s] = Square(at, badgeReach)
	}
	for i := len(flows) - 1; i >= max(len(flows)-mostCounted, 0); i-- {
		text := "+" + human.Int(flows[i].Avatars)
		plate := canvas.TextBounds(text, middles[i], theme.Heading, canvas.Centre).Inset(-theme.Radius, -theme.LineWidth)
		if m.Holds(plate) && !slices.ContainsFunc(taken, func(r canvas.Rect) bool { return !r.Intersect(plate).Empty() }) {
			taken = append(taken, plate)
			m.Canvas.Box(plate, plate.H/2, m.Theme.Surface)
			m.Canvas.Border(plate, plate.H/2, theme.Hairline, colour)
			m.Canvas.Text(text, middles[i], theme.Heading, canvas.Centre, m.Theme.Text)
		}
	}
	return Key{"avatars handed over", colour, LineSymbol}
}

// flowArrow bows to its own left, so that streams in both directions show side by side. It returns its middle.
func (m *Map) flowArrow(from, to r2.Vec, width float64, colour canvas.Colour) r2.Vec {
	const steps, bow = 12, 0.22
	along, length := direction(r2.Sub(to, from)), r2.Norm(r2.Sub(to, from))
	left, head := r2.Vec{X: along.Y, Y: -along.X}, 4+2*width
	// Between close badges it loops well out, or there would be nothing of it to see.
	bend := r2.Add(r2.Scale(0.5, r2.Add(from, to)), r2.Scale(max(bow*length, 6*badgeReach-length/2), left))
	start := r2.Add(from, r2.Scale(badgeReach+3, direction(r2.Sub(bend, from))))
	back := direction(r2.Sub(bend, to))
	tip := r2.Add(to, r2.Scale(badgeReach+5, back))
	neck, wing := r2.Add(tip, r2.Scale(head, back)), r2.Scale(0.42*head, r2.Vec{X: back.Y, Y: -back.X})
	var shaft [steps + 1]r2.Vec
	for i := range shaft {
		t := float64(i) / steps
		shaft[i] = r2.Add(r2.Scale(2*t*(1-t), bend), r2.Add(r2.Scale((1-t)*(1-t), start), r2.Scale(t*t, neck)))
	}
	m.Canvas.Polyline(shaft[:], width+2, canvas.Fade(m.Theme.Map.Plate, 0.6))
	m.Canvas.Polyline(shaft[:], width, canvas.Fade(colour, 0.85))
	m.Canvas.Fill([][]r2.Vec{{tip, r2.Add(neck, wing), r2.Sub(neck, wing)}}, colour)
	return shaft[steps/2]
}

// HotPointRadius is the size of a hot point's mark.
const HotPointRadius = 7

// HotPoint marks a hot point at a point of the canvas, with a diamond.
func (m *Map) HotPoint(at r2.Vec, radius float64, c canvas.Colour) {
	m.Canvas.Fill(diamond(at, radius+3), m.Theme.Map.Plate)
	m.Canvas.Fill(diamond(at, radius), c)
}

func diamond(at r2.Vec, radius float64) [][]r2.Vec {
	return [][]r2.Vec{{{X: at.X, Y: at.Y - radius}, {X: at.X + radius, Y: at.Y}, {X: at.X, Y: at.Y + radius}, {X: at.X - radius, Y: at.Y}}}
}
