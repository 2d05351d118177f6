package servers_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/servers"
)

// race runs a preset as far as its physical limit. To save time, ARPS and ALB drop out once they
// have saturated; their rows are as they then stood.
func race(t *testing.T, preset string, seed int) (shared figures.Row, rows map[string]*figures.Row) {
	t.Helper()
	s, err := scenario.Open(scenario.Builtin(), preset, scenario.Set("seed", uint64(seed)))
	if err != nil {
		t.Fatal(err)
	}
	run, err := sim.New(t.Context(), s)
	rows = map[string]*figures.Row{}
	for err == nil && run.Tick() < run.LastTick() && math.IsNaN(shared.Get(servers.LimitTick)) {
		if err = run.Step(t.Context()); err != nil {
			break
		}
		summary := run.Servers.Summary()
		var running []string
		for _, row := range summary.Rows {
			rows[row.Algorithm] = &row
			if row.Algorithm == "fgalb" || row.Algorithm == "lean" || math.IsNaN(row.Get(servers.SaturatedTick)) {
				running = append(running, row.Algorithm)
			}
		}
		if shared = summary.Shared; len(running) < len(summary.Rows) {
			err = run.Change(t.Context(), scenario.Set("servers.algorithms", running))
		}
	}
	if err != nil || len(run.Failures()) > 0 {
		t.Fatal(err, run.Failures())
	}
	return shared, rows
}

