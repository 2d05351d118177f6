package editor_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/editor"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/ui/uitest"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/sim/world"
	"github.com/throngsim/throng/render/theme"
)

// zoom is a lens of so many pixels to a metre. At 20 the grid's step is a metre.
type zoom float64

func (z zoom) Screen(p r2.Vec) r2.Vec { return r2.Scale(float64(z), p) }
func (z zoom) World(p r2.Vec) r2.Vec  { return r2.Scale(1/float64(z), p) }

// A hand draws in an editor, in the plan's coordinates.
type hand struct {
	*uitest.User
	*editor.Editor
	lens   zoom
	canvas *recorder.Canvas
}

func open(t testing.TB, d editor.Document) *hand {
	h := &hand{Editor: editor.New(d), lens: 20, canvas: recorder.New(1000, 800)}
	kit := &ui.Kit{}
	h.User = &uitest.User{T: t, Kit: kit, Frame: func(in ui.Input) {
		h.canvas.Reset()
		kit.Begin(in, h.canvas, theme.Dark())
		sheet := editor.Sheet{Canvas: h.canvas, Theme: kit.Theme, Lens: h.lens, Rect: canvas.Bounds(h.canvas), Unit: "m"}
		h.Keys(kit)
		h.Editor.Point(kit.Area("map", sheet.Rect), h.lens)
		h.DrawGrid(sheet)
		h.DrawShapes(sheet)
		h.Draw(sheet)
		kit.End()
	}}
	h.Send()
	return h
}

func at(x, y float64) r2.Vec { return r2.Vec{X: x, Y: y} }

func (h *hand) click(points ...r2.Vec) {
	h.Wait(time.Second)
	for _, p := range points {
		h.ClickAt(h.lens.Screen(p))
	}
}

func (h *hand) drag(from, to r2.Vec) { h.Drag(h.lens.Screen(from), h.lens.Screen(to)) }

func (h *hand) shapes() []floorplan.Shape { return h.Document().Plan.Shapes }

func (h *hand) wantPoints(shape int, points ...r2.Vec) {
	h.T.Helper()
	if shape >= len(h.shapes()) || !slices.Equal(h.shapes()[shape].Points, points) {
		h.T.Fatalf("shape %d should be at %v; the shapes are %v", shape, points, h.shapes())
	}
}

func (h *hand) wantFloor(regions int, area float64) {
	h.T.Helper()
	m, err := floorplan.NewMesh(h.Document().Plan)
	if err != nil {
		h.T.Fatal(err)
	}
	if len(m.Regions()) != regions || math.Abs(m.Area()-area) > 1e-3 {
		h.T.Fatalf("%d regions of %v m², want %d of %v; the shapes are %v", len(m.Regions()), m.Area(), regions, area, h.shapes())
	}
}

// twoRooms shares a wall at x = 12, which has a door from y = 6 to 8.
func twoRooms(t *testing.T) *hand {
	h := open(t, editor.Document{})
	h.Press("r")
	h.drag(at(2.2, 1.9), at(12.1, 12.3))
	h.click(at(12.2, 2.1), at(22, 12))
	h.wantFloor(2, 200)
	h.Press("d")
	h.click(at(12.3, 7.1))
	h.wantFloor(1, 200)
	h.Press("v")
	return h
}

func TestErasingADoorAndUndoing(t *testing.T) {
	h := twoRooms(t)
	joined := h.Document()
	h.Press("e")
	h.click(at(12, 7))
	h.wantFloor(2, 200)
	h.Press("ctrl+z")
	if !h.Document().Equal(joined) {
		t.Errorf("undo gave %v", h.shapes())
	}
	h.Press("ctrl+y")
	h.wantFloor(2, 200)
}

func TestDoorsCutThickWalls(t *testing.T) {
	h := open(t, editor.Document{})
	h.Press("r")
	h.drag(at(2, 2), at(22, 12))
	h.drag(at(2, 13), at(22, 18))
	h.Press("o")
	h.drag(at(10, 2), at(13, 12))
	h.wantFloor(3, 270)
	h.Press("d")
	h.click(at(11.2, 7))
	h.wantFloor(2, 276)
	h.drag(at(15, 12.4), at(19, 12.4)) // across the gap between the rooms
	h.wantFloor(1, 280)
}

func TestDoorsFollowTheirRoom(t *testing.T) {
	h := twoRooms(t)
	h.drag(at(22, 4), at(22, 6))
	h.wantPoints(2, at(12, 8), at(12, 6)) // it still joins the rooms
	h.drag(at(22, 6), at(27, 6))
	h.wantPoints(2, at(17, 8), at(17, 6))
	h.drag(at(17, 4), at(15, 7)) // a corner
	h.wantPoints(1, at(15, 7), at(27, 7), at(27, 14), at(15, 14))
	h.wantPoints(2, at(15, 9), at(15, 7))
	h.Press("left", "left", "left")
	h.wantFloor(1, 205)
	h.Press("ctrl+z")
	h.click(at(20, 10))
	h.Press("ctrl+d")
	if len(h.shapes()) != 5 {
		t.Fatalf("the copy should have its own door: %v", h.shapes())
	}
	h.Press("delete")
	h.wantFloor(2, 184)
	if len(h.shapes()) != 3 {
		t.Fatalf("the copy's door should go with it: %v", h.shapes())
	}
}

