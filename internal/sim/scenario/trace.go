package scenario

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/sim/world/trace"
	"github.com/throngsim/throng/internal/textfile"
)

// TraceExtensions lists how the names of trace files end.
func TraceExtensions() []string { return trace.Extensions() }

// IsTraceFile reports whether a file is named as a recording of movement, and is no scenario that
// an editor saved as text.
func IsTraceFile(path string) bool {
	return slices.Contains(TraceExtensions(), strings.ToLower(filepath.Ext(path))) && !beginsLikeScenario(path)
}

func beginsLikeScenario(path string) bool {
	const mostTypedBytes = 1 << 20
	text, _ := textfile.Read(path, mostTypedBytes) // the trace's reader reports any fault
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return line[0] == '[' || strings.Contains(line, "=")
		}
	}
	return false
}

// forTrace reads the trace with those of the changes that concern it, and asks the question of updates.
func forTrace(ctx context.Context, c Catalog, source string, changes []Change) (*Scenario, error) {
	s, err := New(c).With(append([]Change{Set("tick_seconds", 0.1), Set("trace.source", source)}, inSection("trace", changes)...)...)
	if err != nil {
		return nil, err
	}
	s.Name = source
	if s.Movement().Key != "trace" { // a change dropped it
		return s, nil
	}
	t, err := trace.Load(ctx, *s.Trace)
	if err != nil {
		return nil, err
	}
	return s.With(Set("updates.per_tick", max(len(t.Tracks)/10, 1)))
}

// Replaying returns s with a trace in place of its crowd, and lasting as long as the trace does.
func (s *Scenario) Replaying(t trace.Settings) (*Scenario, error) {
	next, err := s.With(Set("trace", t))
	if err != nil {
		return nil, err
	}
	next.Ticks, next.Moment = 0, nil
	return next, next.CheckEvents()
}

func inSection(section string, changes []Change) []Change {
	return slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return c.Section() != section })
}
