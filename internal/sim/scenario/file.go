package scenario

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throngsim/throng/assets"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/internal/textfile"
)

// MaxFileBytes is the size of the largest scenario file.
const MaxFileBytes = 32 << 20

func isScenarioFile(path string) bool { return strings.EqualFold(filepath.Ext(path), ".toml") }

// Read reads a scenario file.
func Read(c Catalog, path string) (*Scenario, error) {
	text, err := textfile.Read(path, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	s, err := Parse(c, path, filepath.Dir(path), text)
	if err != nil {
		return nil, err
	}
	s.Path = path
	return s, nil
}

// Parse reads a scenario's text. Errors begin with name, and relative paths start from dir.
func Parse(c Catalog, name, dir, text string) (*Scenario, error) {
	s := New(c)
	s.Name, s.file.name = name, name
	return s, s.Explain(s.parse(dir, text))
}

func (s *Scenario) parse(dir, text string) error {
	doc, err := param.Parse(text)
	if err != nil {
		return err
	}
	if len(doc.Keys()) == 0 {
		return errors.New("the file is empty")
	}
	s.file.doc = doc
	if v, ok := doc.At("format"); ok { // first, since a newer file will have keys that we do not know
		if format, _ := v.Number(); format > Format {
			return newerFormat(format)
		}
	}
	if err := s.Catalog.schema().Decode(s, doc); err != nil {
		return err
	}
	if s.Plan != nil {
		s.file.doc = doc.With("plan", s.file.withoutShapes()) // they are large, and were checked as they were read
	}
	s.rewritePaths(func(path string) string { return resolve(dir, path) })
	if err := param.Validate(s); err != nil {
		return err
	}
	return s.CheckEvents()
}

// Text returns the scenario as a file to be kept in dir.
func (s *Scenario) Text(dir string) string {
	saved, blank := param.Clone(s), New(s.Catalog)
	saved.rewritePaths(func(path string) string { return relativeTo(dir, path) })
	saved.Format, blank.Format, blank.TickSeconds = Format, 0, 0
	return s.Catalog.schema().Encode(saved, blank).Document()
}

// TextAt returns what saving the scenario at path would write.
func (s *Scenario) TextAt(path string) string { return s.Text(filepath.Dir(path)) }

// Save writes the scenario, and leaves the old file whole if it cannot. It refuses to replace a
// file of a newer format, and to write one that is past the limits on reading.
func (s *Scenario) Save(path string) error {
	if text, err := textfile.Read(path, MaxFileBytes); err == nil {
		doc, _ := param.Parse(text) // anything else may be replaced
		v, _ := doc.At("format")
		if format, _ := v.Number(); format > Format {
			return fmt.Errorf("%s was left as it is: %w", path, errors.Unwrap(newerFormat(format)))
		}
	}
	text := s.TextAt(path)
	if err := s.checkReadable(text); err != nil {
		return fmt.Errorf("%s was not written, since it could not be opened again: %w", path, err)
	}
	return safefile.WriteBytes(path, []byte(text))
}

func (s *Scenario) checkReadable(text string) error {
	switch {
	case len(s.Events) > MaxEvents:
		return errTooManyEvents
	case len(text) > MaxFileBytes:
		return fmt.Errorf("it would be larger than the limit of %d MB", MaxFileBytes>>20)
	}
	return param.CheckSize(text)
}

// rewritePaths changes every file path, including those that events set, but no built-in plan's name.
func (s *Scenario) rewritePaths(change func(string) string) {
	rewrite := func(path string) string {
		if _, builtin := assets.Plans.Find(path); builtin || path == "" || strings.EqualFold(path, "none") {
			return path
		}
		return change(path)
	}
	param.RewritePaths(s, rewrite)
	if len(s.Events) == 0 {
		return
	}
	isPath := map[string]bool{}
	for _, f := range Reference(s.Catalog) {
		isPath[f.Key] = f.Path
	}
	s.Events = slices.Clone(s.Events)
	for i := range s.Events {
		e := &s.Events[i]
		e.Changes = slices.Clone(e.Changes)
		for j, c := range e.Changes {
			if isPath[c.Key] {
				e.Changes[j] = Set(c.Key, rewrite(c.Value.Plain()))
			}
		}
	}
}

// resolve accepts either kind of slash, since files travel between systems.
func resolve(dir, path string) string {
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// relativeTo returns an absolute path when dir is empty or there is no relative one.
func relativeTo(dir, path string) string {
	path, _ = filepath.Abs(path) // fails only with no working folder, when nothing can be read either
	if base, err := filepath.Abs(dir); err == nil && dir != "" {
		if relative, err := filepath.Rel(base, path); err == nil {
			path = relative
		}
	}
	return filepath.ToSlash(path)
}
