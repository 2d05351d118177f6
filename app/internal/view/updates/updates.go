// Package updates is the view of which position updates a client is sent.
package updates

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/updates"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/chart"
	"github.com/throngsim/throng/render/theme"
)

var (
	volumesOverlay = view.Overlay{Label: "Bounding volumes", Ask: func(f *sim.Focus) { f.Volumes = true },
		Tip: "For some hidden avatars, the circle within which each stays out of sight: its temporal bounding volume."}
	trianglesOverlay = view.Overlay{Label: "Visible triangles", Tip: "The triangles of the mesh that may be seen from the viewpoint."}
	levelsOverlay    = view.Overlay{Label: "Priority levels", Tip: "Each level's size, mean error per unit (EPU) and share of the looks, in the panel of a scheduler that has levels."}
)

type updatesView struct {
	*view.Question
	budget budgetDialog
}

// New returns the view of the four panels in the Priority Round-Robin paper.
func New() view.View {
	v := new(updatesView)
	v.Question = &view.Question{
		Question: sim.Updates,
		Asks:     "Bandwidth allows only some of the position updates. Which are sent?",
		Switches: []view.Overlay{levelsOverlay, volumesOverlay, trianglesOverlay},
		Extras:   map[string]func(*view.Stage, *canvas.Rect){"Budget": v.budget.button, "Clients": clientPicker},
		Derived:  derived,
		Layout:   panels,
	}
	return v
}

func (v *updatesView) Dialogs(s *view.Stage) { v.budget.draw(s) }
func (v *updatesView) Close()                { v.budget.close() }

func derived(s *view.Stage, key string) float64 {
	if u := s.Settings().Updates; key == "updates.examine_per_tick" && u.Link.KbitPerSecond == nil {
		return float64(u.PerTick)
	}
	return 0
}

func panels(s *view.Stage, area canvas.Rect) []view.Panel {
	r := view.Quarters(area)
	verdict := func(s *view.Stage) []string { return s.Verdict(sim.Updates, updates.OverallError, "error") }
	return []view.Panel{
		{ID: "server", Rect: r[0], Draw: serverPanel},
		view.Graph("error", "Overall error", r[1], errorChart, verdict),
		{ID: "client-1", Rect: r[2], Draw: func(p *view.Pane) { clientPanel(p, 1) }},
		{ID: "client-2", Rect: r[3], Draw: func(p *view.Pane) { clientPanel(p, 0) }},
	}
}

func serverPanel(p *view.Pane) {
	u := p.Now.Updates
	p.Title("Server")
	avatars := human.Count(p.Now.World.Count, "avatar")
	p.Note(avatars+" · "+human.Int(u.VisibleCount)+" visible", avatars)
	p.Map(view.MapView{Ground: sight(p.Stage), Handles: viewpoint(p.Stage), Click: pickClient(p.Stage), Draw: func(m *render.Map) []render.Key {
		keys := m.CrowdBySpeed(visible(p.Stage))
		keys = append(keys, m.Volumes()...)
		for client, at := range u.Viewpoints {
			if client != u.Client {
				m.Star(m.Screen(at), render.StarRadius/2, p.Theme.Muted)
			}
		}
		return append(keys, render.Key{Text: "viewpoint", Colour: p.Theme.Map.Viewpoint, Symbol: render.StarSymbol})
	}})
}

func clientPanel(p *view.Pane, place int) {
	rival, ok := p.Rival(sim.Updates, "Client", place)
	if !ok {
		return
	}
	worstButton(p, rival.Name)
	unit := errorUnit(p.Stage)
	mean := "mean " + render.Quantity(p.Figure(sim.Updates, rival.Name, updates.MeanError), unit, p.Now.Unit)
	p.Note(mean+" · p99 "+render.Quantity(p.Now.Summary[sim.Updates].Row(rival.Name).Get(updates.P99Error), unit, p.Now.Unit), mean)
	p.Map(view.MapView{Ground: sight(p.Stage), Handles: viewpoint(p.Stage), Pickable: visible(p.Stage), Draw: func(m *render.Map) []render.Key {
		return m.Errors(rival.Name, p.Colour(rival))
	}})
	for _, r := range p.Now.Updates.Rivals {
		if r.Name == rival.Name && r.Levels != nil && p.On(levelsOverlay) {
			p.Levels(p.Body, r.Levels, p.Colour(rival))
		}
	}
}

