package desk

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/throngsim/throng/app/internal/files"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/assets"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render/theme"
)

func (d *Desk) topBar(bar canvas.Rect) {
	const tabWidth, pickerWidth = 84, 260
	u := &d.Kit
	u.Canvas.Box(bar, 0, u.Theme.Surface)
	u.Canvas.Box(bar.CutBottom(theme.Hairline), 0, u.Theme.Border)
	bar = bar.Inset(theme.Wide, 0)
	bar.Y += (theme.BarHeight - theme.ControlHeight) / 2
	bar.H = theme.ControlHeight

	// The name gives up its room first, so that the tabs stand over the panels when they can.
	brand := theme.SidebarWidth + theme.Pad - theme.Wide - min(max(1280-bar.W, 0), 150)
	u.Label(bar.CutLeft(brand), "Throng", theme.Brand, canvas.Left, u.Theme.Text)
	var tabs []ui.Option
	for i, v := range d.views {
		tabs = append(tabs, ui.Option{Text: v.Name(), Tip: v.Name() + " (" + strconv.Itoa(i+1) + ")"})
	}
	shown := slices.Index(d.views, d.View())
	if u.Tabs("views", bar.CutLeft(float64(tabWidth*len(tabs))), &shown, tabs) {
		d.Stage.View = nameOf(d.views[shown])
	}

	presenting := d.Stage.Presenting
	if presenting && barButton(u, "present/leave", &bar, ui.Button{Icon: ui.IconClose, Bare: true, Tip: "Leave presentation mode (F5)"}) {
		d.Stage.Presenting = false
	}
	if !presenting && barButton(u, "keys", &bar, ui.Button{Text: "?", Bare: true, Tip: "List the keys (?)"}) {
		d.showKeys = true
	}
	if !presenting && barButton(u, "theme", &bar, ui.Button{Icon: ui.IconTheme, Bare: true, Tip: "Switch between dark and light (T)"}) {
		switchTheme(&d.Stage)
	}
	if d.Hooks.BarButtons != nil {
		d.Hooks.BarButtons(&bar)
	}
	if !presenting {
		d.Files.Buttons(u, bar.CutRight(files.ButtonsWidth()))
		d.picker(bar.Inset(max((bar.W-pickerWidth)/2, theme.Gap), 0))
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

// builtins lists the presets, the default first, and then the plans.
var builtins = sync.OnceValue(func() (options []ui.Option) {
	for _, a := range assets.Scenarios.All() {
		options = append(options, ui.Option{Text: a.Name, Tip: a.About, Note: "preset"})
	}
	i := slices.IndexFunc(options, func(o ui.Option) bool { return o.Text == scenario.Default })
	options = slices.Concat(options[i:i+1], options[:i], options[i+1:])
	for _, a := range assets.Plans.All() {
		options = append(options, ui.Option{Text: a.Name, Tip: a.About, Note: "plan"})
	}
	return options
})

func (d *Desk) picker(r canvas.Rect) {
	menu, chosen := ui.Dropdown{Options: builtins(), Tip: "Open a preset or a built-in plan."}, -1
	if p := d.Player(); p != nil {
		menu.Text = p.Record().DisplayName()
		if file := d.Files.Path(); file != "" && p.Record().Title == "" {
			menu.Text = filepath.Base(file)
		}
		chosen = slices.IndexFunc(menu.Options, func(o ui.Option) bool { return strings.EqualFold(o.Text, menu.Text) })
	}
	if d.Kit.Dropdown("scenario", r, &chosen, menu) {
		d.Files.Open(menu.Options[chosen].Text)
	}
}
