package view

import (
	"strings"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render/theme"
)

// A Question is the view of one of the three questions. The sidebar comes from the catalogue and the
// parameter declarations, so a view has little to add to its panels. One with dialogs embeds it.
type Question struct {
	sim.Question
	// Asks is the question in words, for a scenario that does not ask it yet.
	Asks     string
	Switches []Overlay
	// Layout returns the panels. It is called only when the snapshot has the question's figures.
	Layout func(s *Stage, area canvas.Rect) []Panel

	// The rest may be left out.

	// Tag replaces the word beside a running algorithm's title, unless it returns "".
	Tag func(s *Stage, algorithm string) string
	// Derived returns the value in force of a parameter that is left out, or 0.
	Derived func(s *Stage, key string) float64
	// Extras draws further controls after the parameters of the group with that heading.
	Extras map[string]func(s *Stage, column *canvas.Rect)
}

// Name implements [View].
func (q *Question) Name() string { return capital(q.String()) }

func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// Panels implements [View].
func (q *Question) Panels(s *Stage, area canvas.Rect) []Panel {
	if q.Applies(s.Now) {
		return q.Layout(s, area)
	}
	return []Panel{{ID: q.String(), Rect: area, Draw: func(p *Pane) {
		p.Title("World")
		p.Note("this scenario has no [" + q.String() + "] section")
		p.Map(MapView{Draw: CrowdBySpeed})
	}}}
}

// Sidebar implements [View].
func (q *Question) Sidebar(s *Stage, column *canvas.Rect) {
	if _, asked := q.Rivals(s.Settings()); asked {
		s.algorithms(q, column)
		s.parameters(q, column)
	} else {
		q.offer(s, column)
	}
	s.CrowdControls(column)
	s.OverlayControls(column, q.Switches...)
	s.tuning(q, column)
	s.controls(column, nil, func(f param.Field) bool { return !strings.Contains(f.Key, ".") })
}

func (q *Question) offer(s *Stage, column *canvas.Rect) {
	s.UI.Heading(column, q.Name())
	s.UI.Paragraph(column, q.Asks, theme.Body, s.Theme.Muted)
	column.CutTop(theme.Gap)
	if s.UI.Button("ask", column.CutTop(theme.ControlHeight), ui.Button{Text: "Simulate " + q.String(), Primary: true}) {
		s.Change(scenario.Change{Key: q.String(), Value: param.Text("{}")})
	}
}

// Applies implements [View].
func (q *Question) Applies(now *sim.Snapshot) bool { return now.Latest[q.Question] != nil }

// Overlays implements [View].
func (q *Question) Overlays() []Overlay { return q.Switches }

// Inspector implements [View].
func (q *Question) Inspector(s *Stage) func(canvas.Rect) {
	if s.Avatar < 0 {
		return nil
	}
	return func(r canvas.Rect) { s.inspect(q.Question, r) }
}

// Twin implements [View]. It leaves out the dialogs of the view that embeds q.
func (q *Question) Twin() View { return q }

// Dialogs implements [View].
func (*Question) Dialogs(*Stage) {}

// Busy implements [View].
func (*Question) Busy() bool { return false }

// Unfinished implements [View].
func (*Question) Unfinished() string { return "" }

// Close implements [View].
func (*Question) Close() {}
