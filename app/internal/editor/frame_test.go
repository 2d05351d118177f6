package editor_test

import (
	"testing"

	"github.com/throngsim/throng/app/internal/editor"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan"
)

func TestTheFrameFollowsAFlipAndIsLevelForMixedAngles(t *testing.T) {
	h := open(t, planOf(room(0, 0, 4, 4), room(10, 10, 8, 2)))
	h.click(at(14, 11))
	h.SetFrame(editor.Frame{Centre: at(14, 11), Size: at(8, 2), Angle: 20})
	h.Press("x")
	h.wantFrame(at(14, 11), at(8, 2), -20)
	h.Press("ctrl+a")
	if angle := h.Editor.Frame().Angle; angle != 0 {
		t.Errorf("the frame about both is at %v°", angle)
	}
}

func TestResizingOneRoomKeepsItsDoorsWidth(t *testing.T) {
	h := roomWithDoor(t)
	h.SetFrame(editor.Frame{Centre: at(15, 13), Size: at(20, 12)})
	h.wantPoints(1, at(30, 12), at(30, 14))
}

func TestShiftFreesTheProportions(t *testing.T) {
	h := twoRooms(t)
	h.Press("ctrl+a")
	h.Input.Mods = ui.Shift
	h.drag(at(22.7, 12.7), at(42.7, 14.7))
	h.wantFloor(1, 480)
}

func TestTheTopIsTheScreensWhenYIsUp(t *testing.T) {
	d := planOf(room(0, 0, 2, 2), room(5, 4, 2, 2))
	d.Plan.YUp = true
	h := open(t, d)
	h.Press("ctrl+a", "ctrl+shift+up")
	h.wantCentres(at(1, 5), at(6, 5))
}

func TestACommandInMidDragEndsTheDrag(t *testing.T) {
	h := open(t, planOf(room(2, 2, 10, 10), room(20, 2, 10, 10)))
	h.Input.Buttons = ui.Primary
	h.User.Point(h.lens.Screen(at(2, 4)))
	h.User.Point(h.lens.Screen(at(6, 9)))
	h.Press("delete")
	h.Input.Buttons = 0
	h.Send()
	h.wantCentres(at(25, 7))
}

func TestADoorIsCutRightThroughATightCurve(t *testing.T) {
	h := open(t, planOf(room(0, 0, 20, 20)))
	h.Press("u")
	h.drag(at(10, 10), at(12, 10))
	h.DoorWidth = 3
	h.Press("d")
	h.click(at(12, 10))
	m, err := floorplan.NewMesh(h.Document().Plan)
	if err != nil || !m.Clear(at(10, 8.6), at(15, 8.6)) || !m.Clear(at(10, 11.4), at(15, 11.4)) {
		t.Errorf("the door %v is narrower than 3 m; error: %v", h.shapes()[2:], err)
	}
}

func TestALargeSelectionIsOutlined(t *testing.T) {
	var rooms []floorplan.Shape
	for i := range 200 {
		rooms = append(rooms, room(float64(i%20*2), float64(i/20*2), 1, 1))
	}
	h := open(t, planOf(rooms...))
	lines, key := h.canvas.Marks.Lines, h.ShapesKey()
	h.Press("ctrl+a")
	if more := h.canvas.Marks.Lines - lines; more < 4*len(rooms) || h.ShapesKey() == key {
		t.Errorf("%d more lines are drawn, and the key went from %v to %v", more, key, h.ShapesKey())
	}
}
