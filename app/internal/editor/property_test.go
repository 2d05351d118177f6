package editor_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/editor"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/sim/world"
)

var editingKeys = []ui.Key{
	"escape", "enter", "backspace", "delete", "ctrl+z", "ctrl+y", "ctrl+a", "ctrl+d", "[", "]", "left", "shift+up", "v", "v", "v",
	"ctrl+c", "ctrl+x", "ctrl+v", "x", "y", "z", "ctrl+shift+left", "ctrl+shift+down", "alt+h", "alt+v",
}

func hall() editor.Document {
	return editor.Document{Groups: make([]world.Group, 1), Plan: floorplan.Plan{Shapes: []floorplan.Shape{{
		Kind:   floorplan.Room,
		Points: []r2.Vec{at(2, 2), at(28, 2), at(28, 28), at(2, 28)},
		Holes:  [][]r2.Vec{{at(8, 8), at(12, 8), at(10, 12)}, {at(18, 18), at(22, 18), at(22, 22), at(18, 22)}},
	}}}}
}

// fidget does one random thing. It often aims at a corner or an edge, and presses keys in mid-drag.
func (h *hand) fidget(r *rand.Rand) {
	point := func() r2.Vec {
		if f := h.Editor.Frame(); h.SelectedCount() > 0 && r.IntN(3) == 0 { // the frame's handles, and the one that turns it
			margin := []float64{0, 14, 24, 38}[r.IntN(4)] / float64(h.lens)
			side := at(float64(r.IntN(3)-1)*(f.Size.X/2+margin), float64(r.IntN(3)-1)*(f.Size.Y/2+margin))
			return r2.Add(f.Centre, r2.Rotate(side, f.Angle*math.Pi/180, r2.Vec{}))
		}
		if shapes := h.shapes(); len(shapes) > 0 && r.IntN(3) > 0 {
			ring := shapes[r.IntN(len(shapes))].Points
			i := r.IntN(len(ring))
			share := []float64{0, 0.5, r.Float64()}[r.IntN(3)]
			return r2.Add(ring[i], r2.Scale(share, r2.Sub(ring[(i+1)%len(ring)], ring[i])))
		}
		return at(30*r.Float64(), 30*r.Float64())
	}
	switch p := point(); r.IntN(15) {
	case 0, 1:
		h.Press(editor.Tool(r.IntN(int(editor.ToolCount))).Info().Key)
	case 2, 3:
		h.Press(editingKeys[r.IntN(len(editingKeys))])
	case 4:
		h.Input.Mods = []ui.Mods{0, 0, ui.Ctrl, ui.Shift, ui.Alt}[r.IntN(5)]
		h.lens = []zoom{7, 20, 26}[r.IntN(3)]
	case 5:
		h.Input.Buttons = ui.Primary
		h.User.Point(h.lens.Screen(p))
		h.User.Point(h.lens.Screen(point()))
	case 6:
		h.click(p, p)
	case 9:
		h.Type([]string{"3", "4x2", "0", "1.5.", "2,5"}[r.IntN(5)])
		h.Press("enter")
	case 10:
		h.Press("v")
		h.SetGlass(r.IntN(2) == 0)
		h.Send()
		if f := h.Editor.Frame(); h.SelectedCount() > 0 {
			h.SetFrame(editor.Frame{Centre: p, Size: r2.Scale(0.5+r.Float64(), f.Size), Angle: 360 * r.Float64()})
		}
	case 7, 8:
		h.click(p)
	default:
		h.drag(p, point())
	}
}

func TestAnyEditsLeaveAValidMeshAndCanBeUndone(t *testing.T) {
	edits := 0
	for seed := range uint64(150) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			h, r := open(t, hall()), rand.New(rand.NewPCG(seed, 0))
			seen, frame := []string{written(h.Document())}, h.Frame
			version := h.Version()
			h.Frame = func(in ui.Input) {
				if h.Version() != version {
					seen, version = append(seen, written(h.Document())), h.Version()
				}
				frame(in)
			}
			for range 150 {
				before := h.Document()
				h.fidget(r)
				if h.Document().Equal(before) {
					continue
				}
				edits++
				m, err := floorplan.NewMesh(h.Document().Plan)
				if err == nil {
					err = m.Validate()
				}
				if err != nil && !errors.Is(err, floorplan.ErrNoFloor) {
					t.Fatalf("%v in %v", err, h.shapes())
				}
			}
			end, steps := fmt.Sprint(h.shapes()), 0
			for ; h.CanUndo(); steps++ {
				h.Undo()
				if !slices.Contains(seen, written(h.Document())) {
					t.Fatalf("undoing gave %v, which there never was", h.shapes())
				}
			}
			if !h.Document().Equal(hall()) {
				t.Fatalf("undoing everything gave %v", h.shapes())
			}
			for range steps {
				h.Redo()
			}
			if got := fmt.Sprint(h.shapes()); got != end {
				t.Fatalf("redoing everything gave %v, want %v", got, end)
			}
		})
	}
	t.Logf("%d edits", edits)
	if edits < 2000 {
		t.Error("the random user makes too few edits to show anything")
	}
}

// written returns a copy of a document that no later edit can reach.
func written(d editor.Document) string {
	return fmt.Sprint(d.Plan, d.Home, d.Viewpoint, d.Groups, d.HotPoints)
}

// roomsOf returns a plan's area and its number of regions.
func roomsOf(t *testing.T, plan floorplan.Plan) (area float64, regions int) {
	m, err := floorplan.NewMesh(plan)
	if errors.Is(err, floorplan.ErrNoFloor) {
		return 0, 0
	} else if err != nil {
		t.Fatal(err)
	}
	return m.Area(), len(m.Regions())
}

func TestTurningOrFlippingAPlanKeepsItsAreaAndRegions(t *testing.T) {
	for seed := range uint64(150) {
		h, r := open(t, hall()), rand.New(rand.NewPCG(seed, 1))
		for range 100 {
			h.fidget(r)
		}
		h.Input = ui.Input{Time: h.Input.Time}
		h.Press("escape", "escape", "escape", "ctrl+a")
		wantArea, wantRegions := roomsOf(t, h.Document().Plan)
		for step := range 6 {
			if f := h.Editor.Frame(); step%2 == 0 {
				f.Angle = []float64{15 * float64(r.IntN(24)), 360 * r.Float64()}[r.IntN(2)]
				h.SetFrame(f)
			} else {
				h.Press([]ui.Key{"x", "y", "z"}[r.IntN(3)])
			}
			if area, regions := roomsOf(t, h.Document().Plan); math.Abs(area-wantArea) > 1e-5*wantArea+1e-4 || regions != wantRegions {
				t.Errorf("seed %d, step %d: %d regions of %v became %d of %v", seed, step, wantRegions, wantArea, regions, area)
				break
			}
		}
	}
}
