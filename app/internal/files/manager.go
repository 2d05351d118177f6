// Package files opens and saves the window's scenario: the File menu, its dialogs, the import
// preview, the question about unsaved work, and autosave. Start at [New] and [Manager.Frame].
package files

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/app/internal/library"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/sim/scenario"
)

const pollInterval = 20 * time.Millisecond

// A Run is the scenario being played, as a player has it.
type Run interface {
	// Record returns the scenario with every change so far as an event.
	Record() *scenario.Scenario
	// Changing reports whether there are changes that Record does not hold yet.
	Changing() bool
}

type idle struct{}

func (idle) Record() *scenario.Scenario { return nil }
func (idle) Changing() bool             { return false }

// Opened is a scenario that is to replace the running one.
type Opened struct {
	Scenario *scenario.Scenario
	// View names the view to show it in, if it matters.
	View string

	unsaved bool           // it exists nowhere else
	stamp   stamp          // of its file, when that was read
	draft   *library.Draft // where it was recovered from
}

// Stamped returns what open gives for a name, and notes how that file stood, so that saving it later
// asks only if another program has changed it. It reads the disk.
func Stamped(name string, open func() (*scenario.Scenario, error)) (Opened, error) {
	stamp := stampOf(name)
	s, err := open()
	return Opened{Scenario: s, stamp: stamp}, err
}

// A Manager knows which file the window shows and whether that is saved. The drawing goroutine owns
// it, and it touches the disk only through its jobs.
type Manager struct {
	// Unfinished, unless it is "", says why what the user sees cannot be saved yet.
	Unfinished string
	// ReadOnly is for a demo, which saves nothing and is never asked to.
	ReadOnly bool

	catalog    scenario.Catalog
	name, path string
	stamp      stamp              // of the file at path, when it was last read or written
	record     *scenario.Scenario // as last seen
	unsaved    bool
	quitting   bool

	memory  memory
	dialog  dialog                    // nil while none is open
	opening job.Latest[func(*ui.Kit)] // reads files, and returns what the drawing goroutine is to do next
	saver   saver
	leave   func() // what the user wants to do, once unsaved work is dealt with
	next    *Opened
}

// A dialog is one step of opening or saving. It closes itself through [Manager.setDialog].
type dialog interface {
	draw(u *ui.Kit, m *Manager)
	busy() bool
	cancel() // its work in the background
}

// setDialog closes any dialog, and opens next unless that is nil.
func (m *Manager) setDialog(next dialog) {
	if m.dialog != nil {
		m.dialog.cancel()
	}
	m.dialog = next
}

// New returns a manager with nothing open.
func New(c scenario.Catalog) *Manager { return &Manager{catalog: c} }

// UseLibrary keeps recent files and unsaved work in a folder, and offers back any work found there.
// Until it is called, nothing is kept.
func (m *Manager) UseLibrary(folder string) { m.memory.open(folder) }

// Title returns the window's title, with a star for unsaved work.
func (m *Manager) Title() string {
	switch {
	case m.name == "":
		return "Throng"
	case m.Unsaved():
		return m.name + "* - Throng"
	}
	return m.name + " - Throng"
}

// Unsaved reports whether closing would lose work.
func (m *Manager) Unsaved() bool { return m.unsaved || m.Unfinished != "" }

// Path returns the file that was opened or last saved, or "".
func (m *Manager) Path() string { return m.path }

// AskToQuit makes [Manager.Quitting] true, unless there is unsaved work that the user goes back to.
func (m *Manager) AskToQuit() {
	m.setDialog(nil)
	m.leave = func() {
		m.memory.clear()
		m.quitting = true
	}
}

// Quitting reports whether the window may close.
func (m *Manager) Quitting() bool { return m.quitting }

// Busy reports whether a file is being read or written.
func (m *Manager) Busy() bool {
	return m.opening.Busy() || m.saver.busy() || m.memory.chores.Busy() || m.dialog != nil && m.dialog.busy()
}

// Close brings the copy of unsaved work up to date. Call it however the program ends.
func (m *Manager) Close() {
	m.setDialog(nil)
	m.opening.Cancel()
	m.saver.writing.Wait()
	m.memory.close()
}

