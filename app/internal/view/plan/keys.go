package plan

import (
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/editor"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// A keyRow is a line of the list of keys.
type keyRow struct {
	keys, does string
	icon       ui.Icon
}

var gestureRows = []keyRow{
	{keys: "Shift+click", does: "Add to the selection"},
	{keys: "Right click", does: "Open the menu"},
	{keys: "Alt+drag", does: "Drag out a copy"},
	{keys: "Ctrl+drag", does: "Move or turn freely"},
	{keys: "Shift+drag", does: "Free a corner"},
	{keys: "Double click", does: "Add or remove a corner"},
	{keys: "Arrows", does: "Nudge; further with Shift"},
	{keys: "4.5, Enter", does: "Draw an exact length"},
	{keys: "8x5, Enter", does: "Draw an exact size"},
	{keys: "Enter", does: "Finish a line"},
	{keys: "Escape", does: "Cancel"},
	{keys: "Space+drag", does: "Pan"},
	{keys: "Wheel", does: "Zoom"},
	{keys: "F", does: "Fit the plan"},
	{keys: "F1", does: "List the window's keys"},
}

// keysDialog lists the tools, the commands and the gestures, and reports whether it stays open.
func keysDialog(u *ui.Kit) bool {
	const rowHeight = theme.RowHeight - theme.Tight
	var tools, commands []keyRow
	for tool := range editor.ToolCount {
		tools = append(tools, keyRow{tool.Info().Key.Title(), tool.Info().Name, tool.Info().Icon})
	}
	for _, c := range editor.Commands {
		if len(c.Keys) > 0 {
			commands = append(commands, keyRow{keys: c.Keys[0].Title(), does: c.Name})
		}
	}
	columns := []struct {
		heading         string
		width, keyWidth float64
		rows            []keyRow
	}{{"Tools", 200, 28, tools}, {"Commands", 290, 124, commands}, {"Gestures", 260, 100, gestureRows}}
	size := r2.Vec{X: 750, Y: float64(len(commands)+1)*rowHeight + theme.Pad}
	return !u.Dialog("plan/keys", "Keys for drawing", size, func(body canvas.Rect) {
		for _, c := range columns {
			column := body.CutLeft(c.width)
			u.Heading(&column, c.heading)
			for _, each := range c.rows {
				row := column.CutTop(rowHeight)
				u.Label(row.CutLeft(c.keyWidth), each.keys, theme.Strong, canvas.Left, u.Theme.Text)
				if each.icon != nil {
					each.icon.Draw(u.Canvas, row.CutLeft(theme.IconSize).Centre(), u.Theme.Muted)
					row.CutLeft(theme.Gap)
				}
				u.Label(row, each.does, theme.Body, canvas.Left, u.Theme.Muted)
			}
		}
	})
}
