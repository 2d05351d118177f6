// Package desk is the whole window, apart from the toolkit that puts it on a screen: input goes into
// [Desk.Frame], and marks come out on a Canvas. So tests, 'throng shot' and demos drive the same
// code that a user does.
package desk

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/files"
	"github.com/throngsim/throng/app/internal/planview"
	"github.com/throngsim/throng/app/internal/player"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/zoom"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render/theme"
)

// A Desk is the window's state. One goroutine uses it.
type Desk struct {
	// Kit is exported so that scripts and tests can find its widgets.
	Kit ui.Kit
	// Patient makes each frame wait for the simulation, so that what is drawn depends only on the input.
	Patient bool

	catalog  scenario.Catalog
	stage    view.Stage
	theme    *theme.Theme
	views    []view.View
	shown    int
	files    *files.Manager
	opening  *opening
	clock    time.Duration
	busy     bool // the last frame left something moving
	failure  error
	crashLog string

	showKeys bool

	studio     studio
	theatre    theatre
	presenting bool
	lens       zoom.Canvas
	footer     float64         // left free for a demo's captions
	mishap     error           // the last thing that the simulation refused or failed at
	ctx        context.Context // ends the runs
}

// New returns a desk with nothing open.
func New(c scenario.Catalog) *Desk {
	d := &Desk{catalog: c, theme: theme.Dark(), files: files.New(c), views: []view.View{view.Updates(), view.Servers(), view.Voice(), &planview.View{}}}
	d.stage = view.Stage{UI: &d.Kit, Look: view.NewLook(), Restart: d.restart, PanelMenu: d.panelMenu}
	d.ctx = context.Background()
	return d
}

// Close stops all work in the background.
func (d *Desk) Close() {
	d.stage.CloseAdviser()
	d.stage.CloseBudget()
	d.files.Close()
	d.stopDemo()
	d.studio.close()
	d.cancelOpening()
	if d.stage.Player != nil {
		d.stage.Player.Close()
	}
}

// Player returns the player of the open scenario, or nil.
func (d *Desk) Player() *player.Player { return d.stage.Player }

// Look returns how the run is being looked at.
func (d *Desk) Look() *view.Look { return &d.stage.Look }

// SetTheme chooses the colours.
func (d *Desk) SetTheme(t *theme.Theme) { d.theme = t }

// UseTheme chooses the colours by name. Any but "light" is dark.
func (d *Desk) UseTheme(name string) {
	if light := theme.Light().Name; (name == light) != (d.theme.Name == light) {
		d.switchTheme()
	}
}

// ShowView switches to the view of that name, in any letter case.
func (d *Desk) ShowView(name string) error {
	var names []string
	for _, v := range d.views {
		names = append(names, strings.ToLower(v.Name()))
	}
	i := slices.Index(names, strings.ToLower(name))
	if i < 0 {
		return fmt.Errorf("there is no view called %q; the views are %s", name, strings.Join(names, ", "))
	}
	d.shown = i
	return nil
}

// SetOverlay switches the overlay of that name, in any letter case and with - for a space.
func (d *Desk) SetOverlay(name string, on bool) error {
	var names []string
	for _, o := range view.OverlaysOf(d.views) {
		names = append(names, strings.ReplaceAll(strings.ToLower(o.Label), " ", "-"))
		if names[len(names)-1] == strings.ReplaceAll(strings.ToLower(name), " ", "-") {
			d.stage.Overlays[o.Label] = on
			return nil
		}
	}
	return fmt.Errorf("there is no overlay called %q; the overlays are %s", name, strings.Join(names, ", "))
}

// Frame handles one frame's input, and draws the window.
func (d *Desk) Frame(in ui.Input, c canvas.Canvas) {
	if d.theatre.showing != nil {
		if d.watchDemo(in, c) {
			return
		}
		in = ui.Input{Time: in.Time, Pointer: in.Pointer} // the rest was meant for the demo
	}
	c = d.magnified(c)
	in.Pointer = r2.Scale(1/d.lens.By, in.Pointer)
	d.frame(in, c)
}

