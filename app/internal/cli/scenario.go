package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// scenarioArgs are what every command that takes a scenario accepts.
type scenarioArgs struct {
	Scenario string `arg:"" optional:"" help:"A preset, a built-in plan, a scenario file, a plan file or a trace; the default preset if left out."`
	settings
	Seed  *string `placeholder:"N" help:"The random seed: any 64-bit integer."`
	Ticks *int    `placeholder:"N" help:"How many ticks to measure."`
}

// settings is the --set flag.
type settings struct {
	Set []string `sep:"none" placeholder:"KEY=VALUE" help:"Set a scenario key, such as updates.per_tick=500 or crowd.0.speed=1,2. Repeatable."`
}

func (s settings) changes() (changes []scenario.Change, err error) {
	for _, pair := range s.Set {
		key, value, ok := strings.Cut(pair, "=")
		if !ok || strings.TrimSpace(key) == "" {
			return nil, blameInput(fmt.Errorf("--set %s: write KEY=VALUE, as in --set updates.per_tick=500", pair))
		}
		changes = append(changes, scenario.Change{Key: strings.TrimSpace(key), Value: param.Text(value)})
	}
	return changes, nil
}

// allChanges returns those of --set, --seed and --ticks.
func (a scenarioArgs) allChanges() ([]scenario.Change, error) {
	changes, err := a.changes()
	if err != nil {
		return nil, err
	}
	if a.Seed != nil {
		changes = append(changes, scenario.Change{Key: "seed", Value: param.Text(*a.Seed)})
	}
	if a.Ticks != nil {
		changes = append(changes, scenario.Set("ticks", *a.Ticks))
	}
	return changes, nil
}

func (a scenarioArgs) open(e *env) (*scenario.Scenario, error) {
	changes, err := a.allChanges()
	if err != nil {
		return nil, err
	}
	s, err := interruptible(e.ctx, func() (*scenario.Scenario, error) {
		return scenario.OpenContext(e.ctx, e.catalog, a.Scenario, changes...)
	})
	return s, blameInput(err)
}

// interruptible returns as soon as ctx ends, abandoning work that writes nothing.
func interruptible[T any](ctx context.Context, work func() (T, error)) (result T, err error) {
	var value T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return result, ctx.Err()
	}
}
