// Package player plays a scenario for the window. The simulation runs on a goroutine of its own and
// leaves snapshots; a [Player] keeps the time, and never waits for it.
//
// Rewinding shows stored snapshots. A tick that is no longer stored, and a change made in the past,
// are reached by replaying the run's record.
package player

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// A Player is used from one goroutine. It keeps the playhead, and shares with its worker only a
// request and a state, both under the worker's mutex.
type Player struct {
	// Speed is simulated seconds in a real one.
	Speed float64

	w         *worker
	task      *job.Task[struct{}] // runs the worker
	playing   bool
	following bool    // the playhead keeps up with the simulation, and has not been rewound
	playhead  float64 // in ticks; between two, the later is on show
	pace      meter
}

// New starts a scenario, paused at its first tick. It runs until Close, or until ctx ends.
func New(ctx context.Context, s *scenario.Scenario) *Player {
	p := &Player{Speed: naturalSpeed(s), w: newWorker(s), following: true, playhead: 1}
	p.task = job.Go(ctx, p.w.run)
	return p
}

// Speeds are the choices of speed.
var Speeds = []float64{0.1, 0.25, 0.5, 1, 2, 4, 10, 30, 100, 1000}

// naturalSpeed is real time, unless the scenario would then take minutes to watch.
func naturalSpeed(s *scenario.Scenario) float64 {
	const longestSeconds, fewestTicksPerSecond = 60, 5
	if s.TickSeconds*fewestTicksPerSecond <= 1 {
		return 1
	}
	i, _ := slices.BinarySearch(Speeds, max(float64(s.Ticks)*s.TickSeconds/longestSeconds, s.TickSeconds, 1))
	return Speeds[min(i, len(Speeds)-1)]
}

// Close stops the simulation.
func (p *Player) Close() { p.task.Cancel() }

// KeepLittle lowers the history's cap to [RecordingBytes].
func (p *Player) KeepLittle() { p.w.look(func(s *state) { s.store.budget = RecordingBytes }) }

// Playing reports whether time is passing.
func (p *Player) Playing() bool { return p.playing }

// Play lets time pass.
func (p *Player) Play() { p.playing = true }

// Toggle pauses if time is passing, and plays if it is not.
func (p *Player) Toggle() {
	if p.playing {
		p.Pause()
	} else {
		p.Play()
	}
}

// PauseAt stops time at a tick.
func (p *Player) PauseAt(tick int) {
	p.playing = false
	p.Seek(tick)
}

func (p *Player) tick() int { return int(math.Ceil(p.playhead - 1e-9)) }

// Playhead is where time stands, in ticks. Between two, the later is on show.
func (p *Player) Playhead() float64 { return p.playhead }

// Cue is [Player.Seek] to a place that may lie between ticks.
func (p *Player) Cue(playhead float64) {
	p.Seek(int(math.Ceil(playhead)))
	p.playhead = max(playhead, 1)
}

// Seek shows a tick. One beyond the latest is reached by running on.
func (p *Player) Seek(tick int) {
	p.playhead = float64(max(tick, 1))
	p.w.ask(func(r *request, s *state) {
		p.following = tick >= s.head
		r.goTo(p.tick(), !p.playing)
	})
}

// Pause stops time at the latest tick, so that a change needs no replay; if rewound, it stops there.
// A seek that is under way still arrives.
func (p *Player) Pause() {
	p.playing = false
	tick := p.tick()
	p.w.ask(func(r *request, s *state) {
		if p.following {
			tick = max(tick, s.stepping, s.head)
		}
		r.runTo = tick
	})
	p.Seek(tick)
}

