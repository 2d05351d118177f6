package editor_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/editor"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan"
)

func (h *hand) wantFrame(centre, size r2.Vec, angle float64) {
	h.T.Helper()
	if f := h.Editor.Frame(); r2.Norm(r2.Sub(f.Centre, centre))+r2.Norm(r2.Sub(f.Size, size))+math.Abs(f.Angle-angle) > 1e-6 {
		h.T.Fatalf("the frame is %+v, want %v, %v and %v", f, centre, size, angle)
	}
}

// roomWithDoor is 10 by 6 m about (15, 13), and selected. Its door is in the middle of the right wall.
func roomWithDoor(t *testing.T) *hand {
	h := open(t, planOf(room(10, 10, 10, 6)))
	h.Press("d")
	h.click(at(20, 13))
	h.Press("v")
	h.click(at(15, 13))
	return h
}

func TestTheHandleTurnsInStepsOrFreely(t *testing.T) {
	h := roomWithDoor(t)
	handle := at(15, 10-24.0/20)
	h.drag(handle, at(25, 13.5))
	h.wantFrame(at(15, 13), at(10, 6), 90)
	h.wantPoints(1, at(16, 18), at(14, 18))
	h.Press("ctrl+z")
	h.Input.Mods = ui.Ctrl
	h.drag(handle, at(18, 9))
	h.wantFrame(at(15, 13), at(10, 6), 36.9)
	h.click(at(40, 30), at(15, 13))
	h.wantFrame(at(15, 13), at(10, 6), 36.9)
}

func TestSideAndCornerHandlesResizeATurnedRoom(t *testing.T) {
	h := roomWithDoor(t)
	h.SetFrame(editor.Frame{Centre: at(15, 13), Size: at(10, 6), Angle: 30})
	turned := func(x, y float64) r2.Vec { return r2.Add(at(15, 13), r2.Rotate(at(x, y), math.Pi/6, r2.Vec{})) }
	h.drag(turned(5, 0), turned(9, 0))
	h.wantFrame(turned(2, 0), at(14, 6), 30)
	if door := h.shapes()[1].Points; r2.Norm(r2.Sub(door[0], turned(9, -1)))+r2.Norm(r2.Sub(door[1], turned(9, 1))) > 1e-6 {
		t.Errorf("the door is at %v", door)
	}
	h.Snap = false
	h.drag(turned(-5, -3), turned(-7, -5))
	h.wantFrame(turned(1, -1), at(16, 8), 30)
}

func TestACornerOfTheFrameScalesSeveralShapesWithTheirDoors(t *testing.T) {
	h := twoRooms(t)
	h.Press("ctrl+a")
	h.drag(at(22.7, 12.7), at(42.7, 14.7))
	h.wantFloor(1, 800)
	if door := h.shapes()[2]; door.Depth != 0.8 || !slices.Equal(door.Points, []r2.Vec{at(22, 14), at(22, 10)}) {
		t.Errorf("the door is %v", door)
	}
}

func TestFlippingCarriesDoorsAndWindows(t *testing.T) {
	h := roomWithDoor(t)
	h.Press("l")
	h.drag(at(11, 10), at(14, 10))
	h.Press("v")
	h.click(at(15, 13))
	h.Press("x", "y")
	h.wantPoints(1, at(10, 14), at(10, 12))
	h.wantPoints(2, at(19, 16), at(16, 16))
}

func TestRotatingRightIsClockwiseWhicheverWayIsUp(t *testing.T) {
	for yUp, want := range map[bool]float64{false: 90, true: -90} {
		d := planOf(room(0, 0, 4, 2))
		d.Plan.YUp = yUp
		h := open(t, d)
		h.Press("ctrl+a", "z")
		h.wantFrame(at(2, 1), at(4, 2), want)
	}
}

func (h *hand) wantCentres(want ...r2.Vec) {
	h.T.Helper()
	var got []r2.Vec
	for _, s := range h.shapes() {
		box, _ := planOf(s).Bounds()
		got = append(got, box.Center())
	}
	if !slices.EqualFunc(got, want, func(a, b r2.Vec) bool { return r2.Norm(r2.Sub(a, b)) < 1e-6 }) {
		h.T.Fatalf("the shapes are about %v, want %v", got, want)
	}
}

