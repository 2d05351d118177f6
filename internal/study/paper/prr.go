package paper

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/updates"
)

// examples says what sets each of the paper's apart. The first has Figure 5.
var examples = [...]string{
	"clustered speeds", "even speeds", "even speeds, with culling", "clustered speeds, with culling", "dead reckoning",
}

const firstExampleFigure = 5

// The schedulers of a trial, in order.
const (
	rr = iota
	prr
	wheel
)

var schedulers = [...]string{rr: "rr", prr: "prr", wheel: "wheel"}

// countEveryTicks is how often the avatars past the dead-reckoning threshold are counted. It shares no
// factor with round-robin's ten ticks.
const countEveryTicks = 7

// A trial is one run of an example.
type trial struct {
	unit string
	// errors holds each scheduler's overall error at each measured tick.
	errors [len(schedulers)][]float64
	// pastThresholdPercent is round-robin's, under dead reckoning.
	pastThresholdPercent fraction
}

// prrExperiment is the experiment of Faisstnauer, Schmalstieg and Purgathofer.
type prrExperiment struct {
	work   []job
	trials [len(examples)][]*trial
}

func prrPreset(example int) string { return fmt.Sprintf("prr-%d", example+1) }

func exampleClaim(example int) string { return fmt.Sprintf("example-%d", example+1) }

func newPRR(s setup) experiment {
	e := new(prrExperiment)
	for example := range examples {
		for seed := range s.seeds {
			t := new(trial)
			e.trials[example] = append(e.trials[example], t)
			e.work = append(e.work, func(ctx context.Context) error {
				preset, err := s.scenario(prrPreset(example), seed, scenario.Set("updates.algorithms", schedulers[:]))
				if err != nil {
					return err
				}
				return t.run(ctx, preset)
			})
		}
	}
	return e
}

func (t *trial) run(ctx context.Context, s *scenario.Scenario) error {
	run, err := sim.New(ctx, s)
	if err != nil {
		return err
	}
	t.unit = run.Unit()
	return run.RunTo(ctx, run.LastTick(), func() error {
		if err := cmp.Or(run.Failures()...); err != nil || run.Tick() <= 0 {
			return err
		}
		report := run.Updates.Tick()
		for i, name := range schedulers {
			t.errors[i] = append(t.errors[i], report.Row(name).Get(updates.OverallError))
		}
		if s.Updates.DeadReckoning && run.Tick()%countEveryTicks == 0 {
			t.countPastThreshold(run.Updates.Snapshot(updates.Focus{}).Rivals[rr].Offset, s.Updates.Threshold)
		}
		return nil
	})
}

func (t *trial) countPastThreshold(offsets []updates.Offset, threshold float64) {
	for _, o := range offsets {
		t.pastThresholdPercent = t.pastThresholdPercent.plus(plain(percentIf(math.Hypot(float64(o.X), float64(o.Y)) > threshold)))
	}
}

func (e *prrExperiment) jobs() []job { return e.work }

func (e *prrExperiment) conclude(p *Paper) {
	for example, trials := range e.trials {
		overall := func(scheduler int) samples {
			return each(trials, func(t *trial) float64 { return samples(t.errors[scheduler]).mean().Mean })
		}
		p.measureBeside(exampleClaim(example), overall(rr).percentAbove(overall(prr)), overall(rr).percentAbove(overall(wheel)))
		p.Scenarios, p.Figures = append(p.Scenarios, prrPreset(example)), append(p.Figures, errorFigure(example, trials))
	}
	p.Figures = append(p.Figures, gainFigure(p))
	reckoning := e.trials[len(examples)-1]
	p.measure("past-threshold", each(reckoning, func(t *trial) float64 { return t.pastThresholdPercent.value() }))
}

// gainFigure draws the claims, once they are measured.
func gainFigure(p *Paper) Figure {
	theirs, ours, own := Series{Name: "published", Published: true}, Series{Name: schedulers[prr]}, Series{Name: schedulers[wheel]}
	for example := range examples {
		c := p.claim(exampleClaim(example))
		theirs.Y, ours.Y, own.Y = append(theirs.Y, samples{c.Paper[0]}.mean()), append(ours.Y, c.Ours), append(own.Y, *c.Own)
	}
	return Figure{
		Name: "gains", Title: "Gain over round-robin", Scenarios: "prr-1 to prr-5", Groups: p.Scenarios, Series: []Series{theirs, ours, own},
		Y: Axis{Title: "Gain", Unit: "%", Log: true}, Caption: "The five examples together, on a logarithmic scale. More is better.",
	}
}

func errorFigure(example int, trials []*trial) Figure {
	number := firstExampleFigure + example
	f := Figure{
		Name: fmt.Sprintf("figure-%d", number), Title: fmt.Sprintf("Figure %d: %s", number, examples[example]), Scenarios: prrPreset(example),
		X: Axis{Title: "Tick"}, Y: Axis{Title: "Overall error", Unit: trials[0].unit},
		Caption: fmt.Sprintf("Example %d, after the warm-up. The wheel is Throng's own.", example+1),
	}
	for scheduler, name := range schedulers {
		s := Series{Name: name}
		for i := range trials[0].errors[scheduler] {
			s.add(float64(i+1), each(trials, func(t *trial) float64 { return t.errors[scheduler][i] }))
		}
		f.Series = append(f.Series, s)
	}
	return f
}
