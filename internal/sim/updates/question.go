// Package updates asks which position updates each client is sent. Start at [New] and [Question.Step].
//
// An update passes through five packages, in this order, and none reaches back: interest says which
// avatars matter to a client, sender chooses among them, link carries the packets, display receives
// them, and meter compares the display with the truth. A lane joins them for one rival and one client.
package updates

import (
	"context"
	"reflect"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/par"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/updates/interest"
	"github.com/throngsim/throng/internal/sim/updates/meter"
	"github.com/throngsim/throng/internal/sim/updates/sender"
	"github.com/throngsim/throng/internal/sim/world"
	"github.com/throngsim/throng/sched"
)

// common is what all the lanes share. The question changes it from one goroutine, before any lane runs.
type common struct {
	world  *world.World
	rules  *rules
	feed   *sender.Feed
	camera *meter.Camera
}

// A Question runs rival schedulers on one world. Its run calls it from one goroutine at a time, and a
// step spreads the clients and then the lanes over the cores.
type Question struct {
	world   *world.World
	catalog catalog.List[sched.Scheduler]
	rules   rules
	common  common
	index   *interest.Index
	roster  catalog.Roster[sched.Scheduler, *rival]

	// clients has a place for each avatar when all are clients, which is nil while that avatar is absent.
	clients []*client
	order   []int32 // in which they are served
	census  census
	spots   spots
	preview interest.Sight // for snapshots and the inspector, which must not disturb the clients
	filmed  *client        // the one whose frames the window shows, or nil
	bound   bound
	hosting hosting

	shared, sharedTotal shared
	tick, summary       figures.Report

	loop                  par.Loop
	stepClient, stepRival func(i, lo, hi int)
}

// New returns the question for the avatars now in the world, whose positions every client starts with.
func New(s Settings, c catalog.List[sched.Scheduler], w *world.World) (*Question, error) {
	q := &Question{world: w, catalog: c}
	q.common = common{w, &q.rules, sender.NewFeed(w, &q.rules.sender), meter.NewCamera(w, &q.rules.meter)}
	q.index = interest.NewIndex(w, &q.rules.interest)
	q.stepClient = q.stepClients
	q.stepRival = func(i, _, _ int) {
		if rivals := q.roster.Rivals; i < len(rivals) {
			rivals[i].Guard(rivals[i].State.step)
		} else {
			q.stepHost(q.hosting.hosts[i-len(rivals)])
		}
	}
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
		return newRival(&q.common, build), nil
	})
	if err != nil {
		return err
	}

	old := q.rules
	q.rules = next
	q.roster = roster
	q.bound = bound{}
	q.adjustClients(&old)
	fits := q.checkGrowth() == nil // if not, the next step says so
	for _, v := range q.roster.Rivals {
		v.State.follow(&old, &next)
		if fits {
			v.State.serve(q.clients, q.order)
		}
	}
	for _, h := range q.hosting.hosts {
		h.follow(&old, &next)
	}
	for _, note := range q.rules.idleSettings(q.world) {
		q.world.Warn(note)
	}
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
	const mostSteps = 1 << 50 // that a float64 still tells apart
	bounds := q.world.Mesh.Bounds()
	if p := next.Link.Precision; p != nil && max(r2.Norm(bounds.Min), r2.Norm(bounds.Max)) > *p*mostSteps {
		return param.Errorf("link.precision", "%g is finer than positions on so large a plan are known", *p)
	}
	return checkViewpoints(q.world.Mesh, &q.rules.Settings, &next.Settings)
}

// adjustClients follows a change of rules. Clients start afresh if their slots or their numbers have a new meaning.
func (q *Question) adjustClients(old *rules) {
	r := &q.rules
	if !reflect.DeepEqual(old.placing(), r.placing()) {
		q.spots = spots{}
	}
	all := r.Clients == AllClients
	if old.Selective() != r.Selective() || all != (old.Clients == AllClients) {
		q.clients = nil
	}
	for _, c := range q.clients {
		if !all && (old.Follow != r.Follow || old.FollowAvatar != r.FollowAvatar) {
			c.follows = -1
		}
	}
	q.spots.refresh(q.world, &r.Settings)
	q.index.Refresh()
	q.common.feed.Refresh()
	q.startClients()
	q.takeCensus()
}

// Step finds what each client sees, and then lets every rival send its updates.
func (q *Question) Step(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	q.spots.refresh(q.world, &q.rules.Settings)
	q.index.Refresh()
	q.listClients()
	q.loop.Run(len(q.order), clientsPerChunk(len(q.order)), q.stepClient)
	q.takeCensus()
	if err := q.checkGrowth(); err != nil {
		return err
	}

	q.common.feed.Step(q.rules.Selective())
	q.common.camera.Step(q.census.scored)
	for _, v := range q.roster.Rivals {
		v.State.serve(q.clients, q.order)
	}
	q.loop.Run(len(q.roster.Rivals)+len(q.hosting.hosts), 1, q.stepRival)
	q.roster.Retire()
	q.tallyShared()
	return nil
}

// Failures says which schedulers have been stopped, and why.
func (q *Question) Failures() []error { return q.roster.Failures() }
