package paper

import (
	"context"
	"fmt"
	"slices"

	"github.com/throngsim/throng/internal/sim/scenario"
)

// densities have a preset each.
var densities = []int{5, 10, 15, 20, 25}

// The claim about distributed servers reaches a density that has no preset: the densest, on less ground.
const packedDensity, packedScale = 50, 0.116

var (
	allAges   = agesSeconds[:]
	laterAges = agesSeconds[1:]
)

// The figures of an instant, and of its solutions.
func separated(i *instant) fraction        { return i.separatedPercent }
func shift(i *instant) fraction            { return i.shiftMs }
func saved(i *instant) fraction            { return i.savedPercent }
func avatarShift(i *instant) fraction      { return i.avatarShiftMs }
func freeStreams(i *instant) fraction      { return i.unconstrainedStreams }
func matchedUploads(s *solution) fraction  { return s.matchedUploadsPercent }
func staleDeviation(s *solution) fraction  { return s.staleDeviationPercent }
func staleUploads(s *solution) fraction    { return s.staleUploadsPercent }
func gap(s *solution) fraction             { return s.gapPercent }
func greedyDeviation(s *solution) fraction { return s.greedyDeviationPercent }
func greedyUploads(s *solution) fraction   { return s.greedyUploadsPercent }
func greedySaved(s *solution) fraction     { return s.greedySavedPercent }
func greedyStreams(s *solution) fraction   { return s.greedyStreams }

func feasible(cut int) metric {
	return func(i *instant) fraction { return plain(percentIf(i.cuts[cut].feasible)) }
}

// asc is the experiment of Que, Safaei and Boustead.
type asc struct {
	setup
	work      []job
	byDensity map[int]mobilities
}

func newASC(s setup) experiment {
	e := &asc{setup: s, byDensity: map[int]mobilities{}}
	for _, density := range slices.Backward(densities) { // the longest jobs first, so that the cores finish together
		e.addJobs(density, ascPreset(density), len(cutsPercent))
	}
	e.addJobs(packedDensity, ascPreset(slices.Max(densities)), 0, scenario.Set("plan.scale", packedScale))
	return e
}

func ascPreset(density int) string { return fmt.Sprintf("asc-%d", density) }

// addJobs adds a job for each seed at one density.
func (e *asc) addJobs(density int, preset string, cuts int, changes ...scenario.Change) {
	if e.brief {
		changes = append(changes, scenario.Set("voice.optimised.mode", "fast"))
	}
	for seed := range e.seeds {
		m := new(mobility)
		e.byDensity[density] = append(e.byDensity[density], m)
		e.work = append(e.work, func(ctx context.Context) error {
			s, err := e.scenario(preset, seed, changes...)
			if err != nil {
				return err
			}
			return m.follow(ctx, s, cuts)
		})
	}
}

func (e *asc) jobs() []job { return e.work }

func (e *asc) measure(p *Paper) {
	e.measureSaving(p)
	e.measureMobility(p)
	e.measureCuts(p)
	e.measureGreedy(p)
	e.measurePeriods(p)
}

func (e *asc) illustrate(p *Paper) {
	p.Figures = e.figures(p)
	p.addTable(e.timingTable())
	p.addTable(e.periodTable())
	p.addTable(e.gapTable())
	p.addTable(e.feasibleTable())
}

// cases pools a metric over some ages, for each of some densities.
func (e *asc) cases(densities []int, seconds []float64, read metric) (cases []samples) {
	for _, density := range densities {
		cases = append(cases, e.byDensity[density].over(seconds, read))
	}
	return cases
}

func (e *asc) measureSaving(p *Paper) {
	claimed := append(slices.Clone(densities[1:]), packedDensity)
	cases := e.cases(claimed, allAges, saved)
	p.measure("saving-least", cases[lowest(cases)])
	p.measure("saving-most", cases[highest(cases)])
	p.measure("unconstrained-uploads", e.byDensity[25].over(allAges, freeStreams).minus(e.byDensity[5].over(allAges, freeStreams)))
}