func (d *Desk) frame(in ui.Input, c canvas.Canvas) {
	d.finishOpening()
	d.advance(in.Time)
	d.Kit.Begin(in, c, d.theme)
	ready := d.stage.Begin()
	d.draw(ready)
	d.runTheatre()
	d.runStudio()
	d.shortcuts(ready)
	d.handleFiles()
	d.Kit.End()
	if p := d.stage.Player; p != nil {
		p.Look(d.stage.Focus())
		status := p.Status()
		d.busy = status.Busy || status.Now != d.stage.Now
	}
}

// longestGap is the most time that passes between frames. After a longer stall the run carries on, and does not leap.
const longestGap = time.Second / 2

// advance lets the time since the last frame pass, and passes on the simulation's news.
func (d *Desk) advance(now time.Duration) {
	elapsed := min(max(now-d.clock, 0), longestGap)
	d.clock = now
	p := d.stage.Player
	switch {
	case p == nil:
		return
	case d.Patient:
		p.Glide(elapsed)
	default:
		p.Advance(elapsed)
	}
	d.relay(p)
	if err := p.Status().Err; err != nil && !errors.Is(d.failure, err) {
		d.failure, d.mishap = err, err
		if crash := (*player.Crash)(nil); errors.As(err, &crash) {
			err = d.Rescue(crash.Value, crash.Stack)
		}
		d.Kit.Toast(ui.Failure, err.Error())
	}
}

func (d *Desk) relay(p *player.Player) {
	for _, m := range p.Messages() {
		tone := ui.Warning
		if m.Failed {
			tone, d.mishap = ui.Failure, errors.New(m.Text)
		}
		d.Kit.Toast(tone, m.Text)
	}
}

func (d *Desk) draw(ready bool) {
	area := canvas.Bounds(d.Kit.Canvas)
	area.CutBottom(d.footer)
	top, bottom := area.CutTop(theme.BarHeight), area.CutBottom(theme.BarHeight)
	var side canvas.Rect
	if !d.presenting {
		side = area.CutLeft(theme.SidebarWidth)
	}
	d.Kit.Canvas.Box(area, 0, d.theme.Background)
	d.topBar(top)
	if !d.presenting {
		d.Kit.Canvas.Box(side, 0, d.theme.Surface)
		d.Kit.Canvas.Box(side.CutRight(theme.Hairline), 0, d.theme.Border)
	}
	if ready {
		d.drawView(d.views[d.shown], side, area.Inset(theme.Pad, theme.Pad))
	}
	d.bottomBar(bottom, ready)
	d.progress(area)
	if overlaid, ok := d.views[d.shown].(interface{ Overlay(*view.Stage) }); ok && ready {
		overlaid.Overlay(&d.stage)
	}
	if d.showKeys {
		d.keysDialog()
	}
}

// drawView puts the inspector beside the panels, or in the sidebar's place where they have no room to give.
func (d *Desk) drawView(v view.View, side, area canvas.Rect) {
	const roomy = 1100
	inspecting := d.stage.Inspecting(v)
	switch {
	case side.Empty():
	case inspecting && area.W < roomy:
		d.stage.Inspector(v, side)
		inspecting = false
	default:
		d.sidebar(v, side)
	}
	if inspecting {
		r := area.CutRight(theme.SidebarWidth)
		area.CutRight(theme.Pad)
		d.Kit.Panel(r)
		d.stage.Inspector(v, r)
	}
	d.stage.DrawView(v, area)
}

func (d *Desk) sidebar(v view.View, r canvas.Rect) {
	d.Kit.Scroll("sidebar/"+v.Name(), r, func(column *canvas.Rect) {
		column.CutLeft(theme.Wide)
		column.CutRight(theme.Wide)
		column.CutTop(theme.Tight)
		v.Sidebar(&d.stage, column)
		column.CutTop(theme.Wide)
	})
}

// NeedsFrame reports whether the picture would change with no input.
func (d *Desk) NeedsFrame(now time.Duration) bool {
	return d.busy || d.theatre.showing != nil || d.opening != nil || d.Kit.NeedsFrame(now)
}
