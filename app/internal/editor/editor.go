// Package editor changes a floor plan by pointer and keyboard. An [Editor] is logic alone: give it
// each frame's pointer with [Editor.Point] and keys with [Editor.Keys], read [Editor.Document],
// and call [Editor.Draw] to show its handles and unfinished strokes over a map.
package editor

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan"
)

// A Lens converts between the plan's coordinates and the screen's, with one scale on both axes.
type Lens interface {
	Screen(r2.Vec) r2.Vec
	World(r2.Vec) r2.Vec
}

// An Editor is a document with its history, the selection, and whatever is half done. The Plan view
// owns it, on the drawing goroutine. Between calls the selection refers to the present document.
type Editor struct {
	Snap        bool // Ctrl reverses it while held
	DoorWidth   float64
	PillarWidth float64
	Group       int // the crowd group whose start area is drawn

	history  history
	tool     Tool
	selected []int   // of shapes, ascending
	corner   *vertex // the selected vertex of a lone selected shape

	gesture    ui.Gesture
	at, origin r2.Vec  // the pointer, and where it was pressed, on the plan
	pixel      float64 // the length on the plan of one pixel

	pending
	measured []r2.Vec // the ends of a distance whose true length is yet to be given
}

// pending is the part of an edit that Escape throws away.
type pending struct {
	pressed  bool              // the editor saw the press of the held button
	points   []r2.Vec          // placed so far
	cursor   snap              // where the next one would go
	previews []floorplan.Shape // what would be added or changed
	erasing  []hit             // what would be erased
	grip     grip
	draft    *Document // what a drag of the selection has made
}

// New starts editing a document, with doors and pillars sized to suit it.
func New(d Document) *Editor {
	stride := 1.0 // a plan of a building's size is taken to be in metres
	if box, ok := d.Bounds(); ok {
		if side := max(box.Size().X, box.Size().Y); side > 400 || side > 0 && side < 5 {
			stride = roundUp(side / 200)
		}
	}
	return &Editor{Snap: true, DoorWidth: 2 * stride, PillarWidth: stride, history: history{now: d}, pixel: stride}
}

// Document returns the document as of the last finished edit.
func (e *Editor) Document() Document { return e.history.now }

// Version is a number that changes whenever the document does.
func (e *Editor) Version() int { return e.history.version }

func (e *Editor) shapes() []floorplan.Shape { return e.history.now.Plan.Shapes }

// Adopt takes in changes made elsewhere, without making them a step to undo.
func (e *Editor) Adopt(d Document) {
	if !SamePlan(d.Plan, e.history.now.Plan) {
		e.deselect()
	}
	e.history.now = d
	e.history.version++
}

// Change makes one edit. Successive edits that name the same run, such as a slider's, are undone together.
func (e *Editor) Change(run string, edit func(*Document)) {
	d := e.history.now
	edit(&d)
	e.history.record(d, run)
}

func (e *Editor) setShapes(run string, shapes []floorplan.Shape) {
	e.Change(run, func(d *Document) { d.Plan.Shapes = shapes })
}

// CanUndo reports whether there is an edit to undo.
func (e *Editor) CanUndo() bool { return len(e.history.past) > 0 }

// CanRedo reports whether there is an undone edit to make again.
func (e *Editor) CanRedo() bool { return len(e.history.future) > 0 }

// Undo takes back the last edit.
func (e *Editor) Undo() {
	e.deselect()
	e.history.travel(&e.history.past, &e.history.future)
}

// Redo makes the last undone edit again.
func (e *Editor) Redo() {
	e.deselect()
	e.history.travel(&e.history.future, &e.history.past)
}

func (e *Editor) deselect() { e.choose(nil) }

// choose replaces the selection, and drops any drag, which would refer to the old one.
func (e *Editor) choose(shapes []int) {
	slices.Sort(shapes)
	e.selected = slices.Compact(shapes)
	e.corner = nil
	e.pending = pending{}
	e.history.run = ""
}

// Point gives the editor one frame of the pointer. Only the primary button draws.
func (e *Editor) Point(g ui.Gesture, lens Lens) {
	if g.Button != ui.Primary || !g.Pressed && !e.pressed {
		g = ui.Gesture{Pointer: g.Pointer, Mods: g.Mods, Hovered: g.Hovered}
	}
	e.gesture, e.at = g, lens.World(g.Pointer)
	e.pixel = distance(lens.World(r2.Vec{}), lens.World(r2.Vec{X: 1}))
	if g.Pressed {
		e.origin, e.history.run = e.at, ""
	}
	e.previews, e.cursor = nil, snap{at: e.at}
	if g.Hovered || g.Held || g.Released || len(e.points) > 0 {
		tools[e.tool].use(e)
	} else {
		e.erasing = nil
	}
	e.pressed = g.Held
}

// Keys asks pressed about each of the editor's keys that has a meaning now, and acts on it.
// [ui.Kit.Shortcut] is such a function.
func (e *Editor) Keys(pressed func(...ui.Key) bool) {
	for tool, info := range tools {
		if pressed(info.Key) {
			e.Use(Tool(tool))
		}
	}
	switch {
	case (e.tool != Select || e.pressed || len(e.selected) > 0) && pressed("escape"):
		e.cancel()
	case len(e.points) > 0 && pressed("enter"):
		e.finishPath()
	case len(e.points) > 0 && pressed("backspace", "delete", "ctrl+z"):
		e.points = e.points[:len(e.points)-1]
	case pressed("ctrl+z"):
		e.Undo()
	case pressed("ctrl+shift+z", "ctrl+y"):
		e.Redo()
	case pressed("ctrl+a"):
		e.selectAll()
	case len(e.selected) > 0:
		e.selectionKeys(pressed)
	}
}

// cancel gives up the stroke in hand; failing that, the selection and the tool.
func (e *Editor) cancel() {
	if e.pressed || len(e.points) > 0 {
		e.pending = pending{}
		return
	}
	e.deselect()
	e.tool = Select
}