func TestDuplicateRepeatsTheLastMove(t *testing.T) {
	h := open(t, editor.Document{})
	h.Press("p")
	h.click(at(5, 5))
	h.Press("v", "ctrl+d", "up", "up", "right", "ctrl+d", "ctrl+d")
	h.wantCentres(at(5, 5), at(8, 5), at(11, 5), at(14, 5))

	h = open(t, editor.Document{})
	h.Press("p")
	h.click(at(5, 5), at(7, 8))
	h.Press("ctrl+d", "v")
	h.Input.Mods = ui.Alt
	h.drag(at(9, 11), at(15, 11))
	h.Press("ctrl+d")
	h.wantCentres(at(5, 5), at(7, 8), at(9, 11), at(15, 11), at(21, 11))
}

func TestAligningAndDistributing(t *testing.T) {
	h := open(t, planOf(room(20, 8, 2, 2), room(2, 2, 2, 4), room(5, 5, 4, 2)))
	h.Press("d")
	h.click(at(7, 7))
	h.Press("ctrl+a", "alt+h", "ctrl+shift+up")
	h.wantCentres(at(21, 3), at(3, 4), at(12, 3), at(12, 4))
	h.Press("ctrl+shift+down", "ctrl+shift+right")
	h.wantCentres(at(21, 5), at(21, 4), at(20, 5), at(20, 6))
}

func TestShapesArePastedIntoAnotherPlanTheSameWayUp(t *testing.T) {
	h := roomWithDoor(t)
	h.Rename("大広間")
	h.SetGlass(true)
	h.drag(at(20, 13.9), at(20, 13.9)) // selects the door
	h.Press("up")
	h.click(at(15, 13))
	h.Press("ctrl+x")
	text, _ := h.Kit.Clipboard.Paste()
	if len(h.shapes()) != 0 || !strings.Contains(text, "[[plan.shape]]") {
		t.Fatalf("cutting left %v, and copied %q", h.shapes(), text)
	}
	other := open(t, editor.Document{Plan: floorplan.Plan{YUp: true}})
	other.Kit.Clipboard.Copy(text)
	other.User.Point(other.lens.Screen(at(30.2, 20.1)))
	other.Press("ctrl+v")
	other.wantCentres(at(30, 20), at(35, 21))
	if s := other.shapes()[0]; s.Label != "大広間" || !s.SeeThrough || other.SelectedCount() != 2 {
		t.Errorf("pasted %+v, and selected %d", s, other.SelectedCount())
	}
}

func TestPastingOtherTextSaysSo(t *testing.T) {
	for text, want := range map[string]string{
		"": "no shapes", "hello": "no shapes", "[plan]\nshape = 3": "no shapes",
		"[[plan.shape]]\nkind = 'door'\npoints = [[0, 0]]":             "cannot have 1 points",
		"[[plan.shape]]\nkind = 'wall'\npoints = [[0, 0], [1e300, 1]]": "too far",
		"[[plan.shape]]\nkind = 'wall'\npoints = [[0, 0], [nan, 1]]":   "Nothing was pasted",
	} {
		h := open(t, editor.Document{})
		h.Kit.Clipboard.Copy(text)
		h.Press("ctrl+v")
		if toasts := strings.Join(h.Kit.Toasts(), ""); len(h.shapes()) > 0 || !strings.Contains(toasts, want) {
			t.Errorf("%q gave %v and %q", text, h.shapes(), toasts)
		}
	}
}

func TestTypedLengthsAndSizes(t *testing.T) {
	h := open(t, editor.Document{})
	enter := func(towards r2.Vec, text string) {
		h.User.Point(h.lens.Screen(towards))
		h.Type(text)
		h.Press("enter")
	}
	h.Press("w")
	h.click(at(2, 2))
	enter(at(9, 2.1), "4,25")
	enter(at(6.3, 9), "3")
	h.Press("enter", "r")
	h.wantPoints(0, at(2, 2), at(6.25, 2), at(6.25, 5))
	h.click(at(20, 20))
	enter(at(15, 25), "0")
	h.Press("backspace")
	h.Type("8")
	enter(at(15, 25), "x5.5")
	h.wantPoints(1, room(12, 20, 8, 5.5).Points...)
	h.Press("u")
	h.click(at(35, 10))
	enter(at(37, 13), "9")
	h.wantFrame(at(35, 10), at(9, 9), 0)
}

