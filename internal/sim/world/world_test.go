package world

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/param"
)

func groupOf(count int, lo, hi float64) Group {
	g := DefaultGroup()
	g.Count, g.Speed = count, [2]float64{lo, hi}
	return g
}

func start(tb testing.TB, ground Ground, tickSeconds float64, groups ...Group) *World {
	tb.Helper()
	w, err := New(tb.Context(), Config{Seed: 1, TickSeconds: tickSeconds, Ground: ground, Settings: Settings{Crowd: groups}})
	must(tb, err)
	return w
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func run(tb testing.TB, w *World, ticks int) {
	tb.Helper()
	for range ticks {
		must(tb, w.Step())
	}
}

func groundOf(tb testing.TB, shapes ...floorplan.Shape) Ground {
	tb.Helper()
	plan := floorplan.Plan{Shapes: shapes}
	mesh, err := floorplan.NewMesh(plan)
	must(tb, err)
	return Ground{Plan: plan, Mesh: mesh}
}

func rectangle(kind floorplan.Kind, x0, y0, x1, y1 float64) floorplan.Shape {
	return floorplan.Shape{Kind: kind, Points: r2.NewBox(x0, y0, x1, y1).Vertices()}
}

func wall(x0, y0, x1, y1 float64) floorplan.Shape {
	return floorplan.Shape{Kind: floorplan.Wall, Points: []r2.Vec{{X: x0, Y: y0}, {X: x1, Y: y1}}}
}

func apart(a, b r2.Vec) float64 { return length(r2.Sub(a, b)) }

func TestDeclarations(t *testing.T) {
	must(t, param.CheckDeclarations(&Settings{}))
}

func TestAvatarsKeepTheirVelocityUnlessListedAsTurned(t *testing.T) {
	w := start(t, groundOf(t, rectangle(floorplan.Floor, 0, 0, 100, 100), wall(50, 0, 50, 80)), 0.5, groupOf(300, 1, 9))
	turns := 0
	for range 100 {
		position, velocity := slices.Clone(w.Position), slices.Clone(w.Velocity)
		run(t, w, 1)
		turns += len(w.Turned)
		for i, p := range w.Position {
			if speed := length(w.Velocity[i]); speed < w.Speed[i]-1e-9 || speed > w.Speed[i]+1e-9 {
				t.Fatalf("avatar %d moves at %g, not %g", i, speed, w.Speed[i])
			}
			if !slices.Contains(w.Turned, int32(i)) && apart(p, r2.Add(position[i], r2.Scale(0.5, velocity[i]))) > 1e-5 {
				t.Fatalf("tick %d: avatar %d turned unannounced", w.Tick, i)
			}
		}
	}
	if turns == 0 || turns > 300*100/5 {
		t.Errorf("%d turns", turns)
	}
}

func TestACrowdCanBeDrawnBeforeItHasRoutes(t *testing.T) {
	var early *Snapshot
	w, err := New(t.Context(), Config{
		Seed: 1, TickSeconds: 1, Ground: groundOf(t, rectangle(floorplan.Room, 0, 0, 50, 50)), Settings: Settings{Crowd: []Group{groupOf(300, 1, 2)}},
		Placed: func(w *World) { early = w.Snapshot(Focus{Selected: -1}) },
	})
	must(t, err)
	ready := w.Snapshot(Focus{Selected: -1})
	if early.Count != 300 || !slices.Equal(early.Position, ready.Position) || !slices.Equal(early.Life, ready.Life) {
		t.Error("the crowd was not where it then started")
	}
	if len(w.Joined) != 300 || slices.Max(early.Speed) > 0 || slices.Min(ready.Speed) < 1 {
		t.Errorf("%d joined, with speeds up to %v at first and from %v when ready", len(w.Joined), slices.Max(early.Speed), slices.Min(ready.Speed))
	}
}
