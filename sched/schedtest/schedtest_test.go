package schedtest

import (
	"strings"
	"testing"
	"time"

	"github.com/throngsim/throng/sched"
)

// Each of these is round-robin with one fault.
type (
	panicky   struct{ sched.Scheduler }
	forgetful struct{ sched.Scheduler }
	snob      struct{ sched.Scheduler }
	gossip    struct {
		sched.Scheduler
		calls *int
	}
	fidget struct {
		sched.Scheduler
		asked bool
	}
	stuck struct {
		sched.Scheduler
		until chan struct{}
	}
)

func (panicky) Leave(int) { panic("no leaving") }

func (forgetful) Leave(int) {}

func (s snob) Join(id int) {
	if s.Scheduler.Join(id); id == 17 {
		s.Leave(id)
	}
}

func (g gossip) Schedule(t *sched.Turn) {
	*g.calls++
	t.Send(*g.calls % 100)
	g.Scheduler.Schedule(t)
}

func (f *fidget) Explain(int) string { f.asked = true; return "" }

func (f *fidget) Schedule(t *sched.Turn) {
	if f.asked {
		t.Send(5)
	}
	f.Scheduler.Schedule(t)
}

func (s stuck) Schedule(*sched.Turn) { <-s.until }

func TestCheckNamesEachFault(t *testing.T) {
	shared := new(int)
	for _, c := range []struct {
		name, want string
		build      func() sched.Scheduler
	}{
		{"panic", "panic: no leaving", func() sched.Scheduler { return panicky{sched.NewRR()} }},
		{"leaving ignored", "not present", func() sched.Scheduler { return forgetful{sched.NewRR()} }},
		{"one left out", "entity 17 starves", func() sched.Scheduler { return snob{sched.NewRR()} }},
		{"shared state", "different updates", func() sched.Scheduler { return gossip{sched.NewRR(), shared} }},
		{"Explain changes it", "different updates", func() sched.Scheduler { return &fidget{Scheduler: sched.NewRR()} }},
		{"no scheduler", "panic", func() sched.Scheduler { return nil }},
	} {
		if err := Check(c.build); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

func TestCheckGivesUpOnACallThatDoesNotEnd(t *testing.T) {
	defer func(usual time.Duration) { patience = usual }(patience)
	patience = 10 * time.Millisecond
	until := make(chan struct{})
	defer close(until)
	err := Check(func() sched.Scheduler { return stuck{sched.NewRR(), until} })
	if err == nil || !strings.Contains(err.Error(), "did not end") {
		t.Errorf("got %v", err)
	}
}
