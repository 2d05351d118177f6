// Package budget finds the least bandwidth at which each scheduler keeps the p99 error within a
// target. Start at [Find].
//
// Every trial is an ordinary run with [Key] set, so 'throng run' repeats any point of the result.
// All the schedulers share the first few runs, which sketch their curves; each then closes in on
// its own crossing.
package budget

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/updates"
)

// Key is the scenario key that is searched over.
const Key = "updates.link.kbit_per_second"

const (
	// stride is a step of about four times the bandwidth.
	stride = 70
	// sketchRuns is how many runs, a stride apart, all the schedulers start with.
	sketchRuns = 4
	// usualTrials is how many more a scheduler is expected to need. It serves only to show progress.
	usualTrials = 4
	// mostKbit is within the key's range.
	mostKbit = 9e8
)

type search struct {
	scenario *scenario.Scenario
	target   float64
	rivals   []catalog.Info
	report   func(*Result)

	lock   sync.Mutex
	curves map[string]*curve
	runs   int
	last   runFacts
}

// runFacts are the same in every run of a search.
type runFacts struct {
	avatars  int // with those that an event or a trace brings
	ticks    int
	unit     string
	warnings []string
}

// Find searches for each of the scenario's schedulers. After each run it gives report, unless that
// is nil, the result so far; the calls come from any goroutine, one at a time.
func Find(ctx context.Context, s *scenario.Scenario, p99Error float64, report func(*Result)) (*Result, error) {
	if !(p99Error >= 0) || math.IsInf(p99Error, 0) {
		return nil, InputError{fmt.Errorf("the target must be a number, 0 or more, and not %g", p99Error)}
	}
	f := &search{target: p99Error, report: report, curves: map[string]*curve{}}
	if f.rivals, _ = sim.Updates.Rivals(s); len(f.rivals) == 0 {
		return nil, InputError{errors.New(s.Name + " runs no scheduler; name some with updates.algorithms")}
	}
	for _, a := range f.rivals {
		f.curves[a.Name] = &curve{at: map[rung]Point{}}
	}
	var err error
	if f.scenario, err = updatesAlone(s); err != nil {
		return nil, InputError{err}
	}
	if err := f.sketch(ctx); err != nil {
		return nil, err
	}
	if err := f.closeIn(ctx); err != nil {
		return nil, err
	}
	return f.result(true), nil
}

// An InputError is a fault in the scenario or the target.
type InputError struct{ error }

func (e InputError) Unwrap() error { return e.error }

// updatesAlone drops the other questions, and the events that would change what is being searched over.
func updatesAlone(s *scenario.Scenario) (*scenario.Scenario, error) {
	var events scenario.Events
	for _, e := range s.Events {
		e.Changes = slices.DeleteFunc(slices.Clone(e.Changes), func(c scenario.Change) bool {
			return c.Section() == "servers" || c.Section() == "voice" ||
				slices.Contains([]string{Key, "updates", "updates.algorithms"}, strings.ToLower(c.Key))
		})
		if len(e.Changes) > 0 {
			events = append(events, e)
		}
	}
	return s.WithEvents(events).With(scenario.Set("servers", "none"), scenario.Set("voice", "none"))
}

// sketch runs every scheduler at a few low bandwidths, which are the quickest to simulate.
func (f *search) sketch(ctx context.Context) error {
	start, err := sim.New(ctx, f.scenario)
	if err != nil {
		return InputError{err}
	}
	highest := f.ample(len(start.World.Present)) - 2*stride
	trials := map[rung][]string{}
	for i := range rung(sketchRuns) {
		trials[max(highest-i*stride, 0)] = f.scenario.Updates.Algorithms
	}
	return f.try(ctx, trials)
}

// ample is room to send every avatar twice in each tick. Unless it is set, the number of looks
// follows the bandwidth, and a scheduler may spend more than one on an avatar.
func (f *search) ample(avatars int) rung {
	packing := f.scenario.Updates.Packing()
	packing.UpdateBytes = f.scenario.Updates.Link.UpdateBytes + f.scenario.Updates.Link.VelocityBytes
	return rungFor(min(updates.KbitPerSecond(float64(packing.Bytes(2*max(avatars, 1))), f.scenario.TickSeconds), mostKbit))
}

// closeIn goes in rounds, so that which runs are made never depends on timing.
func (f *search) closeIn(ctx context.Context) error {
	for {
		trials := map[rung][]string{}
		for _, a := range f.rivals {
			if r, ok := f.curves[a.Name].next(f.target, f.ample(f.last.avatars)); ok {
				trials[r] = append(trials[r], a.Name)
			}
		}
		if len(trials) == 0 {
			return nil
		}
		if err := f.try(ctx, trials); err != nil {
			return err
		}
	}
}

// try makes one run at each rung, for the schedulers that want it. The slowest start first.
func (f *search) try(ctx context.Context, trials map[rung][]string) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, r := range slices.Backward(slices.Sorted(maps.Keys(trials))) {
		group.Go(func() error {
			s, err := f.scenario.With(scenario.Set(Key, r.kbit()), scenario.Set("updates.algorithms", trials[r]))
			if err != nil {
				return err
			}
			run, err := sim.Complete(ctx, s)
			if err != nil {
				return err
			}
			return f.record(r, run)
		})
	}
	return group.Wait()
}

func (f *search) record(r rung, run *sim.Run) error {
	f.lock.Lock()
	defer f.lock.Unlock()
	f.runs++
	f.last = runFacts{avatars: len(run.World.Present), ticks: run.Tick(), warnings: run.World.Warnings()}
	summary := run.Summary()[sim.Updates]
	for _, row := range summary.Rows {
		p := Point{r.kbit(), row.Get(updates.P99Error), row.Get(updates.Bandwidth), row.Get(updates.Sent)}
		if math.IsNaN(p.P99Error) {
			return InputError{errors.New("no client ever sees an avatar, so there is no error to measure")}
		}
		f.curves[row.Algorithm].at[r], f.last.unit = p, strings.ReplaceAll(row.Figures[0].Unit, "length", run.Unit())
	}
	if f.report != nil {
		f.report(f.result(false))
	}
	return nil
}
