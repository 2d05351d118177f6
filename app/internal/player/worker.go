package player

import (
	"context"
	"errors"
	"math"
	"sync"
	"time"

	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/world"
)

// A request is what the player wants of the worker.
type request struct {
	runTo   int  // run the simulation this far
	show    int  // have a snapshot of this tick
	exact   bool // and one with this very focus
	focus   sim.Focus
	changes [][]scenario.Change
	forkAt  int // if not 0, go back to this tick before making the changes
}

func (r *request) goTo(tick int, exact bool) {
	r.show = tick
	r.runTo = tick
	r.exact = exact
}

// state is what the worker has done.
type state struct {
	record    *scenario.Scenario // replays the run so far
	now       *scenario.Scenario // the latest settings, with the changes that are on their way
	store     store
	warming   *world.Snapshot // the crowd, while a slow warm-up lasts
	marks     []sim.Mark
	head      int // the latest tick run
	stepping  int // the tick being run
	last, end int // the scenario's last tick, and the last that there can be
	tickTime  time.Duration
	task      string
	progress  float64
	messages  []Message
	changing  bool // a change has left the request, and is not yet in the record
	idle      bool
	err       error
}

// A worker owns the simulation. The mutex guards the request and the state, and is never held during work.
type worker struct {
	mu      sync.Mutex
	changed sync.Cond
	request request
	state   state
	history sim.History // has a lock of its own

	// Only the worker's goroutine touches the rest.
	live     *sim.Run
	replay   *sim.Run        // a second run, going over old ground
	shownAt  time.Time       // when the warm-up last was
	reported map[string]bool // failures that the user has been told of
}

func newWorker(s *scenario.Scenario) *worker {
	w := &worker{
		request:  request{runTo: 1, show: 1, exact: true, focus: sim.Focus{Avatar: -1}},
		state:    state{record: s, now: s, store: store{budget: HistoryBytes}, head: -s.WarmupTicks, end: math.MaxInt32, task: "Starting"},
		reported: map[string]bool{},
	}
	w.changed.L = &w.mu
	return w
}

func (w *worker) look(read func(*state)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	read(&w.state)
}

func (w *worker) ask(change func(*request, *state)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change(&w.request, &w.state)
	if w.state.idle && w.state.err == nil && w.nextChore() != nil {
		w.state.idle = false
		w.changed.Broadcast()
	}
}

func (w *worker) settle() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for !w.state.idle {
		w.changed.Wait()
	}
}

// run works until ctx ends or the simulation fails, and leaves the reason in the state.
func (w *worker) run(ctx context.Context, _ func(struct{})) (struct{}, error) {
	err := job.Recover(func() error { return w.work(ctx) })
	w.look(func(s *state) {
		s.err = err
		s.idle = true
		s.task = ""
		w.changed.Broadcast()
	})
	return struct{}{}, err
}

func (w *worker) work(ctx context.Context) (err error) {
	defer context.AfterFunc(ctx, func() { w.look(func(*state) { w.changed.Broadcast() }) })()
	if w.live, err = sim.NewShowing(ctx, w.state.record, w.showPlaced); err != nil {
		return err
	}
	w.look(func(s *state) {
		s.last = w.live.LastTick()
		if n, ok := w.live.World.TraceTicks(); ok {
			s.end = max(n, s.last)
		}
	})
	w.showWarmUp()
	for err == nil {
		err = w.awaitChore(ctx)(ctx)
	}
	return err
}

// A chore is a short piece of the worker's work.
type chore func(context.Context) error

func (w *worker) awaitChore(ctx context.Context) chore {
	w.mu.Lock()
	defer w.mu.Unlock()
	for ctx.Err() == nil {
		if next := w.nextChore(); next != nil {
			w.state.idle = false
			w.state.stepping = max(min(w.state.head+1, w.request.runTo), w.state.head)
			return next
		}
		w.state.idle = true
		w.state.task = ""
		w.changed.Broadcast()
		w.changed.Wait()
	}
	return context.Cause
}

// nextChore returns the most urgent piece of work, or nil. Each is short, so that a new request is soon seen.
func (w *worker) nextChore() chore {
	r, s := &w.request, &w.state
	shown := s.store.at(r.show)
	missing := shown == nil || r.exact && shown.Focus != r.focus
	switch {
	case r.forkAt > 0:
		return w.fork
	case len(r.changes) > 0 && s.head >= 1:
		return w.change
	case missing && r.show == s.head:
		return func(context.Context) error { w.publish(); return nil }
	case missing && r.show < s.head:
		return w.recall
	case s.head < min(r.runTo, s.end):
		return w.step
	}
	return nil
}

