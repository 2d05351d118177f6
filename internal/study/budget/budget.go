// Package budget finds the least bandwidth, with the send rate and the display, at which each scheduler
// keeps what players see within a target. It can also count the servers that each balancer needs.
// Start at [Find].
//
// Every trial is an ordinary run with some keys set, so 'throng run' repeats any answer.
package budget

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/updates"
)

// UsualMaxLagMs is the lag that is allowed unless the user says otherwise.
const UsualMaxLagMs = 150

// A Goal is what a search must meet.
type Goal struct {
	// P99Error is the drawn error, in the plan's unit or in degrees.
	P99Error float64
	// MaxLagMs bounds the latency and the display's delay together.
	MaxLagMs float64
	// PlayersPerServer, unless it is 0, asks for the number of servers too.
	PlayersPerServer int
	// Insisted lists keys that the user set for this search. A send rate, a display or a delay among
	// them is kept, and not searched over.
	Insisted []string
}

func (g Goal) check() error {
	const mostLagMs = 60_000
	switch {
	case !(g.P99Error >= 0) || math.IsInf(g.P99Error, 0):
		return fmt.Errorf("the target must be a number, 0 or more, and not %g", g.P99Error)
	case !(g.MaxLagMs >= 0 && g.MaxLagMs <= mostLagMs):
		return fmt.Errorf("the lag must be from 0 to %d ms, and not %g", mostLagMs, g.MaxLagMs)
	case g.PlayersPerServer < 0:
		return fmt.Errorf("a server cannot hold %d players", g.PlayersPerServer)
	}
	return nil
}

func (g Goal) insists(key string) bool {
	return slices.ContainsFunc(g.Insisted, func(k string) bool { return strings.EqualFold(k, key) })
}

// An InputError is a fault in the scenario or the goal.
type InputError struct{ error }

func (e InputError) Unwrap() error { return e.error }

// A study is one call of Find. Its searches run on their own goroutines, and share only what lock guards.
type study struct {
	Goal
	given   *scenario.Scenario
	alone   *scenario.Scenario // with no question but Updates, and no event that a search would fight
	always  []string           // what every trial sets
	avatars int                // with those that an event or a trace brings
	// sampleSeconds is that of a trace, or 0.
	sampleSeconds float64
	report        func(*Result)

	lock   sync.Mutex
	result Result
}

