package player

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/updates"
	"github.com/throngsim/throng/sched"
)

// frozen returns a player at a tick whose worker has stopped for good, so that requests pile up unanswered.
func frozen(t *testing.T, tick int) *Player {
	t.Helper()
	p := start(t, 0)
	seek(t, p, tick)
	p.Close()
	p.task.Wait()
	return p
}

func TestAChangeInThePastForgetsTheOldFuturesFiguresAndPictures(t *testing.T) {
	p := start(t, 0)
	seek(t, p, 25)
	seek(t, p, 10)
	change(t, p, scenario.Set("updates.per_tick", 0))
	p.w.look(func(s *state) {
		if s.store.at(11) != nil {
			t.Error("a snapshot of the old future is still stored")
		}
	})
	scheduler := seek(t, p, 15).Latest[sim.Updates].Rows[0].Algorithm
	if _, sent := p.Status().History.Series(sim.Updates, scheduler, updates.Sent); len(sent) != 15 || slices.Max(sent[10:]) > 0 {
		t.Errorf("nothing is sent after tick 10 of 15, but the graph has %v", sent)
	}
}

func TestAReplayThatBeganBeforeAChangeIsNotUsedAfterIt(t *testing.T) {
	p := start(t, 5)
	seek(t, p, 40)
	seek(t, p, 5)
	seek(t, p, 40)
	change(t, p, scenario.Set("updates.per_tick", 1))
	want := seek(t, p, 45).Digest
	seek(t, p, 60)
	if got := seek(t, p, 45).Digest; got != want {
		t.Errorf("tick 45 was %s, and is replayed as %s", want, got)
	}
}

func TestARewoundPlayerShowsThatTicksSettingsAndFollowsTheFocus(t *testing.T) {
	p := start(t, 0)
	seek(t, p, 40)
	seek(t, p, 10)
	p.Watch(sim.Focus{Avatar: 7})
	p.Settle()
	if perTick, focus := p.Settings().Updates.PerTick, p.Status().Now.Focus; perTick != 5 || focus.Avatar != 7 {
		t.Errorf("tick 10 has %d updates a tick, and the focus %+v", perTick, focus)
	}
}

func TestAWarningIsToldOnceEvenAfterAReplay(t *testing.T) {
	p := New(t.Context(), parse(t, "plan.source = 'office'\ncrowd = [{count = 3, area = [[900, 900], [901, 901]]}]"))
	seek(t, p, 9)
	if told := p.Messages(); len(told) != 1 {
		t.Fatalf("told %v", told)
	}
	seek(t, p, 3)
	change(t, p, scenario.Set("hot_points", [][2]float64{{5, 5}}))
	if told := p.Messages(); len(told) > 0 {
		t.Errorf("told again: %v", told)
	}
}

type broken struct{ sched.Scheduler }

func (broken) Schedule(*sched.Turn) { panic("broken") }

func TestAFailedAlgorithmIsToldOnce(t *testing.T) {
	c := scenario.Builtin()
	c.Schedulers = catalog.AddPlain(c.Schedulers, catalog.Info{Name: "broken"}, func() sched.Scheduler { return broken{sched.NewRR()} })
	s, err := scenario.Parse(c, "test", "", "plan.source = 'open'\ncrowd = [{count = 3}]\nupdates.algorithms = ['rr', 'broken']")
	if err != nil {
		t.Fatal(err)
	}
	p := New(t.Context(), s)
	seek(t, p, 5)
	if told := p.Messages(); len(told) != 1 || !told[0].Failed {
		t.Errorf("told %v", told)
	}
}

func TestPlayingStopsAtTheEndOfATrace(t *testing.T) {
	path := filepath.Join(t.TempDir(), "walk.csv")
	if err := os.WriteFile(path, []byte("id,time,x,y\n1,0,0,0\n1,0.5,1,1\n1,1,2,3\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := scenario.Open(scenario.Builtin(), path)
	if err != nil {
		t.Fatal(err)
	}
	p := New(t.Context(), s)
	p.Play()
	p.AdvanceExactly(time.Minute)
	if status := p.Status(); p.Playing() || status.Tick != status.Last {
		t.Errorf("it is at tick %d of %d; playing: %v", status.Tick, status.Last, p.Playing())
	}
}

func TestADragLeavesOnlyItsLastChangeWaiting(t *testing.T) {
	p := frozen(t, 5)
	for n := range 10 {
		change(t, p, scenario.Set("updates.per_tick", n))
	}
	if waiting := len(p.w.requested().changes); waiting != 1 || p.Settings().Updates.PerTick != 9 {
		t.Errorf("%d changes wait, and the setting is %d", waiting, p.Settings().Updates.PerTick)
	}
}

func TestThePlayheadNeverPassesTheSimulation(t *testing.T) {
	p := frozen(t, 5)
	p.Play()
	p.Advance(time.Minute)
	if p.Playhead() != 5 {
		t.Errorf("the playhead is at %v", p.Playhead())
	}
}

func TestAPauseLetsASeekArrive(t *testing.T) {
	p := start(t, 0)
	p.Seek(50)
	p.Pause()
	p.Settle()
	if tick := p.Status().Now.Tick; tick != 50 {
		t.Errorf("it stopped at tick %d", tick)
	}
}

func TestAbandoningAReplayDropsTheChangeThatWaitsForIt(t *testing.T) {
	p := frozen(t, 20)
	p.Seek(5)
	change(t, p, scenario.Set("updates.per_tick", 1))
	p.w.look(func(s *state) { s.task = "Replaying" })
	p.Abandon()
	if r := p.w.requested(); r.forkAt != 0 || len(r.changes) > 0 || p.Settings().Updates.PerTick != 5 {
		t.Errorf("the request is still %+v", r)
	}
}
