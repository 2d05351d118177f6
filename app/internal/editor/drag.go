package editor

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan"
)

// turnStep is the angle, in degrees, that the rotation handle snaps to.
const turnStep = 15

func useSelect(e *Editor) {
	g := e.gesture
	switch {
	case g.Pressed:
		e.grab()
	case g.Dragging && e.grip.kind <= onFloor:
		if g.Released {
			e.selectWithin(boxAbout(e.origin, e.at))
		}
	case g.Dragging && g.Released:
		e.commit("drag", e.dragged())
		if s, lone := e.Selected(); lone && s.Kind == floorplan.Door {
			e.restack("drag", true) // or a later room would wall it up
		}
		e.dropPending()
	case g.Dragging:
		e.draft = new(e.dragged())
	case g.Clicked:
		e.click()
	case !g.Held:
		e.grip = e.gripAt(e.at)
	}
}

func (e *Editor) grab() {
	g := e.gripAt(e.at)
	if g.kind == onShape && !e.isSelected(g.shape) && !e.holds(ui.Shift) {
		e.choose([]int{g.shape})
	}
	e.grip = g
	e.corner = nil
	if g.kind == onCorner {
		e.corner = &g.vertex
	}
}

// SelectUnderPointer readies the selection for a context menu.
func (e *Editor) SelectUnderPointer() {
	e.Use(Select)
	switch g := e.gripAt(e.at); {
	case g.kind == onNothing:
		e.choose(nil)
	case g.kind <= onShape && !e.isSelected(g.shape):
		e.choose([]int{g.shape})
	}
}

func (e *Editor) click() {
	g, adding := e.grip, e.holds(ui.Shift)
	twice := e.gesture.DoubleClicked && !adding
	switch {
	case g.kind == onCorner && twice:
		e.removeCorner(g.vertex)
	case g.kind == onHotPoint && twice && g.index < len(e.now.HotPoints):
		e.removeHotPoint(g.index)
	case g.kind == onShape && twice:
		e.addCorner(g.shape, e.at, grabPixels*e.pixel)
	case g.kind == onFrame && twice && len(e.selected) == 1:
		e.addCorner(e.selected[0], e.at, grabPixels*e.pixel)
	case g.kind > onShape, g.kind == onNothing && adding:
		return
	case g.kind == onNothing:
		e.choose(nil)
	case !adding:
		e.choose([]int{g.shape})
	case e.isSelected(g.shape):
		e.choose(slices.DeleteFunc(slices.Clone(e.selected), func(i int) bool { return i == g.shape }))
	default:
		e.choose(append(slices.Clip(e.selected), g.shape))
	}
	e.dropPending()
}

func (e *Editor) selectWithin(box r2.Box) {
	var chosen []int
	if e.holds(ui.Shift) {
		chosen = slices.Clone(e.selected)
	}
	for i, s := range e.shapes() {
		if len(s.Points) > 0 && !slices.ContainsFunc(s.Points, func(p r2.Vec) bool { return !box.Contains(p) }) {
			chosen = append(chosen, i)
		}
	}
	e.choose(chosen)
}

// dragged returns the document as the drag would leave it.
func (e *Editor) dragged() draft {
	switch e.grip.kind {
	case onShape:
		return e.dragShapes()
	case onCorner, onMiddle:
		return e.dragCorner()
	case onFrame:
		return e.dragFrame()
	case onKnob:
		return e.dragKnob()
	}
	d := e.unchanged()
	switch _, walkable := ground(d.Plan.Shapes, e.at); {
	case !walkable:
	case e.grip.kind == onViewpoint:
		d.Viewpoint = new(e.marked())
	case e.grip.index < len(d.HotPoints): // an event may have removed it
		d.HotPoints = slices.Clone(d.HotPoints)
		d.HotPoints[e.grip.index] = e.marked()
	}
	return d
}

