package desk

import (
	"slices"
	"strconv"

	"github.com/throngsim/throng/app/internal/files"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// bars draws a desk's top and bottom bars.
type bars struct{ *Desk }

func (d bars) topBar(bar canvas.Rect) {
	const pickerWidth = 260
	u := &d.Kit
	u.Canvas.Box(bar, 0, u.Theme.Surface)
	u.Canvas.Box(bar.CutBottom(theme.Hairline), 0, u.Theme.Border)
	bar = bar.Inset(theme.Wide, 0)
	bar.Y += (theme.BarHeight - theme.ControlHeight) / 2
	bar.H = theme.ControlHeight

	// The name gives up its room first, so that the tabs stand over the panels when they can.
	brand := theme.SidebarWidth + theme.Pad - theme.Wide - min(max(1280-bar.W, 0), 150)
	u.Label(bar.CutLeft(brand), "Throng", theme.Brand, canvas.Left, u.Theme.Text)
	d.tabs(&bar)
	if barButton(u, "keys", &bar, ui.Button{Text: "?", Bare: true, Tip: "List the keys (?)"}) {
		d.showKeys = true
	}
	if barButton(u, "theme", &bar, ui.Button{Icon: ui.IconTheme, Bare: true, Tip: "Switch between dark and light (T)"}) {
		switchTheme(&d.Stage)
	}
	if d.Hooks.BarButtons != nil {
		d.Hooks.BarButtons(&bar)
	}
	d.Files.Buttons(u, bar.CutRight(files.ButtonsWidth()))
	d.picker(bar.Inset(max((bar.W-pickerWidth)/2, theme.Gap), 0))
}

// tabs cuts the views' tabs off the left of a bar.
func (d bars) tabs(bar *canvas.Rect) {
	const tabWidth = 84
	var tabs []ui.Option
	for i, v := range d.views {
		tabs = append(tabs, ui.Option{Text: v.Name(), Tip: v.Name() + " (" + strconv.Itoa(i+1) + ")"})
	}
	shown := slices.Index(d.views, d.View())
	if d.Kit.Tabs("views", bar.CutLeft(float64(tabWidth*len(tabs))), &shown, tabs) {
		d.Stage.View = nameOf(d.views[shown])
	}
}

// barButton cuts a button off the right of a bar.
func barButton(u *ui.Kit, id string, bar *canvas.Rect, b ui.Button) bool {
	r := bar.CutRight(b.Width())
	bar.CutRight(theme.Tight + theme.Tight/2)
	return u.Button(id, r, b)
}

func switchTheme(s *view.Stage) {
	if s.ThemeName == "light" {
		s.ThemeName = "dark"
	} else {
		s.ThemeName = "light"
	}
}
