package view

import (
	"math"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/chart"
)

// Timeline returns a graph of one figure against the tick, with a line for each running algorithm
// and a mark for each change. The unit is as parameters declare it.
func (s *Stage) Timeline(q sim.Question, figure *figures.Column, title, unit string) *chart.Chart {
	c := &chart.Chart{
		X: chart.Axis{Title: "tick", Max: float64(s.graphSpan()), Whole: true},
		Y: chart.Axis{Title: title, Unit: render.Unit(unit, s.Now.Unit)},
	}
	for _, rival := range s.Running(q) {
		line := s.Series(q, rival.Name, figure)
		line.Name = rival.Short
		line.Colour = s.Colour(rival)
		c.Series = append(c.Series, line)
	}
	for _, m := range s.Marks() {
		if m.Concerns(q) {
			c.Marks = append(c.Marks, chart.Mark{Label: m.Text, X: float64(m.Tick)})
		}
	}
	return c
}

// Series returns the unnamed line of one figure. The shared figures have no algorithm.
func (s *Stage) Series(q sim.Question, algorithm string, figure *figures.Column) chart.Series {
	first, values := s.History.Series(q, algorithm, figure)
	if !s.Rewound || s.Bare { // the simulation runs a little ahead of the picture
		values = values[:min(max(s.Now.Tick-first+1, 0), len(values))]
	}
	return chart.Series{Y: values, Start: float64(first)}
}

// Marks returns the changes made so far, including those after a rewound tick.
func (s *Stage) Marks() []sim.Mark {
	if s.Rewound && !s.Bare {
		return s.AllMarks
	}
	return s.Now.Marks
}

// graphSpan doubles as the run goes on, so that the lines fill most of a graph from the start.
func (s *Stage) graphSpan() int {
	if s.Printing {
		return s.Now.Tick
	}
	span, last := 25, s.Head
	if s.Bare {
		last = s.Now.Tick
	}
	for span < last {
		span *= 2
	}
	return min(span, s.Span())
}

// Span is how many ticks the timeline covers. It grows in steps, so that it holds still.
func (s *Stage) Span() int {
	span := s.Last
	for span < s.Head {
		span += (span + 1) / 2
	}
	return span
}

// Graph returns the panel of a chart. The note is written beside the title.
func Graph(id, title string, describe func(*Stage) *chart.Chart, note func(*Stage) []string) Panel {
	return Panel{ID: id, Kind: GraphPanel, Chart: describe, Draw: func(p *Pane) {
		p.Title(title)
		p.Note(note(p.Stage)...)
		p.Chart(describe(p.Stage))
	}}
}

// Chart draws a chart in the body. A click on one that runs in time rewinds to that tick.
func (p *Pane) Chart(c *chart.Chart) (chart.Plot, ui.Gesture) {
	g := p.UI.Area(p.ID+"/graph", p.Body)
	focus := focusOf(g)
	inTime := c.Groups == nil
	if inTime && p.Rewound && !p.Bare {
		focus.Cursor = new(float64(p.Now.Tick))
	}
	plot := c.Draw(p.Canvas, p.Body, p.Theme, focus)
	p.UI.Mark(p.ID+"/plot", plot.Area)
	if x, ok := plot.XAt(g.Pointer); ok && inTime && g.Held && g.Button == ui.Primary {
		p.Player.PauseAt(int(math.Round(x)))
	}
	return plot, g
}

// DialogChart draws a chart that is no panel's, with a read-out under the pointer.
func (s *Stage) DialogChart(id string, r canvas.Rect, c *chart.Chart) {
	c.Draw(s.Canvas, r, s.Theme, focusOf(s.UI.Area(id, r)))
}

func focusOf(g ui.Gesture) (focus chart.Focus) {
	if g.Hovered {
		focus.Pointer = &g.Pointer
	}
	return focus
}
