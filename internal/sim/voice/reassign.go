package voice

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/internal/sim/figures"
)

// reassignment is what all rivals share of one solve.
type reassignment struct {
	tick       int
	budget     int
	boundMs    float64
	infeasible bool
}

// Problem poses the latest tick's problem, with no previous assignment. It is
// valid until the next step.
func (q *Question) Problem() *assign.Problem {
	p := assign.NewProblem(&q.links)
	p.Budget, p.SiteLimit = q.settings.budgetFor(p), q.settings.siteLimit()
	p.Seed = uint64(rng.New(q.world.Seed, "voice solves").Fork(q.world.Tick))
	return p
}

func (q *Question) periodTicks() int {
	return int(min(max(1, math.Round(q.settings.PeriodSeconds/q.world.TickSeconds)), math.MaxInt32))
}

// reassign asks every rival when the period is up. Otherwise it asks only those
// with no assignment, so that adding a rival changes no other's result.
func (q *Question) reassign(ctx context.Context) error {
	due := q.outdated || q.world.Tick-q.last.tick >= q.periodTicks()
	if !due && !slices.ContainsFunc(q.roster.Rivals, func(r *rival) bool { return r.State.site == nil }) {
		return nil
	}
	p := q.Problem()
	this := reassignment{tick: q.world.Tick, budget: p.Budget, boundMs: figures.None(), infeasible: p.Budget < p.SmallestBudget()}
	if this.infeasible && q.world.Tick == 1 {
		return q.refuseBudget(p)
	}
	var asked []*rival
	for _, r := range q.roster.Rivals {
		if !due && r.State.site != nil {
			continue
		}
		result, ok := q.ask(ctx, r, *p)
		if err := ctx.Err(); err != nil {
			return err
		}
		if ok {
			q.adopt(r, result, &this)
			asked = append(asked, r)
		}
	}
	q.roster.Retire()
	for _, r := range asked {
		r.State.noteGap(&q.links, this.boundMs)
	}
	q.noteOpenedSites()
	if due {
		q.recordSolve(p, this)
	}
	return nil
}

// ask puts the problem to one rival. If it fails, it is marked for retirement;
// being cancelled is no failure.
func (q *Question) ask(ctx context.Context, r *rival, p assign.Problem) (result assign.Result, ok bool) {
	p.Previous, p.HandoverMs = slices.Clone(r.State.site), q.settings.HandoverMs
	ok = r.Guard(func() (err error) {
		result, err = r.State.solve(ctx, p)
		if ctx.Err() != nil {
			return nil
		}
		return err
	})
	return result, ok
}

// solve falls back to a central server under a budget that cannot be met.
func (s *rivalState) solve(ctx context.Context, p assign.Problem) (assign.Result, error) {
	s.ignoresBudget, s.keepsBudget = assign.IgnoresBudget(s.assigner), assign.KeepsBudget(s.assigner)
	if p.Budget < p.SmallestBudget() && !s.ignoresBudget {
		p.Budget = p.SmallestBudget()
		result, err := assign.NewCentral().Assign(ctx, &p)
		result.Note = "the budget could not be met, so everyone is on one site"
		return result, err
	}
	return assign.WithinSiteLimit(ctx, s.assigner, &p)
}

// adopt puts a result in place of the rival's stale assignment.
func (q *Question) adopt(r *rival, result assign.Result, this *reassignment) {
	s, fresh := r.State, q.links.Score(result.Site)
	s.before, s.site = s.site, append([]int{}, result.Site...)
	s.note = result.Note
	if s.before == nil {
		s.before = s.site
	} else if !q.outdated {
		s.totals.stale.add(q.links.Score(s.before))
		s.totals.fresh.add(fresh)
	}
	s.handovers += countMoves(s.before, s.site)
	tally := newAnswerTally(q.topology)
	tally.add(&q.links, q.voiced.place, s.site)
	s.answer = tally.answer()
	if s.ignoresBudget {
		return
	}
	if fresh.Uploads > this.budget && !this.infeasible && !s.totals.brokeBudget {
		s.totals.brokeBudget = true
		q.world.Warn(fmt.Sprintf("%s needs %d uploads at tick %d, over the budget of %d", r.Name, fresh.Uploads, this.tick, this.budget))
	}
	if result.Bounded && (math.IsNaN(this.boundMs) || result.LowerBoundMs > this.boundMs) {
		this.boundMs = result.LowerBoundMs
	}
}

// noteOpenedSites starts with the busiest sites of the last rival, which is the
// one that a view shows first.
func (q *Question) noteOpenedSites() {
	for _, r := range slices.Backward(q.roster.Rivals) {
		listeners := make([]int, len(q.topology.Sites))
		for _, site := range r.State.site {
			listeners[site]++
		}
		for slices.Max(listeners) > 0 {
			busiest := slices.Index(listeners, slices.Max(listeners))
			listeners[busiest] = 0
			if !slices.Contains(q.opened, busiest) {
				q.opened = append(q.opened, busiest)
			}
		}
	}
}

func (s *rivalState) noteGap(links *assign.Links, boundMs float64) {
	s.gap = figures.None()
	if !s.ignoresBudget {
		s.gap = excess(links.Score(s.site).DeviationMs, boundMs)
	}
	s.totals.gap.add(s.gap)
}

// excess is how far a value lies above a base, as a share of the base.
func excess(value, base float64) float64 {
	const rounding = 1e-9
	if math.Abs(value-base) <= rounding*base {
		return 0
	}
	return ratio(value-base, base)
}

func (q *Question) recordSolve(p *assign.Problem, this reassignment) {
	if this.infeasible {
		q.totals.infeasible++
		if q.totals.infeasible == 1 || q.outdated && !q.last.infeasible {
			q.world.Warn(fmt.Sprintf("tick %d: %v; one central server is used meanwhile", this.tick, p.Check()))
		}
	}
	q.totals.budget.add(float64(this.budget))
	q.totals.boundMs.add(this.boundMs)
	q.lastPairs.remember(&q.links)
	q.last, q.outdated = this, false
}

// refuseBudget blames the key that set the budget, and says what would work.
func (q *Question) refuseBudget(p *assign.Problem) error {
	if q.settings.UploadBudget != nil {
		return param.Under("upload_budget", p.Check())
	}
	const hundredths = 100
	deepestCut := float64(hundredths*(p.BudgetAfterCut(0)-p.SmallestBudget())/p.BudgetAfterCut(0)) / hundredths
	return param.Under("upload_cut", fmt.Errorf("%w, which allows a cut of up to %g", p.Check(), deepestCut))
}