// tickOf reads a tick that may never have come.
func tickOf(row *figures.Row, c *figures.Column) float64 {
	if tick := row.Get(c); !math.IsNaN(tick) {
		return tick
	}
	return math.Inf(1)
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// The workload was fitted, and lean tuned, on seeds 1 to 10. Run with -v for the figures in the docs.
func TestThePapersClaimsAndLeans(t *testing.T) {
	seeds := 50
	if testing.Short() {
		seeds = 10
	}
	for _, preset := range []string{"fgalb-1", "fgalb-2", "fgalb-3"} {
		t.Run(preset, func(t *testing.T) {
			t.Parallel()
			met, values := map[string]int{}, map[string][]float64{}
			for seed := 1; seed <= seeds; seed++ {
				shared, rows := race(t, preset, seed)
				at := func(name string) float64 { return tickOf(rows[name], servers.SaturatedTick) }
				limit, fgalb := tickOf(&shared, servers.LimitTick), rows["fgalb"]
				for claim, holds := range map[string]bool{
					"order": at("arps") < at("alb") && at("alb") <= at("fgalb"), "fgalb lasts": at("fgalb") >= limit, "lean lasts": at("lean") >= limit,
					"alb cascades": rows["alb"].Get(servers.CascadeDepth) > 2 && rows["alb"].Get(servers.Moved) > rows["alb"].Get(servers.MovedNet),
				} {
					if holds {
						met[claim]++
					}
				}
				for name, value := range map[string]float64{
					"arps saturates": at("arps"), "alb saturates": at("alb"), "fgalb saturates": at("fgalb"), "limit": limit,
					"lean's moves": rows["lean"].Get(servers.Moved) / fgalb.Get(servers.Moved),
					"lean's pairs": rows["lean"].Get(servers.CrossShare) / fgalb.Get(servers.CrossShare),
					"lower bound":  shared.Get(servers.MovedBound) / fgalb.Get(servers.Moved),
				} {
					values[name] = append(values[name], value)
				}
			}
			medians := map[string]float64{}
			for name, list := range values {
				medians[name] = math.Round(1000*median(list)) / 1000
			}
			t.Logf("of %d seeds: %v\nmedians: %v", seeds, met, medians)
			for claim, percent := range map[string]int{"order": 60, "lean lasts": 90, "alb cascades": 60} {
				if 100*met[claim] < percent*seeds {
					t.Errorf("%s: want at least %d%% of seeds", claim, percent)
				}
			}
			if preset == "fgalb-3" && (100*met["fgalb lasts"] < 90*seeds || !math.IsInf(slices.Min(values["limit"]), 1)) {
				t.Error("want FGALB never to saturate in at least 90% of seeds")
			}
			if medians["lean's moves"] > 0.85 || medians["lean's pairs"] > 1 {
				t.Error("want lean to make at most 0.85 of FGALB's moves, and to split no more pairs")
			}
		})
	}
}

func TestValuesOutOfRangeAreNamed(t *testing.T) {
	for key, value := range map[string]float64{
		"servers.capacity": 0, "servers.count": 0, "servers.area_of_interest": 0, "servers.period_seconds": 0,
		"servers.noise": math.NaN(), "servers.target": 0.99, "servers.lean.ceiling": 1,
	} {
		_, err := scenario.Open(scenario.Builtin(), "fgalb-1", scenario.Set(key, value))
		if err == nil || !strings.Contains(err.Error(), key) {
			t.Errorf("%s = %g: got %v, want an error that names the key", key, value, err)
		}
	}
}

// Lean's estimator was tuned on seeds 1 to 8. Run with -v for the figures in the docs. Saturations are
// pooled over the presets, since on the first two they are a handful, all within the noise of the limit.
func TestLeanCopesWithPoorReadings(t *testing.T) {
	for _, poor := range []scenario.Change{scenario.Set("servers.noise", 0.02), scenario.Set("servers.noise", 0.04), scenario.Set("servers.late_periods", 1)} {
		t.Run(fmt.Sprint(poor.Key, "=", poor.Value), func(t *testing.T) {
			t.Parallel()
			for _, preset := range []string{"fgalb-1", "fgalb-2", "fgalb-3"} {
				saturated, moved := map[string]int{}, map[string]float64{}
				for seed := 101; seed <= 140; seed++ { // five seeds give counts as small as 1 and 2
					s, err := scenario.Open(scenario.Builtin(), preset, poor, scenario.Set("seed", seed), scenario.Set("ticks", 40),
						scenario.Set("servers.algorithms", []string{"fgalb", "heaviest", "lean"}))
					if err != nil {
						t.Fatal(err)
					}
					countUntilTheLimit(t, s, saturated, moved)
				}
				t.Logf("%s: saturated iterations %v; moves as a share of FGALB's: heaviest %.2f, lean %.2f",
					preset, saturated, moved["heaviest"]/moved["fgalb"], moved["lean"]/moved["fgalb"])
				if !(moved["lean"] <= 0.8*moved["fgalb"]) {
					t.Error("want lean to make at most 0.8 of FGALB's moves")
				}
				if saturated["lean"] > saturated["fgalb"] {
					t.Error("want lean to saturate no more often than FGALB")
				}
			}
		})
	}
}

func countUntilTheLimit(t *testing.T, s *scenario.Scenario, saturated map[string]int, moved map[string]float64) {
	run, err := sim.New(t.Context(), s)
	for err == nil && run.Tick() < run.LastTick() {
		if err = run.Step(t.Context()); err != nil || run.Servers.Tick().Shared.Get(servers.MeanCPU) >= 1 {
			break
		}
		for _, row := range run.Servers.Tick().Rows {
			moved[row.Algorithm] += row.Get(servers.Moved)
			if row.Get(servers.PeakCPU) >= 1 {
				saturated[row.Algorithm]++
			}
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestLeanCountsTheCostOfMirroring(t *testing.T) {
	s, err := scenario.Open(scenario.Builtin(), "fgalb-3", scenario.Set("seed", 101), scenario.Set("ticks", 30),
		scenario.Set("servers.mirror_cost", 0.5), scenario.Set("servers.capacity", 44000), scenario.Set("servers.algorithms", []string{"fgalb", "lean"}))
	if err != nil {
		t.Fatal(err)
	}
	saturated := map[string]int{}
	if countUntilTheLimit(t, s, saturated, map[string]float64{}); saturated["lean"] > 0 || saturated["fgalb"] == 0 {
		t.Errorf("saturated iterations: %v; want some for FGALB and none for lean", saturated)
	}
}
