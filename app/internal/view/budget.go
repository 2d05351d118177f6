package view

import (
	"context"
	"math"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/errand"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/study/budget"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/updates"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/chart"
	"github.com/throngsim/throng/render/theme"
)

// budgeting is the state of the dialog that finds the least bandwidth.
type budgeting struct {
	target float64
	search *budgetSearch  // nil unless one is running
	found  *budget.Result // of the last search, if it finished
}

type budgetSearch struct {
	errand errand.Errand[*budget.Result]
	cancel context.CancelFunc
	soFar  atomic.Pointer[budget.Result]
}

func (b *budgeting) start(s *scenario.Scenario) {
	ctx, cancel := context.WithCancel(context.Background())
	search, target := &budgetSearch{cancel: cancel}, b.target
	search.errand.Start(func() (*budget.Result, error) { return budget.Find(ctx, s, target, search.soFar.Store) })
	b.search, b.found = search, nil
}

func (b *budgeting) stop() {
	if b.search != nil {
		b.search.cancel()
		b.search = nil
	}
}

// poll returns what there is to show, which may be nil.
func (b *budgeting) poll() (*budget.Result, error) {
	if b.search == nil {
		return b.found, nil
	}
	result, ready := b.search.errand.Poll()
	if !ready {
		return b.search.soFar.Load(), nil
	}
	b.stop()
	b.found = result.Value
	return b.found, result.Err
}

// CloseBudget closes the dialog, and ends its work in the background.
func (s *Stage) CloseBudget() {
	if s.budgeting != nil {
		s.budgeting.stop()
		s.budgeting = nil
	}
}

func (s *Stage) budgetButton(column *canvas.Rect) {
	column.CutTop(theme.Tight)
	button := ui.Button{Text: "Find a budget…", Tip: "Find the least bandwidth at which each scheduler keeps the error within a target."}
	if s.UI.Button("budget", column.CutTop(theme.ControlHeight), button) && s.budgeting == nil {
		s.budgeting = &budgeting{target: s.suggestedTarget()}
	}
}

// suggestedTarget is a round number near the lowest p99 error so far.
func (s *Stage) suggestedTarget() float64 {
	lowest := math.Inf(1)
	for _, a := range s.Running(sim.Updates) {
		if p99 := s.Now.Summary[sim.Updates].Row(a.Name).Get(updates.P99Error); p99 > 0 {
			lowest = min(lowest, p99)
		}
	}
	if math.IsInf(lowest, 0) {
		return 1
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(lowest, 'e', 0, 64), 64)
	return rounded
}

func (s *Stage) budgetDialog() {
	b := s.budgeting
	if b == nil {
		return
	}
	result, err := b.poll()
	if err != nil {
		s.UI.Toast(ui.Failure, err.Error())
	}
	rivals, _ := sim.Updates.Rivals(s.Settings())
	size := r2.Vec{X: 640, Y: 400 + theme.RowHeight*float64(len(rivals))}
	dismissed := s.UI.Dialog("budget", "How much bandwidth?", size, func(body canvas.Rect) {
		s.budgetTarget(b, body.CutTop(theme.ControlHeight))
		body.CutTop(theme.Pad)
		s.budgetWords(b, result, body.CutTop(3*theme.LineHeight(theme.Body)+theme.Gap))
		if result == nil {
			result = &budget.Result{Target: b.target, Unit: render.Unit(s.errorUnit(), s.Now.Unit)}
		}
		s.budgetNeeds(b, result, body.CutBottom(theme.RowHeight*float64(len(rivals))))
		body.CutBottom(theme.Gap)
		var focus chart.Focus
		if g := s.UI.Area("budget/graph", body); g.Hovered {
			focus.Pointer = &g.Pointer
		}
		result.Chart(s.Theme).Draw(s.Canvas, body, s.Theme, focus)
	})
	if dismissed {
		s.CloseBudget()
	}
}

func (s *Stage) budgetTarget(b *budgeting, row canvas.Rect) {
	const label, boxWidth = "Keep the p99 error within", 5 * theme.Wide
	s.UI.Label(row.CutLeft(canvas.Measure(label, theme.Body)+theme.Pad), label, theme.Body, canvas.Left, s.Theme.Text)
	target := b.target
	box := ui.Number{Unit: render.Unit(s.errorUnit(), s.Now.Unit), Tip: "The error that 99% of the visible avatars must stay within."}
	if s.UI.Number("budget/target", row.CutLeft(boxWidth), &target, box) && target != b.target {
		b.stop()
		b.target, b.found = max(target, 0), nil
	}
	row.CutLeft(theme.Gap)
	switch button := row.CutLeft(boxWidth); {
	case b.search == nil:
		if s.UI.Button("budget/Find", button, ui.Button{Text: "Find", Primary: b.found == nil}) || s.UI.Shortcut("enter") {
			b.start(s.Player.Record().Folded())
		}
	case s.UI.Button("budget/Cancel", button, ui.Button{Text: "Cancel"}):
		b.stop()
	}
}

func (s *Stage) budgetWords(b *budgeting, result *budget.Result, r canvas.Rect) {
	switch {
	case b.search != nil:
		s.UI.Wake(100 * time.Millisecond)
		share := float64(ui.Unknown)
		if result != nil {
			share = result.Progress
		}
		s.UI.Paragraph(&r, "Running the scenario at one bandwidth after another…", theme.Body, s.Theme.Muted)
		s.UI.Progress(r.CutTop(theme.RowHeight), share)
	case b.found != nil:
		s.UI.Paragraph(&r, strings.TrimSpace(b.found.Verdict()+" "+b.found.Caveat()), theme.Body, s.Theme.Text)
	default:
		s.UI.Paragraph(&r, "The whole scenario is run at several bandwidths, with the link and the schedulers that are chosen now.", theme.Body, s.Theme.Muted)
	}
}

// budgetNeeds gives each scheduler a row, with a button that sets the link to what it needs.
func (s *Stage) budgetNeeds(b *budgeting, result *budget.Result, r canvas.Rect) {
	if b.found == nil {
		return
	}
	for _, n := range result.Needs {
		row := r.CutTop(theme.RowHeight)
		use := ui.Button{Text: "Use", Disabled: !n.Met, Tip: "Give each client this bandwidth."}
		if s.UI.Button("budget/use/"+n.Name, row.CutRight(use.Width()).Inset(0, theme.Hairline), use) {
			s.Change(scenario.Set(budget.Key, n.Best.KbitPerSecond))
			s.CloseBudget()
		}
		row.CutRight(theme.Pad)
		need, detail := "no budget meets it", "at best "+result.InUnits(n.Best.P99Error)
		if n.Met {
			need = human.Number(n.Best.KbitPerSecond) + " kbit/s"
			detail = "uses " + human.Number(n.Best.UsedKbitPerSecond) + " · p99 " + result.InUnits(n.Best.P99Error)
		}
		third := row.W / 3
		s.UI.Label(row.CutLeft(third), n.Title, theme.Body, canvas.Left, s.Colour(n.Info))
		s.UI.Label(row.CutLeft(third), need, theme.Body, canvas.Right, s.Theme.Text)
		s.UI.Label(row, detail, theme.Body, canvas.Right, s.Theme.Muted)
	}
}
