package files

import (
	"hash/maphash"
	"math"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

// A plot is the map in a preview, which the wheel zooms. Its dialog owns it, and counts up its
// version whenever what it shows has changed.
type plot struct {
	camera  render.Camera
	version int
}

var layerSeed = maphash.MakeSeed()

// show draws what changes only with the version and the camera, and returns the gesture over it.
// Any button but the first drags the view, and so does the first if pans is set.
func (p *plot) show(u *ui.Kit, id string, lens *render.Projection, pans bool, draw func(canvas.Canvas)) ui.Gesture {
	const zoomPerNotch = 1.2
	u.Canvas.Layer(maphash.Comparable(layerSeed, struct {
		which *plot
		state plot
		theme string
	}{p, *p, u.Theme.Name}), lens.Rect, func(c canvas.Canvas) {
		c.Box(lens.Rect, 0, u.Theme.Map.Void)
		draw(c)
	})
	g := u.Area(id, lens.Rect)
	switch {
	case g.Wheel.Y != 0:
		p.camera = lens.Zoomed(g.Pointer, math.Pow(zoomPerNotch, g.Wheel.Y))
	case g.Dragging && (pans || g.Button != ui.Primary):
		p.camera = lens.Panned(g.Drag)
		u.SetCursor(ui.Move)
	}
	return g
}

// drawFloor shows the floor that a crowd would live on, and with cutOff tints the rest.
func drawFloor(c canvas.Canvas, t *theme.Theme, lens *render.Projection, m *floorplan.Mesh, cutOff bool) {
	home := m.MainRegion()
	var reached, others [][]r2.Vec
	for i := range m.Triangles() {
		if corners := m.Triangle(i); !cutOff || m.RegionOf(i) == home {
			reached = append(reached, lens.Path(corners[:]))
		} else {
			others = append(others, lens.Path(corners[:]))
		}
	}
	c.Fill(reached, t.Map.Visible)
	c.Fill(others, t.Map.Unreachable)
}

func drawWalls(c canvas.Canvas, colour canvas.Colour, lens *render.Projection, m *floorplan.Mesh) {
	var walls []canvas.Segment
	for _, wall := range m.Walls() {
		walls = appendPaths(walls, lens, [][]r2.Vec{wall[:]})
	}
	c.Lines(walls, theme.WallWidth, colour)
}

// appendPaths adds the segments of paths as they are drawn.
func appendPaths(segments []canvas.Segment, lens *render.Projection, paths [][]r2.Vec) []canvas.Segment {
	for _, path := range paths {
		for i := 1; i < len(path); i++ {
			segments = append(segments, canvas.Segment{From: lens.Screen(path[i-1]), To: lens.Screen(path[i])})
		}
	}
	return segments
}

// enclosing returns the box around another and some paths. The zero box holds nothing.
func enclosing(b r2.Box, paths [][]r2.Vec) r2.Box {
	empty := b == r2.Box{}
	for _, path := range paths {
		for _, p := range path {
			if empty {
				b, empty = r2.Box{Min: p, Max: p}, false
			}
			b = r2.NewBox(min(b.Min.X, p.X), min(b.Min.Y, p.Y), max(b.Max.X, p.X), max(b.Max.Y, p.Y))
		}
	}
	return b
}

func cutFooter(r *canvas.Rect) canvas.Rect {
	footer := r.CutBottom(theme.ControlHeight)
	r.CutBottom(theme.Pad)
	return footer
}

// sidebar cuts a scrolling column off the right of r.
func sidebar(u *ui.Kit, id string, r *canvas.Rect, fill func(column *canvas.Rect)) {
	u.Scroll(id, r.CutRight(theme.SidebarWidth+2*theme.Wide), func(column *canvas.Rect) {
		column.CutLeft(theme.Wide)
		column.CutRight(theme.Pad)
		fill(column)
	})
}

// notes cuts a strip off the bottom of r for an error, or else for warnings.
func notes(u *ui.Kit, id string, r *canvas.Rect, err error, warnings []string) {
	const mostLines = 3.5 // the half shows that there are more
	text, colour := strings.Join(warnings, "\n"), u.Theme.Warning
	if err != nil {
		text, colour = err.Error(), u.Theme.Bad
	}
	if text == "" {
		return
	}
	height := min(ui.TextSize(text, theme.Note, r.W-theme.Pad).Y, mostLines*theme.LineHeight(theme.Note))
	u.Scroll(id, r.CutBottom(height), func(column *canvas.Rect) {
		column.CutRight(theme.Pad)
		u.Paragraph(column, text, theme.Note, colour)
	})
	r.CutBottom(theme.Gap)
}

// legendKey cuts a dot and its meaning off the left of a row.
func legendKey(u *ui.Kit, row *canvas.Rect, colour canvas.Colour, text string) {
	u.Canvas.Dots([]canvas.Circle{{Centre: row.CutLeft(theme.IconSize).Centre(), Radius: theme.Tight}}, colour)
	u.Label(row.CutLeft(ui.TextSize(text, theme.Note, math.Inf(1)).X+theme.Pad), text, theme.Note, canvas.Left, u.Theme.Muted)
}
