package scenario

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/throngsim/throng/assets"
	"github.com/throngsim/throng/floorplan/planfile"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/internal/textfile"
)

// ErrWouldReplace is the cause when an output would change a user's own work, which they may allow.
var ErrWouldReplace = errors.New("it was left as it is")

// A Guard decides where the results of some scenarios may be written. Its methods read files.
type Guard struct {
	Scenarios []*Scenario
	// Files are read besides, as a demo's script is.
	Files []string
	// Force allows a scenario to be replaced. It never allows that of a file which is read.
	Force bool
}

// CheckResults refuses paths for tables, pictures and clips that would lose a user's work: a file
// that is read, a scenario, a scenario's name, or one path twice. It passes over empty paths.
func (g Guard) CheckResults(paths ...string) error {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == "" })
	for i, path := range paths {
		if err := g.checkUnread(path); err != nil {
			return err
		}
		switch {
		case isScenarioFile(path) || isScenarioFile(safefile.Target(path)):
			return fmt.Errorf("%s is named like a scenario, and this output is not one; choose another name", path)
		case !g.Force && holdsScenario(path):
			return fmt.Errorf("%s is a scenario, so %w", path, ErrWouldReplace)
		case path != os.DevNull && slices.ContainsFunc(paths[:i], func(other string) bool { return safefile.Same(path, other) }):
			return fmt.Errorf("%s is named for two outputs; give each a file of its own", path)
		}
	}
	return nil
}

// CheckSave refuses to save s over a file that is read, or over one that it would change.
func (g Guard) CheckSave(s *Scenario, path string) error {
	if err := g.checkUnread(path); err != nil || g.Force || !safefile.IsStored(path) {
		return err
	}
	if old, err := textfile.Read(path, MaxFileBytes); err != nil || old != "" && old != s.TextAt(path) {
		return fmt.Errorf("%s exists and would be changed, so %w", path, ErrWouldReplace)
	}
	return nil
}

func (g Guard) checkUnread(path string) error {
	if !safefile.IsStored(path) { // nothing can be lost, and listing the inputs may take time
		return nil
	}
	for _, input := range append(Inputs(g.Scenarios...), g.Files...) {
		switch {
		case input == path:
			return fmt.Errorf("%s is an input, so it cannot be an output too; choose another name", path)
		case safefile.Same(input, path):
			return fmt.Errorf("%s is the input %s, so it cannot be an output too; choose another name", path, input)
		}
	}
	return nil
}

// holdsScenario reports whether a file is a scenario's text, whatever its name.
func holdsScenario(path string) bool {
	if !safefile.IsStored(path) {
		return false
	}
	text, _ := textfile.Read(path, MaxFileBytes) // what cannot be read or parsed has no keys
	doc, _ := param.Parse(text)
	return slices.ContainsFunc(Reference(Builtin()), func(f param.Field) bool {
		section, _, _ := strings.Cut(f.Key, ".")
		return slices.ContainsFunc(doc.Keys(), func(key string) bool { return strings.EqualFold(key, section) })
	})
}

// Inputs lists the files that scenarios read: their own, those that they or their events name, and
// those that their plans draw on in turn. It reads the plans to find out.
func Inputs(scenarios ...*Scenario) []string {
	in := inputs{seen: map[string]bool{}}
	for _, s := range scenarios {
		if _, preset := assets.Scenarios.Find(s.Name); !preset {
			in.add(s.Name)
		}
		now, schema := param.Clone(s), s.Catalog.schema()
		now.rewritePaths(in.add)
		in.addPlan(s.Catalog, now.Plan)
		for _, e := range s.Events {
			if slices.ContainsFunc(e.Changes, func(c Change) bool { return c.Section() == "plan" }) {
				_ = now.change(schema, e.Changes) // the run reports a bad event
				in.addPlan(s.Catalog, now.Plan)
			}
		}
	}
	return in.paths
}

type inputs struct {
	paths []string
	seen  map[string]bool // paths, and plans' sources with their options
}

// add returns its argument, to suit [Scenario.rewritePaths].
func (in *inputs) add(path string) string {
	if _, builtin := assets.Plans.Find(path); !builtin && path != "" && !in.seen[path] {
		in.seen[path] = true
		in.paths = append(in.paths, path)
	}
	return path
}

func (in *inputs) addPlan(c Catalog, p *Plan) {
	if p == nil || !safefile.IsStored(p.Source) {
		return
	}
	key := p.Source + "\x00" + param.Of(p.Options).String()
	if in.seen[key] {
		return
	}
	in.seen[key] = true
	in.add(p.Source)
	if !isScenarioFile(p.Source) {
		result, _ := planfile.Read(p.Source, p.Options) // a plan that fails still says what it tried
		for _, path := range result.Linked {
			in.add(path)
		}
	} else if other, err := Read(c, p.Source); err == nil {
		in.addPlan(c, other.Plan)
	}
}