func TestRoundAndPolygonalRoomsShareWallsAndTakeDoors(t *testing.T) {
	regions := func(h *hand) int {
		_, n := roomsOf(t, h.Document().Plan)
		return n
	}
	for name, draw := range map[string]func(*hand){
		"round, to the wall":    func(h *hand) { h.Press("u"); h.drag(at(27, 13), at(20.1, 14)) },
		"round, small":          func(h *hand) { h.Press("u"); h.drag(at(22, 13), at(20, 13)) },
		"round, through a wall": func(h *hand) { h.Press("u"); h.drag(at(25, 13), at(31, 13)) },
		"polygonal":             func(h *hand) { h.Press("a"); h.click(at(20, 11), at(28, 8), at(26, 19), at(20, 15), at(20, 11)) },
	} {
		h := open(t, planOf(room(10, 10, 10, 6)))
		draw(h)
		box, _ := planOf(h.shapes()[1]).Bounds()
		apart := regions(h)
		h.Press("d")
		h.click(at(box.Min.X+0.3, 13))
		m, _ := floorplan.NewMesh(h.Document().Plan)
		if apart != 2 || regions(h) != 1 || !m.Clear(at(15, 12.1), at(22, 12.1)) || !m.Clear(at(15, 13.9), at(22, 13.9)) {
			t.Errorf("%s: %d regions became %d, by the door %v", name, apart, regions(h), h.shapes()[2:])
		}
		h.Press("v")
		h.click(at(23, 13))
		h.Press("shift+right")
		if door := h.shapes()[2]; door.Kind != floorplan.Door || door.Points[0].X < 23 {
			t.Errorf("%s: the door stayed behind, at %v", name, door)
		}
	}
}

func TestADoorSlidToALaterRoomOpensIt(t *testing.T) {
	h := roomWithDoor(t)
	h.Press("r")
	h.drag(at(10, 16), at(20, 22))
	h.Press("v")
	h.drag(at(20, 13), at(14, 16))
	h.wantFloor(1, 120)
}

func TestTheGlassToolMakesPanesAndCases(t *testing.T) {
	h := open(t, planOf(room(0, 0, 30, 30)))
	h.Press("l")
	h.drag(at(2, 2), at(9, 2))
	h.drag(at(2, 5), at(6, 8))
	h.click(at(12, 12), at(18, 12), at(15, 19), at(12, 12))
	h.click(at(22, 12), at(28, 14), at(28, 14))
	for i, want := range []floorplan.Kind{floorplan.Wall, floorplan.Obstacle, floorplan.Obstacle, floorplan.Wall} {
		if s := h.shapes()[i+1]; s.Kind != want || !s.SeeThrough {
			t.Errorf("shape %d is %+v", i+1, s)
		}
	}
}

func TestHotPointsArePlacedDraggedAndRemoved(t *testing.T) {
	h := open(t, planOf(room(0, 0, 30, 30)))
	h.Press("b")
	h.click(at(5, 5), at(9, 9), at(40, 5), at(20, 20), at(25, 25), at(9.1, 9))
	h.Press("e")
	h.click(at(25, 25))
	h.Press("v")
	h.drag(at(20, 20), at(12, 21))
	if got := h.Document().HotPoints; !slices.Equal(got, []r2.Vec{at(5, 5), at(12, 21)}) || len(h.shapes()) != 1 {
		t.Errorf("they are at %v", got)
	}
}

func TestTheRotationHandleStaysInSight(t *testing.T) {
	h := roomWithDoor(t)
	h.InSight = r2.NewBox(0, 9.5, 50, 40)
	h.drag(at(20+24.0/20, 13), at(15, 25))
	h.wantFrame(at(15, 13), at(10, 6), 90)
}
