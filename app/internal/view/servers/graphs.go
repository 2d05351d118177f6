package servers

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/servers"
	"github.com/throngsim/throng/render/chart"
	"github.com/throngsim/throng/render/theme"
)

// processorChart has a bar for each server under each of the balancers on the maps. That of a full one is red.
func processorChart(s *view.Stage) *chart.Chart {
	c := &chart.Chart{X: chart.Axis{Title: "server"}, Y: chart.Axis{Title: "processor load", Unit: "%", Max: 100}}
	for _, r := range shownClusters(s) {
		bars := chart.Series{Name: r.Short, Colour: s.Colour(r.Info)}
		for n, server := range r.Servers {
			if server.Lost {
				server.After = math.NaN()
			}
			bars.Y = append(bars.Y, 100*server.After)
			bars.Colours = append(bars.Colours, bars.Colour)
			if server.After >= 1 {
				bars.Colours[n] = s.Theme.Bad
			}
			if n == len(c.Groups) {
				c.Groups = append(c.Groups, serverName(n, server.Lost))
			}
		}
		c.Series = append(c.Series, bars)
	}
	if now := s.Now.Servers; now != nil {
		c.Levels = []chart.Level{
			{Label: "100 % full", Y: 100, Colour: s.Theme.Bad},
			{Label: human.Percent(now.Trigger) + " trigger", Y: 100 * now.Trigger},
			{Label: human.Percent(now.Target) + " target", Y: 100 * now.Target},
		}
	}
	return c
}

func serverName(n int, lost bool) string {
	if lost {
		return "lost"
	}
	return strconv.Itoa(n)
}

// processors is the panel of bars. A click on a server's bars loses it, or brings it back.
func processors(p *view.Pane) {
	p.Title("Processor load")
	add := ui.Button{Icon: ui.IconPlus, Bare: true, Tip: "Add a server."}
	if !p.Bare && p.UI.Button(p.ID+"/add", p.Strip.CutRight(theme.ControlHeight).Inset(0, (p.Strip.H-theme.ControlHeight)/2), add) {
		addServer(p.Stage)
	}
	p.Strip.CutRight(theme.Tight)
	if p.Bare {
		p.Note("after the last balancing")
	} else {
		p.Note("after the last balancing · click a server to lose it", "click a server to lose it", "now")
	}
	c := processorChart(p.Stage)
	if len(c.Groups) == 0 {
		return
	}
	const roomForNames = 230
	for i := 0; i < len(c.Levels) && p.Body.W < roomForNames; i++ {
		c.Levels[i].Label = human.Number(c.Levels[i].Y) + " %"
	}
	plot, g := p.Chart(c)
	if server, ok := plot.XAt(g.Pointer); ok && g.Hovered {
		p.UI.SetCursor(ui.Hand)
		if g.Clicked {
			toggleServer(p.Stage, int(server))
		}
	}
}

func addServer(s *view.Stage) {
	if now := s.Settings().Servers; now != nil {
		s.Change(scenario.Set("servers.count", now.Count+1))
	}
}

func toggleServer(s *view.Stage, server int) {
	now := s.Settings().Servers
	if now == nil {
		return
	}
	lost := slices.DeleteFunc(slices.Clone(now.Lost), func(n int) bool { return n == server })
	if len(lost) == len(now.Lost) {
		lost = append(lost, server)
	}
	s.Change(scenario.Set("servers.lost", lost))
}

// serviceSwitches has a button for each server, lit while it is in service.
func serviceSwitches(s *view.Stage, column *canvas.Rect) {
	const perRow, most = 9, 36
	now := s.Settings().Servers
	s.UI.Label(column.CutTop(theme.RowHeight), "In service", theme.Body, canvas.Left, s.Theme.Text)
	var row canvas.Rect
	for n := range min(now.Count, most) {
		if n%perRow == 0 {
			row = column.CutTop(theme.RowHeight)
		}
		name, live := strconv.Itoa(n), !slices.Contains(now.Lost, n)
		b := ui.Button{Text: name, Bare: true, Selected: true, Tip: "Lose server " + name + "."}
		if !live {
			b = ui.Button{Icon: ui.IconClose, IconColour: s.Theme.Bad, Bare: true, Tip: "Bring server " + name + " back."}
		}
		if s.UI.Button("servers/in-service/"+name, row.CutLeft(column.W/perRow).Inset(theme.Hairline, theme.Hairline), b) {
			toggleServer(s, n)
		}
	}
}

func peakChart(s *view.Stage) *chart.Chart {
	c := s.Timeline(sim.Servers, servers.PeakCPU, "load", "%")
	mean := s.Series(sim.Servers, "", servers.MeanCPU)
	mean.Name, mean.Colour, mean.Dash = "mean", s.Theme.Muted, chart.Dotted
	c.Series = append(c.Series, mean)
	for i, line := range c.Series {
		c.Series[i].Y = floats.ScaleTo(make([]float64, len(line.Y)), 100, line.Y)
	}
	c.Y.Tight = true
	c.Levels = []chart.Level{{Y: 100, Colour: s.Theme.Bad}}
	return c
}

// limitNote says who saturated first.
func limitNote(s *view.Stage) []string {
	summary, first, name := s.Now.Summary[sim.Servers], math.Inf(1), ""
	if limit := summary.Shared.Get(servers.LimitTick); limit > 0 {
		when := s.Seconds(int(limit))
		return []string{"the crowd outgrew the whole cluster at " + when, "cluster outgrown at " + when}
	}
	for _, rival := range s.Running(sim.Servers) {
		if tick := summary.Row(rival.Name).Get(servers.SaturatedTick); tick < first {
			first, name = tick, rival.Short
		} else if tick == first {
			name += ", " + rival.Short
		}
	}
	if name == "" {
		return []string{"of the busiest server, after balancing", "after balancing"}
	}
	when := s.Seconds(int(first))
	return []string{name + " filled up first, at " + when, name + " filled up first", "full at " + when}
}

// movesChart sets every transfer beside the net change, for the balancers on the maps. The gap
// between the two lines is avatars being passed on or sent back.
func movesChart(s *view.Stage) *chart.Chart {
	c := s.Timeline(sim.Servers, servers.PeriodMoved, "avatars a period", "")
	c.Series = nil
	c.Y.Max = 10
	c.Y.Whole = true
	for _, r := range shownClusters(s) {
		gross, net := s.Series(sim.Servers, r.Name, servers.PeriodMoved), s.Series(sim.Servers, r.Name, servers.PeriodMovedNet)
		gross.Name, gross.Colour = r.Short, s.Colour(r.Info)
		net.Name, net.Colour, net.Dash = r.Short+" net", gross.Colour, chart.Dashed
		c.Series = append(c.Series, gross)
		if !slices.Equal(gross.Y, net.Y) {
			c.Series = append(c.Series, net)
		}
	}
	return c
}
