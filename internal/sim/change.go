package sim

import (
	"context"
	"errors"
	"reflect"
	"slices"

	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// An EventError is an event of the scenario that could not happen. It is struck from the record.
type EventError struct{ error }

func (e EventError) Unwrap() error { return e.error }

// Change makes changes now, and records them as an event of the next tick. Live events that the
// record holds for later ticks are dropped, since that future will no longer happen.
//
// The plan, the crowd and each question take their changes in that order. After an error, those
// before the one at fault have been made and recorded.
func (r *Run) Change(ctx context.Context, changes ...scenario.Change) error {
	if i := slices.IndexFunc(changes, scenario.Change.NeedsRestart); i >= 0 {
		return param.Errorf(changes[i].Key, "this cannot change during a run")
	}
	if r.Tick() < 0 {
		return errors.New("nothing can change during the warm-up")
	}
	made, err := r.apply(ctx, scenario.Event{Tick: r.Tick() + 1, Changes: changes, Live: true})
	if len(made.Changes) > 0 {
		past, future := r.record.Events[:r.nextEvent], slices.Clone(r.record.Events[r.nextEvent:])
		future = slices.DeleteFunc(future, func(e scenario.Event) bool { return e.Live })
		r.record = r.record.WithEvents(slices.Concat(past, scenario.Events{made}, future))
		r.nextEvent++
	}
	return err
}

// MakeEarly makes up to n of the next tick's events now, as if they were live changes. No result depends on it.
func (r *Run) MakeEarly(ctx context.Context, n int) error {
	for events := r.record.Events; n > 0 && r.nextEvent < len(events) && events[r.nextEvent].Tick <= r.Tick()+1; r.nextEvent++ {
		e := events[r.nextEvent]
		n--
		made, err := r.apply(ctx, e)
		if err == nil {
			continue
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		events = slices.Delete(slices.Clone(events), r.nextEvent, r.nextEvent+1)
		if len(made.Changes) > 0 {
			events = slices.Insert(events, r.nextEvent, made)
			r.nextEvent++
		}
		r.record = r.record.WithEvents(events)
		return EventError{r.record.Explain(e.Explain(err))}
	}
	return nil
}

// early counts the next tick's events that have been made.
func (r *Run) early() (n int) {
	for n < r.nextEvent && r.record.Events[r.nextEvent-1-n].Tick > r.Tick() {
		n++
	}
	return n
}

// The parts of a run, in the order in which they take changes. The questions follow.
const (
	planPart = iota
	crowdPart
	firstQuestionPart
)

func partOf(c scenario.Change) int {
	for q := range Questions {
		if c.Section() == q.String() {
			return firstQuestionPart + int(q)
		}
	}
	if c.Section() == "plan" {
		return planPart
	}
	return crowdPart
}

// apply returns the event with only those changes that were made.
func (r *Run) apply(ctx context.Context, e scenario.Event) (made scenario.Event, err error) {
	made, before := scenario.Event{Tick: e.Tick, Label: e.Label, Live: e.Live}, r.now
	for part := 0; part < firstQuestionPart+int(Questions) && err == nil; part++ {
		changes := slices.DeleteFunc(slices.Clone(e.Changes), func(c scenario.Change) bool { return partOf(c) != part })
		if len(changes) == 0 {
			continue
		}
		if err = r.applyPart(ctx, part, changes); err == nil {
			made.Changes = append(made.Changes, changes...)
		}
	}
	r.mark(made, before)
	return made, err
}

func (r *Run) applyPart(ctx context.Context, part int, changes []scenario.Change) error {
	next, err := r.now.With(changes...)
	if err == nil {
		err = r.checkMemory(next)
	}
	switch {
	case err != nil:
	case part == planPart:
		err = r.changeGround(ctx, next)
	case part == crowdPart:
		err = r.World.Configure(ctx, next.Settings)
	default:
		err = r.ask(Question(part-firstQuestionPart), next)
	}
	if err == nil {
		r.now = next
	}
	return err
}

// changeGround leaves the crowd alone when only such things as the background picture have changed.
func (r *Run) changeGround(ctx context.Context, next *scenario.Scenario) error {
	if reflect.DeepEqual(groundOf(r.now), groundOf(next)) {
		return nil
	}
	ground, err := next.GroundContext(ctx)
	if err != nil {
		return err
	}
	if err := r.World.SetGround(ctx, ground.Ground); err != nil {
		return param.Under("plan", err)
	}
	r.noteGround(ground)
	return nil
}

func groundOf(s *scenario.Scenario) *scenario.Plan {
	if s.Plan == nil {
		return nil
	}
	plan := *s.Plan
	plan.Background = nil
	return &plan
}
