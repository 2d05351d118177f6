package updates

import (
	"testing"

	"github.com/throngsim/throng/internal/sim/world"
)

func walkers(count int, least, most float64) world.Group {
	g := world.DefaultGroup()
	g.Count, g.Speed = count, [2]float64{least, most}
	return g
}

func newWorld(t testing.TB, seed uint64, ground world.Ground, crowd ...world.Group) *world.World {
	t.Helper()
	w, err := world.New(t.Context(), world.Config{Seed: seed, TickSeconds: 1, Ground: ground, Settings: world.Settings{Crowd: crowd}})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// everyone returns the default settings with every scheduler on.
func everyone() Settings {
	s := Defaults(Catalog())
	s.Algorithms = nil
	for _, info := range Catalog().Infos() {
		s.Algorithms = append(s.Algorithms, info.Name)
	}
	return s
}

func ask(t testing.TB, s Settings, w *world.World) *Question {
	t.Helper()
	q, err := New(s, Catalog(), w)
	if err != nil {
		t.Fatal(err)
	}
	return q
}

func step(t testing.TB, q *Question, ticks int) {
	t.Helper()
	for range ticks {
		if err := q.world.Step(); err != nil {
			t.Fatal(err)
		}
		if err := q.Step(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	if failures := q.Failures(); len(failures) > 0 {
		t.Fatal(failures)
	}
}

func TestEverySchedulerUsesItsBudgetAndPriorityBeatsTurns(t *testing.T) {
	s := everyone()
	s.PerTick = 100
	q := ask(t, s, newWorld(t, 1, world.Open(2000), walkers(100, 9, 10), walkers(900, 0.1, 0.5)))
	step(t, q, 100)
	rr := q.Summary().Row("rr").Get("overall_error")
	for _, row := range q.Summary().Rows {
		if sent := row.Get("sent_per_tick"); sent != 100 {
			t.Errorf("%s sent %v a tick", row.Algorithm, sent)
		}
		if e := row.Get("overall_error"); row.Algorithm != "rr" && !(e < rr) {
			t.Errorf("%s has an error of %v, and round-robin %v", row.Algorithm, e, rr)
		}
	}
}
