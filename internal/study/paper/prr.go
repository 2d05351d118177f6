package paper

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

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

// A variant is an example with changes, for a claim that the paper makes in passing.
type variant struct {
	example   int
	scheduler int
	changes   []scenario.Change
}

// The variants, in order.
const (
	withoutTurns = iota
	fixedLevels
	leastError
	equalRates
)

func variants() [4]variant {
	equal := scenario.Set("updates.prr.rates", "equal")
	keepPath := func(group int) scenario.Change { return scenario.Set(fmt.Sprintf("crowd.%d.repath_ticks", group), 0) }
	return [...]variant{
		withoutTurns: {4, rr, []scenario.Change{keepPath(0), keepPath(1), keepPath(2)}},
		fixedLevels:  {4, prr, []scenario.Change{scenario.Set("updates.prr.assignment", "fixed"), equal}},
		leastError:   {0, prr, []scenario.Change{scenario.Set("updates.prr.assignment", "least-error"), equal}},
		equalRates:   {0, prr, []scenario.Change{equal}},
	}
}

// briefTicks are enough for a gain to settle within a few per cent.
const briefTicks = 150

// A trial is one run of an example.
type trial struct {
	unit string
	// errors holds the overall error at each measured tick, for each scheduler that was run.
	errors [len(schedulers)][]float64
	// pastThresholdPercent is round-robin's before a tick's updates, under dead reckoning.
	pastThresholdPercent fraction
}

// trials holds the same trial for each seed.
type trials []*trial

func (ts trials) overallError(scheduler int) samples {
	return each(ts, func(t *trial) float64 { return samples(t.errors[scheduler]).mean().Mean })
}

func (ts trials) gainPercent(scheduler int) samples {
	return ts.overallError(rr).percentAbove(ts.overallError(scheduler))
}

func (ts trials) pastThresholdPercent() samples {
	return each(ts, func(t *trial) float64 { return t.pastThresholdPercent.value() })
}

// prrExperiment is the experiment of Faisstnauer, Schmalstieg and Purgathofer.
type prrExperiment struct {
	setup
	work     []job
	examples [len(examples)]trials
	variants []trials
}

func prrPreset(example int) string { return fmt.Sprintf("prr-%d", example+1) }

func exampleClaim(example int) string { return fmt.Sprintf("example-%d", example+1) }

func newPRR(s setup) experiment {
	e, rivals := &prrExperiment{setup: s}, schedulers[:]
	if s.brief {
		rivals = schedulers[:wheel]
	}
	for example := range examples {
		e.examples[example] = e.addJobs(example, rivals)
	}
	for _, v := range variants() {
		e.variants = append(e.variants, e.addJobs(v.example, schedulers[v.scheduler:v.scheduler+1], v.changes...))
	}
	return e
}

// addJobs adds a job for each seed of a trial.
func (e *prrExperiment) addJobs(example int, rivals []string, changes ...scenario.Change) (all trials) {
	changes = append(changes, scenario.Set("updates.algorithms", rivals))
	if e.brief {
		changes = append(changes, scenario.Set("ticks", briefTicks))
	}
	for seed := range e.seeds {
		t := new(trial)
		all = append(all, t)
		e.work = append(e.work, func(ctx context.Context) error {
			preset, err := e.scenario(prrPreset(example), seed, changes...)
			if err != nil {
				return err
			}
			return t.run(ctx, preset)
		})
	}
	return all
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
			if row := report.Row(name); row != nil {
				t.errors[i] = append(t.errors[i], row.Get(updates.OverallError))
			}
		}
		if row := report.Row(schedulers[rr]); row != nil && s.Updates.DeadReckoning && run.Tick()%countEveryTicks == 0 {
			t.countPastThreshold(run.Updates.Snapshot(updates.Focus{}).Rivals[rr].Offset, s.Updates.Threshold, row.Get(updates.Sent))
		}
		return nil
	})
}

// countPastThreshold counts those who were sent, and those who are still past it.
func (t *trial) countPastThreshold(offsets []updates.Offset, threshold, sent float64) {
	t.pastThresholdPercent.part += 100 * sent
	for _, o := range offsets {
		t.pastThresholdPercent = t.pastThresholdPercent.plus(plain(percentIf(math.Hypot(float64(o.X), float64(o.Y)) > threshold)))
	}
}

func (e *prrExperiment) jobs() []job { return e.work }

func (e *prrExperiment) measure(p *Paper) {
	var gains []samples
	for example, ts := range e.examples {
		p.measureBeside(exampleClaim(example), schedulers[prr], func(name string) samples { return ts.gainPercent(slices.Index(schedulers[:], name)) })
		gains = append(gains, ts.gainPercent(prr))
	}
	p.measure("clusters-help", gains[0].minus(gains[1]))
	rises := []samples{gains[2].minus(gains[1]), gains[3].minus(gains[0])}
	p.measure("culling-helps", rises[lowest(rises)])

	clustered, reckoning := e.examples[0], e.examples[4]
	p.measure("past-threshold", reckoning.pastThresholdPercent())
	p.measure("without-turns", e.variants[withoutTurns].pastThresholdPercent())
	p.measure("fixed-levels", e.variants[fixedLevels].overallError(prr).percentAbove(reckoning.overallError(rr)))
	p.measure("least-error", clustered.overallError(rr).over(e.variants[leastError].overallError(prr)))
	p.measure("equal-rates", e.variants[equalRates].overallError(prr).percentAbove(clustered.overallError(prr)))
}

func (e *prrExperiment) illustrate(p *Paper) {
	for example, ts := range e.examples {
		p.Figures = append(p.Figures, errorFigure(example, ts, p.claim(exampleClaim(example)).Paper[0]))
	}
	p.Figures = append(p.Figures, gainFigure(p))
}

// gainFigure draws the claims, once they are measured.
func gainFigure(p *Paper) Figure {
	theirs, ours, own := Series{Name: "published", Published: true}, Series{Name: schedulers[prr]}, Series{Name: schedulers[wheel]}
	for example := range examples {
		c := p.claim(exampleClaim(example))
		theirs.Y = append(theirs.Y, samples{c.Paper[0]}.mean())
		ours.Y, own.Y = append(ours.Y, c.Ours), append(own.Y, *c.Own)
	}
	return Figure{
		Name: "gains", Title: "Gain over round-robin", Scenarios: "prr-1 to prr-5", Groups: p.Presets, Series: []Series{theirs, ours, own},
		Y: Axis{Title: "Gain", Unit: "%", Log: true}, Caption: "The five examples together, on a logarithmic scale. More is better.",
	}
}

func errorFigure(example int, trials trials, publishedGainPercent float64) Figure {
	number := firstExampleFigure + example
	f := Figure{
		Name: fmt.Sprintf("figure-%d", number), Title: fmt.Sprintf("Figure %d: %s", number, examples[example]), Scenarios: prrPreset(example),
		X: Axis{Title: "Tick"}, Y: Axis{Title: "Overall error", Unit: trials[0].unit},
		Caption: fmt.Sprintf("Example %d, after the warm-up. The wheel is Throng's own. The level is where the paper's gain of %g %% would put PRR.", example+1, publishedGainPercent),
		Levels:  []Level{{"paper's PRR", trials.overallError(rr).mean().Mean / (1 + publishedGainPercent/100)}},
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
