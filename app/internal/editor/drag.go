package editor

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan"
)

func (e *Editor) useSelect() {
	g := e.gesture
	switch {
	case g.Pressed:
		e.grab()
	case g.Dragging && e.grip.kind <= onFloor:
		if g.Released {
			e.selectWithin(boxAbout(e.origin, e.at))
		}
	case g.Dragging:
		d := e.dragged()
		e.draft = &d
		if g.Released {
			e.draft = nil
			e.commit("", d)
		}
	case g.Clicked:
		e.click()
	case !g.Held:
		e.grip = e.gripAt(e.at)
	}
}

func (e *Editor) grab() {
	g := e.gripAt(e.at)
	if g.kind == onShape && !e.isSelected(g.shape) && e.gesture.Mods&ui.Shift == 0 {
		e.choose([]int{g.shape})
	}
	e.grip, e.corner = g, nil
	if g.kind == onCorner {
		e.corner = &g.vertex
	}
}

func (e *Editor) click() {
	g, adding := e.grip, e.gesture.Mods&ui.Shift != 0
	switch {
	case g.kind == onCorner && e.gesture.DoubleClicked:
		e.removeCorner(g.vertex)
	case g.kind == onShape && e.gesture.DoubleClicked && !adding:
		e.addCorner(g.shape)
	case g.kind > onShape:
	case g.kind == onNothing && !adding:
		e.deselect()
	case g.kind == onNothing:
	case !adding:
		e.choose([]int{g.shape})
	case e.isSelected(g.shape):
		e.choose(slices.DeleteFunc(e.selected, func(i int) bool { return i == g.shape }))
	default:
		e.choose(append(e.selected, g.shape))
	}
}

func (e *Editor) selectWithin(box r2.Box) {
	var chosen []int
	if e.gesture.Mods&ui.Shift != 0 {
		chosen = e.selected
	}
	for i, s := range e.shapes() {
		if len(s.Points) > 0 && !slices.ContainsFunc(s.Points, func(p r2.Vec) bool { return !box.Contains(p) }) {
			chosen = append(chosen, i)
		}
	}
	e.choose(chosen)
}

// dragged returns the document as the drag would leave it.
func (e *Editor) dragged() Document {
	d := e.Document()
	switch e.grip.kind {
	case onViewpoint:
		if _, walkable := ground(d.Plan.Shapes, e.at); walkable {
			d.Viewpoint = new(tidy(e.at))
		}
	case onShape:
		if !e.isSelected(e.grip.shape) {
			e.selected = append(e.selected, e.grip.shape)
			slices.Sort(e.selected)
		}
		d.Plan.Shapes = e.dragShapes()
	default:
		d.Plan.Shapes = e.dragCorner()
	}
	return d
}

// commit records a change to the selected shapes.
func (e *Editor) commit(run string, d Document) {
	if !SamePlan(d.Plan, e.Document().Plan) {
		d.Plan.Shapes, e.selected = raiseDoors(d.Plan.Shapes, e.selected)
	}
	e.grip = grip{}
	e.history.record(d, run)
}

// dragShapes snaps the corner that was nearest to the pointer. A lone door slides along walls.
func (e *Editor) dragShapes() []floorplan.Shape {
	held := e.shapes()[e.grip.shape]
	if held.Kind == floorplan.Door && len(e.selected) == 1 && len(held.Points) == 2 {
		rest, _ := reorder(e.shapes(), others(len(e.shapes()), e.selected), nil)
		if wall, ok := e.wallNear(rest, e.at); ok {
			if door, ok := e.cut(rest, wall, e.doorOffset(wall, e.at), edgeAt(held, vertex{}).length()); ok {
				shapes := slices.Clone(e.shapes())
				shapes[e.grip.shape] = door
				return shapes
			}
		}
	}
	anchor, gap := e.origin, math.Inf(1)
	for _, p := range vertices(held) {
		if d := distance(p, e.origin); d < gap {
			anchor, gap = p, d
		}
	}
	e.cursor = e.snap(r2.Add(anchor, r2.Sub(e.at, e.origin)), &anchor, e.selected)
	return e.moved(r2.Sub(e.cursor.at, anchor))
}

func (e *Editor) moved(by r2.Vec) []floorplan.Shape {
	shapes := slices.Clone(e.shapes())
	for _, i := range e.selected {
		shapes[i] = shifted(shapes[i], by)
	}
	carryDoors(e.shapes(), shapes, e.selected, func(door floorplan.Shape, _ int) floorplan.Shape { return shifted(door, by) })
	return shapes
}

func (e *Editor) dragCorner() []floorplan.Shape {
	g := e.grip
	s := e.shapes()[g.shape]
	ring := ringOf(s, g.ring)
	if g.kind == onMiddle {
		e.cursor = e.snap(e.at, &ring[g.index], e.selected)
		return e.reshaped(withRing(s, g.ring, slices.Insert(slices.Clone(ring), g.index+1, e.cursor.at)))
	}
	keepSquare := isRectangle(s) && e.gesture.Mods&ui.Shift == 0
	var before *r2.Vec
	if !keepSquare {
		before = &ring[(g.index+1)%len(ring)]
		if g.index > 0 {
			before = &ring[g.index-1]
		}
	}
	e.cursor = e.snap(e.at, before, e.selected)
	return e.reshaped(withCorner(s, g.vertex, e.cursor.at, keepSquare))
}

func withCorner(s floorplan.Shape, v vertex, to r2.Vec, keepSquare bool) floorplan.Shape {
	ring := slices.Clone(ringOf(s, v.ring))
	from := ring[v.index]
	for i := range ring {
		if keepSquare && ring[i].X == from.X {
			ring[i].X = to.X
		}
		if keepSquare && ring[i].Y == from.Y {
			ring[i].Y = to.Y
		}
	}
	if last := len(ring) - 1; !isPolygon(s) && last > 2 && ring[0] == ring[last] && v.index%last == 0 {
		ring[0], ring[last] = to, to // a closed wall stays closed
	}
	ring[v.index] = to
	return withRing(s, v.ring, ring)
}

// reshaped returns the shapes with the lone selected one replaced, unless nothing would be left of it.
func (e *Editor) reshaped(s floorplan.Shape) []floorplan.Shape {
	if degenerate(s) {
		return e.shapes()
	}
	shapes, old := slices.Clone(e.shapes()), e.shapes()[e.selected[0]]
	shapes[e.selected[0]] = s
	carryDoors(e.shapes(), shapes, e.selected, func(door floorplan.Shape, _ int) floorplan.Shape {
		if _, stays := hostEdge(s, door); stays {
			return door
		}
		was, _ := hostEdge(old, door)
		if len(s.Holes) == len(old.Holes) && len(ringOf(s, was.ring)) == len(ringOf(old, was.ring)) {
			return refit(door, was, edgeAt(s, was.vertex))
		}
		now, _, _ := nearestEdge(s, midpoint(door.Points[0], door.Points[1]), math.Inf(1))
		return refit(door, was, now)
	})
	return shapes
}
