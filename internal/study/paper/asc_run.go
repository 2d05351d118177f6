package paper

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/voice"
)

// The voice paper's instants, as ages of the first assignment, and its cuts in uploads.
var (
	agesSeconds = [...]float64{0, 10, 30, 100, 300, 1000}
	cutsPercent = [...]float64{50, 60, 70}
)

// greedyCuts is how many of the cuts the paper tries its heuristic on.
const greedyCuts = 2

// A mobility is one crowd, followed from its first assignment.
type mobility [len(agesSeconds)]instant

// An instant is what was measured at one age.
type instant struct {
	separatedPercent fraction
	// shiftMs is what 30% of the pairs' changes in threshold exceed, and avatarShiftMs the same for each avatar's largest.
	shiftMs, avatarShiftMs fraction
	unconstrainedStreams   fraction // for each voice
	// savedPercent is how far the unconstrained assignment's deviation is below the central server's.
	savedPercent fraction
	cuts         [len(cutsPercent)]solution
}

// A solution is an instant under one cut. It is empty if the budget cannot be met.
type solution struct {
	feasible bool
	// The first optimised assignment against a fresh one, and that against its bound.
	staleDeviationPercent, staleUploadsPercent, gapPercent fraction
	// Greedy against optimised, and against central.
	greedyDeviationPercent, greedyUploadsPercent, greedySavedPercent fraction
	greedyStreams                                                    fraction
	// Greedy with as many servers as it takes to match optimised's deviation.
	matchedUploadsPercent, matchedStreams fraction
	optimisedSeconds, greedySeconds       fraction
}

// follow solves afresh at each age, for the first so many cuts. The study itself runs only the two
// assigners that no budget hinders, so that one crowd can serve every cut.
func (m *mobility) follow(ctx context.Context, s *scenario.Scenario, cuts int) error {
	run, err := sim.New(ctx, s)
	if err != nil {
		return err
	}
	settings := *s.Voice
	settings.Algorithms, settings.UploadCut = []string{"central", "unconstrained"}, new(0.0)
	study, err := voice.NewStudy(ctx, settings, s.Catalog.Assigners, run.World)
	if err != nil {
		return err
	}
	assigners, err := buildAssigners(s)
	if err != nil {
		return err
	}
	var solvers [len(cutsPercent)]solver
	for age, seconds := range agesSeconds {
		c, err := study.At(ctx, seconds)
		if err != nil {
			return err
		}
		p := study.Problem()
		m[age] = observe(c, p.Voices())
		for cut := range cuts {
			p.Budget = p.BudgetAfterCut(cutsPercent[cut] / 100)
			if p.Budget < p.SmallestBudget() {
				continue
			}
			v := &solvers[cut]
			v.assigners = assigners
			v.isFirst, v.withGreedy = age == 0, cut < greedyCuts
			if m[age].cuts[cut], err = v.solve(ctx, p, c.Rivals[0].Fresh); err != nil {
				return err
			}
		}
	}
	return nil
}

// assigners are as the scenario sets them up.
type assigners struct {
	optimised, greedy assign.Assigner
	// matching is greedy with the best S_max that it is allowed.
	matching assign.Assigner
}

func buildAssigners(s *scenario.Scenario) (a assigners, err error) {
	build := func(name string, changes ...scenario.Change) (assigner assign.Assigner) {
		changed, changeErr := s.With(changes...)
		entry, findErr := s.Catalog.Assigners.Find(name)
		if err = cmp.Or(err, changeErr, findErr); err == nil {
			assigner, err = entry.Build(changed.Voice.Choice)
		}
		return assigner
	}
	a = assigners{build("optimised"), build("greedy"), build("greedy", scenario.Set("voice.greedy.s_max", "within-budget"))}
	return a, err
}

func observe(c voice.Comparison, voices int) instant {
	central, unconstrained := c.Rivals[0].Fresh, c.Rivals[1].Fresh
	i := instant{
		separatedPercent: plain(100 * c.SeparatedShare), savedPercent: percentBelow(unconstrained.DeviationMs, central.DeviationMs),
		unconstrainedStreams: fraction{float64(unconstrained.Uploads), float64(voices)},
	}
	if len(c.ThresholdShiftsMs) > 0 {
		i.shiftMs = plain(stat.Quantile(0.7, stat.Empirical, c.ThresholdShiftsMs, nil))
		i.avatarShiftMs = plain(stat.Quantile(0.7, stat.Empirical, c.AvatarShiftsMs, nil))
	}
	return i
}

