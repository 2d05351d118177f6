package plan

import (
	"fmt"
	"strings"

	"github.com/throngsim/throng/app/internal/editor"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

func (v *View) toolbar(u *ui.Kit, r canvas.Rect) {
	e := v.editor
	undo := ui.Button{Icon: ui.IconUndo, Tip: "Undo (Ctrl+Z)", Bare: true, Disabled: !e.CanUndo()}
	redo := ui.Button{Icon: ui.IconRedo, Tip: "Redo (Ctrl+Shift+Z)", Bare: true, Disabled: !e.CanRedo()}
	history := r.CutRight(2 * undo.Width())
	for i, b := range toolButtons(e.Tool(), r.W-theme.Pad) {
		tool := editor.Tool(i)
		if tool == editor.Viewpoint { // the tools that draw end here
			gap := r.CutLeft(theme.Pad)
			u.Canvas.Box(canvas.Rect{X: gap.Centre().X, Y: gap.Y, W: theme.Hairline, H: gap.H}.Inset(0, theme.Radius), 0, u.Theme.Outline)
		}
		if u.Button("plan/tool/"+tool.Info().Name, r.CutLeft(b.Width()), b) {
			e.Use(tool)
		}
	}
	if u.Button("plan/undo", history.CutLeft(undo.Width()), undo) {
		e.Undo()
	}
	if u.Button("plan/redo", history, redo) {
		e.Redo()
	}
}

// toolButtons names as many of the tools, from the first, as there is room for.
func toolButtons(inHand editor.Tool, width float64) []ui.Button {
	buttons := make([]ui.Button, editor.ToolCount)
	for tool := range editor.ToolCount {
		info := tool.Info()
		buttons[tool] = ui.Button{
			Text: strings.TrimSuffix(info.Name, " room"), Icon: info.Icon, Bare: true, Selected: tool == inHand,
			Tip: fmt.Sprintf("%s (%s)", info.Name, info.Key.Title()),
		}
		width -= buttons[tool].Width()
	}
	for i := len(buttons) - 1; i >= 0 && width < 0; i-- {
		width += buttons[i].Width()
		buttons[i].Text = ""
		width -= buttons[i].Width()
	}
	return buttons
}
