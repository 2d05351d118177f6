package scenario

import (
	"cmp"
	"context"
	"math"
	"os"
	"slices"
	"sync"

	"github.com/throngsim/throng/internal/sim/world/trace"
)

// traceCache keeps the last trace, so that opening a scenario and running it read the file once.
// Copies of a scenario share it, from any goroutine.
type traceCache struct {
	sync.Mutex
	of    trace.Settings
	file  os.FileInfo
	trace *trace.Trace
}

// LoadTrace is [trace.Load], but returns the last result while the settings and the file are the same.
func (s *Scenario) LoadTrace(ctx context.Context, settings trace.Settings) (*trace.Trace, error) {
	c := s.traces
	c.Lock()
	defer c.Unlock()
	file, err := os.Stat(settings.Source)
	if c.file != nil && err == nil && c.of.Equal(settings) &&
		(!file.Mode().IsRegular() || file.Size() == c.file.Size() && file.ModTime().Equal(c.file.ModTime())) {
		return c.trace, nil
	}
	c.file, c.trace = nil, nil
	if err := checkNotForeign(settings.Source); err != nil {
		return new(trace.Trace), err
	}
	t, err := trace.Load(ctx, settings)
	if err == nil {
		c.of, c.file = settings, file
		c.trace = t
	}
	return t, err
}

// forTrace reads the trace with those of the changes that concern it, and asks the question of updates.
func forTrace(ctx context.Context, c Catalog, source string, changes []Change) (*Scenario, error) {
	s, err := New(c).With(Set("trace.source", source), Set("updates.per_tick", 1))
	if err != nil {
		return nil, err
	}
	s.Name = source
	return s.suitedToTrace(ctx, changes)
}

// fewAvatars is the most for which a server could well examine everyone in every tick, so that the
// schedulers which do are fair rivals.
const fewAvatars = 200

// suitedToTrace makes the changes that concern a trace. If there then is one, it sizes the clock and
// the questions for it, and measures all of it.
func (s *Scenario) suitedToTrace(ctx context.Context, changes []Change) (*Scenario, error) {
	s, err := s.With(inSection("trace", changes)...)
	if err != nil || s.Movement().Key != "trace" {
		return s, err
	}
	t, err := s.LoadTrace(ctx, *s.Trace)
	if err != nil {
		return nil, err
	}
	_, fullest := t.Fullest()
	suited := []Change{Set("tick_seconds", tickFor(t)), Set("warmup_ticks", 0)}
	if s.Updates != nil {
		suited = append(suited, Set("updates.per_tick", max(fullest/10, 1)))
	}
	if s.Updates != nil && fullest <= fewAvatars {
		suited = append(suited, Set("updates.algorithms", []string{"rr", "prr", "wheel", "accumulator", "max-weight", "snapshot"}))
	}
	if s.Servers != nil {
		suited = append(suited, machinesFor(fullest)...)
	}
	if s.Voice != nil {
		suited = append(suited, Set("voice.voices", min(max(fullest, 2), mostVoices)))
	}
	if s, err = s.With(suited...); err == nil {
		s.Ticks = 0
	}
	return s, err
}

// tickFor returns a trace's own step, or a whole multiple or fraction of it that a game might use.
func tickFor(t *trace.Trace) float64 {
	const shortest, longest = 1.0 / 128, 1
	step := cmp.Or(t.StepSeconds, 0.1)
	// Times are written to a few digits, so a step such as 1/30 s is taken back to its whole rate.
	if rate := math.Round(1 / step); rate > 0 && math.Abs(rate*step-1) < 0.025 {
		step = 1 / rate
	}
	if step < shortest {
		step *= math.Ceil(shortest/step - 1e-9)
	}
	return significant(step/math.Ceil(step/longest-1e-9), 12)
}

// Replaying returns s with a trace in place of its crowd, lasting as long as the trace does. It
// takes the trace's tick, unless events are stamped with its own. One that was made for a plan
// file has its questions sized anew.
func (s *Scenario) Replaying(ctx context.Context, settings trace.Settings) (*Scenario, error) {
	t, err := s.LoadTrace(ctx, settings)
	if err != nil {
		return nil, err
	}
	changes := []Change{Set("trace", settings)}
	if len(s.Events) == 0 && s.Plan != nil && s.Name == s.Plan.Source {
		return s.suitedToTrace(ctx, changes)
	}
	if len(s.Events) == 0 {
		changes = append(changes, Set("tick_seconds", tickFor(t)), Set("warmup_ticks", 0))
	}
	next, err := s.With(changes...)
	if err != nil {
		return nil, err
	}
	next.Ticks, next.Moment = 0, nil
	return next, next.CheckEvents()
}

func inSection(section string, changes []Change) []Change {
	return slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return c.Section() != section })
}
