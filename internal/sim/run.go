// Package sim runs a scenario: one world, and each question's rivals watching it on one clock.
// Start at [New] and [Run.Step].
//
// A run is decided by its scenario and events alone. Snapshots, the inspector and the number of
// cores change nothing, which the digest makes easy to check.
package sim

import (
	"context"
	"fmt"

	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/servers"
	"github.com/throngsim/throng/internal/sim/updates"
	"github.com/throngsim/throng/internal/sim/voice"
	"github.com/throngsim/throng/internal/sim/world"
)

// A Run is a scenario in progress. One goroutine uses it at a time.
type Run struct {
	World *world.World
	// Each of these is nil while the scenario lacks its section.
	Updates *updates.Question
	Servers *servers.Question
	Voice   *voice.Question

	record    *scenario.Scenario // the start, with every event, live ones included
	now       *scenario.Scenario // the settings in force
	nextEvent int
	marks     []Mark
	unit      string
	questions [Questions]question // nil where not asked
	digest    digest
}

// New returns a run that is about to begin its warm-up. Its errors are faults in the scenario.
func New(ctx context.Context, s *scenario.Scenario) (*Run, error) { return NewShowing(ctx, s, nil) }

// NewShowing is New with the Placed of [world.Config], which lets a huge crowd be drawn before it is ready.
func NewShowing(ctx context.Context, s *scenario.Scenario, placed func(*world.World)) (*Run, error) {
	r := &Run{record: s, now: s}
	if err := r.begin(ctx, placed); err != nil {
		return nil, s.Explain(err)
	}
	return r, nil
}

func (r *Run) begin(ctx context.Context, placed func(*world.World)) error {
	s := r.now
	if err := r.checkMemory(s); err != nil {
		return err
	}
	ground, err := s.GroundContext(ctx)
	if err != nil {
		return err
	}
	r.World, err = world.New(ctx, world.Config{
		Seed: s.Seed, TickSeconds: s.TickSeconds, WarmupTicks: s.WarmupTicks, Ground: ground.Ground, Settings: s.Settings,
		LoadTrace: s.LoadTrace, Placed: placed,
	})
	if err != nil {
		return err
	}
	if err := r.checkMemory(s); err != nil { // a trace's avatars have now been counted
		return err
	}
	r.noteGround(ground)
	for q := range Questions {
		if err := r.ask(q, s); err != nil {
			return err
		}
	}
	return nil
}

func (r *Run) noteGround(g scenario.Ground) {
	r.unit = g.Unit
	for _, warning := range g.Warnings {
		r.World.Warn(warning)
	}
}

// Tick is the last tick run; it is 0 or less during the warm-up.
func (r *Run) Tick() int { return r.World.Tick }

// LastTick is the last measured tick that the scenario asks for.
func (r *Run) LastTick() int {
	const usual = 500
	if r.record.Ticks > 0 {
		return r.record.Ticks
	}
	if n, ok := r.World.TraceTicks(); ok {
		return max(n, 1)
	}
	return usual
}

// Unit is the plan's unit of length.
func (r *Run) Unit() string { return r.unit }

// Record returns the scenario that replays this run: its start and its events.
func (r *Run) Record() *scenario.Scenario { return r.record }

// Settings returns the scenario with the settings that are now in force.
func (r *Run) Settings() *scenario.Scenario { return r.now }

// Step makes the changes that are due, and runs one tick. After an [EventError] the run can go on
// without that event; after any other error it is over.
func (r *Run) Step(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := r.MakeEarly(ctx, len(r.record.Events)); err != nil {
		return err
	}
	if err := r.World.Step(); err != nil {
		return err
	}
	measured := r.Tick() > 0
	if measured {
		r.digest.add(r.World.Hash())
	}
	for q, asked := range r.questions {
		if asked == nil {
			continue
		}
		if err := asked.Step(ctx); err != nil {
			return r.now.Explain(param.Under(Question(q).String(), err))
		}
	}
	r.host(true)
	for _, report := range r.Latest() {
		if measured && report != nil {
			r.digest.addReport(report)
		}
	}
	return nil
}

// RunTo steps until the given tick has been run. If each is not nil it is called after every step.
func (r *Run) RunTo(ctx context.Context, tick int, each func() error) error {
	for r.Tick() < tick {
		if err := r.Step(ctx); err != nil {
			return err
		}
		if each != nil {
			if err := each(); err != nil {
				return err
			}
		}
	}
	return nil
}

// Reports holds a report for each question, or nil for one that is not asked.
type Reports [Questions]*figures.Report

// Latest returns the figures of the last tick. They are good until the next step.
func (r *Run) Latest() Reports { return r.reports(question.Tick, false) }

// Summary returns the figures over the ticks measured so far.
func (r *Run) Summary() Reports { return r.reports(question.Summary, true).clone() }

func (r *Run) reports(of func(question) *figures.Report, summary bool) (all Reports) {
	for q, asked := range r.questions {
		if asked != nil {
			all[q] = of(asked)
		}
	}
	if r.Updates != nil && r.Servers != nil {
		r.Updates.AddHosting(all[Servers], summary)
	}
	return all
}

func (all Reports) clone() Reports {
	for q, report := range all {
		if report != nil {
			all[q] = report.Clone()
		}
	}
	return all
}

// host tells the question of updates where the balancers have put its clients' avatars.
func (r *Run) host(stepped bool) {
	switch {
	case r.Updates == nil:
	case r.Servers == nil:
		r.Updates.Host(nil, stepped)
	default:
		r.Updates.Host(r.Servers, stepped)
	}
}

// Failures says which algorithms have been stopped, and why. The others carry on.
func (r *Run) Failures() (failures []error) {
	for _, asked := range r.questions {
		if asked != nil {
			failures = append(failures, asked.Failures()...)
		}
	}
	return failures
}

// Digest sums up every position and every figure of the measured ticks so far.
func (r *Run) Digest() string { return fmt.Sprintf("%016x", uint64(r.digest)) }

// Complete runs a scenario to its last tick. An algorithm that fails is an error.
func Complete(ctx context.Context, s *scenario.Scenario) (*Run, error) {
	r, err := New(ctx, s)
	if err != nil {
		return nil, err
	}
	if err := r.RunTo(ctx, r.LastTick(), nil); err != nil {
		return nil, err
	}
	if failures := r.Failures(); len(failures) > 0 {
		return nil, failures[0]
	}
	return r, nil
}
