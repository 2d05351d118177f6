package view

import (
	"context"
	"math"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/errand"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/voice"
	"github.com/throngsim/throng/render/chart"
	"github.com/throngsim/throng/render/theme"
)

// consultation is the search behind the dialog that finds how often to reassign voices.
type consultation struct {
	errand errand.Errand[voice.Advice]
	cancel context.CancelFunc
	tried  chan voice.Trial

	advice voice.Advice // only its tolerance and trials, until the errand is done
	err    error
}

func consult(s *scenario.Scenario) *consultation {
	ctx, cancel := context.WithCancel(context.Background())
	c := &consultation{cancel: cancel, tried: make(chan voice.Trial, voice.MostTrials), advice: voice.Advice{Tolerance: s.Voice.Tolerance}}
	c.errand.Start(func() (voice.Advice, error) {
		return sim.AdvisePeriod(ctx, s, sim.AdviserSeeds, func(t voice.Trial) { c.tried <- t })
	})
	return c
}

// poll takes in what has been found since the last frame.
func (c *consultation) poll() (done bool) {
	if result, ready := c.errand.Poll(); ready {
		c.advice, c.err = result.Value, result.Err
	}
	for c.errand.Busy() && len(c.tried) > 0 {
		c.advice.Trials = append(c.advice.Trials, <-c.tried)
	}
	return !c.errand.Busy()
}

func (s *Stage) adviserButton(column *canvas.Rect) {
	column.CutTop(theme.Tight)
	button := ui.Button{Text: "Advise a period…", Tip: "Find how long an assignment can be kept before it costs too much more than a fresh one."}
	if s.UI.Button("advise", column.CutTop(theme.ControlHeight), button) && s.consultation == nil {
		s.consultation = consult(s.Settings())
	}
}

func (s *Stage) adviserDialog() {
	if s.consultation == nil {
		return
	}
	const cancel, use = 0, 1
	done := s.consultation.poll()
	advice, err := s.consultation.advice, s.consultation.err
	if !done {
		s.UI.Wake(100 * time.Millisecond)
	}
	pressed := -1
	dismissed := s.UI.Dialog("adviser", "How often to reassign?", r2.Vec{X: 560, Y: 380}, func(body canvas.Rect) {
		pressed = s.UI.Actions("adviser", &body, ui.Button{Text: "Cancel"}, ui.Button{Text: "Use this period", Primary: true, Disabled: !done || err != nil})
		s.drawAdvice(body, advice, done && err == nil)
	})
	switch {
	case err != nil:
		s.UI.Toast(ui.Failure, err.Error())
	case pressed == use:
		s.Change(scenario.Set("voice.period_seconds", advice.PeriodSeconds))
	case pressed != cancel && !dismissed:
		return
	}
	s.CloseAdviser()
}

// CloseAdviser ends the adviser's work in the background, if it has any.
func (s *Stage) CloseAdviser() {
	if s.consultation != nil {
		s.consultation.cancel()
		s.consultation = nil
	}
}

func (s *Stage) drawAdvice(body canvas.Rect, advice voice.Advice, done bool) {
	words := body.CutTop(2*theme.LineHeight(theme.Body) + theme.Pad)
	if done {
		s.UI.Paragraph(&words, advice.String(), theme.Body, s.Theme.Text)
	} else {
		s.UI.Paragraph(&words, "Letting an assignment go stale in "+human.Count(sim.AdviserSeeds, "crowd")+" like this one…", theme.Body, s.Theme.Muted)
		s.UI.Progress(words, ui.Unknown)
	}
	var focus chart.Focus
	if g := s.UI.Area("adviser/graph", body); g.Hovered {
		focus.Pointer = &g.Pointer
	}
	adviceChart(advice, s.Theme).Draw(s.Canvas, body, s.Theme, focus)
}

func adviceChart(advice voice.Advice, t *theme.Theme) *chart.Chart {
	deviation := chart.Series{Name: "Deviation", Colour: t.Accent, Points: true}
	uploads := chart.Series{Name: "Uploads", Colour: t.Warning, Points: true, Dash: chart.Dotted}
	inPercent := func(share float64) float64 { return math.Round(1000*share) / 10 }
	for _, trial := range advice.Trials {
		deviation.X, deviation.Y = append(deviation.X, trial.PeriodSeconds), append(deviation.Y, inPercent(trial.DeviationExcess))
		uploads.X, uploads.Y = deviation.X, append(uploads.Y, inPercent(trial.UploadsExcess))
	}
	return &chart.Chart{
		X:      chart.Axis{Title: "age of the assignment", Unit: "s", Log: true, Min: 1, Max: 100},
		Y:      chart.Axis{Title: "more than a fresh one", Unit: "%"},
		Series: []chart.Series{deviation, uploads},
		Levels: []chart.Level{{Label: "Tolerance", Y: 100 * advice.Tolerance}},
	}
}