func TestLaterRoomsKeepEarlierDoorsAndContents(t *testing.T) {
	h := open(t, editor.Document{})
	h.Press("r")
	h.drag(at(5, 5), at(10, 10))
	h.Press("d")
	h.click(at(10, 7))
	h.Press("r")
	h.drag(at(10, 5), at(15, 10))
	h.wantFloor(1, 50)
	h.drag(at(1, 1), at(21, 21))
	h.wantFloor(2, 400)
}

func TestSnapping(t *testing.T) {
	h := open(t, editor.Document{})
	h.Press("w")
	h.Input.Mods = ui.Ctrl
	h.click(at(1.25, 1.5))
	h.Input.Mods = 0
	h.User.Point(h.lens.Screen(at(9.4, 1.7)))
	if _, shown := h.canvas.Find("8 m"); !shown {
		t.Errorf("no length among %v", h.canvas.Texts)
	}
	h.click(at(9.4, 1.7), at(14.1, 6.6), at(20.2, 8.9), at(20.2, 8.9))
	h.wantPoints(0, at(1.25, 1.5), at(9.25, 1.5), at(14.25, 6.5), at(20, 9))
	h.drag(at(1.4, 1.6), at(1.3, 20))
	h.drag(at(10, 15), at(1.5, 15.1))
	h.wantPoints(1, at(1.25, 1.5), at(1.25, 20.5))
	h.wantPoints(2, at(10, 15), at(1.25, 15))
}

func TestCornersAndBoxSelection(t *testing.T) {
	h := open(t, editor.Document{})
	h.Press("g")
	h.click(at(2, 2), at(22, 2), at(30, 30))
	h.Press("backspace")
	h.click(at(22, 22), at(2, 22), at(2, 2))
	h.Press("p")
	h.click(at(6, 6), at(9, 6))
	h.Press("v")
	h.drag(at(4, 4), at(11, 8))
	if h.SelectedCount() != 2 {
		t.Fatalf("%d shapes boxed, want the two pillars", h.SelectedCount())
	}
	h.Press("delete")
	h.click(at(12, 12))
	h.click(at(22, 12), at(22, 12))
	h.drag(at(22, 12), at(27, 12))
	h.wantFloor(1, 450)
	h.click(at(27, 12), at(27, 12))
	h.wantFloor(1, 400)
}

func TestEscapeCancelsEveryTool(t *testing.T) {
	for tool := range editor.ToolCount {
		h := twoRooms(t)
		before := h.Document()
		h.Press(tool.Info().Key)
		h.Input.Buttons = ui.Primary
		h.User.Point(h.lens.Screen(at(4, 2)))
		h.User.Point(h.lens.Screen(at(9, 5)))
		h.Press("escape")
		h.Input.Buttons = 0
		h.Send()
		if !h.Document().Equal(before) {
			t.Errorf("%s changed the plan to %v", tool.Info().Name, h.shapes())
		}
	}
}

func TestMarkersAndPictureScale(t *testing.T) {
	h := twoRooms(t)
	h.Change("", func(d *editor.Document) {
		d.Groups, d.Picture = make([]world.Group, 1), editor.Picture{Source: "scan.png", Scale: 0.05}
	})
	h.Press("i")
	h.click(at(5, 5), at(40, 30))
	h.Press("h")
	h.click(at(15, 5))
	h.Press("c")
	h.drag(at(8, 9), at(4, 4))
	h.Press("m")
	h.drag(at(10.5, 10), at(14.5, 10))
	h.Calibrate(8)
	want := editor.Document{
		Plan: h.Document().Plan, Viewpoint: new(at(5, 5)), Home: new(at(15, 5)), Groups: []world.Group{{Area: []r2.Vec{at(4, 4), at(8, 9)}}},
		Picture: editor.Picture{Source: "scan.png", Origin: at(-10.5, -10), Scale: 0.1},
	}
	if !h.Document().Equal(want) {
		t.Errorf("got %+v, want %+v", h.Document(), want)
	}
}

func TestHolesOfAnImportedFloorAreWallsAndPillars(t *testing.T) {
	h := open(t, editor.Document{Plan: floorplan.Plan{Shapes: []floorplan.Shape{{
		Points: []r2.Vec{at(2, 2), at(22, 2), at(22, 22), at(2, 22)},
		Holes:  [][]r2.Vec{{at(10, 2), at(11, 2), at(11, 22), at(10, 22)}, {at(4, 4), at(6, 4), at(6, 6), at(4, 6)}},
	}}}})
	h.wantFloor(2, 376)
	h.Press("d")
	h.click(at(10.5, 12), at(2, 12)) // the second leads nowhere
	h.wantFloor(1, 378)
	h.Press("e")
	h.click(at(4, 5))
	h.wantFloor(1, 382)
}

// BenchmarkPointerOver2000Walls is the editor's share of a frame in which the pointer moves.
func BenchmarkPointerOver2000Walls(b *testing.B) {
	var d editor.Document
	for i := range 500 {
		x, y := float64(i%25)*2, float64(i/25)*2
		d.Plan.Shapes = append(d.Plan.Shapes, floorplan.Shape{Kind: floorplan.Room, Points: []r2.Vec{at(x, y), at(x+2, y), at(x+2, y+2), at(x, y+2)}})
	}
	for _, tool := range []editor.Tool{editor.Select, editor.Wall, editor.Door} {
		b.Run(tool.Info().Name, func(b *testing.B) {
			e := editor.New(d)
			e.Use(tool)
			for b.Loop() {
				e.Point(ui.Gesture{Pointer: at(402, 300), Hovered: true}, zoom(20))
			}
		})
	}
}
