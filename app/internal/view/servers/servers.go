// Package servers is the view of which server owns each avatar.
package servers

import (
	"cmp"
	"math"
	"slices"

	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/servers"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

var (
	migrationsOverlay = view.Overlay{Label: "Migrations", Default: true,
		Tip: "An arrow for each stream of avatars in the latest iteration, and a ring round each that changed server."}
	centresOverlay = view.Overlay{Label: "Centres of mass", Default: true,
		Tip: "The mean position of each server's avatars. The badge of a full server is framed in red."}
	heatOverlay = view.Overlay{Label: "Load heat map",
		Tip: "Colour the avatars by the load that they cause, not by their server."}
	serverRegionsOverlay = view.Overlay{Label: "Server regions", Default: true,
		Tip: "The ground that each server holds, under the balancers that divide it."}
)

// The ids of the two maps.
var clusterMaps = [2]string{"cluster-1", "cluster-2"}

// New returns the view.
func New() view.View {
	hot := new(hotPoints)
	return &view.Question{
		Question:   sim.Servers,
		Asks:       "Which server takes whom?",
		Explains:   "Which server should own each avatar, so that none runs out of processor time?",
		Switches:   []view.Overlay{migrationsOverlay, centresOverlay, heatOverlay, serverRegionsOverlay},
		Essentials: func(*scenario.Scenario) []string { return []string{"servers.count"} },
		Layout:     func(s *view.Stage, area canvas.Rect) []view.Panel { return view.Placed(panels(hot), layout(s, area)) },
		Score:      scoreboard,
		Derived:    derivedWorkload,
		Actions: func(s *view.Stage, column *canvas.Rect) {
			serviceSwitches(s, column)
			cascadeControls(s, column)
			hot.controls(s, column)
		},
	}
}

func panels(hot *hotPoints) []view.Panel {
	return []view.Panel{
		{ID: clusterMaps[0], Draw: func(p *view.Pane) { clusterMap(p, 0, hot) }},
		{ID: clusterMaps[1], Draw: func(p *view.Pane) { clusterMap(p, 1, hot) }},
		{ID: "processors", Kind: view.GraphPanel, Chart: processorChart, Draw: processors},
		view.Graph("peak-load", "Peak load", peakChart, limitNote),
		view.Graph("moves", "Avatars moved", movesChart, func(*view.Stage) []string {
			return []string{"solid: every transfer · dashed: net", "dashed: net"}
		}),
		{ID: "loads-1", Kind: view.RowsPanel, Draw: func(p *view.Pane) { loadsPanel(p, 0) }},
		{ID: "loads-2", Kind: view.RowsPanel, Draw: func(p *view.Pane) { loadsPanel(p, 1) }},
		{ID: "hops", Kind: view.ControlPanel, Draw: func(p *view.Pane) { hopButtons(p.Stage, p.Body.Inset(0, (p.Body.H-theme.ControlHeight)/2)) }},
	}
}

func layout(s *view.Stage, area canvas.Rect) map[string]canvas.Rect {
	const mapsShare = 0.55
	top, bottom := view.Stack(area, mapsShare)
	maps, halves, thirds := view.Columns(top, 2), view.Columns(bottom, 2), view.Columns(bottom, 3)
	if s.Mechanism {
		return map[string]canvas.Rect{clusterMaps[0]: maps[0], clusterMaps[1]: maps[1], "loads-1": halves[0], "loads-2": halves[1]}
	}
	return map[string]canvas.Rect{clusterMaps[0]: maps[0], clusterMaps[1]: maps[1], "processors": thirds[0], "peak-load": thirds[1], "moves": thirds[2]}
}

// scoreboard counts moves past the physical limit too, where the summary stops.
func scoreboard(s *view.Stage) view.Scoreboard {
	var scores []view.Score
	for _, rival := range s.Running(sim.Servers) {
		line, score := s.Series(sim.Servers, rival.Name, servers.Moved), view.Score{Info: rival, Note: "never full"}
		for i, moved := range line.Y {
			if moved > 0 && int(line.Start)+i <= s.Now.Tick {
				score.Value += moved
			}
		}
		score.Text = human.Int(int(score.Value))
		if tick := s.Now.Summary[sim.Servers].Row(rival.Name).Get(servers.SaturatedTick); tick > 0 {
			score.Note = "full at " + s.Seconds(int(tick))
			score.Trouble = true
		}
		scores = append(scores, score)
	}
	fullAt := func(score view.Score) float64 {
		return s.Now.Summary[sim.Servers].Row(score.Name).Get(servers.SaturatedTick)
	}
	view.Rank(scores)
	if first := slices.IndexFunc(scores, func(s view.Score) bool { return s.Trouble }); first >= 0 { // of those, the last to fill up did best
		slices.SortStableFunc(scores[first:], func(a, b view.Score) int { return cmp.Compare(fullAt(b), fullAt(a)) })
	}
	about := "Avatars moved in the " + s.Seconds(s.Now.Tick) + " so far; fewer is better, if no server fills up"
	return view.Scoreboard{About: []string{about}, Scores: scores}
}

// shownClusters returns the clusters of the two maps, or the one that both show.
func shownClusters(s *view.Stage) (shown []*servers.Rival) {
	rivals := s.Running(sim.Servers)
	if len(rivals) == 0 {
		return nil
	}
	for place, id := range clusterMaps {
		if r := s.Now.Servers.Rival(rivals[s.Picked(rivals, id, place)].Name); r != nil && (len(shown) == 0 || shown[0] != r) {
			shown = append(shown, r)
		}
	}
	return shown
}

func clusterMap(p *view.Pane, place int, hot *hotPoints) {
	v := view.MapView{Draw: view.CrowdBySpeed, Handles: hot.handles(p.Stage), Click: hot.click(p.Stage)}
	if p.Now.Servers == nil {
		p.Title("Map")
		p.Note("balancing starts with the next tick")
		p.Map(v)
		return
	}
	info, ok := p.Rival(sim.Servers, "Map", place)
	if !ok {
		return
	}
	if r := p.Now.Servers.Rival(info.Name); r != nil {
		p.Note(movesNotes(p.Stage, r)...)
		v.Draw = func(m *render.Map) []render.Key { return append(drawCluster(p, m, r), hot.keys(p.Stage)...) }
	}
	p.Map(v)
}

func drawCluster(p *view.Pane, m *render.Map, r *servers.Rival) (keys []render.Key) {
	if p.On(serverRegionsOverlay) {
		m.ServerRegions(r)
	}
	owners := r.Owner
	if stepping(p.Stage) {
		owners = r.OwnersAfter(hopsDone(p.Stage, r))
	}
	var crowd []render.Key
	if p.On(heatOverlay) {
		crowd = m.CrowdByLoad()
	} else {
		crowd = append(crowd, m.CrowdByServer(owners, len(r.Servers)))
	}
	m.AreaOfInterest()
	badges := m.Badges(r)
	switch {
	case stepping(p.Stage):
		keys = drawHop(m, r.Hops[:hopsDone(p.Stage, r)], badges)
	case p.On(migrationsOverlay) && r.Moved > 0:
		m.Moved(r.Changed)
		keys = append(keys, m.Flows(r.Flows, badges, p.Theme.Map.Viewpoint))
	}
	if p.On(centresOverlay) {
		keys = append(m.Centres(r, badges, loadsOf(p.Stage, r)), keys...)
	}
	return append(keys, crowd...)
}

func movesNotes(s *view.Stage, r *servers.Rival) []string {
	if stepping(s) {
		return hopNotes(s, r)
	}
	moved := human.Int(r.Moved) + " moved"
	both := moved + ", " + human.Int(len(r.Changed)) + " net"
	switch {
	case r.CascadeDepth > 2: // two deep is only a server that took some load and then shed its own
		return []string{both + " · cascade " + human.Int(r.CascadeDepth) + " deep", moved + " · cascading", "cascading"}
	case r.Moved != len(r.Changed):
		return []string{both, moved}
	}
	return []string{moved + " this period", moved}
}

func derivedWorkload(s *view.Stage, key string) float64 {
	figure, ok := map[string]*figures.Column{
		"servers.capacity": servers.Capacity, "servers.players_per_server": servers.PlayersPerServer,
		"servers.area_of_interest": servers.AreaOfInterest,
	}[key]
	if !ok {
		return 0
	}
	if value := s.Now.Summary[sim.Servers].Row("").Get(figure); !math.IsNaN(value) {
		return value
	}
	return 0
}
