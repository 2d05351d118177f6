package desk

import (
	"cmp"
	"context"
	"math"

	"github.com/throngsim/throng/app/internal/files"
	"github.com/throngsim/throng/app/internal/planview"
	"github.com/throngsim/throng/app/internal/player"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render/theme"
)

// An opening is a scenario on its way to the window. The one on show runs on until the first tick
// of the new one is ready, and stays if it never is.
type opening struct {
	name   string
	loaded chan loaded
	player *player.Player // nil until loaded
	then   func()         // called once it is on show
}

type loaded struct {
	scenario *scenario.Scenario
	err      error
}

// Open shows a preset or a file, playing.
func (d *Desk) Open(name string) {
	d.load(name, func() (*scenario.Scenario, error) { return scenario.Open(d.catalog, name) }, d.lookAfresh)
}

// Show shows a scenario, playing.
func (d *Desk) Show(s *scenario.Scenario) {
	d.load(s.DisplayName(), func() (*scenario.Scenario, error) { return s, nil }, d.lookAfresh)
}

// restart swaps the run, and keeps the way of looking at it.
func (d *Desk) restart(s *scenario.Scenario) {
	old := d.stage.Player
	d.load(s.DisplayName(), func() (*scenario.Scenario, error) { return s, nil }, func() {
		if d.stage.Player.Speed = old.Speed; old.Playing() {
			d.stage.Player.Play()
		}
	})
}

// lookAfresh starts a newly opened scenario, in a view that has something to show.
func (d *Desk) lookAfresh() {
	overlays := d.stage.Overlays
	d.stage.Look = view.NewLook()
	d.stage.Overlays = overlays
	d.files.Adopt(files.Opened{Scenario: d.stage.Player.Record()})
	*d.Plan() = planview.View{}
	d.stage.Player.Play()
	asked := func(v view.View) bool {
		q, ok := v.(*view.Question)
		return !ok || d.stage.Player.Status().Now.Latest[q.Question] != nil
	}
	for q := sim.Questions - 1; q >= 0 && !asked(d.views[d.shown]); q-- {
		if d.stage.Player.Status().Now.Latest[q] != nil {
			_ = d.ShowView(q.String()) // every question has a view
		}
	}
	d.studio.marked = [2]int{}
	d.restore(d.stage.Player.Record().Moment)
}

// load runs read in the background, and takes the place of any opening under way.
func (d *Desk) load(name string, read func() (*scenario.Scenario, error), then func()) {
	d.cancelOpening()
	o := &opening{name: name, loaded: make(chan loaded, 1), then: then}
	d.opening = o
	go func() {
		s, err := read()
		o.loaded <- loaded{s, err}
	}()
}

func (d *Desk) cancelOpening() {
	if d.opening != nil && d.opening.player != nil {
		d.opening.player.Close()
	}
	d.opening = nil
}

func (d *Desk) finishOpening() {
	if err := d.pollOpening(d.Patient); err != nil {
		d.mishap = err
		d.Kit.Toast(ui.Failure, err.Error())
	}
}

// pollOpening shows the new scenario if it is ready, or returns why it never will be.
func (d *Desk) pollOpening(wait bool) error {
	o := d.opening
	if o == nil || o.player == nil && !wait && len(o.loaded) == 0 {
		return nil
	}
	if o.player == nil {
		result := <-o.loaded
		if result.err != nil {
			d.opening = nil
			return result.err
		}
		o.player = player.New(d.ctx, result.scenario)
	}
	if wait {
		o.player.Settle()
	}
	switch status := o.player.Status(); {
	case status.Err != nil:
		d.cancelOpening()
		return status.Err
	case status.Now != nil:
		if d.stage.Player != nil {
			d.stage.Player.Close()
		}
		d.stage.Player, d.opening = o.player, nil
		o.then()
	}
	return nil
}

// Start shows a scenario, paused at its first tick, and waits for that. The run stops when ctx ends.
func (d *Desk) Start(ctx context.Context, s *scenario.Scenario) error {
	p := player.New(ctx, s)
	d.cancelOpening()
	d.opening = &opening{player: p, then: d.lookAfresh}
	err := d.pollOpening(true)
	p.Pause()
	return err
}

// Still pauses at a tick and waits until it can be drawn. 0 is a screenshot's tick, or else the scenario's last.
func (d *Desk) Still(tick int) error {
	p := d.stage.Player
	p.Pause()
	p.Look(d.stage.Focus())
	if m := p.Record().Moment; m != nil {
		tick = cmp.Or(tick, m.Tick)
	}
	p.Seek(cmp.Or(tick, p.Status().Last))
	p.Settle()
	return p.Status().Err
}

// progress shows slow work over the bottom of the panels.
func (d *Desk) progress(area canvas.Rect) {
	const width, height = 380, 56
	task, share := d.stage.Task, d.stage.Progress
	if o := d.opening; o != nil {
		task, share = "Opening "+o.name, ui.Unknown
		if o.player != nil && o.player.Status().Progress > 0 {
			share = o.player.Status().Progress
		}
	}
	if task == "" {
		return
	}
	r := canvas.Rect{X: math.Round(area.Centre().X - width/2), Y: area.Bottom() - height - 2*theme.Wide, W: width, H: height}
	if d.stage.Player == nil {
		r.Y = math.Round(area.Centre().Y - height/2)
	}
	d.Kit.Card("progress", r)
	r = r.Inset(theme.Pad, theme.Gap)
	cancel := ui.Button{Text: "Cancel"}
	if d.stage.Player != nil && d.Kit.Button("progress/cancel", r.CutRight(cancel.Width()).Inset(0, (r.H-theme.ControlHeight)/2), cancel) {
		d.cancelOpening()
		d.stage.Player.Abandon()
	}
	r.CutRight(theme.Pad)
	d.Kit.Label(r.CutTop(r.H/2+theme.Tight), task+"…", theme.Body, canvas.Left, d.theme.Text)
	d.Kit.Progress(r, share)
}
