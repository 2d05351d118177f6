package voice

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/world"
)

// A Study is the paper's experiment on mobility: assign once, let the crowd
// move, and at chosen ages compare that assignment with a fresh one. It owns its world, and
// one goroutine at a time may call it.
type Study struct {
	question *Question
}

// Comparison is a study's finding at one age.
type Comparison struct {
	AgeSeconds float64
	Density    float64
	// SeparatedShare is the share of the first pairs who no longer hear each other.
	SeparatedShare float64
	// ThresholdShiftsMs holds, ascending, how far the threshold of each of the
	// other pairs has moved either way.
	ThresholdShiftsMs []float64
	// AvatarShiftsMs holds, ascending, the largest of those for each avatar that has any.
	AvatarShiftsMs []float64
	// Budget and LowerBoundMs belong to the fresh assignments. The bound may be NaN.
	Budget       int
	LowerBoundMs float64
	Rivals       []Staleness
}

// Staleness is how one assigner's first assignment compares with a fresh one.
type Staleness struct {
	Algorithm    string
	Stale, Fresh assign.Score
}

// NewStudy takes over a new world, runs its warm-up and makes the first assignments.
func NewStudy(ctx context.Context, s Settings, c catalog.List[assign.Assigner], w *world.World) (*Study, error) {
	q, err := New(s, c, w)
	for err == nil && w.Tick < 1 {
		err = cmp.Or(ctx.Err(), w.Step())
	}
	if err == nil {
		err = q.Step(ctx)
	}
	if err != nil {
		return nil, err
	}
	return &Study{q}, cmp.Or(q.Failures()...)
}

// Problem poses the problem of the study's present age.
func (s *Study) Problem() *assign.Problem { return s.question.Problem() }

// At moves the crowd on until the first assignments have the given age, to the
// nearest tick, and compares them with fresh ones. Ages must not go down.
func (s *Study) At(ctx context.Context, ageSeconds float64) (Comparison, error) {
	q, w := s.question, s.question.world
	for float64(w.Tick-1) < math.Round(ageSeconds/w.TickSeconds) {
		if err := cmp.Or(ctx.Err(), w.Step()); err != nil {
			return Comparison{}, err
		}
		q.followVoices()
		if err := s.repair(ctx); err != nil {
			return Comparison{}, err
		}
	}
	if err := q.findLinks(); err != nil {
		return Comparison{}, err
	}
	p := q.Problem()
	c := Comparison{
		AgeSeconds: float64(w.Tick-1) * w.TickSeconds, Density: p.Density(),
		SeparatedShare: q.lastPairs.separatedShare(&q.links), Budget: p.Budget, LowerBoundMs: figures.None(),
	}
	largestMs := map[int32]float64{}
	q.lastPairs.eachTogether(&q.links, func(p pair, shiftMs float64) {
		shiftMs = math.Abs(shiftMs)
		c.ThresholdShiftsMs = append(c.ThresholdShiftsMs, shiftMs)
		largestMs[p.a], largestMs[p.b] = max(largestMs[p.a], shiftMs), max(largestMs[p.b], shiftMs)
	})
	slices.Sort(c.ThresholdShiftsMs)
	c.AvatarShiftsMs = slices.Sorted(maps.Values(largestMs))
	return c, s.compareRivals(ctx, p, &c)
}

// repair does what a run would do between solves.
func (s *Study) repair(ctx context.Context) error {
	q := s.question
	if !slices.ContainsFunc(q.roster.Rivals, func(r *rival) bool { return r.State.keepsBudget }) {
		return nil
	}
	if err := q.findLinks(); err != nil {
		return err
	}
	return q.scoreAndRepair(ctx)
}

func (s *Study) compareRivals(ctx context.Context, p *assign.Problem, c *Comparison) error {
	q := s.question
	for _, r := range q.roster.Rivals {
		var fresh assign.Result
		if !r.Guard(func() (err error) {
			fresh, err = r.State.solve(ctx, *p)
			return err
		}) {
			q.roster.Retire()
			return cmp.Or(ctx.Err(), cmp.Or(q.Failures()...))
		}
		if r.State.site == nil { // nobody had a voice before now
			r.State.site, r.State.before = slices.Clone(fresh.Site), slices.Clone(fresh.Site)
		}
		if fresh.Bounded && !r.State.ignoresBudget {
			c.LowerBoundMs = fresh.LowerBoundMs
		}
		c.Rivals = append(c.Rivals, Staleness{r.Name, p.Score(r.State.site), p.Score(fresh.Site)})
	}
	return nil
}
