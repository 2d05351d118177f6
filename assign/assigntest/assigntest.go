// Package assigntest checks that an assigner keeps the contract of
// [assign.Assigner]. Call [Check] from a test of your own algorithm.
package assigntest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/internal/rng"
)

const sites = 6

// Check follows two instances of an assigner through the same run of problems,
// in which voices move, join and leave and the budget goes from loose to the
// tightest possible. It returns the first fault that it finds: a listener with
// no site, a broken budget, a false bound, a changed problem, a difference
// between the instances, a panic, or a cancellation that goes unheeded.
func Check(newAssigner func() assign.Assigner) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	first, second := newAssigner(), newAssigner()
	c := crowd{random: rng.New(1, "assigntest")}
	for round, voices := range []int{40, 40, 55, 30, 1, 0, 2, 45, 45} {
		p, err := c.next(voices, round)
		if err == nil {
			c.site, err = checkRound(first, second, p)
		}
		if err != nil {
			return fmt.Errorf("round %d, with %d voices: %w", round+1, voices, err)
		}
	}
	p, err := c.next(45, 0)
	if err != nil {
		return err
	}
	return checkRefusals(first, p)
}

func checkRound(first, second assign.Assigner, p *assign.Problem) ([]int, error) {
	before := describe(p)
	result, err := first.Assign(context.Background(), p)
	if err != nil {
		return nil, err
	}
	if describe(p) != before {
		return nil, errors.New("it changed the problem")
	}
	if err := p.CheckResult(result); err != nil {
		return nil, err
	}
	site := slices.Clone(result.Site)
	if uploads := p.Score(site).Uploads; uploads > p.Budget && !assign.IgnoresBudget(first) {
		return nil, fmt.Errorf("it needs %d uploads, over the budget of %d", uploads, p.Budget)
	}
	if err := checkBound(p, result); err != nil {
		return nil, err
	}
	again, err := second.Assign(context.Background(), p)
	if err != nil || !slices.Equal(site, again.Site) {
		return nil, errors.Join(errors.New("two instances answered the same problems differently"), err)
	}
	return site, nil
}

// checkBound holds a claimed bound against a good assignment within the budget.
func checkBound(p *assign.Problem, claim assign.Result) error {
	if !claim.Bounded {
		return nil
	}
	solver, err := assign.NewOptimised(assign.DefaultOptimised())
	if err != nil {
		return err
	}
	rival, err := solver.Assign(context.Background(), p)
	if err != nil {
		return err
	}
	const roundingMs = 1e-6
	if reachedMs := p.Score(rival.Site).DeviationMs; claim.LowerBoundMs > reachedMs+roundingMs {
		return fmt.Errorf("its lower bound is %g ms, but %g ms can be reached", claim.LowerBoundMs, reachedMs)
	}
	return nil
}

func checkRefusals(a assign.Assigner, p *assign.Problem) error {
	cancelled, cancel := context.WithCancel(context.Background())
	cancel()
	if _, err := a.Assign(cancelled, p); !errors.Is(err, context.Canceled) {
		return errors.New("it did not return the error of a cancelled context")
	}
	p.Budget = p.SmallestBudget() - 1
	var infeasible *assign.InfeasibleError
	if _, err := a.Assign(context.Background(), p); !errors.As(err, &infeasible) && !assign.IgnoresBudget(a) {
		return errors.New("it did not refuse an impossible budget; return the error of Problem.Check")
	}
	return nil
}

// describe spells out all of a problem that an assigner could change.
func describe(p *assign.Problem) string {
	text := fmt.Append(nil, p.Budget, p.SiteLimit, p.Previous, p.HandoverMs, p.Seed, p.Ranking())
	for j := range p.Voices() {
		text = fmt.Append(text, p.Speakers(j), p.ThresholdsMs(j), p.DeviationsMs(j))
	}
	return string(text)
}

type crowd struct {
	random rng.Stream
	voices []assign.Voice
	site   []int
}

// next moves the crowd, changes its size, and poses the round's problem.
func (c *crowd) next(voices, round int) (*assign.Problem, error) {
	for len(c.voices) > voices {
		gone := c.random.IntN(len(c.voices))
		c.voices, c.site = slices.Delete(c.voices, gone, gone+1), slices.Delete(c.site, gone, gone+1)
	}
	for len(c.voices) < voices {
		c.voices, c.site = append(c.voices, c.newcomer()), append(c.site, assign.Unassigned)
	}
	for i := range c.voices {
		c.voices[i].Position = r2.Add(c.voices[i].Position, c.point(10))
	}
	var links assign.Links
	if err := links.Find(assign.Scene{Sites: sites, Voices: c.voices, Hearing: assign.DefaultHearing()}); err != nil {
		return nil, err
	}
	p := assign.NewProblem(&links)
	p.Budget = max(p.SmallestBudget(), p.BudgetAfterCut([]float64{0.3, 0, 0.5, 1}[round%4]))
	p.HandoverMs, p.Seed = float64(round%3)*3, uint64(round)
	if round > 0 {
		p.Previous = slices.Clone(c.site)
	}
	return p, nil
}

func (c *crowd) newcomer() assign.Voice {
	v := assign.Voice{Position: c.point(60)}
	for range sites {
		ms := c.random.Between(5, 110)
		v.UpMs, v.DownMs = append(v.UpMs, ms), append(v.DownMs, ms*c.random.Between(0.8, 1.2))
	}
	return v
}

func (c *crowd) point(reach float64) r2.Vec {
	return r2.Vec{X: c.random.Between(-reach, reach), Y: c.random.Between(-reach, reach)}
}