// dragShapes snaps the corner that was nearest to the pointer, or the centre of something round.
// A lone door slides along walls. With Alt the originals stay behind.
func (e *Editor) dragShapes() draft {
	d, held := e.unchanged(), e.shapes()[e.grip.shape]
	if at, found := slices.BinarySearch(d.selected, e.grip.shape); !found {
		d.selected = slices.Insert(slices.Clone(d.selected), at, e.grip.shape)
	}
	if door, ok := e.slideDoor(held); ok && len(d.selected) == 1 && !e.holds(ui.Alt) {
		d = d.reshaped(door)
		d.angle = ownAngle(d.Plan.Shapes, d.selected)
		return d
	}
	anchor := anchorOf(held, e.origin)
	e.cursor = e.snap(e.shapes(), r2.Add(anchor, r2.Sub(e.at, e.origin)), &anchor, d.selected)
	move := translation(r2.Sub(e.cursor.at, anchor))
	if e.holds(ui.Alt) {
		return d.copiedBy(move)
	}
	return d.movedBy(move)
}

func anchorOf(s floorplan.Shape, near r2.Vec) r2.Vec {
	if isRound(s) {
		return boxAbout(s.Points...).Center()
	}
	anchor, gap := near, math.Inf(1)
	for _, p := range vertices(s) {
		if d := distance(p, near); d < gap {
			anchor, gap = p, d
		}
	}
	return anchor
}

func (e *Editor) dragCorner() draft {
	g := e.grip
	s := e.shapes()[g.shape]
	ring := ringOf(s, g.ring)
	if g.kind == onMiddle {
		e.cursor = e.snap(e.shapes(), e.at, &ring[g.index], e.selected)
		return e.unchanged().reshaped(withRing(s, g.ring, slices.Insert(slices.Clone(ring), g.index+1, e.cursor.at)))
	}
	keepSquare := isRectangle(s) && !e.holds(ui.Shift)
	var before *r2.Vec
	if !keepSquare {
		before = &ring[(g.index+1)%len(ring)]
		if g.index > 0 {
			before = &ring[g.index-1]
		}
	}
	e.cursor = e.snap(e.shapes(), e.at, before, e.selected)
	d := e.unchanged().reshaped(withCorner(s, g.vertex, e.cursor.at, keepSquare))
	if !keepSquare {
		d.angle = ownAngle(d.Plan.Shapes, d.selected)
	}
	return d
}

// dragFrame resizes about the opposite side. A corner keeps the proportions, unless Shift is held.
func (e *Editor) dragFrame() draft {
	f, side := e.Frame(), e.grip.side
	fixed := f.at(r2.Scale(-1, side), 0)
	e.cursor = e.snap(e.shapes(), r2.Add(f.at(side, 0), r2.Sub(e.at, e.origin)), nil, e.selected)
	reach := rotation(-f.Angle).vector(r2.Sub(e.cursor.at, fixed))
	size := r2.Vec{X: reach.X * side.X, Y: reach.Y * side.Y}
	if e.cursor.to == toGrid && math.Mod(f.Angle, 90) != 0 { // the grid's points mean nothing to a turned frame
		size = r2.Vec{X: e.onGrid(size.X), Y: e.onGrid(size.Y)}
		e.cursor.to = toNothing
	}
	factors := f.factorsTo(size)
	if side.X != 0 && side.Y != 0 && !e.holds(ui.Shift) {
		factors.X = max(factors.X, factors.Y)
		factors.Y = factors.X
	}
	return e.unchanged().stretchedBy(f.stretch(factors, fixed))
}

func (e *Editor) dragKnob() draft {
	f := e.Frame()
	angle := f.Angle + degreesOf(r2.Sub(e.at, f.Centre)) - degreesOf(r2.Sub(e.origin, f.Centre))
	if e.snapping() {
		angle = math.Round(angle/turnStep) * turnStep
	} else {
		angle = math.Round(angle*10) / 10
	}
	return e.unchanged().movedBy(rotation(angle - f.Angle).about(f.Centre))
}