func (e *asc) measureMobility(p *Paper) {
	shifts := map[string]metric{"avatars": avatarShift, "pairs": shift}[e.reading.option("shift")]
	p.measure("thresholds", average(e.cases(densities, laterAges, shifts)))
	var rises []samples
	for i, seconds := range laterAges[1:] {
		rises = append(rises, average(e.cases(densities, []float64{seconds}, separated)).minus(average(e.cases(densities, laterAges[i:i+1], separated))))
	}
	p.measure("separated-steadily", rises[lowest(rises)])
	p.measure("stale-5", e.byDensity[5].at(100, under(0, staleDeviation)))
	p.measure("stale-25", e.byDensity[25].at(100, under(0, staleDeviation)))
	trends := func(name string, read metric) {
		at := func(seconds float64) samples { return average(e.cases(densities, []float64{seconds}, read)) }
		p.measure(name+"-age", at(1000).minus(at(10)))
		p.measure(name+"-density", e.byDensity[5].over(laterAges, read).minus(e.byDensity[25].over(laterAges, read)))
	}
	trends("separated", separated)
	trends("deviation", under(0, staleDeviation))
	trends("uploads", under(0, staleUploads))
}

// measureCuts compares each deeper cut with the first, at the instants that have both.
func (e *asc) measureCuts(p *Paper) {
	rise := func(among []int, figure func(*solution) fraction) samples {
		var cases []samples
		for cut := 1; cut < len(cutsPercent); cut++ {
			deeper := under(cut, figure)
			first := func(i *instant) fraction {
				if deeper(i) == (fraction{}) {
					return fraction{}
				}
				return figure(&i.cuts[0])
			}
			for _, density := range among {
				cases = append(cases, e.byDensity[density].over(laterAges, deeper).minus(e.byDensity[density].over(laterAges, first)))
			}
		}
		return average(cases)
	}
	p.measure("deviation-cut", rise(densities, staleDeviation).negated())
	p.measure("uploads-cut", rise(densities, staleUploads))
	p.measure("density-cut", rise([]int{25}, staleDeviation).minus(rise([]int{5}, staleDeviation)))
	p.measure("uploads-cut-density", rise(densities[:2], staleUploads).minus(rise(densities[2:], staleUploads)))
	p.measure("feasible", e.byDensity[5].over(allAges, feasible(len(cutsPercent)-1)))
}

func (e *asc) measureGreedy(p *Paper) {
	everyCase := func(among []int, figure func(*solution) fraction) (cases []samples) {
		for cut := range greedyCuts {
			cases = append(cases, e.cases(among, allAges, under(cut, figure))...)
		}
		return cases
	}
	deviations, uploads := everyCase(densities, greedyDeviation), everyCase(densities, e.figure9())
	worst := highest(deviations)
	p.measure("greedy-deviation", deviations[worst])
	p.measure("greedy-central", everyCase(densities, greedySaved)[worst])
	p.measure("greedy-density", average(everyCase([]int{5}, greedyDeviation)).over(average(everyCase([]int{25}, greedyDeviation))))
	p.measure("greedy-cut", average(deviations[len(densities):]).over(average(deviations[:len(densities)])))
	p.measure("greedy-uploads", uploads[highest(uploads)])
	p.measure("greedy-streams", everyCase([]int{15}, e.figure9Streams())[highest(everyCase([]int{15}, e.figure9()))])
	p.measure("greedy-matched", average(everyCase(densities, matchedUploads)))
}

// figure9 is greedy's extra uploads: in the runs of Figure 8, or with as many servers as match the optimum's deviation.
func (e *asc) figure9() func(*solution) fraction {
	if e.reading.option("figure-9") == "matched" {
		return matchedUploads
	}
	return greedyUploads
}

func (e *asc) figure9Streams() func(*solution) fraction {
	if e.reading.option("figure-9") == "matched" {
		return func(s *solution) fraction { return s.matchedStreams }
	}
	return greedyStreams
}

func (e *asc) measurePeriods(p *Paper) {
	var deeperCuts []samples
	for _, advice := range []struct {
		seconds   float64
		densities []int
	}{{30, []int{5, 10}}, {100, []int{15, 20}}, {1000, []int{25}}} {
		worst := func(figure func(*solution) fraction) samples {
			cases := e.cases(advice.densities, []float64{advice.seconds}, under(0, figure))
			return cases[highest(cases)]
		}
		p.measure(fmt.Sprintf("period-%g-deviation", advice.seconds), worst(staleDeviation))
		p.measure(fmt.Sprintf("period-%g-uploads", advice.seconds), worst(staleUploads))
		for cut := 1; cut < len(cutsPercent); cut++ {
			deeperCuts = append(deeperCuts, e.cases(advice.densities, []float64{advice.seconds}, under(cut, staleUploads))...)
		}
	}
	p.measure("period-deep-uploads", average(deeperCuts))
	p.measure("period-1000-density-20", e.byDensity[20].at(1000, under(0, staleDeviation)))
}
