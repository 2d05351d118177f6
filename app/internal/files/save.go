package files

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// A saving is one request to write the scenario.
type saving struct {
	path   string
	replay bool // a copy with every event, which leaves the open file as it is
	record *scenario.Scenario
	// agreed says that the user has agreed to replace whatever is at the path. Otherwise the file must
	// still be as stamp has it.
	agreed bool
	stamp  stamp
}

// A stamp tells whether a file has been changed. That of a missing file is zero.
type stamp struct{ size, modified int64 }

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

// write saves the record, but never over a file that it reads, except that its own may be saved in place.
func (s *saving) write() error {
	saved, inputs := s.record, *s.record
	if !s.replay {
		saved = asWork(s.record)
		if inputs.Name == inputs.Path {
			inputs.Name = ""
		}
	}
	guard := scenario.Guard{Scenarios: []*scenario.Scenario{&inputs}, Force: s.agreed || stampOf(s.path) == s.stamp}
	if err := guard.CheckSave(saved, s.path); err != nil {
		return err
	}
	err := saved.Save(s.path)
	s.stamp = stampOf(s.path)
	return err
}

// A conflict is the dialog that asks before a save replaces what another program has written.
type conflict struct{ saving }

func (*conflict) busy() bool { return false }
func (*conflict) cancel()    {}

func (c *conflict) draw(u *ui.Kit, m *Manager) {
	answer, decided := u.Ask("conflict", ui.Question{
		Title: "Replace the file?", Text: c.path + " may have been changed since Throng opened it.",
		Answers: []string{"Replace", "Cancel", "Save as"},
	})
	if !decided {
		return
	}
	m.setDialog(nil)
	switch answer {
	case "Replace":
		m.saver.wanted = &saving{path: c.path, agreed: true}
	case "Save as":
		m.saveAs()
	default:
		m.leave = nil
	}
}

type saver struct {
	wanted  *saving // waits for the run to take in the latest changes
	writing job.Latest[saving]
}

func (s *saver) busy() bool { return s.wanted != nil || s.writing.Busy() }

// save writes the scenario to its file, or asks for one.
func (m *Manager) save() {
	if m.path == "" {
		m.saveAs()
		return
	}
	m.saver.wanted = &saving{path: m.path}
}

// saveAs asks for a file and writes the scenario to it.
func (m *Manager) saveAs() { m.chooseTarget("Save the scenario", "", false) }

func (m *Manager) chooseTarget(title, suffix string, replay bool) {
	stem := strings.TrimSuffix(m.name, filepath.Ext(m.name))
	if m.path == "" {
		stem = strings.ToLower(strings.NewReplacer(" ", "-", "/", "-", `\`, "-", ":", "").Replace(stem))
	}
	m.setDialog(&chooser{
		Chooser: ui.Chooser{Title: title, Save: true, Folder: m.folder(), Name: stem + suffix + ".toml", Filters: []ui.Filter{scenarioFilter}},
		chosen:  func(path string) { m.saver.wanted = &saving{path: path, replay: replay, agreed: true} },
	})
}

func (m *Manager) pollSaving(u *ui.Kit, run Run) {
	switch r, ready := m.saver.writing.Poll(); {
	case !ready:
	case errors.Is(r.Err, scenario.ErrWouldReplace):
		m.setDialog(&conflict{r.Value})
	case r.Err != nil:
		m.notSaved(u, r.Err.Error())
	default:
		m.saved(r.Value)
		u.Toast(ui.Success, "Saved "+r.Value.path)
	}
	if m.saver.wanted == nil || m.saver.writing.Busy() || run.Changing() {
		return
	}
	s := *m.saver.wanted
	m.saver.wanted = nil
	if m.ReadOnly {
		m.notSaved(u, "a demo saves no files.")
		return
	}
	if m.Unfinished != "" || m.record == nil {
		m.notSaved(u, cmp.Or(m.Unfinished, "nothing is open."))
		return
	}
	m.watch(run.Record())
	s.record = m.record
	s.stamp = m.stamp
	m.saver.writing.Start(func(context.Context, func(saving)) (saving, error) {
		err := s.write()
		return s, err
	})
}

func (m *Manager) notSaved(u *ui.Kit, why string) {
	m.leave = nil
	u.Toast(ui.Failure, "Not saved: "+why)
}

func (m *Manager) saved(s saving) {
	m.memory.remember(s.path)
	if s.replay {
		return
	}
	m.name, m.path = filepath.Base(s.path), s.path
	m.stamp = s.stamp
	m.unsaved = s.record != m.record
	if !m.unsaved {
		m.memory.clear()
	}
}
