package editor_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/editor"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan"
)

var editingKeys = []ui.Key{
	"escape", "enter", "backspace", "delete", "ctrl+z", "ctrl+y", "ctrl+a", "ctrl+d", "[", "]", "left", "shift+up", "v", "v", "v",
}

func hall() editor.Document {
	return editor.Document{Starts: make([][]r2.Vec, 1), Plan: floorplan.Plan{Shapes: []floorplan.Shape{{
		Kind:   floorplan.Room,
		Points: []r2.Vec{at(2, 2), at(28, 2), at(28, 28), at(2, 28)},
		Holes:  [][]r2.Vec{{at(8, 8), at(12, 8), at(10, 12)}, {at(18, 18), at(22, 18), at(22, 22), at(18, 22)}},
	}}}}
}

// fidget does one random thing. It often aims at a corner or an edge, and presses keys in mid-drag.
func (h *hand) fidget(r *rand.Rand) {
	point := func() r2.Vec {
		if shapes := h.shapes(); len(shapes) > 0 && r.IntN(3) > 0 {
			ring := shapes[r.IntN(len(shapes))].Points
			i := r.IntN(len(ring))
			share := []float64{0, 0.5, r.Float64()}[r.IntN(3)]
			return r2.Add(ring[i], r2.Scale(share, r2.Sub(ring[(i+1)%len(ring)], ring[i])))
		}
		return at(30*r.Float64(), 30*r.Float64())
	}
	switch p := point(); r.IntN(12) {
	case 0, 1:
		h.Press(editor.Tool(r.IntN(int(editor.ToolCount))).Info().Key)
	case 2, 3:
		h.Press(editingKeys[r.IntN(len(editingKeys))])
	case 4:
		h.Input.Mods = []ui.Mods{0, 0, ui.Ctrl, ui.Shift}[r.IntN(4)]
		h.lens = []zoom{7, 20, 26}[r.IntN(3)]
	case 5:
		h.Input.Buttons = ui.Primary
		h.User.Point(h.lens.Screen(p))
		h.User.Point(h.lens.Screen(point()))
	case 6:
		h.click(p, p)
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
			for range 150 {
				before := h.Document()
				if h.fidget(r); h.Document().Equal(before) {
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
	if t.Logf("%d edits", edits); edits < 2000 {
		t.Error("the random user makes too few edits to show anything")
	}
}
