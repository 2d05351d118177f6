package desk

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/throngsim/throng/app/internal/files"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/assets"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render/theme"
)

func (d *Desk) topBar(bar canvas.Rect) {
	const tabWidth, pickerWidth = 84, 260
	u := &d.Kit
	u.Canvas.Box(bar, 0, d.theme.Surface)
	u.Canvas.Box(bar.CutBottom(theme.Hairline), 0, d.theme.Border)
	bar = bar.Inset(theme.Wide, 0)
	bar.Y, bar.H = bar.Y+(theme.BarHeight-theme.ControlHeight)/2, theme.ControlHeight

	// The name gives up its room first, so that the tabs stand over the panels when they can.
	brand := theme.SidebarWidth + theme.Pad - theme.Wide - min(max(1280-bar.W, 0), 150)
	u.Label(bar.CutLeft(brand), "Throng", theme.Brand, canvas.Left, d.theme.Text)
	var tabs []ui.Option
	for i, v := range d.views {
		tabs = append(tabs, ui.Option{Text: v.Name(), Tip: v.Name() + " (" + strconv.Itoa(i+1) + ")"})
	}
	u.Tabs("views", bar.CutLeft(float64(tabWidth*len(tabs))), &d.shown, tabs)

	if d.presenting {
		d.presentationBar(bar)
		return
	}
	if d.barButton("keys", &bar, ui.Button{Text: "?", Bare: true, Tip: "List the keys (?)"}) {
		d.showKeys = true
	}
	if d.barButton("theme", &bar, ui.Button{Icon: ui.IconTheme, Bare: true, Tip: "Switch between dark and light (T)"}) {
		d.switchTheme()
	}
	d.studioButtons(&bar)
	d.files.Buttons(u, bar.CutRight(files.ButtonsWidth()))
	d.picker(bar.Inset(max((bar.W-pickerWidth)/2, theme.Gap), 0))
}

// barButton cuts a button off the right of a bar.
func (d *Desk) barButton(id string, bar *canvas.Rect, b ui.Button) bool {
	r := bar.CutRight(b.Width())
	bar.CutRight(theme.Tight + theme.Tight/2)
	return d.Kit.Button(id, r, b)
}

func (d *Desk) switchTheme() {
	if d.theme.Name == theme.Dark().Name {
		d.theme = theme.Light()
	} else {
		d.theme = theme.Dark()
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
	if p := d.stage.Player; p != nil {
		menu.Text = p.Record().DisplayName()
		if file := d.files.Path(); file != "" && p.Record().Title == "" {
			menu.Text = filepath.Base(file)
		}
		chosen = slices.IndexFunc(menu.Options, func(o ui.Option) bool { return strings.EqualFold(o.Text, menu.Text) })
	}
	if d.Kit.Dropdown("scenario", r, &chosen, menu) {
		d.files.Open(menu.Options[chosen].Text)
	}
}
