package editor

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/render/theme"
)

const handlePixels = 8

// A Sheet is the part of a canvas on which the plan is shown.
type Sheet struct {
	Canvas canvas.Canvas
	Theme  *theme.Theme
	Lens   Lens
	Rect   canvas.Rect
	Unit   string // of lengths
}

// DrawGrid rules the sheet, with every fifth line stronger.
func (e *Editor) DrawGrid(s Sheet) {
	r, step := s.Rect, e.GridStep()
	view := boxAbout(s.Lens.World(r2.Vec{X: r.X, Y: r.Y}), s.Lens.World(r2.Vec{X: r.Right(), Y: r.Bottom()}))
	for _, spacing := range []float64{step, 5 * step} {
		var lines []canvas.Segment
		for i := range int(max(r.W, r.H)*e.pixel/spacing) + 1 {
			p := s.Lens.Screen(r2.Scale(spacing, r2.Vec{
				X: math.Ceil(view.Min.X/spacing) + float64(i), Y: math.Ceil(view.Min.Y/spacing) + float64(i),
			}))
			lines = append(lines,
				canvas.Segment{From: r2.Vec{X: p.X, Y: r.Y}, To: r2.Vec{X: p.X, Y: r.Bottom()}},
				canvas.Segment{From: r2.Vec{X: r.X, Y: p.Y}, To: r2.Vec{X: r.Right(), Y: p.Y}})
		}
		s.Canvas.Lines(lines, theme.Hairline, canvas.Fade(s.Theme.Map.Grid, 0.7))
	}
}

// DrawShapes shows what a mesh does not: doors, and outlines that block nothing or stand off the floor.
func (e *Editor) DrawShapes(s Sheet) {
	var outlines []canvas.Segment
	var doors [][]r2.Vec
	for _, shape := range e.shapes() {
		if shape.Kind == floorplan.Door {
			doors = append(doors, s.project(e.visible(shape)))
		} else {
			outlines = s.appendEdges(outlines, shape)
		}
	}
	if e.Document().Picture.Source == "" {
		s.Canvas.Lines(outlines, theme.Hairline, canvas.Fade(s.Theme.Map.Wall, 0.35))
	} else { // they must not be taken for the picture's own lines
		s.Canvas.Lines(outlines, theme.LineWidth, s.Theme.Warning)
	}
	s.Canvas.Fill(doors, canvas.Fade(s.Theme.Good, 0.55))
}

// visible returns a shape's outline, with a thin door deepened until it can be seen.
func (e *Editor) visible(s floorplan.Shape) []r2.Vec {
	s.Depth = max(s.Depth, theme.Tight*e.pixel)
	return outline(s)
}

// Draw shows the markers, the selection and whatever is half done.
func (e *Editor) Draw(s Sheet) {
	d := e.Document()
	if e.draft != nil {
		d = *e.draft
	}
	e.drawMarkers(s, d)
	e.drawSelection(s, d.Plan.Shapes)
	for _, h := range e.erasing {
		shape := e.shapes()[h.shape]
		shape.Points, shape.Holes = ringOf(shape, h.ring), nil
		e.drawShape(s, shape, s.Theme.Bad, 0.2)
	}
	for _, preview := range e.previews {
		e.drawShape(s, preview, s.Theme.Accent, 0.14)
	}
	e.drawStroke(s)
}

func (e *Editor) drawMarkers(s Sheet, d Document) {
	for group, corners := range d.Starts {
		if len(corners) == 2 {
			r := s.box(corners[0], corners[1], s.Theme.Algorithm(group))
			s.tag(fmt.Sprintf("Group %d starts here", group), r2.Vec{X: r.Centre().X, Y: r.Y}, s.Theme.Algorithm(group))
		}
	}
	for _, marker := range []struct {
		at   *r2.Vec
		icon ui.Icon
	}{{d.Home, ui.IconHome}, {d.Viewpoint, ui.IconStar}} {
		if marker.at != nil {
			p := s.Lens.Screen(*marker.at)
			s.Canvas.Dots([]canvas.Circle{{Centre: p, Radius: theme.Pad}}, s.Theme.Map.Plate)
			marker.icon.Draw(s.Canvas, p, s.Theme.Map.Viewpoint)
		}
	}
}

func (e *Editor) drawSelection(s Sheet, shapes []floorplan.Shape) {
	if g := e.grip; e.gesture.Hovered && !e.gesture.Held && (g.kind == onShape || g.kind == onFloor) {
		e.drawShape(s, shapes[g.shape], canvas.Fade(s.Theme.Accent, 0.45), 0)
	}
	for i, shape := range shapes {
		carried := e.draft != nil && shape.Kind == floorplan.Door && !slices.Equal(shape.Points, e.shapes()[i].Points)
		if e.isSelected(i) || carried {
			e.drawShape(s, shape, s.Theme.Accent, 0.1)
		}
	}
	if len(e.selected) != 1 {
		return
	}
	shape := shapes[e.selected[0]]
	if !e.tooSmallForHandles(shape) {
		e.drawHandles(s, shape)
	}
	if e.draft != nil && e.grip.kind != onViewpoint && isRectangle(shape) {
		s.dimensions(shape.Points[0], shape.Points[2])
	} else if e.draft != nil && e.grip.kind == onCorner {
		for side := range edges(shape) {
			if side.a == e.cursor.at || side.b == e.cursor.at {
				s.length(side.a, side.b)
			}
		}
	}
}