func (w *worker) step(ctx context.Context) error {
	began := time.Now()
	err := w.live.Step(ctx)
	if errors.As(err, new(sim.EventError)) {
		w.report(err.Error(), true)
		return nil
	} else if err != nil {
		return err
	}
	if w.live.Tick() > 0 {
		w.history.Add(w.live.Tick(), w.live.Latest())
	}
	if m := w.live.Record().Moment; m != nil && m.Tick == w.live.Tick() {
		if err := w.live.MakeEarly(ctx, m.Early); err != nil {
			w.report(err.Error(), true)
		}
	}
	w.publish()
	w.showWarmUp()
	w.look(func(s *state) {
		const smoothing = 16
		s.tickTime += (time.Since(began) - s.tickTime) / smoothing
	})
	return nil
}

// showPlaced publishes a crowd that is so large that its routes will keep the user waiting.
func (w *worker) showPlaced(placed *world.World) {
	const slowAvatars = 250_000
	if placed.Count() >= slowAvatars {
		crowd := placed.Snapshot(world.Focus{Selected: -1})
		w.look(func(s *state) { s.warming = crowd })
	}
}

// showWarmUp publishes the crowd alone, if it is large enough for its warm-up to keep the user waiting.
func (w *worker) showWarmUp() {
	const slowAvatarTicks, interval = 2e6, 150 * time.Millisecond
	run, work := w.live, float64(w.live.World.Count())*float64(w.live.Record().WarmupTicks)
	if u := run.Settings().Updates; u != nil {
		work *= float64(min(u.Clients, 100))
	}
	var crowd *world.Snapshot
	if run.Tick() < 1 && work >= slowAvatarTicks {
		if time.Since(w.shownAt) < interval {
			return
		}
		crowd, w.shownAt = run.World.Snapshot(world.Focus{Selected: -1}), time.Now()
	}
	w.look(func(s *state) { s.warming = crowd })
}

// publish makes the live run's latest tick known.
func (w *worker) publish() {
	const farAhead = 200 // ticks; snapshots further than this before the playhead's goal would only be thrown away
	tick, r := w.live.Tick(), w.requested()
	var snapshot *sim.Snapshot
	if tick > 0 && (r.show-tick < farAhead || tick%64 == 0) {
		snapshot = w.live.Snapshot(r.focus)
	}
	for _, warning := range w.live.World.Warnings() {
		w.report(warning, false)
	}
	for _, failure := range w.live.Failures() {
		if text := failure.Error(); !w.reported[text] {
			w.reported[text] = true
			w.report(text, true)
		}
	}
	graphs := w.history.Bytes()
	w.look(func(s *state) {
		s.head, s.store.graphs = tick, graphs
		s.record = w.live.Record()
		s.marks = w.live.Marks()
		s.task = ""
		if first := -s.record.WarmupTicks; tick < 1 {
			s.task, s.progress = "Warming up", float64(tick-first)/float64(1-first)
		} else if r.show-tick > 2 {
			s.task, s.progress = "Running ahead", float64(tick)/float64(r.show)
		}
		if snapshot != nil {
			s.store.put(snapshot, w.request.show)
		}
		if len(w.request.changes) == 0 {
			s.now = w.live.Settings()
		}
	})
}

func (w *worker) requested() (r request) {
	w.look(func(*state) { r = w.request })
	return r
}

func (w *worker) report(text string, failed bool) {
	w.look(func(s *state) { s.messages = append(s.messages, Message{text, failed}) })
}

func (w *worker) change(ctx context.Context) error {
	var changes []scenario.Change
	defer w.look(func(s *state) { s.changing = false })
	w.look(func(s *state) {
		if r := &w.request; r.forkAt == 0 {
			changes = r.changes[0]
			r.changes = r.changes[1:]
			s.changing = true
		}
	})
	if changes == nil {
		return nil
	}
	if err := w.live.Change(ctx, changes...); err != nil {
		w.report(err.Error(), true)
	}
	w.replay = nil
	w.publish()
	return ctx.Err()
}
