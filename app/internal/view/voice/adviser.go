package voice

import (
	"context"
	"math"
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

// An adviser is the dialog that finds how often to reassign voices. The zero value is closed.
type adviser struct {
	open   bool
	search job.Latest[voice.Advice]
	advice voice.Advice // only its tolerance and the trials so far, until the search is done
}

func (a *adviser) button(s *view.Stage, column *canvas.Rect) {
	column.CutTop(theme.Tight)
	button := ui.Button{Text: "Advise a period…", Tip: "Find how long an assignment can be kept before it costs too much more than a fresh one."}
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
	dismissed := s.UI.Dialog("adviser", "How often to reassign?", r2.Vec{X: 560, Y: 380}, func(body canvas.Rect) {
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
	words := body.CutTop(2*theme.LineHeight(theme.Body) + theme.Pad)
	if done {
		s.UI.Paragraph(&words, advice.String(), theme.Body, s.Theme.Text)
	} else {
		s.UI.Paragraph(&words, "Letting an assignment go stale in "+human.Count(sim.AdviserSeeds, "crowd")+" like this one…", theme.Body, s.Theme.Muted)
		s.UI.Progress(words, ui.Unknown)
	}
	s.DialogChart("adviser/graph", body, adviceChart(advice, s.Theme))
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