// Advance moves the playhead on by real time, as far as the simulation has got.
func (p *Player) Advance(elapsed time.Duration) {
	before := p.playhead
	p.w.ask(func(r *request, s *state) {
		if !p.playing || s.head < 1 {
			return
		}
		stride := elapsed.Seconds() * p.Speed / s.now.TickSeconds
		r.exact = false
		r.runTo = min(int(math.Ceil(p.playhead+2*stride))+1, s.end)
		if s.tickTime > 0 { // move at the pace that the simulation can keep, and do not lurch
			stride = min(stride, 1.1*float64(elapsed)/float64(s.tickTime))
		}
		reach := s.head
		if !p.following {
			reach = s.store.reach(p.tick(), int(p.playhead+stride)+1)
		}
		p.playhead = max(min(p.playhead+stride, float64(reach)), p.playhead)
		p.following = p.following || p.tick() >= s.head
		p.playing = p.playhead < float64(s.end)
		r.show = p.tick()
		if !p.following && s.store.at(r.show) != nil {
			r.show++
		}
	})
	p.pace.add(p.playhead-before, elapsed)
}

// AdvanceExactly is Advance for a recording: it waits for the simulation, so that frames follow simulated
// time on any machine.
func (p *Player) AdvanceExactly(elapsed time.Duration) {
	p.Settle()
	if !p.playing {
		return
	}
	before := p.playhead
	p.w.ask(func(r *request, s *state) {
		p.playhead = min(p.playhead+elapsed.Seconds()*p.Speed/s.now.TickSeconds, float64(s.end))
		p.following = p.tick() >= s.head
		p.playing = p.playhead < float64(s.end)
		r.goTo(p.tick(), true)
	})
	p.Settle()
	p.pace.add(p.playhead-before, elapsed)
}

// Settle waits until the simulation has done all that was asked of it.
func (p *Player) Settle() { p.w.settle() }

// Watch says what the user is looking at.
func (p *Player) Watch(f sim.Focus) { p.w.ask(func(r *request, _ *state) { r.focus = f }) }

// Change makes changes at the tick on show. A fault that only shows when they are made arrives as a [Message].
func (p *Player) Change(changes ...scenario.Change) error {
	next, err := p.Settings().With(changes...)
	if err != nil {
		return err
	}
	p.w.ask(func(r *request, s *state) {
		if !p.following {
			r.forkAt = p.tick()
			r.runTo = p.tick()
			p.playhead = float64(p.tick())
			p.following = true
		}
		sameKeys := func(a, b scenario.Change) bool { return a.Key == b.Key }
		if n := len(r.changes); n > 0 && slices.EqualFunc(r.changes[n-1], changes, sameKeys) {
			r.changes = r.changes[:n-1] // a drag has overtaken it
		}
		r.changes = append(r.changes, changes)
		s.now = next
	})
	return nil
}

// Settings returns the settings at the tick on show, with any changes that are on their way.
func (p *Player) Settings() (now *scenario.Scenario) {
	p.w.look(func(s *state) {
		now = s.now
		if shown := s.store.nearest(p.tick()); shown != nil && !p.following {
			now = shown.Scenario
		}
	})
	return now
}

// Record returns the scenario that replays the run so far.
func (p *Player) Record() (record *scenario.Scenario) {
	p.w.look(func(s *state) { record = s.record })
	return record
}

// Changing reports whether there are changes that [Player.Record] does not hold yet.
func (p *Player) Changing() (changing bool) {
	p.w.look(func(s *state) { changing = s.err == nil && (s.changing || len(p.w.request.changes) > 0) })
	return changing
}

// A Message is something to tell the user.
type Message struct {
	Text   string
	Failed bool // an error, not a warning
}

// Messages returns what has come up since it was last called.
func (p *Player) Messages() (messages []Message) {
	p.w.look(func(s *state) { messages, s.messages = s.messages, nil })
	return messages
}

// A meter smooths the number of ticks shown in a second.
type meter struct {
	ticks   float64
	elapsed time.Duration
	rate    float64
}

func (m *meter) add(ticks float64, elapsed time.Duration) {
	m.ticks += ticks
	m.elapsed += elapsed
	if m.elapsed >= time.Second || m.rate == 0 && m.ticks > 0 && m.elapsed >= time.Second/4 {
		*m = meter{rate: m.ticks / m.elapsed.Seconds()}
	}
}
