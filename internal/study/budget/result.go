package budget

import (
	"fmt"

	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/catalog"
)

// A Result is what a search has found. Nothing changes it once it is handed over.
type Result struct {
	Scenario string
	Seed     uint64
	Ticks    int
	Goal
	// Unit is that of the errors: the plan's, or degrees.
	Unit string
	// Needs has one for each scheduler, and Fleets one for each balancer if servers were counted.
	Needs  []Need
	Fleets []Fleet
	// Assumptions are sentences that say what the answers rest on.
	Assumptions []string
	Warnings    []string
	// Runs counts those made, and Progress guesses their share of all.
	Runs     int
	Progress float64
}

// A Need is what one scheduler needs.
type Need struct {
	catalog.Info
	// Met says whether any bandwidth meets the goal. If so Best is the least that does. If not, it is
	// the outcome with no limit on bandwidth, and Blame says why that is not enough.
	Met   bool
	Best  Point
	Blame []Cause

	Display  string
	SendRate float64
	// Set is the KEY=VALUE pairs with which an ordinary run repeats Best.
	Set []string
	// Curve has the bandwidths tried with that display and send rate, in ascending order.
	Curve []Point
}

// A Point is the outcome of one run. Bandwidths are for one client, and errors are drawn ones.
type Point struct {
	KbitPerSecond float64 `json:"kbit_per_second"`
	P99Error      float64 `json:"p99_error"`
	// These are means of what was really sent, which may be less than the budget allows.
	UsedKbitPerSecond  float64 `json:"used_kbit_per_second"`
	SentPerTick        float64 `json:"sent_per_tick"`
	TotalKbitPerSecond float64 `json:"-"` // to all clients

	WorstError float64 `json:"-"`
	PopInMs    float64 `json:"-"` // NaN if nobody came into sight
	LagMs      float64 `json:"-"`

	warnings []string
}

// A Fleet is the servers that one balancer needs.
type Fleet struct {
	catalog.Info
	// Servers is the fewest with which it never saturates, or 0 if it does with any up to Tried.
	Servers, Tried int
	Set            []string
}

// Cheapest returns the scheduler that meets the target with the least bandwidth, if any meets it.
func (r *Result) Cheapest() (best Need, ok bool) {
	for _, n := range r.Needs {
		if n.Met && (!ok || n.Best.KbitPerSecond < best.Best.KbitPerSecond) {
			best, ok = n, true
		}
	}
	return best, ok
}

// Origin names the version, the scenario and the seed.
func (r *Result) Origin() string {
	return fmt.Sprintf("throng %s, %s, seed %d", sim.Version, r.Scenario, r.Seed)
}
