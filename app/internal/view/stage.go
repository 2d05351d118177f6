// Package view holds what the window's views share (the [Stage], panels, maps, graphs, the sidebar and
// the inspector) and a file for each question's view, which only says what goes in them.
package view

import (
	"github.com/throngsim/throng/app/internal/player"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render"
)

// A View is one tab of the window.
type View interface {
	// Name is the text of its tab.
	Name() string
	// Sidebar cuts its controls off the top of a scrolling column.
	Sidebar(s *Stage, column *canvas.Rect)
	// Panels divides the area among its panels.
	Panels(s *Stage, area canvas.Rect) []Panel
}

// A Stage is what every view draws with, and the state that they share.
type Stage struct {
	UI *ui.Kit
	render.Painter
	Player *player.Player
	// Status is that of this frame, and always has a snapshot.
	player.Status
	Look

	// Restart begins another run, for the changes that need one.
	Restart func(*scenario.Scenario)
	// PanelMenu, if set, draws a panel's own commands at the right of its title strip, cutting their room off.
	PanelMenu func(p Panel, strip *canvas.Rect)

	settings     *scenario.Scenario
	budgeting    *budgeting    // nil while its dialog is closed
	consultation *consultation // nil while the adviser is closed
	fields       []param.Field
	group        int // the crowd's group that the sidebar shows
}

// Look is how the user has chosen to look at a run. It changes no result.
type Look struct {
	Camera render.Camera
	// Avatar is the one being inspected, or -1, and Client the one whose picture is shown.
	Avatar, Client int
	// Enlarged is the id of the panel that has the whole area, if any has.
	Enlarged string
	// Overlays says which the user has switched, and Picks the algorithm chosen for each panel.
	Overlays map[string]bool
	Picks    map[string]string
}

// NewLook returns the way in which a run is first shown.
func NewLook() Look {
	return Look{Avatar: -1, Overlays: map[string]bool{}, Picks: map[string]string{}}
}

// Begin readies the stage for a frame of the kit, and reports whether there is anything to show.
func (s *Stage) Begin() bool {
	s.Canvas, s.Theme = s.UI.Canvas, s.UI.Theme
	if s.Player == nil {
		return false
	}
	s.Status = s.Player.Status()
	if now := s.Player.Settings(); now != s.settings {
		s.settings, s.fields = now, now.Fields()
	}
	return s.Now != nil
}

// Focus is what snapshots must hold for the present look.
func (s *Stage) Focus() sim.Focus {
	return sim.Focus{Avatar: s.Avatar, Client: s.Client, Routes: s.On(routesOverlay), Volumes: s.On(volumesOverlay)}
}

// Settings returns the scenario as the user has set it, which the picture may lag by a tick or two.
func (s *Stage) Settings() *scenario.Scenario { return s.settings }

// Moment is the instant on show.
func (s *Stage) Moment() render.Moment {
	return render.Moment{Now: s.Now, Before: s.Before, Share: s.Share}
}

// Change changes the running scenario, or tells the user why not.
func (s *Stage) Change(changes ...scenario.Change) {
	var err error
	if changes[0].NeedsRestart() {
		var next *scenario.Scenario
		if next, err = s.Player.Record().Folded().With(changes...); err == nil {
			s.Restart(next)
		}
	} else {
		err = s.Player.Change(changes...)
	}
	if err != nil {
		s.UI.Toast(ui.Failure, err.Error())
	}
}

// An Overlay is a switch in the sidebar that shows some of the workings on the maps.
type Overlay struct {
	Label, Tip string
	Default    bool
}

// On reports whether an overlay is shown.
func (s *Stage) On(o Overlay) bool {
	if on, switched := s.Overlays[o.Label]; switched {
		return on
	}
	return o.Default
}

// The overlays that every view has.
var (
	meshOverlay    = Overlay{Label: "Mesh", Tip: "The triangles into which the floor is cut."}
	regionsOverlay = Overlay{Label: "Regions", Tip: "A colour for each part of the floor that is cut off from the others."}
	routesOverlay  = Overlay{Label: "Routes", Tip: "Where a few hundred of the avatars are going."}
	namesOverlay   = Overlay{Label: "Room names", Tip: "The names that the plan gives its rooms, where they fit."}
)

var commonOverlays = []Overlay{meshOverlay, routesOverlay, regionsOverlay, namesOverlay}

// OverlaysOf lists every overlay of the views.
func OverlaysOf(views []View) (all []Overlay) {
	for _, v := range views {
		if q, ok := v.(*Question); ok {
			all = append(all, q.Overlays...)
		}
	}
	return append(all, commonOverlays...)
}

// volumesOverlay belongs to the Updates view, but a snapshot must be asked for it.
var volumesOverlay = Overlay{Label: "Bounding volumes",
	Tip: "For some hidden avatars, the circle within which each stays out of sight: its temporal bounding volume."}