// Frame handles the keys, dropped files and dialogs, so call it after all other widgets.
// It reports a scenario that should now be played; call [Manager.Adopt] once it is.
// run is nil while nothing is open.
func (m *Manager) Frame(u *ui.Kit, run Run) (Opened, bool) {
	if run == nil {
		run = idle{}
	}
	m.watch(run.Record())
	m.takeInput(u)
	m.pollOpening(u)
	m.pollSaving(u, run)
	m.memory.poll(u)
	m.dialogs(u, run)
	if m.Busy() || m.leave != nil && run.Changing() {
		u.Wake(pollInterval)
	}
	next := m.next
	if next == nil {
		return Opened{}, false
	}
	m.next = nil
	u.Wake(0)
	return *next, true
}

// Adopt says that a scenario has taken the place of the last.
func (m *Manager) Adopt(o Opened) {
	s := o.Scenario
	m.name = s.DisplayName()
	m.path = s.Path
	m.stamp = o.stamp
	m.record = s
	m.unsaved = o.unsaved
	m.Unfinished = ""
	if m.path != "" {
		m.name = filepath.Base(m.path)
	}
	if filepath.Ext(s.Name) != "" {
		m.memory.remember(s.Name)
	}
	m.memory.clear()
	if m.unsaved {
		m.memory.keep(m.path, s)
	}
	if o.draft != nil {
		m.memory.retire(*o.draft)
	}
}

// watch notices work. Trying the sliders on a preset is not work; drawing on one is, and so is any change to a file.
func (m *Manager) watch(record *scenario.Scenario) {
	old := m.record
	m.record = record
	if record == old || old == nil {
		return
	}
	changed := slices.ContainsFunc(record.Events, func(e scenario.Event) bool { return e.Live }) ||
		record.Seed != old.Seed || record.Ticks != old.Ticks || record.WarmupTicks != old.WarmupTicks || record.TickSeconds != old.TickSeconds
	m.unsaved = m.unsaved || drawnOn(record) || changed && m.path != ""
	if m.unsaved {
		m.memory.keep(m.path, record)
	}
}

func drawnOn(record *scenario.Scenario) bool {
	return slices.ContainsFunc(record.Events, func(e scenario.Event) bool {
		return e.Live && slices.ContainsFunc(e.Changes, func(c scenario.Change) bool {
			return c.Section() == "plan" || c.Key == "crowd" || c.Section() == "crowd" && strings.HasSuffix(c.Key, ".area")
		})
	})
}

// asWork returns what Save writes. Someone who has drawn expects the drawing when the file opens,
// not a replay of its making.
func asWork(record *scenario.Scenario) *scenario.Scenario {
	if drawnOn(record) {
		return record.Folded()
	}
	return record
}

func (m *Manager) takeInput(u *ui.Kit) {
	switch {
	case len(u.Input.Dropped) > 0:
		m.setDialog(nil)
		m.Open(u.Input.Dropped...)
	case u.Shortcut("ctrl+n"):
		m.newPlan()
	case u.Shortcut("ctrl+o"):
		m.browse()
	case u.Shortcut("ctrl+s"):
		m.save()
	case u.Shortcut("ctrl+shift+s"):
		m.saveAs()
	}
}

func (m *Manager) dialogs(u *ui.Kit, run Run) {
	switch {
	case m.dialog != nil:
		m.dialog.draw(u, m)
	case m.leave != nil && !m.saver.busy() && !run.Changing():
		m.watch(run.Record())
		m.askToLeave(u)
	case m.memory.draft != nil:
		m.offerDraft(u)
	}
}

func (m *Manager) askToLeave(u *ui.Kit) {
	answer, decided := "Discard", true
	if !m.ReadOnly && m.Unsaved() {
		answer, decided = u.Ask("unsaved", ui.Question{
			Title: "Save your work?", Text: "The changes to " + m.name + " have not been saved.",
			Answers: []string{"Discard", "Cancel", "Save"},
		})
	}
	switch leave := m.leave; {
	case answer == "Save":
		m.save()
	case answer == "Discard":
		m.leave = nil
		leave()
	case decided:
		m.leave = nil
	}
}
