package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/throngsim/throng/internal/param"
)

// MaxEvents is the most events that a file may have.
const MaxEvents = 100_000

var errTooManyEvents = fmt.Errorf("there are more events than the limit of %d", MaxEvents)

// An Event is changes made together, just before a tick is run.
type Event struct {
	Tick    int
	Changes []Change
	// Label is the text of its mark on graphs; if it is empty, the first change is described.
	Label string
	// Live marks one that the user made in this run, as against one that came with the scenario.
	Live bool
}

// Events are in the order in which they happen.
type Events []Event

// fixedKeys say how a run begins, so no event can change them.
var fixedKeys = []string{"format", "seed", "warmup_ticks", "ticks", "tick_seconds", "trace", "event"}

// Section returns the first part of the change's key.
func (c Change) Section() string {
	section, _, _ := strings.Cut(strings.ToLower(c.Key), ".")
	return section
}

// NeedsRestart reports whether the change cannot be made to a running simulation.
func (c Change) NeedsRestart() bool { return slices.Contains(fixedKeys, c.Section()) }

// FromValue reads a list of tables.
func (events *Events) FromValue(v param.Value) error {
	switch plain := v.IsList() || v.IsTable(); {
	case !plain && (v.Plain() == "" || v.Plain() == "none"):
		*events = nil
		return nil
	case !v.IsList():
		return errors.New("give each event its own [[event]] table")
	case len(v.Items()) > MaxEvents:
		return errTooManyEvents
	}
	read := make(Events, len(v.Items()))
	for i, item := range v.Items() {
		if err := read[i].fromValue(item); err != nil {
			return param.Blame(strconv.Itoa(i), item, err)
		}
	}
	slices.SortStableFunc(read, func(a, b Event) int { return cmp.Compare(a.Tick, b.Tick) })
	*events = read
	return nil
}

func (e *Event) fromValue(v param.Value) error {
	at, ok := v.At("tick")
	if !ok {
		return errors.New("an event needs a tick")
	}
	tick, err := at.Number()
	if err != nil || tick < 1 || tick > 1e9 || tick != math.Trunc(tick) {
		return param.Blame("tick", at, fmt.Errorf("%s is not a whole number from 1 to 1000000000", at))
	}
	e.Tick, e.Changes = int(tick), flatten("", v.Without("tick").Without("label"))
	if label, ok := v.At("label"); ok {
		e.Label = label.Plain()
	}
	if len(e.Changes) == 0 {
		return errors.New("an event needs a key to change, such as updates.per_tick = 500")
	}
	for _, c := range e.Changes {
		if c.NeedsRestart() {
			return param.Blame(c.Key, c.Value, errors.New("this cannot change during a run"))
		}
	}
	return nil
}

// flatten turns nested tables into dotted keys.
func flatten(key string, v param.Value) (changes []Change) {
	if !v.IsTable() || len(v.Keys()) == 0 && key != "" {
		return []Change{{key, v}}
	}
	for i, inner := range v.Keys() {
		changes = append(changes, flatten(strings.TrimPrefix(key+"."+inner, "."), v.Items()[i])...)
	}
	return changes
}

// ToValue writes a list of tables.
func (events *Events) ToValue() param.Value {
	items := make([]param.Value, len(*events))
	for i, e := range *events {
		items[i] = param.Value{}.With("tick", param.Of(e.Tick))
		if e.Label != "" {
			items[i] = items[i].With("label", param.Of(e.Label))
		}
		for _, c := range e.Changes {
			items[i] = items[i].With(c.Key, c.Value)
		}
	}
	return param.List(items...)
}

// dropEventsOf leaves out the changes to a section that is gone, which would otherwise bring it back.
func (s *Scenario) dropEventsOf(section string) {
	var kept Events
	for _, e := range s.Events {
		e.Changes = slices.DeleteFunc(slices.Clone(e.Changes), func(c Change) bool { return c.Section() == section })
		if len(e.Changes) > 0 {
			kept = append(kept, e)
		}
	}
	s.Events = kept
}

// WithEvents returns s with other events.
func (s *Scenario) WithEvents(events Events) *Scenario {
	next := *s
	next.Events = events
	return &next
}

// CheckEvents makes each event's changes in turn, so that a bad one is found before the run starts.
func (s *Scenario) CheckEvents() error {
	now, schema := param.Clone(s), s.Catalog.schema()
	for _, e := range s.Events {
		if err := now.change(schema, e.Changes); err != nil {
			return e.Explain(err)
		}
	}
	return nil
}

// Explain says that an error came from the event.
func (e Event) Explain(err error) error {
	line := e.Changes[0].Value.Line()
	if fault := (*param.Error)(nil); errors.As(err, &fault) && fault.Line > 0 {
		line = fault.Line
	}
	return &param.Error{Line: line, Err: fmt.Errorf("the event at tick %d: %w", e.Tick, err)}
}

// Folded returns the scenario that has the live changes from its start, and keeps its other events.
// A live change that makes sense only after one of those is dropped.
func (s *Scenario) Folded() *Scenario {
	folded := s.WithEvents(slices.DeleteFunc(slices.Clone(s.Events), func(e Event) bool { return e.Live }))
	for _, e := range s.Events {
		if !e.Live {
			continue
		}
		if next, err := folded.With(e.Changes...); err == nil {
			folded = next
		}
	}
	if folded.CheckEvents() != nil { // the live changes left no sense in the others
		return folded.WithEvents(nil)
	}
	return folded
}
