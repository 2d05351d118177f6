// Package servers asks which server should own each avatar. It turns the crowd into loads, lets
// each rival balancer run its own copy of the cluster, and measures what happens. Start at [New]
// and [Question.Step].
package servers

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/throngsim/throng/balance"
	"github.com/throngsim/throng/internal/par"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/world"
)

// A Question is the rival balancers of one run. The run's goroutine owns it.
type Question struct {
	firstCount int // the crowd from which a capacity was derived

	settings Settings
	catalog  catalog.List[balance.Balancer]
	world    *world.World
	roster   catalog.Roster[balance.Balancer, *cluster]

	work workload
	// servers never shrinks: those past the count are down, so that their avatars can be moved.
	servers []balance.Server
	bound   lowerBound

	iterations int
	lastTick   int  // of the latest iteration
	urgent     bool // the next tick must iterate, whatever the period
	limitTick  int  // 0 until the limit is reached
	meanCPU    float64

	loop      par.Loop
	stepRival func(rival, _, _ int)
	report    figures.Report
	columns   []serverColumns
	picture   *Snapshot // until something in it changes
}

// New returns a question about a world that has not yet been stepped past its warm-up.
func New(s Settings, c catalog.List[balance.Balancer], w *world.World) (*Question, error) {
	q := &Question{catalog: c, world: w}
	q.stepRival = func(i, _, _ int) {
		rival := q.roster.Rivals[i]
		rival.Guard(func() error { return rival.State.iterate(q) })
	}
	if err := q.Configure(s); err != nil {
		return nil, err
	}
	return q, nil
}

// Configure changes the settings from the next iteration on, which is at the next tick if a server
// or a rival has come, gone or been resized. On error nothing has changed.
func (q *Question) Configure(s Settings) error {
	if err := s.Validate(); err != nil {
		return err
	}
	s = *param.Clone(&s)
	roster, err := q.roster.Next(q.catalog, s.Choice, q.startCluster)
	if err != nil {
		return err
	}
	q.urgent = q.urgent || s.Count != q.settings.Count || !slices.Equal(s.Lost, q.settings.Lost) ||
		!slices.Equal(s.Sizes, q.settings.Sizes) || !slices.Equal(s.Algorithms, q.settings.Algorithms)
	q.settings, q.roster = s, roster
	if tick := q.world.TickSeconds; s.PeriodSeconds < tick/2 {
		q.world.Warn(fmt.Sprintf("servers.period_seconds is less than a tick, so the balancers run once every %g s", tick))
	}
	return nil
}

// startCluster gives a balancer whose own settings have changed the cluster that it had before.
func (q *Question) startCluster(info catalog.Info, build func() (balance.Balancer, error)) (*cluster, error) {
	var c cluster
	if i := slices.IndexFunc(q.roster.Rivals, func(r *catalog.Rival[*cluster]) bool { return r.Name == info.Name }); i >= 0 {
		c = *q.roster.Rivals[i].State
	}
	var err error
	c.balancer, err = build()
	return &c, err
}

// Failures says why each balancer that was stopped was stopped.
func (q *Question) Failures() []error { return q.roster.Failures() }

// Step follows the world through one tick. Between iterations it only logs avatars in and out.
func (q *Question) Step(ctx context.Context) error {
	if q.world.Tick < 1 {
		return nil
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	q.admit()
	if q.urgent || q.iterations == 0 || q.world.Tick-q.lastTick >= q.periodTicks() {
		if err := q.iterate(); err != nil {
			return err
		}
	}
	for _, rival := range q.roster.Rivals {
		rival.State.totals.addTick(&rival.State.now)
	}
	return nil
}

func (q *Question) periodTicks() int {
	return int(min(max(math.Round(q.settings.PeriodSeconds/q.world.TickSeconds), 1), math.MaxInt32))
}

// admit forgets the avatars that left, and logs in those that joined.
func (q *Question) admit() {
	w := q.world
	if len(w.Joined)+len(w.Left) == 0 {
		return
	}
	q.picture = nil
	q.urgent = q.urgent || len(q.work.avatars) == 0
	for _, avatars := range [2][]int32{w.Left, w.Joined} {
		q.work.forget(avatars)
		q.bound.forget(avatars)
	}
	for _, rival := range q.roster.Rivals {
		rival.State.admit(w)
	}
}

// iterate is the paper's iteration, after the move: count, balance, measure.
func (q *Question) iterate() error {
	q.iterations++
	q.lastTick, q.urgent, q.picture = q.world.Tick, false, nil
	q.work.measure(q.world, &q.settings)
	if q.settings.Capacity == nil && q.settings.PlayersPerServer == nil {
		q.warnOfGrowth()
	}
	q.meanCPU = q.work.total / q.provision()
	if q.meanCPU >= 1 && q.limitTick == 0 {
		q.limitTick = q.world.Tick
	}
	q.loop.Run(len(q.roster.Rivals), 1, q.stepRival)
	q.roster.Retire()
	if q.limitTick != 0 {
		return nil
	}
	return q.bound.raise(q)
}

// provision brings the servers up to date with the settings, and returns their total capacity.
func (q *Question) provision() (total float64) {
	s := &q.settings
	q.servers = extend(q.servers, s.Count, balance.Server{})
	for i := range q.servers {
		q.servers[i] = balance.Server{Capacity: q.work.capacity * s.size(i), Down: !s.live(i)}
		if s.live(i) {
			total += q.servers[i].Capacity
		}
	}
	return total
}

// warnOfGrowth speaks up when a derived capacity no longer suits the crowd.
func (q *Question) warnOfGrowth() {
	const outgrown = 3
	if q.firstCount == 0 {
		q.firstCount = max(q.world.Count(), len(q.world.Fullest()))
	} else if q.world.Count() > outgrown*q.firstCount {
		q.world.Warn("servers.capacity was derived from the first avatars, and there are now over three times as many; set servers.players_per_server to suit the whole crowd")
	}
}

// extend pads a slice to at least n items.
func extend[T any](s []T, n int, padding T) []T {
	s = slices.Grow(s, max(n-len(s), 0))
	for len(s) < n {
		s = append(s, padding)
	}
	return s
}

// zeroed returns n zero values, in s's memory if they fit.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
