package sim

import "testing"

func TestASteadyTickAllocatesNothing(t *testing.T) {
	r := start(t, small(t, "servers.period_seconds=1000", "voice.period_seconds=1000"))
	if err := r.RunTo(t.Context(), 300, nil); err != nil {
		t.Fatal(err)
	}
	ctx := t.Context()
	if n := testing.AllocsPerRun(100, func() { _ = r.Step(ctx) }); n > 0 || r.Tick() != 401 {
		t.Errorf("%v allocations a tick, up to tick %d", n, r.Tick())
	}
}
