package desk

import (
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

// A shortcut is a row of the list of keys. One with no action is a gesture, or is handled elsewhere.
type shortcut struct {
	shown, does string
	keys        []ui.Key
	act         func(*Desk)
}

func shortcuts() []shortcut {
	return []shortcut{
		{shown: "1 to 4", does: "Switch view"},
		{"Space", "Play or pause", []ui.Key{"space"}, (*Desk).togglePlay},
		{".", "One tick on", []ui.Key{"."}, func(d *Desk) { d.step(1) }},
		{",", "One tick back", []ui.Key{","}, func(d *Desk) { d.step(-1) }},
		{"Home", "Restart", []ui.Key{"home"}, (*Desk).startAgain},
		{"End", "Back to the latest tick", []ui.Key{"end"}, func(d *Desk) { d.stage.Player.Seek(d.stage.Head) }},
		{"+", "Faster", []ui.Key{"+", "="}, func(d *Desk) { d.changeSpeed(1) }},
		{"−", "Slower", []ui.Key{"-"}, func(d *Desk) { d.changeSpeed(-1) }},
		{"F", "Fit the plan", []ui.Key{"f"}, func(d *Desk) { d.stage.Camera = render.Camera{} }},
		{"T", "Dark or light", []ui.Key{"t"}, (*Desk).switchTheme},
		{"S", "Screenshot", []ui.Key{"s", "f12"}, func(d *Desk) { d.takePicture(0, view.Panel{}) }},
		{"F9", "Record, or stop recording", []ui.Key{"f9"}, (*Desk).toggleRecording},
		{"F5", "Presentation mode", []ui.Key{"f5", "f11"}, func(d *Desk) { d.presenting = !d.presenting }},
		{"Escape", "Close the inspector, or shrink a panel", []ui.Key{"escape"}, (*Desk).back},
		{"?", "This list", []ui.Key{"?", "f1"}, func(d *Desk) { d.showKeys = true }},
		{shown: "Ctrl+N", does: "Draw a new plan"},
		{shown: "Ctrl+O", does: "Open a scenario, or import a plan"},
		{shown: "Ctrl+S", does: "Save; with Shift, under a new name"},
		{shown: "Ctrl+Z", does: "Undo, in the Plan view; with Shift, redo"},
		{"Ctrl+Q", "Quit", []ui.Key{"ctrl+q"}, (*Desk).AskToClose},
		{shown: "Tab", does: "Next control"},
		{shown: "Wheel, drag", does: "Zoom and pan the maps"},
		{shown: "Click", does: "Inspect an avatar, or rewind on a graph"},
		{shown: "Double click", does: "Enlarge a panel, by its title"},
	}
}

func (d *Desk) back() {
	switch {
	case d.stage.Avatar >= 0:
		d.stage.Avatar = -1
	case d.stage.Enlarged != "":
		d.stage.Enlarged = ""
	default:
		d.presenting = false
	}
}

// shortcuts takes the keys that no widget or view has used.
func (d *Desk) shortcuts(ready bool) {
	if len(d.Kit.Input.Keys) == 0 && d.Kit.Input.Text == "" {
		return
	}
	for i := range d.views {
		if d.Kit.Shortcut(ui.Key(strconv.Itoa(i + 1))) {
			d.shown = i
		}
	}
	for _, s := range shortcuts() {
		if ready && s.act != nil && d.Kit.Shortcut(s.keys...) {
			s.act(d)
		}
	}
}

func (d *Desk) keysDialog() {
	const keyWidth, columnWidth = 104, 380
	all := shortcuts()
	rows := (len(all) + 1) / 2
	size := r2.Vec{X: 2 * columnWidth, Y: float64(rows) * theme.RowHeight}
	d.showKeys = !d.Kit.Dialog("key list", "Keys", size, func(body canvas.Rect) {
		var column canvas.Rect
		for i, s := range all {
			if i%rows == 0 {
				column = body.CutLeft(columnWidth)
			}
			row := column.CutTop(theme.RowHeight)
			d.Kit.Label(row.CutLeft(keyWidth), s.shown, theme.Strong, canvas.Left, d.theme.Text)
			d.Kit.Label(row, s.does, theme.Body, canvas.Left, d.theme.Muted)
		}
	})
}
