package render

import (
	"slices"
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
	mesh         *floorplan.Mesh
	number       float64
	walls, panes [][2]r2.Vec // opaque, and of glass
	filling      [][3]r2.Vec // of glass obstacles
}

func outlineOf(mesh *floorplan.Mesh) outline {
	o := outline{mesh: mesh, number: float64(meshesSeen.Add(1))}
	o.panes, o.filling = mesh.Glass()
	glass := map[[2]r2.Vec]bool{}
	for _, pane := range o.panes {
		glass[pane] = true
	}
	o.walls = slices.DeleteFunc(mesh.Walls(), func(wall [2]r2.Vec) bool { return glass[wall] })
	return o
}

var meshesSeen atomic.Int64

// Ground draws the plan, which a back end may keep from one frame to the next.
func (m *Map) Ground(g Ground) {
	w, colours := m.Now.World, &m.Theme.Map
	if m.outline.mesh != w.Mesh {
		m.outline = outlineOf(w.Mesh)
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
	m.drawGlass(c)
	if g.Labels {
		for _, l := range m.labels(theme.Small, nil) {
			l.draw(c, theme.Small, m.Theme.Muted)
		}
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

// drawGlass shows glass as a thin bright line, so that it differs from a wall by more than its colour.
func (m *Map) drawGlass(c canvas.Canvas) {
	var filling [][]r2.Vec
	for _, corners := range m.outline.filling {
		filling = append(filling, m.Path(corners[:]))
	}
	var panes []canvas.Segment
	for _, pane := range m.outline.panes {
		panes = append(panes, canvas.Segment{From: m.Screen(pane[0]), To: m.Screen(pane[1])})
	}
	c.Fill(filling, canvas.Fade(m.Theme.Map.Glass, 0.22))
	c.Lines(panes, theme.Tight, canvas.Fade(m.Theme.Map.Glass, 0.25))
	c.Lines(panes, theme.Hairline, m.Theme.Map.Glass)
}
