package view

import (
	"github.com/throngsim/throng/app/internal/player"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render"
)

// A Stage is what every view draws with, and the state that they share. The desk owns it, and only
// the goroutine that draws touches it. Views are called between [Stage.Begin] and the frame's end.
type Stage struct {
	UI *ui.Kit
	render.Painter
	// Player is nil until a scenario is open.
	Player *player.Player
	// Status is that of this frame. It has a snapshot whenever a view is called.
	player.Status
	State

	// Group is the crowd's group that the sidebar shows, and that the editor draws for.
	Group int
	// Bare says that the panels are drawn for a figure or a clip, and so should leave out their buttons.
	Bare bool
	// Printing says that a panel is a figure by itself: it has no card, and its axes end with its data.
	Printing bool
	// Restart begins another run, for the changes that need one.
	Restart func(*scenario.Scenario)
	// PanelMenu, if set, draws a panel's own commands at the right of its title strip, cutting their room off.
	PanelMenu func(p Panel, strip *canvas.Rect)

	settings    *scenario.Scenario
	fields      []param.Field                // those of settings
	projections map[string]render.Projection // of each panel's map, as last drawn
}

// Begin readies the stage for a frame of the kit, and reports whether there is anything to show.
func (s *Stage) Begin() bool {
	s.Canvas = s.UI.Canvas
	s.Theme = s.UI.Theme
	if s.Player == nil {
		return false
	}
	s.Status = s.Player.Status()
	if now := s.Player.Settings(); now != s.settings {
		s.settings = now
		s.fields = now.Fields()
	}
	return s.Now != nil
}

// Settings returns the scenario as the user has set it, which the picture may lag by a tick or two.
func (s *Stage) Settings() *scenario.Scenario { return s.settings }

// Moment is the instant on show.
func (s *Stage) Moment() render.Moment {
	return render.Moment{Now: s.Now, Before: s.Before, Share: s.Share}
}

// Change changes the running scenario, or tells the user why not.
func (s *Stage) Change(changes ...scenario.Change) {
	if err := s.change(changes); err != nil {
		s.UI.Toast(ui.Failure, err.Error())
	}
}

func (s *Stage) change(changes []scenario.Change) error {
	if !changes[0].NeedsRestart() {
		return s.Player.Change(changes...)
	}
	next, err := s.Player.Record().Folded().With(changes...)
	if err == nil {
		s.Restart(next)
	}
	return err
}
