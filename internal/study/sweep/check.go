package sweep

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// check finds the faults that show only once a run has begun. It calls step after each point.
func (s *Sweep) check(ctx context.Context, step func()) error {
	return onAllCores(ctx, s.points, func(point int) error {
		defer step()
		at, err := s.scenario(point)
		if err == nil {
			err = checkStart(ctx, at)
		}
		if err == nil && point == 0 {
			if err := idleAxis(s.spec.Axes, at); err != nil {
				return err
			}
		}
		for i := 0; i < s.spec.Seeds && err == nil && at.Voice != nil; i++ {
			if err = firstSolve(ctx, at, s.seedOf(i)); err != nil {
				err = fmt.Errorf("seed %d: %w", s.seedOf(i), err)
			}
		}
		return s.blame(point, err)
	})
}

// checkStart finds the faults of a run's start and of its events.
func checkStart(ctx context.Context, s *scenario.Scenario) error {
	if !hasRivals(s) {
		return errors.New("no algorithm runs, so there is nothing to compare")
	}
	if len(s.Events) > 0 {
		return sim.CheckEvents(ctx, s)
	}
	_, err := sim.New(ctx, s)
	return err
}

// idleAxis refuses to vary a setting of an algorithm that never runs.
func idleAxis(axes []Axis, s *scenario.Scenario) error {
	for q := range sim.Questions {
		choice := q.String() + ".algorithms"
		chooses := func(key string) bool { return strings.HasPrefix(choice, key) || strings.HasPrefix(key, choice) }
		if slices.ContainsFunc(axes, func(a Axis) bool { return chooses(a.Key) }) || slices.ContainsFunc(s.Events, func(e scenario.Event) bool {
			return slices.ContainsFunc(e.Changes, func(c scenario.Change) bool { return chooses(c.Key) })
		}) {
			continue
		}
		rivals, _ := q.Rivals(s)
		for _, known := range q.Algorithms(s.Catalog) {
			i := slices.IndexFunc(axes, func(a Axis) bool { return strings.HasPrefix(a.Key, q.String()+"."+known.Name+".") })
			if i >= 0 && !slices.ContainsFunc(rivals, func(r catalog.Info) bool { return r.Name == known.Name }) {
				return fmt.Errorf("%s would change nothing, since %s does not run; add it to %s with --set", axes[i].Key, known.Name, choice)
			}
		}
	}
	return nil
}

func hasRivals(s *scenario.Scenario) bool {
	for q := range sim.Questions {
		if rivals, _ := q.Rivals(s); len(rivals) > 0 {
			return true
		}
	}
	return false
}

// firstSolve finds a voice budget that cannot be met, which depends on where the crowd stands at
// tick 1. The world alone is run that far, with no algorithm.
func firstSolve(ctx context.Context, s *scenario.Scenario, seed uint64) error {
	bare := s.WithEvents(slices.DeleteFunc(slices.Clone(s.Events), func(e scenario.Event) bool { return e.Tick > 1 }))
	bare, err := bare.With(scenario.Set("seed", seed), scenario.Set("updates", "none"), scenario.Set("servers", "none"),
		scenario.Set("voice.algorithms", []string{}))
	if err != nil {
		return err
	}
	r, err := sim.New(ctx, bare)
	if err != nil {
		return err
	}
	return r.RunTo(ctx, 1, nil)
}
