package desk

import (
	"slices"
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

// A Shortcut is a row of the list of keys. One with no action is a gesture, or is handled elsewhere.
type Shortcut struct {
	Shown, Does string
	Keys        []ui.Key
	Act         func()
}

func (d *Desk) shortcuts() []Shortcut {
	s, p := &d.Stage, d.Player()
	return slices.Concat([]Shortcut{
		{Shown: "1 to 4", Does: "Switch view"},
		{"Space", "Play or pause", []ui.Key{"space"}, p.Toggle},
		{".", "One tick on", []ui.Key{"."}, func() { step(p, 1) }},
		{",", "One tick back", []ui.Key{","}, func() { step(p, -1) }},
		{"Home", "Restart", []ui.Key{"home"}, d.startAgain},
		{"End", "Back to the latest tick", []ui.Key{"end"}, func() { p.Seek(s.Head) }},
		{"+", "Faster", []ui.Key{"+", "="}, func() { changeSpeed(p, 1) }},
		{"−", "Slower", []ui.Key{"-"}, func() { changeSpeed(p, -1) }},
		{"F", "Fit the plan", []ui.Key{"f"}, func() { s.Camera = render.Camera{} }},
		{"H", "Results, or how it works", []ui.Key{"h"}, func() { s.ShowMechanism(!s.Mechanism) }},
		{"T", "Dark or light", []ui.Key{"t"}, func() { switchTheme(s) }},
	}, d.Hooks.Shortcuts, []Shortcut{
		{"F5", "Presentation mode", []ui.Key{"f5", "f11"}, func() { s.Presenting = !s.Presenting }},
		{"Escape", "Close the inspector, or shrink a panel", []ui.Key{"escape"}, func() { back(s) }},
		{"?", "This list", []ui.Key{"?", "f1"}, func() { d.showKeys = true }},
		{Shown: "Ctrl+N", Does: "Draw a new plan"},
		{Shown: "Ctrl+O", Does: "Open a scenario, or import a plan"},
		{Shown: "Ctrl+S", Does: "Save; with Shift, under a new name"},
		{Shown: "Ctrl+Z", Does: "Undo, in the Plan view; with Shift, redo"},
		{"Ctrl+Q", "Quit", []ui.Key{"ctrl+q"}, d.Files.AskToQuit},
		{Shown: "Tab", Does: "Next control"},
		{Shown: "Wheel, drag", Does: "Zoom and pan the maps"},
		{Shown: "Click", Does: "Inspect an avatar, or rewind on a graph"},
		{Shown: "Double click", Does: "Enlarge a panel, by its title"},
	})
}

func back(s *view.Stage) {
	switch {
	case s.Avatar >= 0:
		s.Avatar = -1
	case s.Enlarged != "":
		s.Enlarged = ""
	default:
		s.Presenting = false
	}
}

// takeKeys takes the keys that no widget or view has used.
func (d *Desk) takeKeys(ready bool) {
	if len(d.Kit.Input.Keys) == 0 && d.Kit.Input.Text == "" {
		return
	}
	for i, v := range d.views {
		if d.Kit.Shortcut(ui.Key(strconv.Itoa(i + 1))) {
			d.Stage.View = nameOf(v)
		}
	}
	for _, s := range d.shortcuts() {
		if ready && s.Act != nil && d.Kit.Shortcut(s.Keys...) {
			s.Act()
		}
	}
}

func (d *Desk) keysDialog() {
	const keyWidth, columnWidth = 104, 380
	all := d.shortcuts()
	rows := (len(all) + 1) / 2
	size := r2.Vec{X: 2 * columnWidth, Y: float64(rows) * theme.RowHeight}
	d.showKeys = !d.Kit.Dialog("key list", "Keys", size, func(body canvas.Rect) {
		var column canvas.Rect
		for i, s := range all {
			if i%rows == 0 {
				column = body.CutLeft(columnWidth)
			}
			row := column.CutTop(theme.RowHeight)
			d.Kit.Label(row.CutLeft(keyWidth), s.Shown, theme.Strong, canvas.Left, d.Kit.Theme.Text)
			d.Kit.Label(row, s.Does, theme.Body, canvas.Left, d.Kit.Theme.Muted)
		}
	})
}
