package voice_test

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/throngsim/throng/internal/sim/voice"
	"github.com/throngsim/throng/internal/sim/world"
)

var sideAtDensity = map[int]float64{5: 393, 15: 222, 25: 170}

const warmupTicks = 1000

func paperWorld(t *testing.T, seed uint64, density int) *world.World {
	t.Helper()
	return newWorld(t, seed, world.Open(sideAtDensity[density]), 200, warmupTicks)
}

func paperSettings(algorithms ...string) voice.Settings {
	s := voice.Defaults(voice.Catalog())
	s.Algorithms = algorithms
	return s
}

func TestAHandoverCostSavesMostHandovers(t *testing.T) {
	const seeds, ticks = 2, 201
	for _, density := range []int{5, 15, 25} {
		var handovers, deviationMs [2]float64
		for k, handoverMs := range []float64{0, 6} {
			for seed := uint64(1); seed <= seeds; seed++ {
				s := paperSettings("optimised")
				underThePapersRule(&s)
				s.PeriodSeconds, s.HandoverMs = 10, handoverMs
				r := startOn(t, paperWorld(t, seed, density), voice.Catalog(), s)
				r.step(warmupTicks + ticks)
				row := r.Summary().Row("optimised")
				handovers[k] += row.Get(voice.HandoverRate) / seeds
				deviationMs[k] += row.Get(voice.Deviation)
			}
		}
		left, extra := handovers[1]/handovers[0], deviationMs[1]/deviationMs[0]-1
		t.Logf("density %2d: %.2f handovers a voice-minute fall to %.2f (%.0f%%), for %.1f%% more deviation",
			density, handovers[0], handovers[1], 100*left, 100*extra)
		if left > 0.4 || extra > 0.05 {
			t.Errorf("density %d: want at most 40%% of the handovers for at most 5%%", density)
		}
	}
}

// The paper's figures are logged beside ours; only its trends are asserted,
// because its sizes do not reproduce.
func TestStalenessHurtsSparseCrowdsMost(t *testing.T) {
	var trials []voice.Trial
	for _, density := range []int{5, 15, 25} {
		var found []voice.Comparison
		var densities, shiftsMs []float64
		for seed := uint64(1); seed <= 10; seed++ {
			s := paperSettings("optimised")
			underThePapersRule(&s)
			study, err := voice.NewStudy(t.Context(), s, voice.Catalog(), paperWorld(t, seed, density))
			must(t, err)
			c, err := study.At(t.Context(), 100)
			must(t, err)
			found, densities, shiftsMs = append(found, c), append(densities, c.Density), append(shiftsMs, c.ThresholdShiftsMs...)
		}
		slices.Sort(shiftsMs)
		trial, measured := voice.Pool(found, 0), stat.Mean(densities, nil)
		t.Logf("density %.1f after 100 s: %+v; 30%% of thresholds moved by %.1f ms or more", measured, trial, stat.Quantile(0.7, stat.Empirical, shiftsMs, nil))
		if measured < 0.9*float64(density) || measured > 1.1*float64(density) {
			t.Errorf("the side for density %d gives %.1f", density, measured)
		}
		trials = append(trials, trial)
	}
	if sparse, dense := trials[0], trials[2]; sparse.DeviationExcess < 2*dense.DeviationExcess || sparse.UploadsExcess < dense.UploadsExcess || dense.UploadsExcess <= 0 {
		t.Errorf("sparse %+v, dense %+v", sparse, dense)
	}
}

func TestOptimisedLiesBetweenUnconstrainedAndGreedy(t *testing.T) {
	for _, density := range []int{5, 15, 25} {
		for _, cut := range []float64{0.5, 0.6} {
			var sumMs [4]float64
			for seed := uint64(1); seed <= 10; seed++ {
				s := paperSettings("central", "greedy", "optimised", "unconstrained")
				s.UploadCut = &cut
				r := startOn(t, paperWorld(t, seed, density), voice.Catalog(), s)
				rivals := r.step(warmupTicks + 1).Rivals
				for k, a := range rivals {
					sumMs[k] += a.DeviationMs
				}
				// Greedy can be worse than central: its first listener picks a site for all.
				if ours := rivals[2].DeviationMs; ours > min(rivals[0].DeviationMs, rivals[1].DeviationMs) || ours < rivals[3].DeviationMs {
					t.Errorf("density %d, seed %d: optimised is out of order", density, seed)
				}
			}
			if saving := 1 - sumMs[3]/sumMs[0]; density == 15 && (saving < 0.50 || saving > 0.62) {
				t.Error("want unconstrained 50 to 62% below central")
			}
		}
	}
}

func TestTheAdviserStopsAtTheTolerance(t *testing.T) {
	var periodsSeconds []float64
	for _, tolerance := range []float64{0.05, 0.15} {
		s := paperSettings("greedy", "optimised")
		s.Tolerance = tolerance
		told := 0
		advice, err := voice.Advise(t.Context(), s, voice.Catalog(), []*world.World{paperWorld(t, 1, 5), paperWorld(t, 2, 5)}, func(voice.Trial) { told++ })
		must(t, err)
		t.Log(advice)
		for _, trial := range advice.Trials {
			if within := max(trial.DeviationExcess, trial.UploadsExcess) <= tolerance; within != (trial.PeriodSeconds <= advice.PeriodSeconds) {
				t.Errorf("%+v, but the advice is %g s", trial, advice.PeriodSeconds)
			}
		}
		if advice.Algorithm != "optimised" || advice.Limit == "none" || told != len(advice.Trials) {
			t.Errorf("got %+v", advice)
		}
		periodsSeconds = append(periodsSeconds, advice.PeriodSeconds)
	}
	if periodsSeconds[0] >= periodsSeconds[1] {
		t.Errorf("a looser tolerance should allow a longer period: %v", periodsSeconds)
	}
}
