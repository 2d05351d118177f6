package voice

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/voice"
	"github.com/throngsim/throng/render/chart"
	"github.com/throngsim/throng/render/theme"
)

// An adviser is the dialog that finds which sites to rent, and how often to reassign voices. The zero value is closed.
type adviser struct {
	open   bool
	search job.Latest[voice.Advice]
	advice voice.Advice // only its tolerance and the trials so far, until the search is done
}

func (a *adviser) button(s *view.Stage, column *canvas.Rect) {
	column.CutTop(theme.Tight)
	button := ui.Button{Text: "Advise…", Tip: "Find the best sites to rent, and how long an assignment can be kept before it costs too much more than a fresh one."}
	if s.UI.Button("advise", column.CutTop(theme.ControlHeight), button) && !a.open {
		a.start(s.Settings())
	}
}

func (a *adviser) start(s *scenario.Scenario) {
	a.open = true
	a.advice = voice.Advice{Tolerance: s.Voice.Tolerance}
	a.search.Start(func(ctx context.Context, report func(voice.Advice)) (voice.Advice, error) {
		var trials []voice.Trial
		return sim.AdvisePeriod(ctx, s, sim.AdviserSeeds, func(t voice.Trial) {
			trials = append(trials, t)
			report(voice.Advice{Trials: trials})
		})
	})
}

func (a *adviser) close() {
	a.search.Cancel()
	a.open = false
}

func (a *adviser) draw(s *view.Stage) {
	switch r, ready := a.search.Poll(); {
	case r.Err != nil:
		s.UI.Toast(ui.Failure, r.Err.Error())
		a.close()
	case ready:
		a.advice = r.Value
	case a.search.Busy():
		a.advice.Trials = a.search.SoFar().Trials
		s.UI.Wake(100 * time.Millisecond)
	}
	if !a.open {
		return
	}
	const use = 1
	pressed := -1
	dismissed := s.UI.Dialog("adviser", "Which sites, and how often to reassign?", r2.Vec{X: 620, Y: 540}, func(body canvas.Rect) {
		pressed = s.UI.Actions("adviser", &body, ui.Button{Text: "Cancel"}, ui.Button{Text: "Use this period", Primary: true, Disabled: a.search.Busy()})
		drawAdvice(s, body, a.advice, !a.search.Busy())
	})
	if pressed == use {
		s.Change(scenario.Set("voice.period_seconds", a.advice.PeriodSeconds))
	}
	if pressed >= 0 || dismissed {
		a.close()
	}
}

func drawAdvice(s *view.Stage, body canvas.Rect, advice voice.Advice, done bool) {
	drawSiteChoices(s, body.CutTop((mostChoices+1)*choiceHeight+theme.Pad), advice.Sites)
	words := body.CutTop(2*theme.LineHeight(theme.Body) + theme.Pad)
	if done {
		s.UI.Paragraph(&words, advice.String(), theme.Body, s.Theme.Text)
	} else {
		s.UI.Paragraph(&words, "Letting an assignment go stale in "+human.Count(sim.AdviserSeeds, "crowd")+" like this one…", theme.Body, s.Theme.Muted)
		s.UI.Progress(words, ui.Unknown)
	}
	s.DialogChart("adviser/graph", body, adviceChart(advice, s.Theme))
}

const mostChoices, choiceHeight = 5, 21

// drawSiteChoices has a row for each count of sites, as 'throng advise' has.
func drawSiteChoices(s *view.Stage, r canvas.Rect, choices []voice.SiteChoice) {
	const worstWidth, latenessWidth = 170, 90
	draw := func(sites, lateness, worst string, font canvas.Font, ink canvas.Colour) {
		row := r.CutTop(choiceHeight)
		s.UI.Label(row.CutRight(worstWidth), worst, font, canvas.Right, ink)
		s.UI.Label(row.CutRight(latenessWidth), lateness, font, canvas.Right, ink)
		s.UI.Label(row, sites, font, canvas.Left, ink)
	}
	draw("The best sites to rent", "lateness", "worst place, p95", theme.Small, s.Theme.Muted)
	for _, c := range choices[:min(len(choices), mostChoices)] {
		draw(fmt.Sprintf("%d   %s", c.Count, strings.Join(c.Sites, ", ")), human.Fixed(c.DeviationMs, 0)+" ms",
			c.WorstPlace+", "+human.Fixed(c.WorstP95DelayMs, 0)+" ms", theme.Note, s.Theme.Text)
	}
}

func adviceChart(advice voice.Advice, t *theme.Theme) *chart.Chart {
	deviation := chart.Series{Name: "Deviation", Colour: t.Accent, Points: true}
	uploads := chart.Series{Name: "Uploads", Colour: t.Warning, Points: true, Dash: chart.Dotted}
	inPercent := func(share float64) float64 { return math.Round(1000*share) / 10 }
	for _, trial := range advice.Trials {
		deviation.X = append(deviation.X, trial.PeriodSeconds)
		deviation.Y = append(deviation.Y, inPercent(trial.DeviationExcess))
		uploads.Y = append(uploads.Y, inPercent(trial.UploadsExcess))
	}
	uploads.X = deviation.X
	return &chart.Chart{
		X:      chart.Axis{Title: "age of the assignment", Unit: "s", Log: true, Min: 1, Max: 100},
		Y:      chart.Axis{Title: "more than a fresh one", Unit: "%"},
		Series: []chart.Series{deviation, uploads},
		Levels: []chart.Level{{Label: "Tolerance", Y: 100 * advice.Tolerance}},
	}
}
