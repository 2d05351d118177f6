// Package sweep runs a scenario over a grid of settings and seeds. Start at [New].
//
// Each finished run is a file of its own in the sweep's [Folder], written whole or not at all. That
// is all the state there is: resuming is doing the runs that have no file, and shards need no locks.
// The merged tables are made from those files alone, so they do not depend on who ran what, or when.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// MaxRuns is the most runs in one sweep: its points times its seeds.
const MaxRuns = 100_000

// A Spec says what to sweep.
type Spec struct {
	Catalog scenario.Catalog
	// Scenario and Changes are as for [scenario.Open].
	Scenario string
	Changes  []scenario.Change
	Axes     []Axis
	// Seeds counts the seeds, which go up from the scenario's own.
	Seeds int
}

// A Sweep is a grid of runs, numbered from 0 with the seed changing fastest.
type Sweep struct {
	spec      Spec
	points    int
	name      string
	firstSeed uint64
	// base is what the points are made from, so that they share a mesh; nil if each is opened afresh.
	base   *scenario.Scenario
	isText map[string]bool // by key: a + in its value joins nothing
}

// New lays out the grid. Its errors are faults in the spec, but [Sweep.Open] finds most of those.
func New(spec Spec) (*Sweep, error) {
	s := &Sweep{spec: spec, isText: map[string]bool{}}
	if err := s.measure(); err != nil {
		return nil, err
	}
	base, baseErr := scenario.Open(spec.Catalog, spec.Scenario, spec.Changes...)
	fields := scenario.Reference(spec.Catalog)
	if baseErr == nil {
		fields = append(fields, base.Fields()...)
	}
	for _, f := range fields {
		s.isText[f.Key] = f.Type == param.Word
	}
	// A bare plan file gets a crowd to suit its size, so a change to the plan must be there from the start.
	variesPlan := slices.ContainsFunc(s.changes(0), func(c scenario.Change) bool { return c.Section() == "plan" })
	if baseErr == nil && !variesPlan {
		s.base = base
	}
	first, err := s.scenario(0)
	switch {
	case err != nil && baseErr != nil:
		return nil, baseErr
	case err != nil:
		return nil, s.blame(0, err)
	}
	last := first.Seed + uint64(spec.Seeds-1)
	if _, err := first.With(scenario.Set("seed", last)); err != nil || last < first.Seed {
		return nil, fmt.Errorf("there are not %d seeds from %d upwards", spec.Seeds, first.Seed)
	}
	s.name, s.firstSeed = filepath.Base(first.Name), first.Seed
	return s, nil
}

func (s *Sweep) measure() error {
	if s.spec.Seeds < 1 {
		return errors.New("a sweep needs at least one seed")
	}
	runs := float64(s.spec.Seeds)
	for i, a := range s.spec.Axes {
		if slices.ContainsFunc(s.spec.Axes[:i], func(b Axis) bool { return b.Key == a.Key }) {
			return fmt.Errorf("%s is varied twice", a.Key)
		}
		runs *= float64(len(a.Values))
	}
	if runs > MaxRuns {
		return fmt.Errorf("this sweep has %s runs, and the limit is %s", human.Number(runs), human.Int(MaxRuns))
	}
	s.points = int(runs) / s.spec.Seeds
	return nil
}

// Points counts the combinations of values.
func (s *Sweep) Points() int { return s.points }

// Runs counts the runs.
func (s *Sweep) Runs() int { return s.points * s.spec.Seeds }

func (s *Sweep) pointOf(run int) int { return run / s.spec.Seeds }

func (s *Sweep) seedOf(run int) uint64 { return s.firstSeed + uint64(run%s.spec.Seeds) }

func (s *Sweep) changes(point int) (changes []scenario.Change) {
	for i, value := range valuesAt(s.spec.Axes, point) {
		key := s.spec.Axes[i].Key
		if !s.isText[key] {
			value = asList(value)
		}
		changes = append(changes, scenario.Change{Key: key, Value: param.Text(value)})
	}
	return changes
}

// scenario returns what 'throng run' would run, given the point's values with --set.
func (s *Sweep) scenario(point int) (*scenario.Scenario, error) {
	if s.base == nil {
		return scenario.Open(s.spec.Catalog, s.spec.Scenario, slices.Concat(s.spec.Changes, s.changes(point))...)
	}
	at, err := s.base.With(s.changes(point)...)
	if err != nil {
		return nil, err
	}
	return at, at.Explain(at.CheckEvents())
}

// blame says at which point an error arose. It returns nil for nil.
func (s *Sweep) blame(point int, err error) error {
	if err == nil || len(s.spec.Axes) == 0 {
		return err
	}
	return fmt.Errorf("with %s: %w", Describe(s.spec.Axes, valuesAt(s.spec.Axes, point)), err)
}

// onAllCores does jobs 0 to n-1, starting them in order and none after one has failed. Of the
// errors it returns the earliest job's, so the same one whatever the timing.
func onAllCores(ctx context.Context, n int, job func(i int) error) error {
	group, healthy := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	errs := make([]error, n)
	for i := 0; i < n && healthy.Err() == nil; i++ {
		group.Go(func() error { errs[i] = job(i); return errs[i] })
	}
	if group.Wait() != nil {
		return errs[slices.IndexFunc(errs, func(err error) bool { return err != nil })]
	}
	return ctx.Err()
}
