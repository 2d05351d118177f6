package editor

import (
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
)

// A Command is an edit that needs no pointer. The keyboard, the context menu, the sidebar and the
// list of keys all read [Commands].
type Command struct {
	Name    string
	Keys    []ui.Key // the first is the one to show
	Icon    ui.Icon
	Family  Family
	Applies func(*Editor) bool
	Do      func(*Editor, *ui.Kit)
}

// A Family is commands that are shown together.
type Family int

// The families.
const (
	Undoing Family = iota
	Editing
	Turning
	Aligning
)

func selecting(least int) func(*Editor) bool {
	return func(e *Editor) bool { return len(e.selected) >= least }
}

func keys(list ...ui.Key) []ui.Key { return list }

func plain(do func(*Editor)) func(*Editor, *ui.Kit) { return func(e *Editor, _ *ui.Kit) { do(e) } }

var across, down = r2.Vec{X: 1}, r2.Vec{Y: 1}

func aligning(name string, icon ui.Icon, axis r2.Vec, share float64, keys ...ui.Key) Command {
	return Command{name, keys, icon, Aligning, selecting(2), plain(func(e *Editor) { e.align(axis, share) })}
}

// Commands lists them all.
var Commands = []Command{
	{"Undo", keys("ctrl+z"), ui.IconUndo, Undoing, (*Editor).CanUndo, plain((*Editor).Undo)},
	{"Redo", keys("ctrl+shift+z", "ctrl+y"), ui.IconRedo, Undoing, (*Editor).CanRedo, plain((*Editor).Redo)},

	{"Cut", keys("ctrl+x"), nil, Editing, selecting(1), cutSelection},
	{"Copy", keys("ctrl+c"), nil, Editing, selecting(1), copySelection},
	{"Paste", keys("ctrl+v"), nil, Editing, selecting(0), paste},
	{"Duplicate", keys("ctrl+d"), ui.IconDuplicate, Editing, selecting(1), plain(duplicateSelection)},
	{"Delete", keys("delete", "backspace"), ui.IconBin, Editing, selecting(1), plain(deleteSelection)},
	{"Select all", keys("ctrl+a"), nil, Editing, selecting(0), plain(selectAll)},

	{"Rotate right", keys("z"), ui.IconRotate, Turning, selecting(1), plain(func(e *Editor) { e.turn(90) })},
	{"Flip left to right", keys("x"), ui.IconFlipAcross, Turning, selecting(1), plain(func(e *Editor) { e.flip(r2.Vec{X: -1, Y: 1}) })},
	{"Flip top to bottom", keys("y"), ui.IconFlipDown, Turning, selecting(1), plain(func(e *Editor) { e.flip(r2.Vec{X: 1, Y: -1}) })},
	{"To the front", keys("]"), ui.IconFront, Turning, selecting(1), plain(func(e *Editor) { e.restack("", true) })},
	{"To the back", keys("["), ui.IconBack, Turning, selecting(1), plain(func(e *Editor) { e.restack("", false) })},

	aligning("Align left", ui.IconAlignLeft, across, 0, "ctrl+shift+left"),
	aligning("Align centres", ui.IconAlignCentre, across, 0.5),
	aligning("Align right", ui.IconAlignRight, across, 1, "ctrl+shift+right"),
	aligning("Align top", ui.IconAlignTop, down, 0, "ctrl+shift+up"),
	aligning("Align middles", ui.IconAlignMiddle, down, 0.5),
	aligning("Align bottom", ui.IconAlignBottom, down, 1, "ctrl+shift+down"),
	{"Distribute across", keys("alt+h"), ui.IconSpaceAcross, Aligning, selecting(3), plain(func(e *Editor) { e.distribute(across) })},
	{"Distribute down", keys("alt+v"), ui.IconSpaceDown, Aligning, selecting(3), plain(func(e *Editor) { e.distribute(down) })},
}

func cutSelection(e *Editor, u *ui.Kit) {
	copySelection(e, u)
	e.remove()
}

func duplicateSelection(e *Editor) {
	e.duplicate(e.upright(r2.Scale(2*e.GridStep(), r2.Vec{X: 1, Y: 1})))
}

func deleteSelection(e *Editor) {
	if e.corner != nil {
		e.removeCorner(*e.corner)
	} else {
		e.remove()
	}
}

func selectAll(e *Editor) {
	e.tool = Select
	e.choose(others(len(e.shapes()), nil))
}
