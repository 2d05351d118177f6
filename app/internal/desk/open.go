package desk

import (
	"cmp"
	"encoding/json"

	"github.com/throngsim/throng/app/internal/files"
	"github.com/throngsim/throng/app/internal/player"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// An opening is a scenario on its way to the window. The one on show runs on until the first tick
// of the new one is ready, and stays if it never is.
type opening struct {
	name   string
	player *player.Player
	then   func() // called once it is on show
}

// Start shows a scenario, paused at its first tick, and waits for that.
func (d *Desk) Start(s *scenario.Scenario) error {
	d.Show(files.Opened{Scenario: s})
	if err := d.pollOpening(true); err != nil {
		return err
	}
	d.Player().Pause()
	return nil
}

// Still pauses at a tick and waits until it can be drawn. 0 is a screenshot's tick, or else the scenario's last.
func (d *Desk) Still(tick int) error {
	p := d.Player()
	if m := p.Record().Moment; m != nil {
		tick = cmp.Or(tick, m.Tick)
	}
	d.pauseAt(cmp.Or(tick, p.Status().Last))
	p.Settle()
	return p.Status().Err
}

func (d *Desk) pauseAt(tick int) {
	d.Player().Watch(d.Focus())
	d.Player().PauseAt(tick)
}

func (d *Desk) handleFiles() {
	var run files.Run
	if p := d.Player(); p != nil {
		run = p
	}
	d.Files.Unfinished = ""
	for _, v := range d.views {
		d.Files.Unfinished += v.Unfinished()
	}
	if next, ok := d.Files.Frame(&d.Kit, run); ok {
		d.Show(next)
	}
}

// Show shows a scenario, playing, once its first tick is ready.
func (d *Desk) Show(o files.Opened) {
	d.open(o.Scenario, func() {
		d.closeViews()
		d.views = newViews()
		d.Files.Adopt(o)
		d.Stage.State = d.Stage.Fresh()
		d.Stage.View = cmp.Or(o.View, d.viewFor(d.Player().Status().Now))
		d.Player().Play()
		if m := o.Scenario.Moment; m != nil {
			d.restore(m)
		}
		if d.Hooks.Opened != nil {
			d.Hooks.Opened()
		}
	})
}

// viewFor names the view on show if that applies to a run, or else the last question that the run asks.
func (d *Desk) viewFor(now *sim.Snapshot) string {
	for q := sim.Questions - 1; q >= 0 && !d.View().Applies(now); q-- {
		if now.Latest[q] != nil {
			return q.String()
		}
	}
	return nameOf(d.View())
}

// restore goes to the moment of a scenario that came in a screenshot.
func (d *Desk) restore(m *scenario.Moment) {
	if len(m.Look) > 0 {
		state := d.Stage.State
		state.Overlays = nil
		state.Unfolded = nil
		state.Mechanism = false
		_ = json.Unmarshal(m.Look, &state) // what could be read is better than nothing
		d.Stage.State = state.Clone()
	}
	d.pauseAt(m.Tick)
}

// restart swaps the run, and keeps the way of looking at it.
func (d *Desk) restart(s *scenario.Scenario) {
	old := d.Player()
	d.open(s, func() {
		d.Player().Speed = old.Speed
		if old.Playing() {
			d.Player().Play()
		}
	})
}

// open takes the place of any opening under way.
func (d *Desk) open(s *scenario.Scenario, then func()) {
	d.cancelOpening()
	d.opening = &opening{s.DisplayName(), player.New(d.ctx, s), then}
}

func (d *Desk) cancelOpening() {
	if d.opening != nil {
		d.opening.player.Close()
		d.opening = nil
	}
}

// pollOpening shows the new scenario if it is ready, or returns why it never will be.
func (d *Desk) pollOpening(wait bool) error {
	o := d.opening
	if o == nil {
		return nil
	}
	if wait {
		o.player.Settle()
	}
	switch status := o.player.Status(); {
	case status.Err != nil:
		d.cancelOpening()
		return status.Err
	case status.Now != nil:
		if old := d.Player(); old != nil {
			old.Close()
		}
		d.Stage.Player = o.player
		d.opening = nil
		o.then()
	}
	return nil
}
