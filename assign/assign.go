// Package assign chooses the server that mixes each listener's audio.
//
// It follows Que, Safaei and Boustead, "The Impact of Avatar Mobility on
// Distributed Server Assignment for Delivering Mobile Immersive Communication
// Environment" (2007). Each listener has one Auditory Scene Creation (ASC)
// server, at one of a few candidate sites. A speaker uploads one stream to each
// distinct server of its listeners. A stream's delay deviation is how much
// later it arrives than its threshold allows. More servers mean less deviation
// and more uploads; the task is the least deviation within an upload budget.
//
// Describe a moment as a [Scene], find its [Links], pose a [Problem] and give
// it to an [Assigner]. Voices are numbered by their place in the scene and
// nothing else is remembered between problems, so they may join and leave
// freely. Between solves, [Repair] holds an assignment to its budget, and
// [ChooseSites] says which sites are worth having. Package network supplies delays, and package assigntest checks an
// assigner of your own.
package assign

import (
	"context"
	"fmt"
)

// An Assigner gives each listener a site. It must not change the problem, and
// should return the context's error soon after it is cancelled.
type Assigner interface {
	Assign(ctx context.Context, p *Problem) (Result, error)
}

// IgnoresBudget reports whether an assigner is a yardstick that is not held to
// the budget. It says so with a method IgnoresBudget() bool.
func IgnoresBudget(a Assigner) bool {
	yardstick, ok := a.(interface{ IgnoresBudget() bool })
	return ok && yardstick.IgnoresBudget()
}

// Result is an assignment.
type Result struct {
	// Site holds each listener's site.
	Site []int
	// Bounded says that LowerBoundMs has been proved.
	Bounded bool
	// LowerBoundMs is a deviation that no assignment within the budget can beat.
	LowerBoundMs float64
	// Note says in a few words how the assignment was reached. It may be empty.
	Note string
}

// InfeasibleError reports a budget that no assignment can keep.
type InfeasibleError struct {
	Budget int
	// Smallest is the least budget that works: one upload for each speaker
	// who is heard.
	Smallest int
}

func (e *InfeasibleError) Error() string {
	return fmt.Sprintf("a budget of %d uploads cannot be met: everyone who is heard needs one, so the smallest budget that works is %d",
		e.Budget, e.Smallest)
}
