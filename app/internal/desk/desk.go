// Package desk is the window's frame: its bars, keys and layout, and which scenario and view are on
// show. Input goes into [Desk.Frame], and marks come out on a Canvas, so tests, 'throng shot' and
// demos drive the same code that a user does.
package desk

import (
	"context"
	"errors"
	"slices"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/files"
	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/app/internal/player"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/zoom"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render/theme"
)

// A Desk is the window's state. One goroutine uses it, which is the drawing one for a real window.
type Desk struct {
	// Kit is exported so that scripts and tests can find its widgets.
	Kit ui.Kit
	// Stage is what the views draw with. It holds the player and the [view.State].
	Stage view.Stage
	// Files opens and saves.
	Files *files.Manager
	Hooks Hooks
	// Synchronous makes each frame wait for the simulation, so that what is drawn depends only on the input.
	Synchronous bool
	// AlwaysQueues has snapshots hold the schedulers' queues, for a twin that draws other panels.
	AlwaysQueues bool
	// Footer is the height left free at the foot of the window.
	Footer float64

	ctx       context.Context // ends the runs
	views     []view.View
	opening   *opening // nil unless a scenario is on its way
	clock     time.Duration
	moving    bool  // the last frame left something moving
	stopped   error // why the run stopped, once the user has been told
	lastError error // the last thing that the simulation refused or failed at
	showKeys  bool
	zoom      zoom.Canvas
}

// Hooks let another package add to the window. Each may be left out.
type Hooks struct {
	// BarButtons cuts its buttons off the right of the top bar.
	BarButtons func(bar *canvas.Rect)
	// Timeline draws over the timeline, onto which x maps ticks.
	Timeline func(r canvas.Rect, x func(tick int) float64)
	// Footer fills the height that [Desk.Footer] leaves free.
	Footer func(r canvas.Rect)
	// Dialogs draws over the views, once in each frame.
	Dialogs func()
	// Opened is called when a newly opened scenario is on show.
	Opened    func()
	Shortcuts []Shortcut
}

// New returns a desk with nothing open. Its runs stop when ctx ends.
func New(ctx context.Context, c scenario.Catalog) *Desk {
	d := &Desk{Files: files.New(c), ctx: ctx, views: newViews()}
	state := view.State{View: nameOf(d.views[0]), ThemeName: theme.Dark().Name}
	d.Stage = view.Stage{UI: &d.Kit, State: state.Fresh(), Restart: d.restart}
	return d
}

// Twin returns a desk that shows what d does, and can be drawn at another size without disturbing
// it. It shares d's player and files, so only draw it, and do not close it.
func (d *Desk) Twin() *Desk {
	twin := &Desk{Files: d.Files}
	twin.Stage = view.Stage{UI: &twin.Kit, Player: d.Player(), State: d.Stage.Clone()}
	for _, v := range d.views {
		twin.views = append(twin.views, v.Twin())
	}
	twin.Stage.Begin()
	return twin
}

// Close stops all work in the background.
func (d *Desk) Close() {
	d.closeViews()
	d.Files.Close()
	d.cancelOpening()
	if p := d.Player(); p != nil {
		p.Close()
	}
}

// Player returns the player of the open scenario, or nil.
func (d *Desk) Player() *player.Player { return d.Stage.Player }

// Theme returns the colours in use.
func (d *Desk) Theme() *theme.Theme { return theme.Named(d.Stage.ThemeName) }

// Busy reports whether a file is being read or written.
func (d *Desk) Busy() bool {
	return d.opening != nil || d.Files.Busy() || slices.ContainsFunc(d.views, view.View.Busy)
}

// LastError is the last thing that the simulation refused or failed at, or nil.
func (d *Desk) LastError() error { return d.lastError }

// NeedsFrame reports whether the picture would change with no input.
func (d *Desk) NeedsFrame(now time.Duration) bool {
	return d.moving || d.opening != nil || d.Kit.NeedsFrame(now)
}

