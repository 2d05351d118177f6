package voice

import (
	"fmt"
	"math"
	"slices"

	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/voice"
	"github.com/throngsim/throng/render/chart"
)

func deviationChart(s *view.Stage) *chart.Chart {
	c := voiceTimeline(s, voice.Deviation, "summed lateness", "ms")
	c.NamesOnly = true // the scoreboard has the numbers
	// A bound is proved only at a reassignment; the dashes just join those points.
	const mostPoints = 20
	bound := chart.Series{Name: "Ideal", Colour: s.Theme.Muted, Dash: chart.Dashed}
	proved, reassigned := s.Series(sim.Voice, "", voice.LowerBound), s.Series(sim.Voice, "", voice.Reassigned)
	for i, ms := range proved.Y {
		if i < len(reassigned.Y) && reassigned.Y[i] == 1 {
			bound.X, bound.Y = append(bound.X, proved.Start+float64(i)), append(bound.Y, ms)
		}
	}
	bound.Points = len(bound.Y) <= mostPoints
	if slices.ContainsFunc(bound.Y, func(ms float64) bool { return !math.IsNaN(ms) }) {
		c.Series = append(c.Series, bound)
	}
	return c
}

func uploadsChart(s *view.Stage) *chart.Chart {
	c := voiceTimeline(s, voice.Uploads, "streams", "")
	budget := s.Series(sim.Voice, "", voice.Budget)
	budget.Name, budget.Colour, budget.Dash = "Budget", s.Theme.Muted, chart.Dashed
	c.Series = append(c.Series, budget)
	return c
}

// voiceTimeline marks the reassignments, unless they are too many to tell apart.
func voiceTimeline(s *view.Stage, figure *figures.Column, title, unit string) *chart.Chart {
	const mostMarks = 60
	c := s.Timeline(sim.Voice, figure, title, unit)
	reassigned := s.Series(sim.Voice, "", voice.Reassigned)
	var marks []chart.Mark
	for i, happened := range reassigned.Y {
		if happened != 1 {
			continue
		}
		marks = append(marks, chart.Mark{X: reassigned.Start + float64(i)})
		if len(marks) > mostMarks {
			return c
		}
	}
	c.Marks = append(marks, c.Marks...)
	return c
}

func deviationNote(*view.Stage) []string {
	return []string{"dashed: the least possible, at each reassignment", "in each tick"}
}

func uploadsNote(s *view.Stage) []string {
	v, a := s.Now.Voice, pictured(s, 0)
	switch {
	case v.Infeasible:
		return []string{"the budget cannot be met: using one server", "budget too small"}
	case a == nil:
		return nil
	}
	used := "within budget"
	if a.Uploads > v.Budget {
		used = human.Int(a.Uploads-v.Budget) + " over budget"
	}
	age := fmt.Sprintf(" · assigned %.0f s ago", v.AgeSeconds)
	return []string{a.Short + " is " + used + age, a.Short + " is " + used, used}
}