// A solver follows one cut through the ages.
type solver struct {
	assigners
	isFirst, withGreedy bool
	// first is the assignment made at age 0, or nil if none could be.
	first []int
}

func (v *solver) solve(ctx context.Context, p *assign.Problem, central assign.Score) (solution, error) {
	result, seconds, err := timed(ctx, v.optimised, p)
	if err != nil {
		return solution{}, err
	}
	fresh := p.Score(result.Site)
	s := solution{feasible: true, optimisedSeconds: plain(seconds), gapPercent: percentAbove(fresh.DeviationMs, result.LowerBoundMs)}
	if v.isFirst {
		v.first = result.Site
	}
	if v.first != nil {
		stale := p.Score(v.first)
		s.staleDeviationPercent = percentAbove(stale.DeviationMs, fresh.DeviationMs)
		s.staleUploadsPercent = percentAbove(float64(stale.Uploads), float64(fresh.Uploads))
	}
	if v.withGreedy {
		err = v.compareGreedy(ctx, p, fresh, central, &s)
	}
	return s, err
}

// compareGreedy matches deviations only at the first instant, since that takes a solve for each number of servers.
func (v *solver) compareGreedy(ctx context.Context, p *assign.Problem, optimised, central assign.Score, s *solution) error {
	_, seconds, err := timed(ctx, assign.NewGreedy(), p) // some readings solve the optimum too, which is no part of its time
	if err != nil {
		return err
	}
	result, err := v.greedy.Assign(ctx, p)
	if err != nil {
		return err
	}
	greedy := p.Score(result.Site)
	s.greedySeconds, s.greedyStreams = plain(seconds), fraction{float64(greedy.Uploads), float64(p.Voices())}
	s.greedyDeviationPercent = percentAbove(greedy.DeviationMs, optimised.DeviationMs)
	s.greedySavedPercent = percentBelow(greedy.DeviationMs, central.DeviationMs)
	s.greedyUploadsPercent = percentAbove(float64(greedy.Uploads), float64(optimised.Uploads))
	if !v.isFirst {
		return nil
	}
	matched, err := v.matchDeviation(ctx, *p, optimised.DeviationMs)
	s.matchedUploadsPercent = percentAbove(float64(matched.Uploads), float64(optimised.Uploads))
	s.matchedStreams = fraction{float64(matched.Uploads), float64(p.Voices())}
	return err
}

// matchDeviation lifts the budget, and allows greedy one more server at a time until it reaches a deviation.
func (v *solver) matchDeviation(ctx context.Context, p assign.Problem, deviationMs float64) (score assign.Score, err error) {
	p.Budget = math.MaxInt32
	for p.SiteLimit = 1; p.SiteLimit <= p.Sites(); p.SiteLimit++ {
		result, err := v.matching.Assign(ctx, &p)
		if err != nil {
			return score, err
		}
		score = p.Score(result.Site)
		if score.DeviationMs <= deviationMs {
			break
		}
	}
	return score, nil
}

// timed reads the clock for Table 1 alone, on which no verdict rests.
func timed(ctx context.Context, a assign.Assigner, p *assign.Problem) (result assign.Result, seconds float64, err error) {
	start := time.Now()
	result, err = a.Assign(ctx, p)
	return result, time.Since(start).Seconds(), err
}

// mobilities holds the same study for each seed.
type mobilities []*mobility

// A metric picks one figure from an instant.
type metric func(*instant) fraction

// under reads a figure of the solution for one cut.
func under(cut int, figure func(*solution) fraction) metric {
	return func(i *instant) fraction { return figure(&i.cuts[cut]) }
}

func (ms mobilities) at(seconds float64, read metric) samples {
	return ms.over([]float64{seconds}, read)
}

// over pools a metric over some ages.
func (ms mobilities) over(seconds []float64, read metric) samples {
	sums := make([]fraction, len(ms))
	for seed, m := range ms {
		for _, age := range seconds {
			sums[seed] = sums[seed].plus(read(&m[slices.Index(agesSeconds[:], age)]))
		}
	}
	return pool(sums)
}

// worst is the greatest value of a metric at any instant.
func (ms mobilities) worst(read metric) float64 {
	var all []float64
	for _, m := range ms {
		for age := range m {
			all = append(all, read(&m[age]).value())
		}
	}
	return greatest(all)
}
