package view

import (
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/render/chart"
	"github.com/throngsim/throng/render/theme"
)

// A Panel is a titled box of a view.
type Panel struct {
	// ID is unique in the program. It names the panel on the command line and in demo scripts.
	ID   string
	Kind PanelKind
	// Rect is empty for a panel that the view's present layout leaves out.
	Rect canvas.Rect
	Draw func(*Pane)
	// Chart, for a panel that is a graph, describes it, so that its data can be saved.
	Chart func(*Stage) *chart.Chart
}

// A PanelKind decides where [Arrange] puts a panel, and whether it has a card and a title.
type PanelKind uint8

// The kinds. Only the first three have a card and a title.
const (
	MapPanel PanelKind = iota
	GraphPanel
	RowsPanel // a few wide rows, which need little height
	BannerPanel
	ControlPanel
)

// A Pane is a panel while it is drawn: first its title, then its body.
type Pane struct {
	*Stage
	ID   string
	Body canvas.Rect
	// Strip is what is left of the title strip.
	Strip canvas.Rect
	// Reserve is how much of the strip a title should leave for what follows it.
	Reserve float64
}

// DrawView draws a view's panels, or the one that is enlarged.
func (s *Stage) DrawView(v View, area canvas.Rect) {
	panels := v.Panels(s, area)
	if i := slices.IndexFunc(panels, func(p Panel) bool { return p.ID == s.Enlarged }); i >= 0 {
		panels = panels[i : i+1]
		panels[0].Rect = area
	}
	for _, p := range panels {
		if !p.Rect.Empty() {
			s.DrawPanel(p)
		}
	}
}

// DrawPanel draws one panel.
func (s *Stage) DrawPanel(p Panel) {
	s.UI.Mark(p.ID, p.Rect)
	pane := &Pane{Stage: s, ID: p.ID, Body: p.Rect}
	if p.Kind == BannerPanel || p.Kind == ControlPanel {
		p.Draw(pane)
		return
	}
	if !s.Printing {
		s.UI.Panel(p.Rect)
	}
	height := float64(theme.TitleHeight)
	if s.Bare || s.Presenting {
		height = theme.ControlHeight
	}
	pane.Strip = pane.Body.CutTop(height)
	if s.UI.Area(p.ID+"/title", pane.Strip).DoubleClicked {
		s.toggleEnlarged(p.ID)
	}
	pane.Strip = pane.Strip.Inset(theme.Pad, 0)
	if s.PanelMenu != nil && !s.Bare {
		s.PanelMenu(p, &pane.Strip)
	}
	pane.Body.CutBottom(theme.Gap)
	pane.Body = pane.Body.Inset(theme.Gap, 0)
	p.Draw(pane)
}

func (s *Stage) toggleEnlarged(id string) {
	if s.Enlarged == id {
		id = ""
	}
	s.Enlarged = id
}

// Title writes the panel's name.
func (p *Pane) Title(text string) {
	r := p.Strip.CutLeft(canvas.Measure(text, theme.Title) + theme.Pad)
	p.UI.Label(r, text, theme.Title, canvas.Left, p.Theme.Text)
}

// RivalTitle writes the panel's name after a dot in an algorithm's colour.
func (p *Pane) RivalTitle(rival catalog.Info, text string) {
	ui.IconDot.Draw(p.Canvas, p.Strip.CutLeft(theme.Pad).Centre(), p.Colour(rival))
	p.Strip.CutLeft(theme.Radius)
	p.Title(text)
}

// Note writes at the right of the title the first of the texts that fits, so give the longest first.
func (p *Pane) Note(texts ...string) {
	for _, text := range texts {
		if canvas.Measure(text, theme.Body) <= p.Strip.W {
			p.UI.Label(p.Strip, text, theme.Body, canvas.Right, p.Theme.Muted)
			return
		}
	}
}

// Rival makes the title a menu of the question's running algorithms, and returns the one chosen.
// Until the user chooses, it is the one at the given place among them; a negative place counts from
// the end. With none running it says so in the body, and returns false.
func (p *Pane) Rival(q sim.Question, prefix string, place int) (catalog.Info, bool) {
	rivals := p.Running(q)
	if len(rivals) == 0 {
		p.Title(prefix)
		p.Message("Tick a " + q.Kind() + " in the sidebar.")
		return catalog.Info{}, false
	}
	chosen := p.Picked(rivals, p.ID, place)
	menu := ui.Dropdown{Bare: true, Prefix: prefix + ": ", Tip: "Choose the " + q.Kind() + " that this panel shows."}
	for _, r := range rivals {
		menu.Options = append(menu.Options, ui.Option{ID: r.Title, Text: r.Title, Colour: p.Colour(r), Tip: r.About})
	}
	for _, shorten := range []func(){func() { menu.Prefix = "" }, func() { menu.Options[chosen].Text = rivals[chosen].Short }} {
		if menu.Width(chosen)+theme.Gap+p.Reserve > p.Strip.W {
			shorten()
		}
	}
	if p.Bare {
		p.RivalTitle(rivals[chosen], menu.Prefix+menu.Options[chosen].Text)
		return rivals[chosen], true
	}
	r := p.Strip.CutLeft(menu.Width(chosen)).Inset(0, (p.Strip.H-theme.ControlHeight)/2)
	p.Strip.CutLeft(theme.Gap)
	if p.UI.Dropdown(p.ID+"/rival", r, &chosen, menu) {
		p.Picks[p.ID] = rivals[chosen].Name
	}
	return rivals[chosen], true
}

// Picked returns which of the rivals a panel shows. There must be some.
func (s *Stage) Picked(rivals []catalog.Info, panel string, place int) int {
	if chosen := slices.IndexFunc(rivals, func(r catalog.Info) bool { return r.Name == s.Picks[panel] }); chosen >= 0 {
		return chosen
	}
	return (place%len(rivals) + len(rivals)) % len(rivals)
}

// Message fills the body with a line of explanation.
func (p *Pane) Message(text string) {
	size := ui.TextSize(text, theme.Body, p.Body.W-2*theme.Wide)
	corner := r2.Sub(p.Body.Centre(), r2.Scale(0.5, size))
	p.UI.Paragraph(&canvas.Rect{X: corner.X, Y: corner.Y, W: size.X + 1, H: size.Y}, text, theme.Body, p.Theme.Muted)
}

// Running describes the algorithms that have figures in the tick on show.
func (s *Stage) Running(q sim.Question) []catalog.Info {
	rivals, _ := q.Rivals(s.Now.Scenario)
	return slices.DeleteFunc(rivals, func(r catalog.Info) bool { return s.Now.Latest[q].Row(r.Name) == nil })
}

// Colour is an algorithm's colour.
func (s *Stage) Colour(algorithm catalog.Info) canvas.Colour {
	return s.Theme.Algorithm(algorithm.Colour)
}

// Figure returns one of the figures of the tick on show, or NaN. The shared ones have no algorithm.
func (s *Stage) Figure(q sim.Question, algorithm string, figure *figures.Column) float64 {
	return s.Now.Latest[q].Row(algorithm).Get(figure)
}
