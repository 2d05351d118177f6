package files

import (
	"path/filepath"
	"slices"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

var (
	openButton = ui.Button{Text: "Open", Tip: "Open a scenario, or import a plan (Ctrl+O). You can also drop a file on the window."}
	saveButton = ui.Button{Text: "Save", Tip: "Save the scenario (Ctrl+S)"}
	moreButton = ui.Button{Icon: ui.IconMore, Tip: "New, Save as and recent files"}
)

// ButtonsWidth is the room that [Manager.Buttons] needs.
func ButtonsWidth() float64 {
	return openButton.Width() + saveButton.Width() + moreButton.Width() + 2*theme.Gap
}

// Buttons draws Open, Save and the menu of everything else.
func (m *Manager) Buttons(u *ui.Kit, r canvas.Rect) {
	if u.Button("open", r.CutLeft(openButton.Width()), openButton) {
		m.browse()
	}
	r.CutLeft(theme.Gap)
	if u.Button("save", r.CutLeft(saveButton.Width()), saveButton) {
		m.save()
	}
	r.CutLeft(theme.Gap)
	options := []ui.Option{
		{Text: "New plan", Icon: ui.IconPlus, Note: "Ctrl+N"},
		{Text: "Save as", Icon: ui.IconFile, Note: "Ctrl+Shift+S"},
		{Text: "Save replay as", Icon: ui.IconPlay, Tip: "A copy that repeats this run exactly, with each change at its tick."},
	}
	commands := []func(){func() { m.newPlan() }, m.saveAs, func() { m.chooseTarget("Save a replay", "-replay", true) }}
	for _, path := range m.memory.recent {
		option := ui.Option{Text: filepath.Base(path), Icon: ui.IconFolder, Note: filepath.Dir(path)}
		if slices.ContainsFunc(options, func(o ui.Option) bool { return o.Text == option.Text }) {
			option.Text, option.Note = path, ""
		}
		options = append(options, option)
		commands = append(commands, func() { m.Open(path) })
	}
	if i, picked := u.MenuButton("files", r.CutLeft(moreButton.Width()), moreButton, options); picked {
		commands[i]()
	}
}
