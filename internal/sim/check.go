package sim

import (
	"context"

	"github.com/throngsim/throng/internal/sim/scenario"
)

// CheckEvents finds the fault that an event would meet when its tick came, without running that far.
// It makes each event's changes in turn, with no ticks between them.
func CheckEvents(ctx context.Context, s *scenario.Scenario) error {
	if len(s.Events) == 0 {
		return nil
	}
	r, err := New(ctx, s)
	if err != nil {
		return err
	}
	lastTick := r.LastTick()
	cold, err := s.WithEvents(nil).With(scenario.Set("warmup_ticks", 0))
	if err != nil {
		return err
	}
	if r, err = New(ctx, cold); err != nil {
		return err
	}
	for _, e := range s.Events {
		if e.Tick > lastTick {
			break
		}
		if err := r.Change(ctx, e.Changes...); err != nil {
			return s.Explain(e.Explain(err))
		}
	}
	return nil
}