func visible(s *view.Stage) func(avatar int) bool {
	visible := s.Now.Updates.Visible
	return func(avatar int) bool { return avatar < len(visible) && visible[avatar] }
}

func sight(s *view.Stage) render.Ground {
	g := render.Sight(s.Moment())
	if s.On(trianglesOverlay) {
		g.Triangles = s.Now.Updates.Triangles
	}
	return g
}

// viewpoint is the star of the client on show.
func viewpoint(s *view.Stage) []view.Handle {
	u := s.Now.Updates
	h := view.Handle{
		ID: "viewpoint", At: u.Eye, Tip: "The client's viewpoint. Drag it.",
		Move: func(to r2.Vec) { moveViewpoint(s, to) },
		Draw: func(m *render.Map, at r2.Vec, hot bool) {
			radius := float64(render.StarRadius)
			if hot {
				radius++
			}
			m.Star(at, radius, s.Theme.Map.Viewpoint)
		},
	}
	if s.Now.World.Present(u.Follows) {
		h.At, h.Move = s.Now.World.At(u.Follows), nil
		h.Tip = fmt.Sprintf("The viewpoint of client %d, which follows avatar %d.", u.Client, u.Follows)
	}
	return []view.Handle{h}
}

func moveViewpoint(s *view.Stage, to r2.Vec) {
	u := s.Now.Updates
	if u.Client == 0 {
		s.Change(scenario.Set("updates.viewpoint", s.OnFloor(to)))
		return
	}
	others := slices.Clone(u.Viewpoints[1:])
	others[u.Client-1] = s.OnFloor(to)
	s.Change(scenario.Set("updates.other_viewpoints", others))
}

// clientPicker chooses whose picture the panels show, when there are several clients.
func clientPicker(s *view.Stage, column *canvas.Rect) {
	clients := s.Now.Updates.Clients
	if clients < 2 {
		return
	}
	shown := float64(min(s.Client, clients-1))
	slider := ui.Slider{Label: "Client shown", Max: float64(clients - 1), Whole: true, Tip: "Whose picture the panels show. A click on a star chooses too."}
	if s.UI.Slider("client", column.CutTop(theme.SliderHeight), &shown, slider).Changed {
		s.Client = int(min(max(shown, 0), slider.Max))
	}
}

// pickClient shows the client whose star was clicked.
func pickClient(s *view.Stage) func(*render.Map, ui.Gesture) bool {
	return func(m *render.Map, g ui.Gesture) bool {
		clicked := func(at r2.Vec) bool { return r2.Norm(r2.Sub(m.Screen(at), g.Pointer)) <= render.StarRadius/2+1 }
		i := slices.IndexFunc(s.Now.Updates.Viewpoints, clicked)
		if i >= 0 {
			s.Client = i
		}
		return i >= 0
	}
}

// errorUnit is that of the metric in use.
func errorUnit(s *view.Stage) string {
	for _, f := range s.Now.Latest[sim.Updates].All {
		if f.Key == updates.OverallError.Key {
			return f.Unit
		}
	}
	return "length"
}

func errorChart(s *view.Stage) *chart.Chart {
	c := s.Timeline(sim.Updates, updates.OverallError, "summed error", errorUnit(s))
	bound := s.Series(sim.Updates, "", updates.LowerBound)
	if slices.ContainsFunc(bound.Y, func(v float64) bool { return v > 0 && !math.IsInf(v, 0) }) {
		bound.Name, bound.Colour, bound.Dash = "Bound", s.Theme.Muted, chart.Dashed
		c.Series = append(c.Series, bound)
	}
	return c
}
