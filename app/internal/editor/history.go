package editor

import "slices"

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

// record makes d the present. Edits of the same named run are undone together.
func (h *history) record(d Document, run string) {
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
