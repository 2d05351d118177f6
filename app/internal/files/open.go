package files

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/world"
)

const (
	untitled = "Untitled"
	planView = "plan"
)

var scenarioFilter = ui.Filter{Name: "Scenarios", Extensions: []string{".toml"}}

// A chooser is the dialog that picks a file.
type chooser struct {
	ui.Chooser
	chosen func(path string)
}

func (c *chooser) busy() bool { return c.Busy() }
func (c *chooser) cancel()    {}

func (c *chooser) draw(u *ui.Kit, m *Manager) {
	switch path, done := u.Choose("file", &c.Chooser); {
	case path != "":
		m.setDialog(nil)
		c.chosen(path)
	case done:
		m.setDialog(nil)
		m.leave = nil
	}
}

// browse lets the user choose a file to open.
func (m *Manager) browse() {
	filters := []ui.Filter{
		{Name: "Scenarios, plans and traces", Extensions: slices.Concat(scenarioFilter.Extensions, planfile.Extensions(), scenario.TraceExtensions())},
		scenarioFilter,
		{Name: "All files"},
	}
	m.setDialog(&chooser{
		Chooser: ui.Chooser{Title: "Open a scenario, a plan or a trace", Folder: m.folder(), Filters: filters},
		chosen:  func(path string) { m.Open(path) },
	})
}

// folder is where the user last worked.
func (m *Manager) folder() string {
	if m.path != "" {
		return filepath.Dir(m.path)
	}
	return ""
}

// Open reads a preset, or files that belong together: a scenario, or a plan and a trace, which get
// a dialog each. If that fails, a toast says why and the running scenario stays.
func (m *Manager) Open(names ...string) {
	m.inBackground(func(context.Context) (func(*ui.Kit), error) {
		b := bundleOf(names)
		return func(u *ui.Kit) { m.openBundle(u, b) }, nil
	})
}

func (m *Manager) openBundle(u *ui.Kit, b bundle) {
	if len(b.leftOut) > 0 {
		u.Toast(ui.Warning, "Throng shows one scenario at a time, so it left out "+strings.Join(b.leftOut, ", ")+".")
	}
	switch {
	case b.scenario != "":
		m.load(func(ctx context.Context) (Opened, error) {
			return Stamped(b.scenario, func() (*scenario.Scenario, error) { return scenario.OpenContext(ctx, m.catalog, b.scenario) })
		})
	case b.overview != "" && b.trace != "": // nothing about the plan is left to ask
		m.replayOnPlan(b.trace, b.plan, scenario.Set("plan.overview", b.overview))
	case b.plan != "":
		m.setDialog(newPreview(b))
	default:
		m.setDialog(newReplay(b.trace, m.catalog, Opened{Scenario: m.record, unsaved: m.unsaved || m.path != ""}))
	}
}

// newPlan starts a scenario of one room, with a crowd in it.
func (m *Manager) newPlan(changes ...scenario.Change) {
	m.load(func(ctx context.Context) (Opened, error) {
		room := floorplan.Shape{Kind: floorplan.Room, Points: []r2.Vec{{}, {X: 20}, {X: 20, Y: 15}, {Y: 15}}}
		s, err := scenario.New(m.catalog).With(append(scenario.Drawn(floorplan.Plan{Shapes: []floorplan.Shape{room}}, "m"), changes...)...)
		if err == nil {
			s.Name = untitled
			s, err = s.Furnished(ctx)
		}
		if err == nil { // one group, to which the user adds their own
			s, err = s.With(scenario.Set("crowd", []world.Group{world.DefaultGroup()}), scenario.Set("crowd.0.count", 100))
		}
		return Opened{Scenario: s, View: planView}, err
	})
}

// inBackground takes the place of any reading under way. What read returns is called in a later frame.
func (m *Manager) inBackground(read func(context.Context) (func(*ui.Kit), error)) {
	m.opening.Cancel() // so that a file on a dead disk holds nothing up
	m.opening.Start(func(ctx context.Context, _ func(func(*ui.Kit))) (func(*ui.Kit), error) { return read(ctx) })
}

// load reads a scenario, which replaces the running one once unsaved work is dealt with.
func (m *Manager) load(read func(context.Context) (Opened, error)) {
	m.inBackground(func(ctx context.Context) (func(*ui.Kit), error) {
		opened, err := read(ctx)
		return func(*ui.Kit) { m.leave = func() { m.next = &opened } }, err
	})
}

func (m *Manager) pollOpening(u *ui.Kit) {
	switch r, ready := m.opening.Poll(); {
	case ready && r.Err != nil:
		u.Toast(ui.Failure, r.Err.Error())
	case ready:
		r.Value(u)
	}
}

func (m *Manager) offerDraft(u *ui.Kit) {
	draft, name := *m.memory.draft, untitled
	if draft.File != "" {
		name = filepath.Base(draft.File)
	}
	answer, decided := u.Ask("recover", ui.Question{
		Title:   "Recover unsaved work?",
		Text:    fmt.Sprintf("Throng ended before %s was saved. There is a copy from %s.", name, draft.Time.Format("15:04 on 2 January")),
		Answers: []string{"Discard", "Later", "Recover"},
	})
	if !decided {
		return
	}
	m.memory.draft = nil
	switch answer {
	case "Discard":
		m.memory.retire(draft)
	case "Recover":
		m.load(func(context.Context) (Opened, error) {
			s, err := scenario.Parse(m.catalog, draft.Path(), "", draft.Text)
			if err != nil {
				return Opened{}, err
			}
			s.Name, s.Path = cmp.Or(draft.File, untitled), draft.File
			return Opened{Scenario: s, View: planView, unsaved: true, draft: &draft}, nil
		})
	default:
		draft.Release()
	}
}
