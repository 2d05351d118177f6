package updates_test

import (
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/updates"
)

func preset(t testing.TB, name string, changes ...scenario.Change) *scenario.Scenario {
	t.Helper()
	s, err := scenario.Open(scenario.Builtin(), name, changes...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func complete(t *testing.T, name string, changes ...scenario.Change) *figures.Report {
	t.Helper()
	r, err := sim.Complete(t.Context(), preset(t, name, changes...))
	if err != nil {
		t.Fatal(err)
	}
	return r.Updates.Summary()
}

func rivals(names ...string) scenario.Change { return scenario.Set("updates.algorithms", names) }

func TestThePapersExamples(t *testing.T) {
	for _, example := range []struct {
		name                           string
		leastGain, mostGain, mostWheel float64
	}{
		{"prr-1", 0.65, 0.76, 1.02},
		{"prr-2", 0.055, 0.11, 1.02},
		{"prr-3", 0.6, 1, 0.2},
		{"prr-4", 2.2, 4.5, 0.2},
		{"prr-5", 0.3, 0.8, 0.9},
	} {
		t.Run(example.name, func(t *testing.T) {
			t.Parallel()
			errors := map[string]float64{}
			for seed := 101; seed <= 105; seed++ {
				for _, row := range complete(t, example.name, rivals("rr", "prr", "prr-visible", "wheel"), scenario.Set("seed", seed)).Rows {
					errors[row.Algorithm] += row.Get(updates.OverallError)
					if most := max(row.Get(updates.Sent), row.Get(updates.Examined)); most > 1000 {
						t.Errorf("seed %d: %s sent or examined %v a tick", seed, row.Algorithm, most)
					}
				}
			}
			gain, wheel := errors["rr"]/errors["prr"]-1, errors["wheel"]/errors["prr"]
			t.Logf("RR/PRR - 1 = %.1f%%, wheel/PRR = %.3f, wheel/PRR in view = %.3f", 100*gain, wheel, errors["wheel"]/errors["prr-visible"])
			if !(errors["wheel"] <= 1.03*errors["prr-visible"]) {
				t.Error("the wheel should be within 3% of PRR over the visible set")
			}
			if !(gain >= example.leastGain && gain <= example.mostGain) {
				t.Errorf("the gain should be from %v to %v", example.leastGain, example.mostGain)
			}
			if !(wheel <= example.mostWheel) {
				t.Errorf("the wheel should have at most %v of PRR's error", example.mostWheel)
			}
		})
	}
}

func TestTheWheelKeepsUpWithPRRWhenThingsChange(t *testing.T) {
	type upset = func(tick int) []scenario.Change
	from := func(changes ...scenario.Change) upset {
		return func(tick int) []scenario.Change {
			if tick == 0 {
				return changes
			}
			return nil
		}
	}
	swapSpeeds := func(tick int) []scenario.Change {
		if tick%60 != 0 {
			return nil
		}
		speeds := [][2]float64{{0.1, 0.5}, {9, 10}}
		return []scenario.Change{scenario.Set("crowd.0.speed", speeds[tick/60%2]), scenario.Set("crowd.2.speed", speeds[(tick/60+1)%2])}
	}
	jump := func(tick int) []scenario.Change {
		if tick%10 != 0 {
			return nil
		}
		return []scenario.Change{scenario.Set("updates.viewpoint", r2.Vec{X: 200 + float64(tick*37%1600), Y: 750})}
	}
	redraw := from(scenario.Set("crowd.0.redraw_speed", true), scenario.Set("crowd.0.repath_ticks", 20))
	follow, loss := from(scenario.Set("updates.follow", true)), from(scenario.Set("updates.link.loss", 0.05))
	for _, c := range []struct {
		preset, name string
		upset        upset
	}{
		{"prr-1", "groups swap speeds", swapSpeeds}, {"prr-4", "groups swap speeds", swapSpeeds}, {"prr-5", "groups swap speeds", swapSpeeds},
		{"prr-2", "speeds are redrawn", redraw}, {"prr-3", "speeds are redrawn", redraw},
		{"prr-3", "the viewpoint walks", follow}, {"prr-4", "the viewpoint walks", follow},
		{"prr-3", "the viewpoint jumps", jump}, {"prr-4", "the viewpoint jumps", jump},
		{"prr-1", "loss", loss}, {"prr-2", "loss", loss}, {"prr-3", "loss", loss}, {"prr-4", "loss", loss}, {"prr-5", "loss", loss},
	} {
		t.Run(c.preset+" "+c.name, func(t *testing.T) {
			t.Parallel()
			r, err := sim.New(t.Context(), preset(t, c.preset, rivals("prr", "wheel"), scenario.Set("warmup_ticks", 100)))
			if err == nil {
				err = r.RunTo(t.Context(), 240, func() error {
					if r.Tick() < 0 || c.upset(r.Tick()) == nil {
						return nil
					}
					return r.Change(t.Context(), c.upset(r.Tick())...)
				})
			}
			if err != nil {
				t.Fatal(err)
			}
			summary := r.Updates.Summary()
			ratio := summary.Row("wheel").Get(updates.OverallError) / summary.Row("prr").Get(updates.OverallError)
			t.Logf("wheel/PRR = %.3f", ratio)
			if !(ratio <= 1.02) {
				t.Fail()
			}
		})
	}
}
