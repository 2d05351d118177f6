package editor_test

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/editor"
	"github.com/throngsim/throng/floorplan"
)

func room(x, y, width, height float64) floorplan.Shape {
	return floorplan.Shape{Kind: floorplan.Room, Points: []r2.Vec{at(x, y), at(x+width, y), at(x+width, y+height), at(x, y+height)}}
}

func planOf(shapes ...floorplan.Shape) editor.Document {
	return editor.Document{Plan: floorplan.Plan{Shapes: shapes}}
}

func TestANewEditEndsRedo(t *testing.T) {
	h := twoRooms(t)
	h.Press("ctrl+z", "p")
	h.click(at(5, 5))
	if h.CanRedo() {
		t.Error("the door can still be redone")
	}
}

func TestHistoryForgetsTheOldestEditsOfAHugePlan(t *testing.T) {
	e := editor.New(planOf(make([]floorplan.Shape, 100_000)...))
	for i := range 30 {
		e.Change("", func(d *editor.Document) { d.Home = new(at(float64(i), 0)) })
	}
	steps := 0
	for ; e.CanUndo(); steps++ {
		e.Undo()
	}
	if steps != 20 {
		t.Errorf("%d edits were kept, want the 20 that list two million shapes", steps)
	}
}

func TestUpIsUpOnTheScreen(t *testing.T) {
	d := planOf(room(2, 2, 10, 10))
	d.Plan.YUp = true
	h := open(t, d)
	h.Press("ctrl+a", "up")
	h.wantPoints(0, room(2, 3, 10, 10).Points...)
}

func TestASharedDoorOutlastsRaisingOrDeletingOneRoom(t *testing.T) {
	h := twoRooms(t)
	h.click(at(5, 5))
	h.Press("]")
	h.wantFloor(1, 200)
	h.Press("delete", "r")
	h.drag(at(2, 2), at(12, 12))
	h.wantFloor(1, 200)
}

func TestADoorByACornerStaysInItsWall(t *testing.T) {
	h := open(t, planOf(room(2, 2, 10, 10)))
	h.Snap = false
	h.Press("d")
	h.click(at(11.7, 2))
	h.wantPoints(1, at(10, 2), at(12, 2))
}

func TestAClosedWallStaysClosed(t *testing.T) {
	h := open(t, editor.Document{})
	h.Press("w")
	h.click(at(2, 2), at(12, 2), at(9, 12), at(2, 2))
	h.Press("ctrl+a")
	h.drag(at(2, 2), at(4, 5))
	h.wantPoints(0, at(4, 5), at(12, 2), at(9, 12), at(4, 5))
}

func TestTheViewpointCannotBeDraggedOffTheFloor(t *testing.T) {
	d := planOf(room(2, 2, 10, 10))
	d.Viewpoint = new(at(5, 5))
	h := open(t, d)
	h.drag(at(5, 5), at(8, 8))
	h.drag(at(8, 8), at(30, 30))
	if got := *h.Document().Viewpoint; got != at(8, 8) {
		t.Errorf("it is at %v", got)
	}
}

func TestAQuickSweepErasesAllThatItPasses(t *testing.T) {
	h := open(t, planOf(room(2, 2, 40, 10)))
	h.Press("p")
	h.click(at(7, 6), at(11, 6), at(16, 6), at(29, 6))
	h.Press("e")
	h.drag(at(4, 6), at(39, 6))
	h.wantFloor(1, 400)
}

func TestAPlanFromElsewhereEndsTheSelection(t *testing.T) {
	h := twoRooms(t)
	h.Press("ctrl+a")
	h.Adopt(planOf(room(2, 2, 10, 10)))
	if h.SelectedCount() != 0 {
		t.Errorf("%d shapes are selected", h.SelectedCount())
	}
}

func TestDoorsAreSizedToThePlan(t *testing.T) {
	var widths []float64
	for _, side := range []float64{2, 50, 4000} {
		widths = append(widths, editor.New(planOf(room(0, 0, side, side))).DoorWidth)
	}
	if !slices.Equal(widths, []float64{0.02, 2, 40}) {
		t.Errorf("the widths are %v", widths)
	}
}
