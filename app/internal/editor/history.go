package editor

import (
	"slices"

	"github.com/throngsim/throng/floorplan"
)

// maxHistoryShapes caps the memory of undo: the oldest versions go once all of them together
// list more shapes than this. That is 1,000 edits of a plan with 2,000 shapes.
const maxHistoryShapes = 2_000_000

// A history is an editor's documents: the present one, and those that undo and redo lead to.
type history struct {
	now          Document
	past, future []Document
	version      int    // rises whenever now changes
	run          string // names the run of small edits that the last one belongs to
}

// Document returns the document as of the last finished edit.
func (h *history) Document() Document { return h.now }

// Version is a number that changes whenever the document does.
func (h *history) Version() int { return h.version }

// CanUndo reports whether there is an edit to undo.
func (h *history) CanUndo() bool { return len(h.past) > 0 }

// CanRedo reports whether there is an undone edit to make again.
func (h *history) CanRedo() bool { return len(h.future) > 0 }

func (h *history) shapes() []floorplan.Shape { return h.now.Plan.Shapes }

func (h *history) setShapes(run string, shapes []floorplan.Shape) {
	h.Change(run, func(d *Document) { d.Plan.Shapes = shapes })
}

// Change makes one edit. Successive edits that name the same run, such as a slider's, are undone together.
func (h *history) Change(run string, edit func(*Document)) {
	d := h.now
	edit(&d)
	if d.Equal(h.now) {
		return
	}
	if run == "" || run != h.run {
		h.past = append(h.past, h.now)
	}
	h.now = d
	h.future = nil
	h.run = run
	h.version++
	shapes := 0
	for i, old := range slices.Backward(h.past) {
		if shapes > maxHistoryShapes {
			h.past = slices.Delete(h.past, 0, i+1)
			break
		}
		shapes += len(old.Plan.Shapes) + 1
	}
}

func (h *history) travel(from, to *[]Document) {
	if n := len(*from) - 1; n >= 0 {
		*to = append(*to, h.now)
		h.now = (*from)[n]
		*from = (*from)[:n]
		h.run = ""
		h.version++
	}
}
