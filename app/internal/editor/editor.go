// Package editor changes a floor plan and its crowd by pointer and keyboard. An [Editor] is logic
// alone: give it each frame's keys with [Editor.Keys] and pointer with [Editor.Point], read its
// document, and call [Editor.Draw] to show its handles and unfinished strokes over a map.
package editor

import (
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
	Selection
	pointer

	DoorWidth   float64
	PillarWidth float64
	// Group is the crowd's group whose start area is drawn.
	Group int

	tool     Tool
	measured []r2.Vec // the ends of a distance whose true length is yet to be given
	pending
}

// pending is the part of an edit that Escape throws away.
type pending struct {
	revision int               // of the selection that it refers to
	pressed  bool              // the editor saw the press of the held button
	points   []r2.Vec          // placed so far
	cursor   snap              // where the next one would go
	typed    string            // a length or a size for it
	entered  bool              // Enter has confirmed what was typed
	previews []floorplan.Shape // what would be added
	erasing  []hit             // what would be erased
	grip     grip
	draft    *draft // what a drag has made
}

// New starts editing a document, with doors and pillars sized to suit it.
func New(d Document) *Editor {
	stride := 1.0 // a plan of a building's size is taken to be in metres
	if box, ok := d.Bounds(); ok {
		if side := max(box.Size().X, box.Size().Y); side > 400 || side > 0 && side < 5 {
			stride = roundUp(side / 200)
		}
	}
	e := &Editor{DoorWidth: 2 * stride, PillarWidth: stride, pointer: pointer{Snap: true, pixel: stride}}
	e.now = d
	return e
}

// Adopt takes in changes made elsewhere, without making them a step to undo.
func (e *Editor) Adopt(d Document) {
	if !SamePlan(d.Plan, e.now.Plan) {
		e.choose(nil)
	}
	e.now = d
	e.version++
}

// Undo takes back the last edit.
func (e *Editor) Undo() { e.revisit(&e.past, &e.future) }

// Redo makes the last undone edit again.
func (e *Editor) Redo() { e.revisit(&e.future, &e.past) }

// dropStale gives up whatever is half done once a command has changed the selection beneath it.
func (e *Editor) dropStale() {
	if e.pending.revision != e.Selection.revision {
		e.dropPending()
	}
}

func (e *Editor) dropPending() { e.pending = pending{revision: e.Selection.revision} }

// Point gives the editor one frame of the pointer. Only the primary button draws.
func (e *Editor) Point(g ui.Gesture, lens Lens) {
	e.dropStale()
	if g.Button != ui.Primary || !g.Pressed && !e.pressed {
		g = ui.Gesture{Pointer: g.Pointer, Mods: g.Mods, Hovered: g.Hovered}
	}
	e.follow(g, lens)
	if g.Pressed {
		e.run = ""
	}
	e.previews = nil
	e.cursor = snap{at: e.at}
	if g.Hovered || g.Held || g.Released || len(e.points) > 0 {
		tools[e.tool].use(e)
	} else {
		e.erasing = nil
	}
	e.pending.revision = e.Selection.revision
	e.pressed = g.Held && !e.entered
	if e.entered || len(e.points) == 0 {
		e.typed = ""
		e.entered = false
	}
}

// Keys takes from the kit each of the editor's keys that has a meaning now, and acts on it.
func (e *Editor) Keys(u *ui.Kit) {
	e.dropStale()
	if len(e.points) > 0 && e.strokeKeys(u) {
		return
	}
	for tool, info := range tools {
		if u.Shortcut(info.Key) {
			e.Use(Tool(tool))
		}
	}
	if (e.tool != Select || e.pressed || len(e.selected) > 0) && u.Shortcut("escape") {
		e.cancel()
	}
	for _, c := range Commands {
		if c.Applies(e) && u.Shortcut(c.Keys...) {
			c.Do(e, u)
		}
	}
	for key, step := range arrowKeys {
		if len(e.selected) > 0 && u.Shortcut(key) {
			e.nudge(r2.Scale(e.GridStep(), step))
		}
	}
}

// arrowKeys are in steps of the grid, as they look on the screen.
var arrowKeys = map[ui.Key]r2.Vec{
	"left": {X: -1}, "right": {X: 1}, "up": {Y: -1}, "down": {Y: 1},
	"shift+left": {X: -5}, "shift+right": {X: 5}, "shift+up": {Y: -5}, "shift+down": {Y: 5},
}

// cancel gives up the stroke in hand; failing that, the selection and the tool.
func (e *Editor) cancel() {
	if !e.pressed && len(e.points) == 0 {
		e.choose(nil)
		e.tool = Select
	}
	e.dropPending()
}
