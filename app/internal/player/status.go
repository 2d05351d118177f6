package player

import (
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/world"
)

// Status is where a player stands.
type Status struct {
	// Now is the snapshot to draw. It is nil until the first tick has run, and may be a near
	// neighbour while the tick that was asked for is replayed.
	Now *sim.Snapshot
	// Before, which may be nil, is an earlier one; positions lie Share of the way from it to Now.
	Before *sim.Snapshot
	Share  float64
	// Warming is the crowd during a slow warm-up, and otherwise nil.
	Warming *world.Snapshot
	History *sim.History
	// AllMarks are those of the latest tick run.
	AllMarks []sim.Mark

	// Tick is where the playhead is, Head the latest tick run, and Last the scenario's last.
	Tick, Head, Last int
	Rewound          bool
	TicksPerSecond   float64

	// Task names slow work that the picture is waiting for, and Progress is its share done.
	Task     string
	Progress float64
	// Busy says that the picture will change by itself.
	Busy bool
	// Err is why the simulation has stopped for good.
	Err error
}

// Status returns what to draw now.
func (p *Player) Status() Status {
	st := Status{Tick: p.tick(), Rewound: !p.following, History: &p.w.history, Share: 1}
	if p.playing {
		st.TicksPerSecond = p.pace.rate
	}
	p.w.look(func(s *state) {
		st.Now = s.store.nearest(st.Tick)
		st.Warming = s.warming
		st.AllMarks = s.marks
		st.Head, st.Last = s.head, s.last
		st.Task, st.Progress = s.task, s.progress
		st.Busy = !s.idle || p.playing && s.err == nil
		st.Err = s.err
		if st.Now != nil && st.Now.Tick == st.Tick {
			st.Before = s.store.at(st.Tick - 1)
			st.Share = min(p.playhead-float64(st.Tick-1), 1)
		}
	})
	return st
}

// Abandon gives up a replay or a run ahead that the picture is waiting for, with any change that
// depends on it, and shows the nearest tick that is stored.
func (p *Player) Abandon() {
	tick := 0
	p.w.ask(func(r *request, s *state) {
		if shown := s.store.nearest(p.tick()); shown != nil && s.task != "" {
			tick = shown.Tick
			r.forkAt = 0
			r.changes = nil
			s.now = shown.Scenario
		}
	})
	if tick > 0 {
		p.PauseAt(tick)
		p.w.ask(func(r *request, _ *state) { r.exact = false })
	}
}

// Leading returns the snapshots of so many ticks up to one, the earliest first. One that is not stored is nil.
func (p *Player) Leading(upTo, ticks int) (snapshots []*sim.Snapshot) {
	p.w.look(func(s *state) {
		for tick := max(upTo-ticks+1, 1); tick <= upTo; tick++ {
			snapshots = append(snapshots, s.store.at(tick))
		}
	})
	return snapshots
}