// Frame handles one frame's input, and draws the window.
func (d *Desk) Frame(in ui.Input, c canvas.Canvas) {
	c = d.Magnified(c)
	in.Pointer = r2.Scale(1/d.zoom.By, in.Pointer)
	d.FrameAsIs(in, c)
}

// FrameAsIs is Frame for a canvas and a pointer that are [Desk.Magnified] already.
func (d *Desk) FrameAsIs(in ui.Input, c canvas.Canvas) {
	d.fail(d.pollOpening(d.Synchronous))
	d.advance(in.Time)
	d.Kit.Begin(in, c, d.Theme())
	ready := d.Stage.Begin()
	d.draw(ready)
	if d.Hooks.Dialogs != nil {
		d.Hooks.Dialogs()
	}
	d.takeKeys(ready)
	d.handleFiles()
	d.Kit.End()
	if p := d.Player(); p != nil {
		p.Watch(d.Focus())
		status := p.Status()
		d.moving = status.Busy || status.Now != d.Stage.Now
	}
}

// Magnified returns the canvas to lay the window out on. For an audience that is a small one, so
// that all on it is large.
func (d *Desk) Magnified(c canvas.Canvas) canvas.Canvas {
	fit := func(least r2.Vec) float64 { return max(min(c.Size().X/least.X, c.Size().Y/least.Y), 1) }
	d.zoom.Under = c
	switch s := &d.Stage; {
	case len(s.Panels) > 0:
		d.zoom.By = fit(slideSize)
	case !s.Presenting:
		d.zoom.By = 1
		return c
	case s.Now != nil && len(d.View().Panels(s, canvas.Rect{})) == 1:
		d.zoom.By = min(fit(presentationSize), loneMapMagnification)
	default:
		d.zoom.By = min(fit(presentationSize), mostMagnification)
	}
	return &d.zoom
}

var (
	// slideSize makes the smallest type 14 pixels high in a frame of 1280 × 720.
	slideSize = r2.Vec{X: 1000, Y: 562}
	// presentationSize leaves room for a view's question, its maps and a row of graphs.
	presentationSize = r2.Vec{X: 1100, Y: 675}
)

// These keep the maps of a presentation larger than in the ordinary window, on any larger screen and in a view of one map.
const (
	mostMagnification    = 1.8
	loneMapMagnification = 1.25
)

// Magnification is that of the last frame.
func (d *Desk) Magnification() float64 { return d.zoom.By }

// LongestGap is the most time that passes between frames. After a longer stall the run carries on, and does not leap.
const LongestGap = time.Second / 2

// advance lets the time since the last frame pass, and passes on the simulation's news.
func (d *Desk) advance(now time.Duration) {
	elapsed := min(max(now-d.clock, 0), LongestGap)
	d.clock = now
	p := d.Player()
	switch {
	case p == nil:
		return
	case d.Synchronous:
		p.AdvanceExactly(elapsed)
	default:
		p.Advance(elapsed)
	}
	for _, m := range p.Messages() {
		if m.Failed {
			d.fail(errors.New(m.Text))
		} else {
			d.Kit.Toast(ui.Warning, m.Text)
		}
	}
	if err := p.Status().Err; err != nil && !errors.Is(d.stopped, err) {
		d.stopped = err
		if crash := new(job.Panic); errors.As(err, &crash) {
			err = d.Rescue(crash)
		}
		d.fail(err)
	}
}

// fail tells the user of an error, unless it is nil.
func (d *Desk) fail(err error) {
	if err != nil {
		d.lastError = err
		d.Kit.Toast(ui.Failure, err.Error())
	}
}

// Rescue saves the user's work after a panic, and returns an error that says where it is.
func (d *Desk) Rescue(crash *job.Panic) error {
	if d.Player() == nil {
		return d.Files.Rescue(crash, nil)
	}
	return d.Files.Rescue(crash, d.Player().Record())
}
