package player

import (
	"context"

	"github.com/throngsim/throng/internal/sim"
)

// recall works towards a snapshot of the tick on show.
func (w *worker) recall(ctx context.Context) error {
	r := w.requested()
	_, err := w.replayTowards(ctx, r.show)
	const leadIn = 20 // ticks kept before the one wanted, so that stepping back needs no new replay
	if err == nil && w.replay.Tick() >= max(r.show-leadIn, 1) {
		snapshot := w.replay.Snapshot(r.focus)
		w.look(func(s *state) { s.store.put(snapshot, w.request.show) })
	}
	return err
}

// fork works towards making an earlier tick the latest.
func (w *worker) fork(ctx context.Context) error {
	tick := w.requested().forkAt
	if tick < w.live.Tick() {
		if arrived, err := w.replayTowards(ctx, tick); !arrived {
			return err
		}
		w.live, w.replay = w.replay, nil
		w.live.World.Warnings() // these were shown the first time
		w.history.Forget(tick)
	}
	w.look(func(s *state) {
		s.store.forget(w.live.Tick())
		s.head = w.live.Tick()
		if w.request.forkAt == tick {
			w.request.forkAt = 0
		}
	})
	w.publish()
	return nil
}

// replayTowards takes the second run one step nearer to a tick.
func (w *worker) replayTowards(ctx context.Context, tick int) (arrived bool, err error) {
	switch {
	case w.replay == nil || w.replay.Tick() > tick:
		w.replay, err = sim.New(ctx, w.live.Record())
	case w.replay.Tick() < tick:
		err = w.replay.Step(ctx)
	}
	if err != nil {
		return false, err
	}
	w.look(func(s *state) {
		warmup := s.record.WarmupTicks
		s.task, s.progress = "Replaying", float64(w.replay.Tick()+warmup)/float64(tick+warmup)
	})
	return w.replay.Tick() == tick, nil
}
