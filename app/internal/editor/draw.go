package editor

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim/world"
	"github.com/throngsim/throng/render/theme"
)

const (
	handlePixels = 8
	// mostLit is the largest selection that is tinted and outlined afresh in each frame. With software
	// OpenGL, doing that for 2,000 shapes adds half to a frame's time.
	mostLit = 100
)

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
// It also outlines a large selection. Its picture can be kept while the lens and [Editor.ShapesKey] stay the same.
func (e *Editor) DrawShapes(s Sheet) {
	var outlines []canvas.Segment
	var doors [][]r2.Vec
	for _, shape := range e.shapes() {
		if shape.Kind == floorplan.Door {
			doors = append(doors, wound(s.project(visible(shape, e.pixel))))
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
	if len(e.selected) > mostLit && e.draft == nil {
		selected, _ := reorder(e.shapes(), e.selected, nil)
		painter{Sheet: s, e: e}.shapes(selected, s.Theme.Accent, 0)
	}
}

// ShapesKey changes whenever [Editor.DrawShapes] would draw something else.
func (e *Editor) ShapesKey() [2]int {
	if len(e.selected) > mostLit && e.draft == nil {
		return [2]int{e.version, e.Selection.revision}
	}
	return [2]int{e.version, -1}
}

// visible returns a shape's outline, with a thin door deepened until it can be seen.
func visible(s floorplan.Shape, pixel float64) []r2.Vec {
	s.Depth = max(s.Depth, theme.Tight*pixel)
	return outline(s)
}

// A painter draws one frame of an editor's marks.
type painter struct {
	Sheet
	e     *Editor
	shown draft // with any drag in it
}

// Draw shows the markers, the selection and whatever is half done. It returns where the rotation
// handle is, so that a demo script can find it.
func (e *Editor) Draw(s Sheet) (knob canvas.Rect, shown bool) {
	e.dropStale()
	p := painter{s, e, e.unchanged()}
	if e.draft != nil {
		p.shown = *e.draft
	}
	p.markers()
	if h := p.selection(); len(h.list) > 0 && h.list[len(h.list)-1].kind == onKnob {
		knob, shown = square(s.Lens.Screen(h.list[len(h.list)-1].at)), true
	}
	var erased []floorplan.Shape
	for _, h := range e.erasing {
		shape := e.shapes()[h.shape]
		shape.Points, shape.Holes = ringOf(shape, h.ring), nil
		erased = append(erased, shape)
	}
	p.shapes(erased, s.Theme.Bad, 0.2)
	p.shapes(e.previews, s.Theme.Accent, 0.14)
	p.stroke()
	return knob, shown
}

func square(centre r2.Vec) canvas.Rect {
	return canvas.Rect{X: centre.X, Y: centre.Y}.Inset(-handlePixels/2, -handlePixels/2)
}

func (p painter) markers() {
	for i, group := range p.shown.Groups {
		if len(group.Area) == 2 {
			r := p.box(group.Area[0], group.Area[1], p.Theme.Algorithm(i))
			p.tag(group.Title(i), r2.Vec{X: r.Centre().X, Y: r.Y}, p.Theme.Algorithm(i))
		}
	}
	hot := p.Theme.Muted
	if slices.ContainsFunc(p.shown.Groups, world.Group.SeeksHotPoints) {
		hot = p.Theme.Map.Viewpoint
	}
	for i := range p.shown.HotPoints {
		p.marker(&p.shown.HotPoints[i], ui.IconDiamond, hot)
	}
	p.marker(p.shown.Home, ui.IconHome, p.Theme.Map.Viewpoint)
	p.marker(p.shown.Viewpoint, ui.IconStar, p.Theme.Map.Viewpoint)
}

func (p painter) marker(at *r2.Vec, icon ui.Icon, colour canvas.Colour) {
	if at != nil {
		centre := p.Lens.Screen(*at)
		p.Canvas.Dots([]canvas.Circle{{Centre: centre, Radius: theme.Pad}}, p.Theme.Map.Plate)
		icon.Draw(p.Canvas, centre, colour)
	}
}

func (p painter) selection() handles {
	e, all := p.e, p.shown.Plan.Shapes
	if g := e.grip; e.gesture.Hovered && !e.gesture.Held && (g.kind == onShape || g.kind == onFloor) {
		p.shapes(all[g.shape:g.shape+1], canvas.Fade(p.Theme.Accent, 0.45), 0)
	}
	var lit []floorplan.Shape
	for i, shape := range all {
		carried := e.draft != nil && shape.Kind == floorplan.Door && (i >= len(e.shapes()) || !slices.Equal(shape.Points, e.shapes()[i].Points))
		if carried || contains(p.shown.selected, i) {
			lit = append(lit, shape)
		}
	}
	if e.tool != Select {
		p.shapes(lit, canvas.Fade(p.Theme.Accent, 0.6), 0)
		return handles{}
	}
	if len(lit) <= mostLit || e.draft != nil {
		p.shapes(lit, p.Theme.Accent, 0.1)
	}
	h := p.shown.handles(&e.pointer)
	p.handles(h)
	if e.draft != nil {
		p.dragFigures(h)
	}
	return h
}

// dragFigures writes the angle, size, lengths or distance that a drag has come to.
func (p painter) dragFigures(h handles) {
	e := p.e
	beside := r2.Add(e.gesture.Pointer, r2.Vec{Y: -2 * theme.Pad})
	switch kind := e.grip.kind; {
	case kind == onKnob:
		p.tag(human.Significant(h.frame.Angle, 4)+"°", beside, p.Theme.Text)
	case kind == onFrame || kind == onCorner && isRectangle(p.shown.Plan.Shapes[e.grip.shape]):
		p.tag(p.size(h.frame.Size), beside, p.Theme.Text)
	case kind == onCorner || kind == onMiddle:
		for side := range edges(p.shown.Plan.Shapes[e.grip.shape]) {
			if side.a == e.cursor.at || side.b == e.cursor.at {
				p.length(side.a, side.b)
			}
		}
	case kind == onShape:
		from := frameAbout(e.shapes(), e.selected, e.angle)
		p.tag(p.written(tidyNumber(distance(from.Centre, h.frame.Centre))), beside, p.Theme.Text)
	}
}

func (p painter) handles(h handles) {
	if h.framed {
		var corners []r2.Vec
		for i := range 5 {
			corners = append(corners, p.Lens.Screen(h.frame.at(handleSides[i%4], h.margin)))
		}
		p.Canvas.Polyline(corners, theme.Hairline, canvas.Fade(p.Theme.Accent, 0.7))
	}
	var last r2.Vec
	for _, each := range h.list {
		at := p.Lens.Screen(each.at)
		if !p.Rect.Contains(at) || distance(at, last) < handlePixels { // an imported outline can have thousands
			continue
		}
		last = at
		disc := []canvas.Circle{{Centre: at, Radius: handlePixels/2 - 0.5}}
		switch each.kind {
		case onMiddle:
			p.Canvas.Dots(disc, p.Theme.Accent)
		case onKnob:
			p.Canvas.Polyline([]r2.Vec{at, p.Lens.Screen(h.frame.at(each.side, h.margin+handlePixels/2*p.e.pixel))}, theme.Hairline, p.Theme.Accent)
			disc[0].Radius = handlePixels/2 + 1
			p.Canvas.Dots(disc, p.Theme.Surface)
			p.Canvas.Rings(disc, theme.WallWidth, p.Theme.Accent)
		default:
			r, fill := square(at), p.Theme.Surface
			if each.kind == onCorner && p.e.corner != nil && *p.e.corner == each.vertex {
				fill = p.Theme.Accent
			}
			p.Canvas.Box(r, 2, fill)
			p.Canvas.Border(r, 2, theme.WallWidth, p.Theme.Accent)
		}
	}
}

// shapes outlines and tints shapes in three calls, however many there are.
func (p painter) shapes(shapes []floorplan.Shape, colour canvas.Colour, tint float64) {
	var areas, doors [][]r2.Vec
	var lines []canvas.Segment
	if len(shapes) > mostLit {
		p.Canvas.Lines(p.distinctEdges(shapes), theme.WallWidth, colour)
		return
	}
	tinted := tint > 0
	for _, shape := range shapes {
		if shape.Kind == floorplan.Door {
			shape = floorplan.Shape{Points: visible(shape, p.e.pixel)}
			if tinted {
				doors = append(doors, wound(p.project(shape.Points)))
			}
		} else if tinted && isPolygon(shape) && len(shape.Holes) == 0 {
			areas = append(areas, wound(p.project(shape.Points)))
		}
		lines = p.appendEdges(lines, shape)
	}
	p.Canvas.Fill(areas, canvas.Fade(colour, tint))
	p.Canvas.Fill(doors, canvas.Fade(colour, 4*tint))
	p.Canvas.Lines(lines, theme.LineWidth, colour)
}

// distinctEdges returns the edges that can be seen, and a wall that two rooms share only once.
func (p painter) distinctEdges(shapes []floorplan.Shape) (lines []canvas.Segment) {
	seen := make(map[[4]int32]bool, 2*len(shapes))
	for _, shape := range shapes {
		for side := range edges(shape) {
			a, b := p.Lens.Screen(side.a), p.Lens.Screen(side.b)
			box := boxAbout(a, b)
			if box.Max.X < p.Rect.X || box.Min.X > p.Rect.Right() || box.Max.Y < p.Rect.Y || box.Min.Y > p.Rect.Bottom() {
				continue
			}
			if !seen[[4]int32{int32(b.X), int32(b.Y), int32(a.X), int32(a.Y)}] {
				seen[[4]int32{int32(a.X), int32(a.Y), int32(b.X), int32(b.Y)}] = true
				lines = append(lines, canvas.Segment{From: a, To: b})
			}
		}
	}
	return lines
}

// wound turns a polygon the way in which it adds to others that it overlaps, and cuts no hole in them.
func wound(ring []r2.Vec) []r2.Vec {
	area := 0.0
	for i, p := range ring {
		area += r2.Cross(p, ring[(i+1)%len(ring)])
	}
	if area < 0 {
		slices.Reverse(ring)
	}
	return ring
}

// stroke shows the selection box, the lengths of what is being drawn, and where the pointer snapped.
func (p painter) stroke() {
	e, to := p.e, p.e.cursor.at
	var preview floorplan.Shape
	if len(e.previews) > 0 {
		preview = e.previews[0]
	}
	switch n := len(e.points); {
	case e.tool == Select && e.pressed && e.gesture.Dragging && e.grip.kind <= onFloor:
		p.box(e.origin, e.at, p.Theme.Accent)
	case preview.Kind == floorplan.Door:
		p.length(preview.Points[0], preview.Points[1])
	case isRound(preview) && (e.tool == RoundRoom || e.tool == Pillar && e.gesture.Dragging):
		side := edgeAt(preview, vertex{})
		centre := boxAbout(preview.Points...).Center()
		p.tag(p.written(2*distance(centre, midpoint(side.a, side.b)))+" across", r2.Add(e.gesture.Pointer, r2.Vec{Y: -2 * theme.Pad}), p.Theme.Text)
	case n == 0:
	case e.tool == Start:
		p.box(e.points[0], to, p.Theme.Algorithm(e.Group))
		p.dimensions(e.points[0], to)
	case n == 1 && isRectangle(preview):
		p.dimensions(e.points[0], to)
	default:
		p.Canvas.Polyline(p.project([]r2.Vec{e.points[n-1], to}), theme.LineWidth, p.Theme.Accent)
		p.length(e.points[n-1], to)
	}
	if e.typed != "" {
		p.tag(e.typed+"_ "+p.Unit, r2.Add(e.gesture.Pointer, r2.Vec{Y: 3 * theme.Pad}), p.Theme.Accent)
	}
	if e.measured != nil {
		p.Canvas.Polyline(p.project(e.measured), theme.LineWidth, p.Theme.Accent)
	}
	if e.cursor.to != toNothing {
		p.Canvas.Dots([]canvas.Circle{{Centre: p.Lens.Screen(to), Radius: 3}}, p.Theme.Accent)
	}
	if e.cursor.to >= toEdge {
		p.Canvas.Rings([]canvas.Circle{{Centre: p.Lens.Screen(to), Radius: grabPixels}}, theme.WallWidth, p.Theme.Accent)
	}
}
