package files

import (
	"cmp"
	"context"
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
		chosen:  func(path string) { m.saver.wanted = &saving{path: path, replay: replay} },
	})
}

func (m *Manager) pollSaving(u *ui.Kit, run Run) {
	if r, ready := m.saver.writing.Poll(); ready && r.Err != nil {
		m.notSaved(u, r.Err.Error())
	} else if ready {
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
	m.saver.writing.Start(func(context.Context, func(saving)) (saving, error) {
		if s.replay {
			return s, s.record.Save(s.path)
		}
		return s, asWork(s.record).Save(s.path)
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
	m.unsaved = s.record != m.record
	if !m.unsaved {
		m.memory.clear()
	}
}
