// Package servers is the view of which server owns each avatar.
package servers

import (
	"math"

	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/servers"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

var (
	migrationsOverlay = view.Overlay{Label: "Migrations", Default: true,
		Tip: "An arrow for each stream of avatars in the latest iteration, and a ring round each that changed server."}
	centresOverlay = view.Overlay{Label: "Centres of mass", Default: true,
		Tip: "The mean position of each server's avatars. The badge of a full server turns red."}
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
		Question: sim.Servers,
		Asks:     "Which server should own each avatar, so that none runs out of processor time?",
		Switches: []view.Overlay{migrationsOverlay, centresOverlay, heatOverlay, serverRegionsOverlay},
		Layout:   func(_ *view.Stage, area canvas.Rect) []view.Panel { return panels(area, hot) },
		Tag:      movesSoFar,
		Derived:  derivedWorkload,
		Extras: map[string]func(*view.Stage, *canvas.Rect){"Servers": func(s *view.Stage, column *canvas.Rect) {
			serviceSwitches(s, column)
			hot.controls(s, column)
		}},
	}
}

func panels(area canvas.Rect, hot *hotPoints) []view.Panel {
	const mapsShare, barsShare = 0.56, 0.34
	maps, graphs := view.Stack(area, mapsShare)
	left, right := view.Halves(maps)
	bars := graphs.CutLeft(math.Floor(barsShare * graphs.W))
	graphs.CutLeft(theme.Pad)
	peak, moves := view.Halves(graphs)
	return []view.Panel{
		{ID: clusterMaps[0], Rect: left, Draw: func(p *view.Pane) { clusterMap(p, 0, hot) }},
		{ID: clusterMaps[1], Rect: right, Draw: func(p *view.Pane) { clusterMap(p, 1, hot) }},
		{ID: "processors", Rect: bars, Chart: processorChart, Draw: processors},
		view.Graph("peak-load", "Peak load", peak, peakChart, limitNote),
		view.Graph("moves", "Avatars moved", moves, movesChart, func(*view.Stage) []string {
			return []string{"solid: every transfer · dashed: net", "dashed: net"}
		}),
	}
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
		p.Note(movesNotes(r)...)
		v.Draw = func(m *render.Map) []render.Key { return append(drawCluster(p, m, r), hot.keys(p.Stage)...) }
	}
	p.Map(v)
}

func drawCluster(p *view.Pane, m *render.Map, r *servers.Rival) (keys []render.Key) {
	if p.On(serverRegionsOverlay) {
		m.ServerRegions(r)
	}
	if p.On(heatOverlay) {
		keys = m.CrowdByLoad()
	} else {
		keys = append(keys, m.CrowdByServer(r))
	}
	m.AreaOfInterest()
	badges := m.Badges(r)
	if p.On(migrationsOverlay) {
		keys = append(keys, m.Migrations(r, badges))
	}
	if p.On(centresOverlay) {
		keys = append(keys, m.Centres(r, badges))
	}
	return keys
}

func movesNotes(r *servers.Rival) []string {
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

// movesSoFar goes on counting past the physical limit, where the summary stops.
func movesSoFar(s *view.Stage, algorithm string) string {
	line, total := s.Series(sim.Servers, algorithm, servers.Moved), 0.0
	for i, moved := range line.Y {
		if moved > 0 && int(line.Start)+i <= s.Now.Tick {
			total += moved
		}
	}
	if total == 0 {
		return ""
	}
	return human.Int(int(total)) + " moved"
}

func derivedWorkload(s *view.Stage, key string) float64 {
	figure, ok := map[string]*figures.Column{
		"servers.capacity": servers.Capacity, "servers.area_of_interest": servers.AreaOfInterest,
	}[key]
	if !ok {
		return 0
	}
	if value := s.Now.Summary[sim.Servers].Row("").Get(figure); !math.IsNaN(value) {
		return value
	}
	return 0
}
