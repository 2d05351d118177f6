package desk

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/world"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

// NoInput has the pointer where it touches nothing.
var NoInput = ui.Input{Pointer: r2.Vec{X: -1e6, Y: -1e6}}

// Draw draws the window with no input, and lets no time pass.
func (d *Desk) Draw(c canvas.Canvas) {
	d.Kit.Begin(NoInput, d.Magnified(c), d.Theme())
	d.draw(d.Stage.Begin())
	d.Kit.End()
}

// draw lays the window out. Until the stage is ready there are only the bars.
func (d *Desk) draw(ready bool) {
	area := canvas.Bounds(d.Kit.Canvas)
	footer := area.CutBottom(d.Footer)
	d.Stage.Bare = len(d.Stage.Panels) > 0
	if d.Stage.Bare {
		d.drawChosen(area, ready)
	} else {
		d.drawWhole(area, ready)
	}
	if d.Hooks.Footer != nil && !footer.Empty() {
		d.Hooks.Footer(footer)
	}
	d.progress(area)
	if ready {
		d.View().Dialogs(&d.Stage)
	}
	if d.showKeys {
		d.keysDialog()
	}
}

// drawChosen fills the area with the chosen panels that the scenario has.
func (d *Desk) drawChosen(area canvas.Rect, ready bool) {
	d.Kit.Canvas.Box(area, 0, d.Kit.Theme.Background)
	if !ready {
		return
	}
	var panels []view.Panel
	for _, id := range d.Stage.Panels {
		if p, err := d.Panel(id); err == nil {
			panels = append(panels, p)
		}
	}
	view.Arrange(panels, area.Inset(theme.Gap, theme.Gap))
	for _, p := range panels {
		d.Stage.DrawPanel(p)
	}
}

func (d *Desk) drawWhole(area canvas.Rect, ready bool) {
	c, t := d.Kit.Canvas, d.Kit.Theme
	bottom := area.CutBottom(theme.BarHeight)
	var side canvas.Rect
	margin := float64(theme.Gap)
	if !d.Stage.Presenting {
		bars{d}.topBar(area.CutTop(theme.BarHeight))
		side = area.CutLeft(theme.SidebarWidth)
		c.Box(side, 0, t.Surface)
		c.Box(side.CutRight(theme.Hairline), 0, t.Border)
		margin = theme.Pad
	}
	c.Box(area, 0, t.Background)
	c.Box(bottom, 0, t.Surface)
	c.Box(bottom.CutTop(theme.Hairline), 0, t.Border)
	if crowd := d.Warming(); crowd != nil {
		d.drawWarming(crowd, area.Inset(margin, margin))
	} else if ready {
		drawView(&d.Stage, d.View(), side, area.Inset(margin, margin))
		bars{d}.bottomBar(bottom)
	}
}

// Warming returns the crowd of a scenario that is being opened, if its warm-up is slow.
func (d *Desk) Warming() *world.Snapshot {
	if d.opening == nil {
		return nil
	}
	return d.opening.player.Status().Warming
}

func (d *Desk) drawWarming(crowd *world.Snapshot, r canvas.Rect) {
	m := d.Stage.Map("warming", render.Moment{Now: &sim.Snapshot{World: crowd}, Share: 1}, render.Camera{}, r)
	d.Kit.Clipped(m.Rect, func() {
		m.Ground(render.Ground{})
		m.CrowdBySpeed(nil)
	})
}

// drawView puts the inspector beside the panels, or in the sidebar's place where they have no room to give.
func drawView(s *view.Stage, v view.View, side, area canvas.Rect) {
	const roomy = 1100
	inspector := v.Inspector(s)
	switch {
	case side.Empty():
	case inspector != nil && area.W < roomy:
		inspector(side)
		inspector = nil
	default:
		drawSidebar(s, v, side)
	}
	if inspector != nil {
		r := area.CutRight(theme.SidebarWidth)
		area.CutRight(theme.Pad)
		s.UI.Panel(r)
		inspector(r)
	}
	s.DrawView(v, area)
}

func drawSidebar(s *view.Stage, v view.View, r canvas.Rect) {
	s.UI.Scroll("sidebar/"+v.Name(), r, func(column *canvas.Rect) {
		column.CutLeft(theme.Wide)
		column.CutRight(theme.Wide)
		column.CutTop(theme.Tight)
		v.Sidebar(s, column)
		column.CutTop(theme.Wide)
	})
}

// progress shows slow work over the bottom of the panels.
func (d *Desk) progress(area canvas.Rect) {
	const width = 380
	task, share := d.Stage.Task, d.Stage.Progress
	if o := d.opening; o != nil {
		task = "Opening " + o.name
		if d.Warming() != nil {
			task = "Warming up"
		}
		share = cmp.Or(o.player.Status().Progress, ui.Unknown)
	}
	if task == "" {
		return
	}
	r := canvas.Rect{X: math.Round(area.Centre().X - width/2), Y: area.Bottom() - theme.BarHeight - ProgressHeight - 2*theme.Wide, W: width, H: ProgressHeight}
	if d.Player() == nil && d.Warming() == nil {
		r.Y = math.Round(area.Centre().Y - ProgressHeight/2)
	}
	if ProgressCard(&d.Kit, "progress", r, task+"…", share, d.Player() != nil) {
		d.cancelOpening()
		d.Player().Abandon()
	}
}

// ProgressHeight is that of a [ProgressCard].
const ProgressHeight = 56

// ProgressCard shows the share done of slow work, and reports whether the user cancelled it.
func ProgressCard(u *ui.Kit, id string, r canvas.Rect, text string, share float64, cancellable bool) (cancelled bool) {
	u.Card(id, r)
	r = r.Inset(theme.Pad, theme.Gap)
	if cancel := (ui.Button{Text: "Cancel"}); cancellable {
		cancelled = u.Button(id+"/cancel", r.CutRight(cancel.Width()).Inset(0, (r.H-theme.ControlHeight)/2), cancel)
	}
	r.CutRight(theme.Pad)
	u.Label(r.CutTop(r.H/2+theme.Tight), text, theme.Body, canvas.Left, u.Theme.Text)
	u.Progress(r, share)
	return cancelled
}
