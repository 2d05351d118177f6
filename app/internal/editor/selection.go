package editor

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan"
)

// SelectedCount returns the number of selected shapes.
func (e *Editor) SelectedCount() int { return len(e.selected) }

// Selected returns the selected shape, if there is exactly one.
func (e *Editor) Selected() (floorplan.Shape, bool) {
	if len(e.selected) != 1 {
		return floorplan.Shape{}, false
	}
	return e.shapes()[e.selected[0]], true
}

func (e *Editor) selectAll() {
	e.tool = Select
	e.choose(others(len(e.shapes()), nil))
}

func (e *Editor) selectionKeys(pressed func(...ui.Key) bool) {
	switch {
	case pressed("delete", "backspace"):
		if e.corner != nil {
			e.removeCorner(*e.corner)
		} else {
			e.Delete()
		}
	case pressed("ctrl+d"):
		e.Duplicate()
	case pressed("]"):
		e.Raise()
	case pressed("["):
		e.Lower()
	}
	for _, arrow := range []struct {
		key ui.Key
		by  r2.Vec
	}{{"left", r2.Vec{X: -1}}, {"right", r2.Vec{X: 1}}, {"up", r2.Vec{Y: -1}}, {"down", r2.Vec{Y: 1}}} {
		if pressed(arrow.key) {
			e.nudge(arrow.by)
		}
		if pressed(arrow.key.With(ui.Shift)) {
			e.nudge(r2.Scale(5, arrow.by))
		}
	}
}

// nudge moves the selection by grid steps, given as they look on the screen.
func (e *Editor) nudge(steps r2.Vec) {
	d, by := e.Document(), r2.Scale(e.GridStep(), steps)
	if d.Plan.YUp {
		by.Y = -by.Y
	}
	if s, lone := e.Selected(); lone && e.corner != nil {
		to := tidy(r2.Add(ringOf(s, e.corner.ring)[e.corner.index], by))
		d.Plan.Shapes = e.reshaped(withCorner(s, *e.corner, to, isRectangle(s)))
	} else {
		d.Plan.Shapes = e.moved(by)
	}
	e.pending = pending{}
	e.commit("nudge", d)
}

// Delete removes the selected shapes, with their doors.
func (e *Editor) Delete() {
	e.setShapes("", without(e.shapes(), e.selected))
	e.deselect()
}

// Duplicate copies the selected shapes, with their doors, a little aside, and selects the copies.
func (e *Editor) Duplicate() {
	shapes, step := slices.Clone(e.shapes()), 2*e.GridStep()
	var copies []int
	for i, s := range e.shapes() {
		if e.isSelected(i) {
			copies = append(copies, len(shapes))
		} else if hostAmong(e.shapes(), e.selected, s) < 0 {
			continue
		}
		shapes = append(shapes, shifted(s, r2.Vec{X: step, Y: step}))
	}
	e.setShapes("", shapes)
	e.choose(copies)
}

// Raise makes the selected shapes paint over all others.
func (e *Editor) Raise() { e.restack(append(others(len(e.shapes()), e.selected), e.selected...)) }

// Lower puts the selected shapes beneath all others.
func (e *Editor) Lower() { e.restack(slices.Concat(e.selected, others(len(e.shapes()), e.selected))) }

func (e *Editor) restack(order []int) {
	shapes, selected := raiseDoors(reorder(e.shapes(), order, e.selected))
	e.setShapes("", shapes)
	e.choose(selected)
}

// Rename labels the lone selected shape.
func (e *Editor) Rename(label string) {
	if _, lone := e.Selected(); lone {
		shapes := slices.Clone(e.shapes())
		shapes[e.selected[0]].Label = label
		e.setShapes("rename", shapes)
	}
}

// addCorner splits the edge of a shape under the pointer.
func (e *Editor) addCorner(shape int) {
	s := e.shapes()[shape]
	side, _, ok := nearestEdge(s, e.at, grabPixels*e.pixel)
	if e.choose([]int{shape}); ok && s.Kind != floorplan.Door {
		ring := slices.Insert(slices.Clone(ringOf(s, side.ring)), side.index+1, tidy(side.nearest(e.at)))
		e.setShapes("", e.reshaped(withRing(s, side.ring, ring)))
	}
}

// removeCorner takes a vertex from the lone selected shape; a hole with too few goes altogether.
func (e *Editor) removeCorner(v vertex) {
	s, _ := e.Selected()
	ring := ringOf(s, v.ring)
	s = withRing(s, v.ring, slices.Concat(ring[:v.index], ring[v.index+1:]))
	switch {
	case degenerate(s):
		e.Delete()
		return
	case v.ring > 0 && len(ring) <= 3:
		s = withoutHole(s, v.ring)
	}
	e.setShapes("", e.reshaped(s))
	e.choose(e.selected)
}
