package budget

import (
	"fmt"
	"maps"
	"slices"

	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/updates"
)

// A Result is what a search has found. It shares no memory with the search.
type Result struct {
	Scenario string
	Seed     uint64
	Ticks    int
	// Target is in Unit: the plan's, or degrees.
	Target float64
	Unit   string
	// Needs has one for each scheduler, in the scenario's order.
	Needs    []Need
	Warnings []string
	// Limits names the settings that can hold the error up however much bandwidth there is.
	Limits []string
	// LooksFollow says that the scenario allows only as many looks as updates fit the bandwidth.
	LooksFollow bool
	// Runs counts those made, and Progress guesses their share of all.
	Runs     int
	Progress float64
}

// A Need is what one scheduler needs.
type Need struct {
	catalog.Info
	// Met says whether any bandwidth meets the target. If so Best is the least that does, and
	// otherwise the least that gave the lowest error.
	Met  bool
	Best Point
	// Curve has every bandwidth tried, in ascending order.
	Curve []Point
}

// A Point is the outcome of one run, for one client.
type Point struct {
	KbitPerSecond float64 `json:"kbit_per_second"`
	P99Error      float64 `json:"p99_error"`
	// These are means of what was really sent, which may be less than the budget allows.
	UsedKbitPerSecond float64 `json:"used_kbit_per_second"`
	SentPerTick       float64 `json:"sent_per_tick"`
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

func (f *search) result(done bool) *Result {
	s := f.scenario
	r := &Result{
		Scenario: s.Name, Seed: s.Seed, Ticks: f.last.ticks, Target: f.target, Unit: f.last.unit,
		Warnings: f.last.warnings, Limits: limits(s.Updates), LooksFollow: s.Updates.ExaminePerTick == nil, Runs: f.runs, Progress: 1,
	}
	if !done {
		r.Progress = float64(f.runs) / float64(max(sketchRuns+usualTrials*len(f.rivals), f.runs+1))
	}
	for _, a := range f.rivals {
		n := Need{Info: a}
		tried := f.curves[a.Name].at
		for _, at := range slices.Sorted(maps.Keys(tried)) {
			p := tried[at]
			if !n.Met && (n.Curve == nil || p.P99Error < n.Best.P99Error) {
				n.Best, n.Met = p, p.P99Error <= f.target
			}
			n.Curve = append(n.Curve, p)
		}
		r.Needs = append(r.Needs, n)
	}
	return r
}

func limits(s *updates.Settings) (keys []string) {
	for _, limit := range []struct {
		key   string
		binds bool
	}{
		{"link.latency_ms", s.Link.LatencyMs > 0}, {"link.jitter_ms", s.Link.JitterMs > 0}, {"link.loss", s.Link.Loss > 0},
		{"threshold", s.DeadReckoning && s.Threshold > 0}, {"examine_per_tick", s.ExaminePerTick != nil},
	} {
		if limit.binds {
			keys = append(keys, "updates."+limit.key)
		}
	}
	return keys
}
