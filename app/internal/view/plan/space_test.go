package plan_test

import (
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
)

func TestSpaceDragPansAndSpaceAloneStillPauses(t *testing.T) {
	a := newPlan(t)
	a.Press("r")
	from, shift := a.at(5, 5), r2.Vec{X: 80, Y: 30}
	a.Input.SpaceHeld = true
	a.Press("space")
	a.Drag(from, r2.Add(from, shift))
	a.Input.SpaceHeld = false
	a.Send()
	if moved := r2.Sub(a.at(5, 5), from); r2.Norm(r2.Sub(moved, shift)) > 1 {
		t.Errorf("the map moved by %v", moved)
	}
	if shapes := a.world().Plan.Shapes; len(shapes) != 1 || !a.desk.Player().Playing() {
		t.Errorf("the drag drew a shape or paused the run: %v", shapes)
	}
	a.Input.SpaceHeld = true
	a.Press("space", "space") // the second is the key's repeat
	a.Input.SpaceHeld = false
	a.Send()
	if a.desk.Player().Playing() {
		t.Error("Space alone did not pause")
	}
}

// The window says that Space is held in one input, and gives its key press in the next.
func TestATapOfSpaceAsTheWindowReportsItPauses(t *testing.T) {
	a := newPlan(t)
	a.Input.SpaceHeld = true
	a.Send()
	a.Press("space")
	a.Input.SpaceHeld = false
	a.Send()
	if a.desk.Player().Playing() {
		t.Error("it is still playing")
	}
}
