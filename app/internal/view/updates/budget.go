package updates

import (
	"cmp"
	"context"
	"math"
	"strconv"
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
	"github.com/throngsim/throng/internal/sim/updates"
	"github.com/throngsim/throng/internal/study/budget"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

// A budgetDialog finds the least bandwidth that meets a target. The zero value is closed.
type budgetDialog struct {
	open   bool
	target float64
	search job.Latest[*budget.Result]
	found  *budget.Result // of the last search, if it finished
}

func (b *budgetDialog) start(s *scenario.Scenario) {
	target := b.target
	b.found = nil
	b.search.Start(func(ctx context.Context, report func(*budget.Result)) (*budget.Result, error) {
		return budget.Find(ctx, s, target, report)
	})
}

func (b *budgetDialog) close() {
	b.search.Cancel()
	*b = budgetDialog{}
}

func (b *budgetDialog) button(s *view.Stage, column *canvas.Rect) {
	column.CutTop(theme.Tight)
	button := ui.Button{Text: "Find a budget…", Tip: "Find the least bandwidth at which each scheduler keeps the error within a target."}
	if s.UI.Button("budget", column.CutTop(theme.ControlHeight), button) && !b.open {
		*b = budgetDialog{open: true, target: suggestedTarget(s)}
	}
}

// suggestedTarget is a round number near the lowest p99 error so far.
func suggestedTarget(s *view.Stage) float64 {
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

func (b *budgetDialog) draw(s *view.Stage) {
	if !b.open {
		return
	}
	if r, ready := b.search.Poll(); ready {
		b.found = r.Value
		if r.Err != nil {
			s.UI.Toast(ui.Failure, r.Err.Error())
		}
	}
	result := cmp.Or(b.search.SoFar(), b.found)
	rivals, _ := sim.Updates.Rivals(s.Settings())
	size := r2.Vec{X: 640, Y: 400 + theme.RowHeight*float64(len(rivals))}
	dismissed := s.UI.Dialog("budget", "How much bandwidth?", size, func(body canvas.Rect) {
		b.targetRow(s, body.CutTop(theme.ControlHeight))
		body.CutTop(theme.Pad)
		b.words(s, result, body.CutTop(3*theme.LineHeight(theme.Body)+theme.Gap))
		if result == nil {
			result = &budget.Result{Target: b.target, Unit: render.Unit(errorUnit(s), s.Now.Unit)}
		}
		b.needs(s, result, body.CutBottom(theme.RowHeight*float64(len(rivals))))
		body.CutBottom(theme.Gap)
		s.DialogChart("budget/graph", body, result.Chart(s.Theme))
	})
	if dismissed {
		b.close()
	}
}

func (b *budgetDialog) targetRow(s *view.Stage, row canvas.Rect) {
	const label, boxWidth = "Keep the p99 error within", 5 * theme.Wide
	s.UI.Label(row.CutLeft(canvas.Measure(label, theme.Body)+theme.Pad), label, theme.Body, canvas.Left, s.Theme.Text)
	target := b.target
	box := ui.Number{Unit: render.Unit(errorUnit(s), s.Now.Unit), Tip: "The error that 99% of the visible avatars must stay within."}
	if s.UI.Number("budget/target", row.CutLeft(boxWidth), &target, box) && target != b.target {
		b.search.Cancel()
		b.target, b.found = max(target, 0), nil
	}
	row.CutLeft(theme.Gap)
	switch button := row.CutLeft(boxWidth); {
	case !b.search.Busy():
		if s.UI.Button("budget/Find", button, ui.Button{Text: "Find", Primary: b.found == nil}) || s.UI.Shortcut("enter") {
			b.start(s.Player.Record().Folded())
		}
	case s.UI.Button("budget/Cancel", button, ui.Button{Text: "Cancel"}):
		b.search.Cancel()
	}
}

func (b *budgetDialog) words(s *view.Stage, result *budget.Result, r canvas.Rect) {
	switch {
	case b.search.Busy():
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

// needs gives each scheduler a row, with a button that sets the link to what it needs.
func (b *budgetDialog) needs(s *view.Stage, result *budget.Result, r canvas.Rect) {
	if b.found == nil {
		return
	}
	for _, n := range result.Needs {
		row := r.CutTop(theme.RowHeight)
		use := ui.Button{Text: "Use", Disabled: !n.Met, Tip: "Give each client this bandwidth."}
		if s.UI.Button("budget/use/"+n.Name, row.CutRight(use.Width()).Inset(0, theme.Hairline), use) {
			s.Change(scenario.Set(budget.Key, n.Best.KbitPerSecond))
			b.close()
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
