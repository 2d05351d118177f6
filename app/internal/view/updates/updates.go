// Package updates is the view of which position updates a client is sent.
package updates

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/updates"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

var (
	volumesOverlay = view.Overlay{Label: "Bounding volumes", Ask: func(f *sim.Focus) { f.Volumes = true },
		Tip: "For some hidden avatars, the circle within which each stays out of sight: its temporal bounding volume."}
	trianglesOverlay = view.Overlay{Label: "Visible triangles", Tip: "The triangles of the mesh that may be seen from the viewpoint."}
	levelsOverlay    = view.Overlay{Label: "Priority levels", Ask: func(f *sim.Focus) { f.Queues = true },
		Tip: "A scheduler's queues, under its client's map."}
	sendsOverlay = view.Overlay{Label: "Flash each send", Tip: "Light up the avatars that were sent in this tick. It is always on in How it works, and for a small crowd."}
)

var clientIDs = [2]string{"client-1", "client-2"}

type updatesView struct {
	*view.Question
	budget budgetDialog
}

// New returns the view. Its results are the four panels of the Priority Round-Robin paper.
func New() view.View {
	v := new(updatesView)
	v.Question = &view.Question{
		Question:   sim.Updates,
		Asks:       "Who gets the next update?",
		Explains:   "Bandwidth allows only some of the position updates. Which are sent?",
		Switches:   []view.Overlay{playerOverlay, badPlacesOverlay, sendsOverlay, levelsOverlay, volumesOverlay, trianglesOverlay},
		Extras:     map[string]func(*view.Stage, *canvas.Rect){"Clients": clientPicker},
		Essentials: essentials,
		Actions:    v.budget.button,
		Score:      scoreboard,
		Derived:    derived,
		Layout:     panels,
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

func essentials(s *scenario.Scenario) []string {
	budget, filter := "updates.per_tick", "updates.culling"
	if s.Updates.Link.KbitPerSecond != nil {
		budget = "updates.link.kbit_per_second"
	}
	if s.Updates.Selective() {
		filter = "updates.display.mode" // interest already decides who is sent
	}
	return []string{budget, "updates.link.loss", filter}
}

func panels(s *view.Stage, area canvas.Rect) []view.Panel {
	all := []view.Panel{
		{ID: "server", Draw: serverPanel},
		{ID: clientIDs[0], Draw: func(p *view.Pane) { clientPanel(p, 0) }},
		{ID: clientIDs[1], Draw: func(p *view.Pane) { clientPanel(p, 1) }},
		errorPanel(s),
		{ID: "queues-1", Kind: view.RowsPanel, Draw: func(p *view.Pane) { queuesPanel(p, 0) }},
		{ID: "queues-2", Kind: view.RowsPanel, Draw: func(p *view.Pane) { queuesPanel(p, 1) }},
		view.Graph("by-speed", "Error by speed", classChart, classNote),
		{ID: "sawtooth", Kind: view.GraphPanel, Chart: sawtoothChart, Draw: sawtoothPanel},
	}
	return view.Placed(all, layout(s, area))
}

// layout places the panels of the results, or those of the mechanism.
func layout(s *view.Stage, area canvas.Rect) map[string]canvas.Rect {
	const tall, mapsShare = 600, 0.44
	switch {
	case !s.Mechanism:
		r := view.Quarters(area)
		return map[string]canvas.Rect{"server": r[0], "error": r[1], clientIDs[0]: r[2], clientIDs[1]: r[3]}
	case area.H >= tall:
		top, bottom := view.Stack(area, mapsShare)
		maps, r := view.Columns(top, 2), view.Quarters(bottom)
		return map[string]canvas.Rect{clientIDs[0]: maps[0], clientIDs[1]: maps[1], "queues-1": r[0], "queues-2": r[1], "by-speed": r[2], "sawtooth": r[3]}
	}
	top, bottom := view.Stack(area, 0.5)
	a, b := view.Columns(top, 3), view.Columns(bottom, 3)
	return map[string]canvas.Rect{clientIDs[0]: a[0], clientIDs[1]: a[1], "by-speed": a[2], "queues-1": b[0], "queues-2": b[1], "sawtooth": b[2]}
}

// headline is the figure that the scoreboard and the graph show: the question's first, except that a
// crowd small enough to follow by eye has its error as a mean.
func headline(s *view.Stage) *figures.Column {
	rows := s.Now.Latest[sim.Updates].Rows
	if len(rows) == 0 {
		return updates.OverallError
	}
	first := rows[0].Figures[0].Column
	if first.Key == updates.OverallError.Key && render.Lettered(s.Now.World) {
		return updates.MeanError.In(first.Unit)
	}
	return first
}

func figureName(figure *figures.Column) string {
	if figure.Key == updates.OverallError.Key {
		return "summed error"
	}
	return strings.ReplaceAll(figure.Key, "_", " ")
}

func scores(s *view.Stage, upTo int) []view.Score {
	return s.RecentScores(sim.Updates, headline(s), upTo)
}

func sides(s *view.Stage) [2]int {
	return s.Sides(sim.Updates, func(tick int) []view.Score { return scores(s, tick) })
}

func scoreboard(s *view.Stage) view.Scoreboard {
	u := s.Now.Scenario.Updates
	budget := human.Count(u.PerTick, "update") + " a tick"
	if u.Link.KbitPerSecond != nil {
		budget = human.WithUnit(human.Number(*u.Link.KbitPerSecond), "kbit/s")
	}
	about := figureName(headline(s)) + " over the " + s.Recently() + "; lower is better"
	return view.Scoreboard{
		About:  []string{human.Count(s.Now.World.Count, "avatar") + ", " + budget + " · " + about, about},
		Scores: view.Rank(scores(s, s.Now.Tick)),
	}
}

func serverPanel(p *view.Pane) {
	u := p.Now.Updates
	p.Title("Server")
	avatars := human.Count(p.Now.World.Count, "avatar")
	scheduler, byError := colouringScheduler(p.Stage)
	if byError {
		sends := "sends " + human.WithUnit(human.Number(p.Figure(sim.Updates, scheduler.Name, updates.TotalBandwidth)/1000), "Mbit/s")
		p.Note("what each player sees under "+scheduler.Short+" · "+sends, scheduler.Short+" "+sends, sends)
	} else {
		p.Note(avatars+" · "+human.Int(u.VisibleCount)+" visible", avatars)
	}
	p.Map(view.MapView{Ground: sight(p.Stage), Handles: viewpoint(p.Stage), Click: pickClient(p.Stage), Draw: func(m *render.Map) []render.Key {
		var keys []render.Key
		if byError {
			keys = m.CrowdByError(scheduler.Name, errorUnit(p.Stage))
		} else {
			keys = m.CrowdBySpeed(visible(p.Stage))
		}
		keys = append(keys, m.Volumes()...)
		for client, at := range u.Viewpoints {
			if client != u.Client {
				m.Star(m.Screen(at), render.StarRadius/2, p.Theme.Muted)
			}
		}
		if len(viewpoint(p.Stage)) == 0 {
			return keys
		}
		return append(keys, render.Key{Text: "viewpoint", Colour: p.Theme.Map.Viewpoint, Symbol: render.StarSymbol})
	}})
}

func clientPanel(p *view.Pane, side int) {
	const roomForScore, queuesShare = 110, 0.45
	p.Reserve = roomForScore
	rival, ok := p.Rival(sim.Updates, "Client", sides(p.Stage)[side])
	if !ok {
		return
	}
	board := scores(p.Stage, p.Now.Tick)
	score := board[slices.IndexFunc(board, func(s view.Score) bool { return s.Name == rival.Name })].Text
	worstButton(p, rival.Name, canvas.Measure(score, theme.Body))
	p.Note(figureName(headline(p.Stage))+" "+score+", "+p.Recently(), score+", "+p.Recently(), score)
	if p.On(levelsOverlay) && !p.Mechanism && len(p.Now.Queues[rival.Name]) > 0 {
		drawQueues(p.Stage, p.Body.CutBottom(math.Floor(queuesShare*p.Body.H)), rival)
	}
	p.Map(view.MapView{Ground: sight(p.Stage), Handles: viewpoint(p.Stage), Pickable: visible(p.Stage), CloseUp: surroundings(p.Stage), Draw: func(m *render.Map) []render.Key {
		if keys := playersView(p, m, rival, side); keys != nil {
			return keys
		}
		keys, client := m.Errors(rival.Name, p.Colour(rival)), p.Now.Updates.Rival(rival.Name)
		if client != nil && (p.On(sendsOverlay) || p.Mechanism || render.Lettered(p.Now.World)) {
			keys = append(keys, m.Sends(client))
		}
		return keys
	}})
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

// viewpoint is the star of the client on show. A slide of a small crowd leaves it out if it changes nothing.
func viewpoint(s *view.Stage) []view.Handle {
	u := s.Now.Updates
	if s.Bare && !u.Culling && errorUnit(s) == "length" && render.Lettered(s.Now.World) && u.Follows < 0 {
		return nil
	}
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
	slider := ui.Slider{Label: "Client shown", Max: float64(clients - 1), Whole: true, Tip: "Whose picture the panels show. A click in the server panel chooses too."}
	if s.UI.Slider("client", column.CutTop(theme.SliderHeight), &shown, slider).Changed {
		s.Client = int(min(max(shown, 0), slider.Max))
	}
}

// pickClient shows the client whose star was clicked, or whose avatar when each has one.
func pickClient(s *view.Stage) func(*render.Map, ui.Gesture) bool {
	return func(m *render.Map, g ui.Gesture) bool {
		clicked := func(at r2.Vec) bool { return r2.Norm(r2.Sub(m.Screen(at), g.Pointer)) <= render.StarRadius/2+1 }
		i := slices.IndexFunc(s.Now.Updates.Viewpoints, clicked)
		if s.Now.Scenario.Updates.Clients == updates.AllClients {
			i = m.Pick(g.Pointer, nil)
		}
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
