package updates

import (
	"github.com/throngsim/throng/internal/par"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/updates/meter"
	"github.com/throngsim/throng/sched"
)

// A rival is one algorithm, with a lane for each client. Rivals share nothing that they write, so they step at once.
type rival struct {
	build   func() (sched.Scheduler, error)
	lanes   []*lane
	retired meter.Tally // the totals of clients that have gone

	step     func() error
	loop     par.Loop
	stepLane func(i, _, _ int)
}

func newRival(build func() (sched.Scheduler, error)) *rival {
	v := &rival{build: build}
	v.step = v.stepLanes
	v.stepLane = func(i, _, _ int) {
		defer catalog.KeepPlace()
		v.lanes[i].err = v.lanes[i].step(v.build)
	}
	return v
}

// serve gives the rival a lane for each client, and no more.
func (v *rival) serve(clients []*client) {
	for len(v.lanes) > len(clients) {
		last := len(v.lanes) - 1
		v.retired.Add(&v.lanes[last].meter.Total)
		v.lanes[last], v.lanes = nil, v.lanes[:last]
	}
	for _, c := range clients[len(v.lanes):] {
		v.lanes = append(v.lanes, newLane(c))
	}
}

// follow adjusts what cannot carry over a change of rules.
func (v *rival) follow(old, next *rules) {
	if old.Metric != next.Metric { // errors in two units cannot be summed
		v.retired.Reset()
		for _, l := range v.lanes {
			l.meter.Total.Reset()
		}
	}
	if old.DeadReckoning && !next.DeadReckoning {
		for _, l := range v.lanes {
			l.halt()
		}
	}
}

func (v *rival) stepLanes() error {
	v.loop.Run(len(v.lanes), 1, v.stepLane)
	for _, l := range v.lanes {
		if l.err != nil {
			return l.err
		}
	}
	return nil
}