func (e *Editor) drawHandles(s Sheet, shape floorplan.Shape) {
	var middles []canvas.Circle
	for side := range edges(shape) {
		if e.splittable(shape, side) {
			middles = append(middles, canvas.Circle{Centre: s.Lens.Screen(midpoint(side.a, side.b)), Radius: handlePixels/2 - 0.5})
		}
	}
	s.Canvas.Dots(middles, s.Theme.Accent)
	var last r2.Vec
	for v, p := range vertices(shape) {
		p = s.Lens.Screen(p)
		if !s.Rect.Contains(p) || distance(p, last) < handlePixels { // an imported outline can have thousands
			continue
		}
		last = p
		r, fill := canvas.Rect{X: p.X, Y: p.Y}.Inset(-handlePixels/2, -handlePixels/2), s.Theme.Surface
		if e.corner != nil && *e.corner == v {
			fill = s.Theme.Accent
		}
		s.Canvas.Box(r, 2, fill)
		s.Canvas.Border(r, 2, theme.WallWidth, s.Theme.Accent)
	}
}

func (e *Editor) drawShape(s Sheet, shape floorplan.Shape, colour canvas.Colour, fill float64) {
	if shape.Kind == floorplan.Door {
		shape, fill = floorplan.Shape{Points: e.visible(shape)}, 4*fill
	}
	if isPolygon(shape) && len(shape.Holes) == 0 && fill > 0 {
		s.Canvas.Fill([][]r2.Vec{s.project(shape.Points)}, canvas.Fade(colour, fill))
	}
	s.Canvas.Lines(s.appendEdges(nil, shape), theme.LineWidth, colour)
}

// drawStroke shows the selection box, the lengths of what is being drawn, and where the pointer snapped.
func (e *Editor) drawStroke(s Sheet) {
	to := e.cursor.at
	switch n := len(e.points); {
	case e.tool == Select && e.pressed && e.gesture.Dragging && e.grip.kind <= onFloor:
		s.box(e.origin, e.at, s.Theme.Accent)
	case len(e.previews) > 0 && e.previews[0].Kind == floorplan.Door:
		s.length(e.previews[0].Points[0], e.previews[0].Points[1])
	case len(e.previews) > 0 && e.tool == Pillar && e.gesture.Dragging:
		box := boxAbout(e.previews[0].Points...)
		s.length(box.Min, r2.Vec{X: box.Max.X, Y: box.Min.Y})
	case n == 0:
	case e.tool == Start:
		s.box(e.points[0], to, s.Theme.Algorithm(e.Group))
		s.dimensions(e.points[0], to)
	case n == 1 && len(e.previews) > 0 && isRectangle(e.previews[0]):
		s.dimensions(e.points[0], to)
	default:
		s.Canvas.Polyline(s.project([]r2.Vec{e.points[n-1], to}), theme.LineWidth, s.Theme.Accent)
		s.length(e.points[n-1], to)
	}
	if e.measured != nil {
		s.Canvas.Polyline(s.project(e.measured), theme.LineWidth, s.Theme.Accent)
	}
	if mark := []canvas.Circle{{Centre: s.Lens.Screen(to), Radius: 3}}; e.cursor.to != toNothing {
		s.Canvas.Dots(mark, s.Theme.Accent)
		mark[0].Radius = grabPixels
		if e.cursor.to >= toEdge {
			s.Canvas.Rings(mark, theme.WallWidth, s.Theme.Accent)
		}
	}
}

func (s Sheet) project(points []r2.Vec) []r2.Vec {
	out := make([]r2.Vec, len(points))
	for i, p := range points {
		out[i] = s.Lens.Screen(p)
	}
	return out
}

func (s Sheet) appendEdges(lines []canvas.Segment, shape floorplan.Shape) []canvas.Segment {
	for side := range edges(shape) {
		lines = append(lines, canvas.Segment{From: s.Lens.Screen(side.a), To: s.Lens.Screen(side.b)})
	}
	return lines
}

func (s Sheet) box(a, b r2.Vec, colour canvas.Colour) canvas.Rect {
	box := boxAbout(s.Lens.Screen(a), s.Lens.Screen(b))
	r := canvas.Rect{X: box.Min.X, Y: box.Min.Y, W: box.Size().X, H: box.Size().Y}
	s.Canvas.Box(r, 0, canvas.Fade(colour, 0.1))
	s.Canvas.Border(r, 0, theme.Hairline, colour)
	return r
}

func (s Sheet) written(length float64) string {
	return human.WithUnit(human.Significant(length, 4), s.Unit)
}

// length writes the length of a line beside its middle.
func (s Sheet) length(a, b r2.Vec) {
	if a == b {
		return
	}
	text, side := s.written(distance(a, b)), edge{a: s.Lens.Screen(a), b: s.Lens.Screen(b)}
	aside := side.normal()
	if aside.Y > 0 {
		aside = r2.Scale(-1, aside)
	}
	clearance := theme.Wide + math.Abs(aside.X)*canvas.Measure(text, theme.Note)/2
	s.tag(text, along(midpoint(side.a, side.b), aside, clearance), s.Theme.Text)
}

// dimensions writes a rectangle's size beneath it.
func (s Sheet) dimensions(a, b r2.Vec) {
	size, box := boxAbout(a, b).Size(), boxAbout(s.Lens.Screen(a), s.Lens.Screen(b))
	s.tag(human.Significant(size.X, 4)+" × "+s.written(size.Y), r2.Vec{X: box.Center().X, Y: box.Max.Y + theme.Wide}, s.Theme.Text)
}

func (s Sheet) tag(text string, at r2.Vec, ink canvas.Colour) {
	plate := canvas.TextBounds(text, at, theme.Note, canvas.Centre).Inset(-theme.Radius, -theme.Tight)
	s.Canvas.Box(plate, theme.Tight, s.Theme.Map.Plate)
	s.Canvas.Text(text, at, theme.Note, canvas.Centre, ink)
}
