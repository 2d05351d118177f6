package view

import (
	"maps"
	"slices"

	"github.com/throngsim/throng/render"
)

// State is how the user has chosen to look at a run. It changes no result. Screenshots carry it as
// JSON, so the names in its tags must not change.
type State struct {
	// View and ThemeName are names in lower case. An unknown one stands for the first view, or the dark theme.
	View      string        `json:"view"`
	ThemeName string        `json:"theme"`
	Camera    render.Camera `json:"camera,omitzero"`
	// Avatar is the one being inspected, or -1.
	Avatar int `json:"avatar"`
	// Client is the one whose picture is shown.
	Client int `json:"client,omitempty"`
	// Enlarged is the id of the panel that has the whole area, if any has.
	Enlarged string `json:"enlarged,omitempty"`
	// Overlays holds those that the user has switched, by label. It is never nil.
	Overlays map[string]bool `json:"overlays,omitempty"`
	// Picks holds the algorithm chosen for each panel, by the panel's id. It is never nil.
	Picks map[string]string `json:"picks,omitempty"`
	// Mechanism chooses the layouts that show how the algorithms work, in place of their results.
	Mechanism bool `json:"mechanism,omitempty"`
	// Hop is how far the cascade of the iteration at HopTick has been stepped through. For any other, all of it is shown.
	Hop     int `json:"hop,omitempty"`
	HopTick int `json:"hop_tick,omitempty"`
	// Unfolded holds the sidebar's open sections, by name. It is never nil.
	Unfolded map[string]bool `json:"unfolded,omitempty"`
	// Panels, if there are any, take the place of the whole window, as in a clip.
	Panels []string `json:"-"`
	// Presenting is not saved, since opening a picture should not fill the screen.
	Presenting bool `json:"-"`
}

// Clone returns a copy that shares nothing with s, and in which every value makes sense.
func (s State) Clone() State {
	clone := s
	clone.Avatar = max(s.Avatar, -1)
	clone.Client = max(s.Client, 0)
	clone.Overlays = map[string]bool{}
	clone.Picks = map[string]string{}
	clone.Unfolded = map[string]bool{}
	clone.Panels = slices.Clone(s.Panels)
	maps.Copy(clone.Unfolded, s.Unfolded)
	maps.Copy(clone.Overlays, s.Overlays)
	maps.Copy(clone.Picks, s.Picks)
	return clone
}

// Fresh returns the state in which a newly opened run is shown. It keeps the choices that suit any run.
func (s State) Fresh() State {
	return State{
		View: s.View, ThemeName: s.ThemeName, Avatar: -1, Overlays: s.Overlays, Mechanism: s.Mechanism,
		Unfolded: s.Unfolded, Panels: s.Panels, Presenting: s.Presenting,
	}.Clone()
}

// On reports whether an overlay is shown.
func (s State) On(o Overlay) bool {
	if on, switched := s.Overlays[o.Label]; switched {
		return on
	}
	return o.Default
}

// ShowMechanism switches between the layouts.
func (s *State) ShowMechanism(on bool) {
	s.Mechanism = on
	s.Enlarged = ""
}
