// Package schedtest checks that a scheduler keeps the contract of [sched.Scheduler].
//
// Budgets need no checking, since a [sched.Turn] lets no scheduler overspend.
package schedtest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/sched"
)

// patience is how long one trial may take; each needs milliseconds.
var patience = time.Minute

const (
	busyTicks = 150
	// settlingRounds is how many rounds of round-robin a scheduler has to correct a still crowd.
	settlingRounds = 100
)

// Check runs schedulers made by newScheduler through small crowds in which entities join, leave,
// hide, jump and change speed, updates are lost, and the budget varies. It returns the first fault:
// a panic, a call that does not end, a look at an entity that has left, two schedulers disagreeing
// on the same history, a change caused by Explain or Levels, or a visible entity that is still wrong
// long after everything has stopped.
func Check(newScheduler func() sched.Scheduler) error {
	for seed, t := range trials {
		if err := guard(func() error { return t.play(newScheduler, rng.New(uint64(seed), "schedtest")) }); err != nil {
			return fmt.Errorf("schedtest: %s: %w", t.name, err)
		}
	}
	return nil
}

type trial struct {
	name      string
	entities  int
	budget    sched.Budget
	churn     float64 // the chance, each tick, of each thing that can happen to an entity
	tolerance float64
	epuWeight float64
	wild      bool // speeds include 0, NaN and infinity
}

var trials = []trial{
	{name: "a steady crowd", entities: 200, budget: sched.Budget{Sends: 20}},
	{name: "a restless crowd", entities: 200, budget: sched.Budget{Sends: 20}, churn: 0.02},
	{name: "one update a tick", entities: 30, budget: sched.Budget{Sends: 1}, churn: 0.02},
	{name: "room for everyone", entities: 40, budget: sched.Budget{Sends: 500}, churn: 0.05},
	{name: "more looks than updates", entities: 200, budget: sched.Budget{Sends: 10, Looks: 80}, churn: 0.02},
	{name: "fewer looks than updates", entities: 100, budget: sched.Budget{Sends: 50, Looks: 7}, churn: 0.02},
	{name: "a share for entries", entities: 200, budget: sched.Budget{Sends: 20, EntryShare: 0.3}, churn: 0.05},
	{name: "a budget in bytes", entities: 200, churn: 0.02,
		budget: sched.Budget{Bytes: 700, Packing: sched.Packing{UpdateBytes: 20, HeaderBytes: 40, MTU: 300}}},
	{name: "dead reckoning", entities: 200, budget: sched.Budget{Sends: 20}, churn: 0.02, tolerance: 5, epuWeight: 0.2},
	{name: "extreme speeds", entities: 100, budget: sched.Budget{Sends: 10}, churn: 0.03, wild: true},
	{name: "one entity", entities: 1, budget: sched.Budget{Sends: 3}, churn: 0.2},
	{name: "no entities", budget: sched.Budget{Sends: 3}},
}

// play gives two schedulers the same history. Only the second is asked to describe itself.
func (t trial) play(newScheduler func() sched.Scheduler, random rng.Stream) error {
	one, twin := newCrowd(t, newScheduler(), random), newCrowd(t, newScheduler(), random)
	looks := t.budget.Updates()
	if t.budget.Looks > 0 {
		looks = min(looks, t.budget.Looks)
	}
	lastTick := busyTicks + settlingRounds*(t.entities/looks+1)
	for tick := 1; tick <= lastTick; tick++ {
		busy := tick <= busyTicks
		sent, err := one.tick(busy)
		twin.describe()
		twinSent, twinErr := twin.tick(busy)
		switch {
		case err != nil || twinErr != nil:
			return fmt.Errorf("tick %d: %w", tick, cmp.Or(err, twinErr))
		case !slices.Equal(sent, twinSent):
			return fmt.Errorf("tick %d: two schedulers with the same history sent different updates; "+
				"look for a clock, a map, shared state, or an Explain or Levels that changes something", tick)
		case !busy && one.firstDue() < 0:
			return nil
		}
	}
	return fmt.Errorf("entity %d starves: it is visible, and still wrong %d ticks after everything stopped",
		one.firstDue(), lastTick-busyTicks)
}

// guard turns a panic or a hang into an error.
func guard(run func() error) error {
	done := make(chan error, 1)
	go func() {
		defer func() {
			if value := recover(); value != nil {
				done <- fmt.Errorf("panic: %v", value)
			}
		}()
		done <- run()
	}()
	select {
	case err := <-done:
		return err
	case <-time.After(patience):
		return errors.New("a call did not end")
	}
}