// Find searches for each of the scenario's schedulers. After each run it gives report, unless that
// is nil, the result so far; the calls come from any goroutine, one at a time.
func Find(ctx context.Context, s *scenario.Scenario, g Goal, report func(*Result)) (*Result, error) {
	st := &study{Goal: g, given: s, report: report}
	if err := st.prepare(ctx); err != nil {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, InputError{err}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0) + 1) // one more, so that the last searches end together
	if g.PlayersPerServer > 0 {
		group.Go(func() error { return st.countServers(ctx) })
	}
	for i := range st.result.Needs {
		group.Go(func() error { return newSearch(st, i).run(ctx) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	slices.Sort(st.result.Warnings)
	st.result.Progress = 1
	return &st.result, nil
}

// prepare checks the input, and runs the crowd alone to learn how large it grows.
func (st *study) prepare(ctx context.Context) (err error) {
	s := st.given
	rivals, _ := sim.Updates.Rivals(s)
	if err := st.check(); err != nil {
		return err
	}
	if len(rivals) == 0 {
		return errors.New(s.Name + " runs no scheduler; name some with updates.algorithms")
	}
	st.alone, st.always, err = isolate(s, sim.Updates, rateKey, modeKey, delayKey, bandwidthKey)
	if err != nil {
		return err
	}
	if _, err := sim.New(ctx, st.alone); err != nil {
		return err
	}
	crowd, _, err := isolate(s, sim.Questions)
	if err != nil {
		return err
	}
	run, err := sim.Complete(ctx, crowd)
	if err != nil {
		return err
	}
	st.avatars, st.sampleSeconds = max(run.World.Population(), 1), run.World.SampleSeconds()
	if s.Updates.ExaminePerTick == nil {
		st.always = append(st.always, pair(looksKey, st.ampleLooks()))
	}
	st.result = Result{Scenario: s.Name, Seed: s.Seed, Ticks: run.Tick(), Goal: st.Goal, Unit: run.Unit()}
	if s.Updates.Metric == "angular" {
		st.result.Unit = "°"
	}
	for _, a := range rivals {
		st.result.Needs = append(st.result.Needs, Need{Info: a})
	}
	st.result.Assumptions = st.assumptions()
	return nil
}

// ampleLooks is twice what the schedulers that examine everyone are given, so it binds nobody.
func (st *study) ampleLooks() int { return 4 * st.avatars }

// isolate drops the questions but one, and the events that change its algorithms or some keys. If those
// were any, set has the KEY=VALUE that drops them from an ordinary run too.
func isolate(s *scenario.Scenario, keep sim.Question, searched ...string) (alone *scenario.Scenario, set []string, err error) {
	var others []string
	var changes []scenario.Change
	for q := range sim.Questions {
		if q == keep {
			searched = append(searched, q.String()+".algorithms")
		} else {
			others = append(others, q.String())
			changes = append(changes, scenario.Set(q.String(), "none"))
		}
	}
	dropped := false
	events := without(s.Events, func(c scenario.Change) bool {
		key := strings.ToLower(c.Key) + "."
		touches := slices.ContainsFunc(searched, func(k string) bool { return strings.HasPrefix(k+".", key) })
		dropped = dropped || touches
		return touches
	})
	if dropped {
		set = []string{"event=" + events.ToValue().String()}
	}
	events = without(events, func(c scenario.Change) bool { return slices.Contains(others, c.Section()) })
	alone, err = s.WithEvents(events).With(changes...)
	return alone, set, err
}

func without(events scenario.Events, unwanted func(scenario.Change) bool) (kept scenario.Events) {
	for _, e := range events {
		e.Changes = slices.DeleteFunc(slices.Clone(e.Changes), unwanted)
		if len(e.Changes) > 0 {
			kept = append(kept, e)
		}
	}
	return kept
}

func pair[T int | float64 | string](key string, value T) string {
	return fmt.Sprintf("%s=%v", key, value)
}

// Changes reads a list of KEY=VALUE, as --set does. It leaves out one that replaces the events.
func Changes(set []string) (changes []scenario.Change) {
	for _, p := range set {
		if key, value, _ := strings.Cut(p, "="); key != "event" {
			changes = append(changes, scenario.Change{Key: key, Value: param.Text(value)})
		}
	}
	return changes
}

// measure runs one scheduler with some keys set.
func (st *study) measure(ctx context.Context, scheduler string, set []string) (Point, []string, error) {
	s, err := st.alone.With(append(Changes(set), scenario.Set("updates.algorithms", []string{scheduler}))...)
	if err != nil {
		return Point{}, nil, InputError{err}
	}
	run, err := sim.Complete(ctx, s)
	if err != nil {
		return Point{}, nil, err
	}
	row := run.Updates.Summary().Row(scheduler)
	p := Point{
		KbitPerSecond: *s.Updates.Link.KbitPerSecond, P99Error: row.Get(updates.DrawnP99Error),
		UsedKbitPerSecond: row.Get(updates.Bandwidth), SentPerTick: row.Get(updates.Sent),
		TotalKbitPerSecond: row.Get(updates.TotalBandwidth), WorstError: row.Get(updates.DrawnMaxError),
		PopInMs: row.Get(updates.PopIn), LagMs: row.Get(updates.Lag),
	}
	if math.IsNaN(p.P99Error) {
		return p, nil, InputError{errors.New("no client ever draws an avatar, so there is no error to measure")}
	}
	return p, run.World.Warnings(), nil
}

// record counts a run, lets change alter the result, and reports that.
func (st *study) record(runs int, change func(*Result)) {
	// usualRuns is how many a scheduler is expected to need. It serves only to show progress.
	const usualRuns = 24
	st.lock.Lock()
	defer st.lock.Unlock()
	r := &st.result
	r.Runs += runs
	change(r)
	r.Progress = float64(r.Runs) / float64(max(usualRuns*len(r.Needs), r.Runs+1))
	if st.report != nil {
		soFar := *r
		soFar.Needs, soFar.Fleets = slices.Clone(r.Needs), slices.Clone(r.Fleets)
		soFar.Warnings = slices.Clone(r.Warnings)
		st.report(&soFar)
	}
}

// warn adds the warnings that are new. That per_tick gives way to a bandwidth is no news here.
func (r *Result) warn(warnings []string) {
	for _, w := range warnings {
		if !slices.Contains(r.Warnings, w) && !strings.HasPrefix(w, "updates.per_tick ") {
			r.Warnings = append(r.Warnings, w)
		}
	}
}
