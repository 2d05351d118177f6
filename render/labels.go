package render

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// A label is a shape's name, wrapped to fit inside it.
type label struct {
	lines []string
	box   canvas.Rect
}

// Names writes the shapes' names on plates, over whatever has been drawn. Each keeps clear of the
// marks, which are boxes on the canvas. It returns the plates.
func (m *Map) Names(marks []canvas.Rect) (plates []canvas.Rect) {
	for _, l := range m.labels(theme.Note, marks) {
		plate := l.box.Inset(-theme.Radius, -theme.Tight/2)
		m.Canvas.Box(plate, theme.Tight, m.Theme.Map.Plate)
		l.draw(m.Canvas, theme.Note, m.Theme.Text)
		plates = append(plates, plate)
	}
	return plates
}

func (l label) draw(c canvas.Canvas, f canvas.Font, colour canvas.Colour) {
	for _, line := range l.lines {
		c.Text(line, l.box.CutTop(theme.LineHeight(f)).Centre(), f, canvas.Centre, colour)
	}
}

// labels places the name of each shape that is large enough to hold it.
func (m *Map) labels(f canvas.Font, taken []canvas.Rect) (placed []label) {
	const most = 200
	taken = slices.Clone(taken)
	for _, shape := range m.Now.World.Plan.Shapes {
		if shape.Label == "" || len(shape.Points) < 3 || len(placed) == most {
			continue
		}
		room := roomFor(m.Path(shape.Points))
		l, fits := wrapLabel(shape.Label, f, room)
		if fits && l.moveClear(room.Intersect(m.Rect), taken) {
			placed = append(placed, l)
			taken = append(taken, l.box)
		}
	}
	return placed
}

// roomFor returns a box as high as a polygon, and as wide as its longest stretch at half that height.
func roomFor(ring []r2.Vec) canvas.Rect {
	top, bottom := math.Inf(1), math.Inf(-1)
	for _, p := range ring {
		top, bottom = min(top, p.Y), max(bottom, p.Y)
	}
	middle := (top + bottom) / 2
	var crossings []float64
	for i, a := range ring {
		if b := ring[(i+1)%len(ring)]; (a.Y <= middle) != (b.Y <= middle) {
			crossings = append(crossings, a.X+(b.X-a.X)*(middle-a.Y)/(b.Y-a.Y))
		}
	}
	slices.Sort(crossings)
	room := canvas.Rect{Y: top, H: bottom - top}
	for ends := range slices.Chunk(crossings, 2) {
		if width := ends[len(ends)-1] - ends[0]; width > room.W {
			room.X, room.W = ends[0], width
		}
	}
	return room
}

// wrapLabel breaks a name at its spaces, or anywhere if it is long and has none, as Japanese has not.
func wrapLabel(name string, f canvas.Font, room canvas.Rect) (l label, fits bool) {
	const widestEms, leastBrokenEms = 14, 7
	width := min(room.W-theme.Pad, widestEms*f.Size)
	if width < f.Size {
		return l, false
	}
	for word := range strings.FieldsSeq(name) {
		if width < leastBrokenEms*f.Size && canvas.Measure(word, f) > width {
			return l, false
		}
	}
	l.lines = canvas.Wrap(name, f, width)
	for _, line := range l.lines {
		l.box.W = max(l.box.W, canvas.Measure(line, f))
		l.box.H += theme.LineHeight(f)
	}
	l.box.X = room.Centre().X - l.box.W/2
	l.box.Y = room.Centre().Y - l.box.H/2
	return l, l.box.H+theme.Gap <= room.H
}

// moveClear shifts the label up or down within its room, as little as will clear the taken boxes.
func (l *label) moveClear(room canvas.Rect, taken []canvas.Rect) bool {
	const tries = 13
	for try := range tries {
		box := l.box
		box.Y += float64((try+1)/2*(1-try%2*2)) * theme.Gap // 0, -1, 1, -2, 2...
		inside := box.Intersect(room)
		covers := func(other canvas.Rect) bool { return !other.Intersect(box.Inset(0, -theme.Tight)).Empty() }
		if inside.W > box.W-theme.Hairline && inside.H > box.H-theme.Hairline && !slices.ContainsFunc(taken, covers) {
			l.box = box
			return true
		}
	}
	return false
}
