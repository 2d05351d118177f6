package servers

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/balance"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/servers"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

// stepping reports whether the user is going through this iteration a hop at a time.
func stepping(s *view.Stage) bool { return s.Now.Servers != nil && s.HopTick == s.Now.Servers.Tick }

// hopsDone is how many of a balancer's hops have been stepped through.
func hopsDone(s *view.Stage, r *servers.Rival) int { return min(max(s.Hop, 0), len(r.Hops)) }

// loadsOf returns each server's load before and after the hop on show, or the whole iteration.
func loadsOf(s *view.Stage, r *servers.Rival) []render.Load {
	loads := make([]render.Load, len(r.Servers))
	for n, server := range r.Servers {
		after := func(hops int) float64 {
			if hops < 1 {
				return server.Before
			}
			return r.Hops[hops-1].Loads[n]
		}
		switch {
		case server.Lost:
			loads[n].After = math.NaN()
		case stepping(s):
			loads[n] = render.Load{Before: after(hopsDone(s, r) - 1), After: after(hopsDone(s, r))}
			loads[n].Handover = float64(handovers(r.Hops[:hopsDone(s, r)], n)) * s.Now.Scenario.Servers.MigrationCost / server.Capacity
		default:
			loads[n] = render.Load{Before: server.Before, After: server.After, Handover: server.Migrating}
		}
	}
	return loads
}

// handovers counts the avatars that some hops took to or from a server.
func handovers(hops []servers.Hop, server int) (count int) {
	for _, hop := range hops {
		for _, f := range hop.Flows {
			if f.From == server || f.To == server {
				count += f.Avatars
			}
		}
	}
	return count
}

// drawHop draws the latest hop over the one before it.
func drawHop(m *render.Map, hops []servers.Hop, badges []r2.Vec) []render.Key {
	if len(hops) == 0 {
		return nil
	}
	hop := hops[len(hops)-1]
	moved := make([]int32, len(hop.Moves))
	for i, move := range hop.Moves {
		moved[i] = move.Avatar
	}
	m.Moved(moved)
	var earlier []render.Key
	if len(hops) > 1 {
		earlier = append(earlier, m.Flows(hops[len(hops)-2].Flows, badges, m.Theme.Map.Slow))
		earlier[0].Text = "the hop before"
	}
	return append([]render.Key{m.Flows(hop.Flows, badges, m.Theme.Map.Viewpoint)}, earlier...)
}

func hopNotes(s *view.Stage, r *servers.Rival) []string {
	done := hopsDone(s, r)
	switch {
	case r.HopCount == 0:
		return []string{"no server had to shed", "no hops"}
	case done == 0:
		return []string{"before balancing"}
	}
	hop, moved := r.Hops[done-1], 0
	for _, h := range r.Hops[:done] {
		moved += len(h.Moves)
	}
	which := fmt.Sprintf("hop %d of %d", done, r.HopCount)
	what := fmt.Sprintf("%s: server %d sheds %s", which, hop.From, human.Int(len(hop.Moves)))
	if hop.From == balance.None {
		what = which + ": " + human.Int(len(hop.Moves)) + " change server"
	}
	if done == 1 {
		return []string{what, which}
	}
	return []string{what + " · " + human.Int(moved) + " moves in all", what, which}
}

// loadsPanel shows the loads of the cluster on one of the maps.
func loadsPanel(p *view.Pane, side int) {
	shown := shownClusters(p.Stage)
	if len(shown) == 0 {
		p.Title("Load on each server")
		return
	}
	r, top := shown[min(side, len(shown)-1)], 0.0
	for _, other := range shown {
		for _, server := range other.Servers {
			if !server.Lost {
				top = max(top, server.Before, server.After)
			}
		}
		for _, hop := range other.Hops {
			top = max(top, slices.Max(hop.Loads))
		}
	}
	p.RivalTitle(r.Info, "Load on each server")
	if stepping(p.Stage) {
		p.Note("grey: work of handing over · outline: before this hop", "grey: handing over · outline: before", "outline: before")
	} else {
		p.Note("grey: work of handing over · outline: before balancing", "grey: handing over · outline: before", "outline: before")
	}
	p.Loads(p.Body, loadsOf(p.Stage, r), p.Now.Servers.Trigger, top)
}

// hopButtons steps through the hops of the balancers on the maps.
func hopButtons(s *view.Stage, row canvas.Rect) {
	most, now := 0, -1
	for _, r := range shownClusters(s) {
		most = max(most, len(r.Hops))
	}
	if stepping(s) {
		now = min(s.Hop, most)
	}
	left, right := view.Halves(row)
	goal := -1
	if s.UI.Button("hops/back", left, ui.Button{Text: "Hop back", Disabled: now < 1, Tip: "Undo the hop on show."}) {
		goal = now - 1
	}
	next := ui.Button{Text: "Next hop", Disabled: most == 0 || now == most, Tip: "Pause, and go through this period's moves in the order in which they were made."}
	if s.UI.Button("hops/next", right, next) {
		goal = now + 1
	}
	if goal >= 0 {
		s.Player.PauseAt(s.Now.Tick)
		s.Hop = goal
		s.HopTick = s.Now.Servers.Tick
	}
}

// cascadeControls offers the deepest cascade so far, and the buttons that step through one.
func cascadeControls(s *view.Stage, column *canvas.Rect) {
	deepest, at := 0.0, 0
	for _, r := range shownClusters(s) {
		line := s.Series(sim.Servers, r.Name, servers.CascadeDepth)
		for i, depth := range line.Y {
			if depth > deepest {
				deepest, at = depth, int(line.Start)+i
			}
		}
	}
	s.UI.Heading(column, "Cascades")
	find := ui.Button{Text: "Find the longest", Disabled: at == 0, Tip: "Rewind to the longest chain of servers passing load on, under the balancers on the maps."}
	if s.UI.Button("hops/find", column.CutTop(theme.ControlHeight), find) {
		s.Player.PauseAt(at)
		s.ShowMechanism(true)
		s.Hop = 0
		s.HopTick = at
	}
	column.CutTop(theme.Gap)
	hopButtons(s, column.CutTop(theme.ControlHeight))
}
