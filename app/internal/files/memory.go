package files

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/app/internal/library"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// memory is what the window keeps in the library between runs: the recent files, and unsaved work.
// With no folder it keeps nothing. The drawing goroutine owns it, and the disk is left to its jobs.
type memory struct {
	folder    string
	autosaver *library.Autosaver // nil with no folder
	draft     *library.Draft     // on offer to the user
	recent    []string
	chores    job.Queue[func()] // each returns what the drawing goroutine is to do about it, or nil
	complaint string            // the last one made about autosaving
}

// later does work on the library in the background.
func (s *memory) later(work func(library.Library) (then func())) {
	if l := library.Open(s.folder); s.autosaver != nil {
		s.chores.Add(func(context.Context, func(func())) (func(), error) { return work(l), nil })
	}
}

func (s *memory) open(folder string) {
	if folder == "" {
		return
	}
	s.folder = folder
	s.autosaver = library.Open(folder).Autosaver()
	s.later(func(l library.Library) func() {
		recent := l.Recent()
		draft, found := l.Abandoned(scenario.MaxFileBytes)
		return func() {
			s.recent = recent
			if found {
				s.draft = &draft
			}
		}
	})
}

func (s *memory) remember(path string) {
	s.later(func(l library.Library) func() {
		_ = l.Remember(path) // a list that cannot be kept is not worth a message
		recent := l.Recent()
		return func() { s.recent = recent }
	})
}

func (s *memory) keepNow(path string, record *scenario.Scenario) (keptIn string, err error) {
	if s.autosaver == nil {
		return "", errors.New("there is no folder for autosaves")
	}
	s.keep(path, record)
	s.autosaver.Flush()
	return s.autosaver.Path(), s.autosaver.Err()
}

func (s *memory) keep(path string, record *scenario.Scenario) {
	if s.autosaver != nil {
		s.autosaver.Keep(absolute(path), func() string { return asWork(record).Text("") })
	}
}

func (s *memory) clear() {
	if s.autosaver != nil {
		s.autosaver.Clear()
	}
}

// retire deletes another run's draft, but only once our own copy is safe.
func (s *memory) retire(draft library.Draft) {
	s.later(func(library.Library) func() {
		s.autosaver.Flush()
		if s.autosaver.Err() == nil {
			_ = draft.Discard() // at worst it is offered again
		}
		return nil
	})
}

func (s *memory) poll(u *ui.Kit) {
	if s.autosaver == nil {
		return
	}
	if r, ready := s.chores.Poll(); ready && r.Value != nil {
		r.Value()
		u.Wake(0)
	}
	if err := s.autosaver.Err(); err != nil && s.complaint == "" {
		s.complaint = "Your work is not being autosaved: " + err.Error()
		u.Toast(ui.Warning, s.complaint)
	} else if err == nil {
		s.complaint = ""
	}
}

func (s *memory) close() {
	if s.autosaver != nil {
		s.chores.Wait()
		s.autosaver.Close()
	}
}

// absolute leaves "" alone.
func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil && path != "" {
		return abs
	}
	return path
}
