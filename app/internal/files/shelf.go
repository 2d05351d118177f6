package files

import (
	"path/filepath"

	"github.com/throngsim/throng/app/internal/errand"
	"github.com/throngsim/throng/app/internal/library"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// A shelf is the manager's use of the library. With no folder it keeps nothing.
type shelf struct {
	library   library.Library
	autosaver *library.Autosaver
	draft     *library.Draft // on offer to the user
	recent    []string
	listing   errand.Errand[[]string]
	complaint string // the last one made about autosaving
}

func (s *shelf) open(folder string) {
	if folder == "" {
		return
	}
	s.library = library.Open(folder)
	s.autosaver, s.recent = s.library.Autosaver(), s.library.Recent()
	if draft, ok := s.library.Abandoned(scenario.MaxFileBytes); ok {
		s.draft = &draft
	}
}

func (s *shelf) remember(path string) {
	if l := s.library; s.autosaver != nil {
		s.listing.Start(func() ([]string, error) {
			err := l.Remember(path)
			return l.Recent(), err
		})
	}
}

func (s *shelf) keep(path string, record *scenario.Scenario) {
	if s.autosaver != nil {
		s.autosaver.Keep(absolute(path), func() string { return asWork(record).Text("") })
	}
}

func (s *shelf) clear() {
	if s.autosaver != nil {
		s.autosaver.Clear()
	}
}

// retire deletes another run's draft, but only once our own copy is safe.
func (s *shelf) retire(draft library.Draft) {
	if s.autosaver.Flush(); s.autosaver.Err() == nil {
		_ = draft.Discard() // at worst it is offered again
	}
}

func (s *shelf) poll(u *ui.Kit) {
	if s.autosaver == nil {
		return
	}
	if r, ready := s.listing.Poll(); ready {
		s.recent = r.Value // a list that cannot be kept is not worth a message
	}
	if err := s.autosaver.Err(); err != nil && s.complaint == "" {
		s.complaint = "Your work is not being autosaved: " + err.Error()
		u.Toast(ui.Warning, s.complaint)
	} else if err == nil {
		s.complaint = ""
	}
}

func (s *shelf) close() {
	if s.autosaver != nil {
		s.listing.Wait()
		s.autosaver.Flush()
	}
}

// absolute leaves "" alone.
func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil && path != "" {
		return abs
	}
	return path
}
