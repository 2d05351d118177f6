package updates

import (
	"cmp"
	"context"
	"io"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/updates"
	"github.com/throngsim/throng/internal/study/budget"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

// A budgetDialog finds the least bandwidth, and the fewest servers, that meet a goal. Only the goroutine
// that draws touches it. The zero value is closed.
type budgetDialog struct {
	open     bool
	goal     budget.Goal
	searched *scenario.Scenario
	search   job.Latest[*budget.Result]
	found    *budget.Result // of the last search, if it finished
	// assumptionsShown puts what found assumes in place of its graph and table.
	assumptionsShown bool

	chooser *ui.Chooser // of the page's file, while that is on show
	saving  job.Latest[string]
}

func (b *budgetDialog) start(s *scenario.Scenario) {
	goal := b.goal
	b.searched, b.found = s, nil
	b.search.Start(func(ctx context.Context, report func(*budget.Result)) (*budget.Result, error) {
		return budget.Find(ctx, s, goal, report)
	})
}

// save writes the page. The scenario may have been edited in the window, so the page carries it.
func (b *budgetDialog) save(path string) {
	s, found := b.searched, b.found
	b.saving.Start(func(context.Context, func(string)) (string, error) {
		if err := (scenario.Guard{Scenarios: []*scenario.Scenario{s}}).CheckResults(path); err != nil {
			return "", err
		}
		return path, safefile.Write(path, func(w io.Writer) error {
			return found.WritePage(w, []string{"throng", "run", "scenario.toml"}, s.Text(filepath.Dir(path)))
		})
	})
}

func (b *budgetDialog) close() {
	b.search.Cancel()
	b.open, b.found = false, nil
}

func (b *budgetDialog) button(s *view.Stage, column *canvas.Rect) {
	column.CutTop(theme.Tight)
	button := ui.Button{Text: "Find a budget…", Tip: "Find the least bandwidth at which each scheduler keeps what players see within a target."}
	if s.UI.Button("budget", column.CutTop(theme.ControlHeight), button) && !b.open {
		b.open, b.goal = true, budget.Goal{P99Error: suggestedTarget(s), MaxLagMs: budget.UsualMaxLagMs}
	}
}

// suggestedTarget is the radius of a body where that is known, and otherwise a round number near the lowest p99 error so far.
func suggestedTarget(s *view.Stage) float64 {
	if errorUnit(s) == "length" && s.Now.Unit == "m" {
		return *cmp.Or(s.Settings().Updates.Display.BodyRadius, new(updates.BodyMetres))
	}
	lowest := math.Inf(1)
	for _, a := range s.Running(sim.Updates) {
		row := s.Now.Summary[sim.Updates].Row(a.Name)
		p99 := row.Get(updates.DrawnP99Error)
		if math.IsNaN(p99) {
			p99 = row.Get(updates.P99Error)
		}
		if p99 > 0 {
			lowest = min(lowest, p99)
		}
	}
	if math.IsInf(lowest, 0) {
		return 1
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(lowest, 'e', 0, 64), 64)
	return rounded
}

func (b *budgetDialog) poll(s *view.Stage) {
	if r, ready := b.search.Poll(); ready {
		b.found = r.Value
		if r.Err != nil {
			s.UI.Toast(ui.Failure, r.Err.Error())
		}
	}
	if r, ready := b.saving.Poll(); ready && r.Err != nil {
		s.UI.Toast(ui.Failure, r.Err.Error())
	} else if ready {
		s.UI.Toast(ui.Success, "Saved "+r.Value)
	}
	if b.search.Busy() || b.saving.Busy() {
		s.UI.Wake(100 * time.Millisecond)
	}
}

func (b *budgetDialog) draw(s *view.Stage) {
	b.poll(s)
	if b.chooser != nil {
		path, done := s.UI.Choose("budget/file", b.chooser)
		if path != "" {
			b.save(path)
		}
		if path != "" || done {
			b.chooser = nil
		}
		return
	}
	if !b.open {
		return
	}
	rivals, _ := sim.Updates.Rivals(s.Settings())
	size := r2.Vec{X: 860, Y: 480 + theme.RowHeight*float64(len(rivals)+1)}
	if dismissed := s.UI.Dialog("budget", "How much bandwidth?", size, func(body canvas.Rect) { b.body(s, body) }); dismissed {
		b.close()
	}
}

func (b *budgetDialog) body(s *view.Stage, body canvas.Rect) {
	const leastGraphHeight = 130
	b.goalRow(s, body.CutTop(theme.ControlHeight))
	body.CutTop(theme.Pad)
	result := cmp.Or(b.search.SoFar(), b.found)
	b.words(s, result, &body)
	body.CutTop(theme.Gap)
	if b.found != nil {
		b.footer(s, body.CutBottom(theme.ControlHeight))
		body.CutBottom(theme.Gap)
	}
	if b.found != nil && b.assumptionsShown {
		for _, text := range slices.Concat(b.found.Assumptions, b.found.Warnings) {
			s.UI.Paragraph(&body, text, theme.Body, s.Theme.Muted)
			body.CutTop(theme.Tight)
		}
		return
	}
	if b.found != nil {
		b.needs(s, body.CutBottom(min(theme.RowHeight*float64(len(result.Needs)+1), body.H)))
		body.CutBottom(theme.Gap)
	}
	if result == nil {
		result = &budget.Result{Goal: b.goal, Unit: render.Unit(errorUnit(s), s.Now.Unit)}
	}
	if body.H >= leastGraphHeight {
		s.DialogChart("budget/graph", body, result.Chart(s.Theme))
	}
}

func (b *budgetDialog) goalRow(s *view.Stage, row canvas.Rect) {
	const boxWidth = 4 * theme.Wide
	field := func(id, label string, value float64, box ui.Number) float64 {
		s.UI.Label(row.CutLeft(canvas.Measure(label, theme.Body)+theme.Gap), label, theme.Body, canvas.Left, s.Theme.Text)
		s.UI.Number("budget/"+id, row.CutLeft(boxWidth), &value, box)
		row.CutLeft(theme.Pad)
		return max(value, 0)
	}
	button := row.CutRight(boxWidth)
	g := b.goal
	b.goal.P99Error = field("target", "Drawn p99 within", g.P99Error,
		ui.Number{Unit: render.Unit(errorUnit(s), s.Now.Unit), Tip: "How far from the truth 99% of the visible avatars may be drawn."})
	b.goal.MaxLagMs = field("lag", "Lag within", g.MaxLagMs, ui.Number{Unit: "ms", Tip: "The latency and the display's delay together."})
	b.goal.PlayersPerServer = int(min(field("players", "Players a server", float64(g.PlayersPerServer),
		ui.Number{Tip: "Also find the fewest servers of this size with which each balancer never saturates; 0 leaves that out."}), math.MaxInt32))
	if !reflect.DeepEqual(g, b.goal) {
		b.search.Cancel()
		b.found = nil
	}
	switch {
	case !b.search.Busy():
		if s.UI.Button("budget/Find", button, ui.Button{Text: "Find", Primary: b.found == nil}) || s.UI.Shortcut("enter") {
			b.start(s.Player.Record().Folded())
		}
	case s.UI.Button("budget/Cancel", button, ui.Button{Text: "Cancel"}):
		b.search.Cancel()
	}
}

// words cuts from the top of r the room for what there is to say.
func (b *budgetDialog) words(s *view.Stage, result *budget.Result, r *canvas.Rect) {
	switch {
	case b.search.Busy():
		share := float64(ui.Unknown)
		if result != nil {
			share = result.Progress
		}
		s.UI.Paragraph(r, "Trying bandwidths, send rates and displays…", theme.Body, s.Theme.Muted)
		s.UI.Progress(r.CutTop(theme.RowHeight), share)
	case b.found == nil:
		s.UI.Paragraph(r, "The whole scenario is run many times, with the link and the schedulers that are chosen now, to find each one's least bandwidth and its best send rate and display.",
			theme.Body, s.Theme.Muted)
	default:
		s.UI.Paragraph(r, b.found.Verdict(), theme.Body, s.Theme.Text)
		var fleets []string
		for _, f := range b.found.Fleets {
			fleets = append(fleets, f.Short+" "+f.Count())
		}
		if fleets != nil {
			s.UI.Paragraph(r, "Fewest servers: "+strings.Join(fleets, " · "), theme.Body, s.Theme.Text)
		}
	}
}

// needs gives each scheduler a row, with a button that sets the scenario to what it needs.
func (b *budgetDialog) needs(s *view.Stage, r canvas.Rect) {
	found := b.found
	rows := found.Rows()
	height := r.H / float64(len(rows))
	for i, cells := range rows {
		row, use := r.CutTop(height), ui.Button{Text: "Use"}
		button, colour := row.CutRight(use.Width()), s.Theme.Muted
		row.CutRight(theme.Pad)
		if i > 0 {
			n := found.Needs[i-1]
			colour = s.Theme.Text
			use.Disabled, use.Tip = !n.Met, "Give each client this bandwidth, with "+n.How()+"."
			if !n.Met {
				use.Tip = n.Why()
			}
			if s.UI.Button("budget/use/"+n.Name, button.Inset(0, theme.Hairline), use) {
				s.Change(budget.Changes(n.Set)...)
				b.close()
			}
			s.UI.Label(row, n.Short, theme.Body, canvas.Left, s.Colour(n.Info))
		}
		width := row.W / float64(len(cells))
		row.CutLeft(width)
		for _, text := range cells[1:] {
			s.UI.Label(row.CutLeft(width), text, theme.Body, canvas.Right, colour)
		}
	}
}

func (b *budgetDialog) footer(s *view.Stage, row canvas.Rect) {
	save := ui.Button{Text: "Save as a page…", Tip: "One file to hand to a colleague, with the curves, the assumptions and the commands that repeat each answer."}
	if s.UI.Button("budget/save", row.CutRight(save.Width()), save) {
		b.chooser = &ui.Chooser{Title: "Save the budget", Save: true, Name: "budget.html", Filters: []ui.Filter{{Name: "Web page", Extensions: []string{".html"}}}}
	}
	row.CutRight(theme.Gap)
	assumed := ui.Button{Text: "What this assumes"}
	if b.assumptionsShown {
		assumed.Text = "The answers"
	}
	if s.UI.Button("budget/assumptions", row.CutRight(assumed.Width()), assumed) {
		b.assumptionsShown = !b.assumptionsShown
	}
}
