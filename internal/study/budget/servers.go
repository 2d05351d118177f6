package budget

import (
	"context"
	"math"
	"slices"

	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/servers"
)

// mostSpare is how many times the servers that the load alone calls for a balancer may need before it is given up on.
const mostSpare = 4

// countServers tries one count after another, since a balancer that copes with some may yet fail with more.
// A run ends once every balancer in it has saturated, so those with too few cost little.
func (st *study) countServers(ctx context.Context) error {
	machines := []string{
		"servers.capacity=auto", pair("servers.players_per_server", st.PlayersPerServer), "servers.sizes=[]", "servers.lost=[]",
	}
	alone, events, err := isolate(st.given, sim.Servers,
		"servers.count", "servers.capacity", "servers.players_per_server", "servers.sizes", "servers.lost")
	if err == nil {
		alone, err = alone.With(Changes(machines)...)
	}
	if err != nil {
		return InputError{err}
	}
	var fleets []Fleet
	balancers, _ := sim.Servers.Rivals(alone)
	for _, b := range balancers {
		fleets = append(fleets, Fleet{Info: b})
	}
	waiting, filled := slices.Clone(alone.Servers.Algorithms), 1
	for count := 1; len(waiting) > 0 && count <= min(mostSpare*filled+8, servers.MaxServers); count = max(count+1, filled) {
		coped, load, err := tryServers(ctx, alone, count, waiting)
		if err != nil {
			return err
		}
		filled, waiting = max(filled, int(math.Ceil(load))), nil
		for i := range fleets {
			f := &fleets[i]
			if f.Servers > 0 {
				continue
			}
			f.Tried = count
			if slices.Contains(coped, f.Name) {
				f.Servers, f.Set = count, slices.Concat([]string{pair("servers.count", count)}, machines, events)
			} else {
				waiting = append(waiting, f.Name)
			}
		}
		st.record(1, func(r *Result) { r.Fleets = slices.Clone(fleets) })
	}
	return nil
}

// tryServers returns the balancers that never saturate, and the most servers' worth of load that it saw.
func tryServers(ctx context.Context, s *scenario.Scenario, count int, balancers []string) (coped []string, load float64, err error) {
	if s, err = s.With(scenario.Set("servers.count", count), scenario.Set("servers.algorithms", balancers)); err != nil {
		return nil, 0, InputError{err}
	}
	run, err := sim.New(ctx, s)
	if err != nil {
		return nil, 0, err
	}
	for coping := true; coping && run.Tick() < run.LastTick(); {
		if err := run.Step(ctx); err != nil {
			return nil, 0, err
		}
		if failures := run.Failures(); len(failures) > 0 {
			return nil, 0, failures[0]
		}
		if run.Tick() < 1 {
			continue
		}
		if mean := run.Servers.Tick().Shared.Get(servers.MeanCPU); mean*float64(count) > load {
			load = mean * float64(count)
		}
		coped = coped[:0]
		for _, row := range run.Servers.Summary().Rows {
			if math.IsNaN(row.Get(servers.SaturatedTick)) {
				coped = append(coped, row.Algorithm)
			}
		}
		coping = len(coped) > 0
	}
	return coped, load, nil
}
