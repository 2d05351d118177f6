package render

import (
	"sync/atomic"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// Ground says how to draw the plan. The zero value draws floor and walls.
type Ground struct {
	// Sight shades the floor as hidden, except for Visible, whose polygons are in the world's units.
	Sight   bool
	Visible [][]r2.Vec
	// Triangles are outlined, as the potentially visible ones are.
	Triangles []int32

	Mesh, Regions bool
	// Unreachable tints the regions that the crowd cannot get to.
	Unreachable bool
	Labels      bool
}

// outline keeps what is costly to ask a mesh for.
type outline struct {
	mesh   *floorplan.Mesh
	number float64
	walls  [][2]r2.Vec
}

var meshesSeen atomic.Int64

// Ground draws the plan, which a back end may keep from one frame to the next.
func (m *Map) Ground(g Ground) {
	w, colours := m.Now.World, &m.Theme.Map
	if m.outline.mesh != w.Mesh {
		m.outline = outline{w.Mesh, float64(meshesSeen.Add(1)), w.Mesh.Walls()}
	}
	key := m.fingerprint().with(m.outline.number, float64(w.Home)).withColours(colours.Void, colours.Wall).
		withFlags(g.Sight, g.Mesh, g.Regions, g.Unreachable, g.Labels)
	for _, polygon := range g.Visible {
		key = key.withPoints(polygon)
	}
	for _, t := range g.Triangles {
		key = key.with(float64(t))
	}
	m.Canvas.Layer(uint64(key), m.Rect, func(c canvas.Canvas) { m.drawGround(c, g) })
}

func (m *Map) drawGround(c canvas.Canvas, g Ground) {
	w, colours := m.Now.World, &m.Theme.Map
	floor := colours.Floor
	if g.Sight {
		floor = colours.Hidden
	}
	c.Box(m.Rect, 0, colours.Void)
	all := m.triangles(func(int) bool { return true })
	c.Fill(all, floor)
	visible := make([][]r2.Vec, len(g.Visible))
	for i, polygon := range g.Visible {
		visible[i] = m.Path(polygon)
	}
	c.Fill(visible, colours.Visible)
	if g.Unreachable {
		c.Fill(m.triangles(func(t int) bool { return w.Mesh.RegionOf(t) != w.Home }), colours.Unreachable)
	}
	for i := 0; g.Regions && i < theme.Categories; i++ {
		c.Fill(m.triangles(func(t int) bool { return w.Mesh.RegionOf(t)%theme.Categories == i }), canvas.Fade(m.Theme.Server(i), 0.2))
	}
	if g.Mesh {
		c.Lines(edges(all), theme.Hairline/2, colours.Mesh)
	}
	outlined := make([][]r2.Vec, len(g.Triangles))
	for i, t := range g.Triangles {
		corners := w.Mesh.Triangle(int(t))
		outlined[i] = m.Path(corners[:])
	}
	c.Fill(outlined, canvas.Fade(m.Theme.Good, 0.12))
	c.Lines(edges(outlined), theme.Hairline/2, canvas.Fade(m.Theme.Good, 0.5))
	m.drawWalls(c)
	if g.Labels {
		m.drawLabels(c)
	}
}

// triangles returns the mesh's triangles that pass a test and may be in sight, on the canvas.
func (m *Map) triangles(keep func(t int) bool) (polygons [][]r2.Vec) {
	mesh := m.Now.World.Mesh
	var corners []r2.Vec
	for t := range mesh.Triangles() {
		if !keep(t) {
			continue
		}
		w := mesh.Triangle(t)
		a, b, c := m.Screen(w[0]), m.Screen(w[1]), m.Screen(w[2])
		if m.touches(a, b, c) {
			corners = append(corners, a, b, c)
		}
	}
	for i := 0; i < len(corners); i += 3 {
		polygons = append(polygons, corners[i:i+3])
	}
	return polygons
}

// touches reports whether the box around three points of the canvas meets the map.
func (m *Map) touches(a, b, c r2.Vec) bool {
	r := m.Rect
	return max(a.X, b.X, c.X) >= r.X && min(a.X, b.X, c.X) <= r.Right() && max(a.Y, b.Y, c.Y) >= r.Y && min(a.Y, b.Y, c.Y) <= r.Bottom()
}

func edges(polygons [][]r2.Vec) (lines []canvas.Segment) {
	for _, polygon := range polygons {
		for i, from := range polygon {
			lines = append(lines, canvas.Segment{From: from, To: polygon[(i+1)%len(polygon)]})
		}
	}
	return lines
}

// drawWalls thins the walls of a plan so detailed that they would blot it out.
func (m *Map) drawWalls(c canvas.Canvas) {
	const mostInk = 0.06 // of the map's area
	var walls []canvas.Segment
	length := 0.0
	for _, wall := range m.outline.walls {
		if from, to := m.Screen(wall[0]), m.Screen(wall[1]); m.touches(from, to, to) {
			walls = append(walls, canvas.Segment{From: from, To: to})
			length += min(r2.Norm(r2.Sub(to, from)), m.Rect.W)
		}
	}
	width := min(max(mostInk*m.Rect.W*m.Rect.H/max(length, 1), theme.Hairline/2), theme.WallWidth)
	c.Lines(walls, width, m.Theme.Map.Wall)
}

// drawLabels names each shape that is large enough to hold its name.
func (m *Map) drawLabels(c canvas.Canvas) {
	var taken []canvas.Rect
next:
	for _, shape := range m.Now.World.Plan.Shapes {
		if shape.Label == "" || len(shape.Points) == 0 {
			continue
		}
		lo, hi := m.Screen(shape.Points[0]), m.Screen(shape.Points[0])
		for _, p := range m.Path(shape.Points) {
			lo, hi = r2.Vec{X: min(lo.X, p.X), Y: min(lo.Y, p.Y)}, r2.Vec{X: max(hi.X, p.X), Y: max(hi.Y, p.Y)}
		}
		at := r2.Scale(0.5, r2.Add(lo, hi))
		box := canvas.TextBounds(shape.Label, at, theme.Small, canvas.Centre)
		if box.W+theme.Pad > hi.X-lo.X || box.H+theme.Pad > hi.Y-lo.Y || box.Intersect(m.Rect.Inset(0, plateHeight)).W < box.W-theme.Hairline {
			continue
		}
		for _, other := range taken {
			if !other.Intersect(box).Empty() {
				continue next
			}
		}
		taken = append(taken, box)
		c.Text(shape.Label, at, theme.Small, canvas.Centre, m.Theme.Muted)
	}
}
