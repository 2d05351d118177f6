package files

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile"
	"github.com/throngsim/throng/internal/sim/scenario"
)

const untitled = "Untitled"

var scenarioFilter = ui.Filter{Name: "Scenarios", Extensions: []string{".toml"}}

// Browse lets the user choose a file to open.
func (m *Manager) Browse() {
	m.chosen = m.Open
	m.chooser = &ui.Chooser{Title: "Open a scenario, a plan or a trace", Folder: m.folder(), Filters: []ui.Filter{
		{Name: "Scenarios, plans and traces", Extensions: slices.Concat(scenarioFilter.Extensions, planfile.Extensions(), scenario.TraceExtensions())},
		scenarioFilter,
		{Name: "All files"},
	}}
}

// folder is where the user last worked.
func (m *Manager) folder() string {
	if m.path != "" {
		return filepath.Dir(m.path)
	}
	return ""
}

// Open reads a preset, a scenario file, or a plan file or trace, which gets a dialog first.
// If that fails, a toast says why and the running scenario stays.
func (m *Manager) Open(name string) {
	if scenario.IsPlanFile(name) {
		m.preview = newPreview(name)
		return
	}
	if scenario.IsTraceFile(name) {
		m.replay = newReplay(name)
		return
	}
	m.load(func() (Opened, error) {
		s, err := scenario.Open(m.catalog, name)
		return Opened{Scenario: s}, err
	})
}

// NewPlan starts a scenario of one room, with a crowd in it.
func (m *Manager) NewPlan() { m.newPlan() }

func (m *Manager) newPlan(changes ...scenario.Change) {
	m.load(func() (Opened, error) {
		room := floorplan.Shape{Kind: floorplan.Room, Points: []r2.Vec{{}, {X: 20}, {X: 20, Y: 15}, {Y: 15}}}
		s, err := scenario.New(m.catalog).With(append(scenario.Drawn(floorplan.Plan{Shapes: []floorplan.Shape{room}}, "m"), changes...)...)
		if err == nil {
			s.Name = untitled
			s, err = s.Furnished()
		}
		return Opened{Scenario: s, Draw: true}, err
	})
}

func (m *Manager) load(read func() (Opened, error)) {
	m.opening.Abandon()
	m.opening.Start(read)
}

func (m *Manager) pollOpening(u *ui.Kit) {
	switch r, ready := m.opening.Poll(); {
	case ready && r.Err != nil:
		u.Toast(ui.Failure, r.Err.Error())
	case ready:
		m.leave = func() { m.next = &r.Value }
	}
}

func (m *Manager) offerDraft(u *ui.Kit) {
	draft, name := *m.shelf.draft, untitled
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
	switch m.shelf.draft = nil; answer {
	case "Discard":
		m.shelf.retire(draft)
	case "Recover":
		m.load(func() (Opened, error) {
			s, err := scenario.Parse(m.catalog, draft.Path(), "", draft.Text)
			if err != nil {
				return Opened{}, err
			}
			s.Name, s.Path = cmp.Or(draft.File, untitled), draft.File
			return Opened{Scenario: s, Draw: true, unsaved: true, draft: &draft}, nil
		})
	default:
		draft.Release()
	}
}
