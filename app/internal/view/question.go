package view

import (
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render/theme"
)

// A Question is the view of one of the three questions. The sidebar comes from the catalogue and the
// parameter declarations, so a view has little to add to its panels. One with dialogs embeds it.
type Question struct {
	sim.Question
	// Asks heads the view. Explains says more, in a scenario that does not ask the question yet.
	Asks, Explains string
	Switches       []Overlay
	// Essentials returns the keys of the few parameters that the sidebar does not fold away.
	Essentials func(*scenario.Scenario) []string
	// Layout returns the panels and Score ranks the algorithms. They are called only when the snapshot has the question's figures.
	Layout func(s *Stage, area canvas.Rect) []Panel
	Score  func(*Stage) Scoreboard

	// The rest may be left out.

	// Tag replaces the word beside a running algorithm's title, unless it returns "".
	Tag func(s *Stage, algorithm string) string
	// Derived returns the value in force of a parameter that is left out, or 0.
	Derived func(s *Stage, key string) float64
	// Actions draws further controls after the essentials.
	Actions func(s *Stage, column *canvas.Rect)
	// Extras draws further controls after the parameters of the group with that heading.
	Extras map[string]func(s *Stage, column *canvas.Rect)
}

// Name implements [View].
func (q *Question) Name() string { return capital(q.String()) }

func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// Panels implements [View].
func (q *Question) Panels(s *Stage, area canvas.Rect) []Panel {
	if !q.Applies(s.Now) {
		return []Panel{{ID: q.String(), Rect: area, Draw: func(p *Pane) {
			p.Title("World")
			p.Note("this scenario has no [" + q.String() + "] section")
			p.Map(MapView{Draw: CrowdBySpeed})
		}}}
	}
	rest := area
	top := Panel{ID: q.String() + "-score", Kind: BannerPanel, Rect: rest.CutTop(BannerHeight), Draw: func(p *Pane) { banner(p, q.Asks, q.Score(p.Stage)) }}
	rest.CutTop(theme.Pad)
	panels := append([]Panel{top}, q.Layout(s, rest)...)
	if s.Presenting && !area.Empty() {
		shown := slices.DeleteFunc(slices.Clone(panels), func(p Panel) bool { return p.Rect.Empty() })
		Arrange(shown, area)
		places := map[string]canvas.Rect{}
		for _, p := range shown {
			places[p.ID] = p.Rect
		}
		return Placed(panels, places)
	}
	return panels
}

// Sidebar implements [View].
func (q *Question) Sidebar(s *Stage, column *canvas.Rect) {
	(&sidebar{Stage: s, q: q, column: column}).draw()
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
