// Package updates asks which position updates each client is sent. Start at [New] and [Question.Step].
//
// An update passes through five packages, in this order, and none reaches back: interest says which
// avatars matter to a client, sender chooses among them, link carries the packets, display receives
// them, and meter compares the display with the truth. A lane joins them for one rival and one client.
package updates

import (
	"context"
	"fmt"
	"math"
	"reflect"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/par"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/updates/interest"
	"github.com/throngsim/throng/internal/sim/updates/meter"
	"github.com/throngsim/throng/internal/sim/world"
	"github.com/throngsim/throng/sched"
)

// A Question runs rival schedulers on one world. Its run calls it from one goroutine at a time, and a
// step spreads the clients and then the lanes over the cores.
type Question struct {
	world   *world.World
	catalog catalog.List[sched.Scheduler]
	rules   rules
	roster  catalog.Roster[sched.Scheduler, *rival]
	clients []*client
	spots   spots
	preview interest.Sight // for snapshots and the inspector, which must not disturb the clients
	bound   bound

	shared, sharedTotal shared
	tick, summary       figures.Report
	pool                meter.Tally // scratch for the reports

	loop                  par.Loop
	stepClient, stepRival func(i, _, _ int)
}

// New returns the question for the avatars now in the world, whose positions every client starts with.
func New(s Settings, c catalog.List[sched.Scheduler], w *world.World) (*Question, error) {
	q := &Question{world: w, catalog: c}
	q.stepClient = func(i, _, _ int) { q.clients[i].step() }
	q.stepRival = func(i, _, _ int) { v := q.roster.Rivals[i]; v.Guard(v.State.step) }
	if err := q.Configure(s); err != nil {
		return nil, err
	}
	return q, nil
}

// Configure changes the settings from the next step on. On error nothing has changed.
func (q *Question) Configure(s Settings) error {
	next := newRules(s, q.world.TickSeconds)
	if err := q.check(&next); err != nil {
		return err
	}
	roster, err := q.roster.Next(q.catalog, s.Choice, func(_ catalog.Info, build func() (sched.Scheduler, error)) (*rival, error) {
		return newRival(build), nil
	})
	if err != nil {
		return err
	}

	old := q.rules
	q.rules = next
	q.roster = roster
	q.bound = bound{}
	if !reflect.DeepEqual(old.placing(), next.placing()) {
		q.spots = spots{}
	}
	q.clients = q.clients[:min(len(q.clients), s.Clients)]
	for len(q.clients) < s.Clients {
		q.clients = append(q.clients, newClient(q, len(q.clients)))
	}
	for _, c := range q.clients {
		c.set.RulesChanged()
		if old.Follow != s.Follow || old.FollowAvatar != s.FollowAvatar {
			c.follows = -1
		}
	}
	for _, v := range q.roster.Rivals {
		v.State.serve(q.clients)
		v.State.follow(&old, &next)
	}
	q.warnOfRounding()
	return nil
}

func (q *Question) check(next *rules) error {
	if err := next.Validate(); err != nil {
		return err
	}
	if n := q.world.Population(); next.FollowAvatar != q.rules.FollowAvatar && next.FollowAvatar >= max(n, 1) {
		return param.Errorf("follow_avatar", "there is no avatar %d: the scenario has %s, numbered from 0",
			next.FollowAvatar, human.Count(n, "avatar"))
	}
	return checkViewpoints(q.world.Mesh, &q.rules.Settings, &next.Settings)
}

func (q *Question) warnOfRounding() {
	const noticeable = 0.25
	r := &q.rules
	tickMs := 1000 * r.tickSeconds
	if rounded := float64(r.link.Ticks(r.Link.LatencyMs)) * tickMs; math.Abs(rounded-r.Link.LatencyMs) > noticeable*r.Link.LatencyMs {
		q.world.Warn(fmt.Sprintf("updates.link.latency_ms: ticks of %g ms round a latency of %g ms to %g ms; use a shorter tick_seconds",
			tickMs, r.Link.LatencyMs, rounded))
	}
	if r.Link.JitterMs > 0 && r.link.LongestDelay() == r.link.Ticks(r.Link.LatencyMs) {
		q.world.Warn(fmt.Sprintf("updates.link.jitter_ms: ticks of %g ms round away a jitter of %g ms; use a shorter tick_seconds",
			tickMs, r.Link.JitterMs))
	}
}

// Step finds what each client sees, and then lets every rival send its updates.
func (q *Question) Step(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	q.spots.refresh(q.world, &q.rules.Settings)
	q.loop.Run(len(q.clients), 1, q.stepClient)
	q.loop.Run(len(q.roster.Rivals), 1, q.stepRival)
	q.roster.Retire()
	q.tallyShared()
	return nil
}

// Failures says which schedulers have been stopped, and why.
func (q *Question) Failures() []error { return q.roster.Failures() }
