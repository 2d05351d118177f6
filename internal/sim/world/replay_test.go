package world

import (
	"bytes"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/fixture"
)

func traceOf(t testing.TB, text string) *Trace {
	t.Helper()
	s := DefaultTrace()
	s.Source = filepath.Join(t.TempDir(), "match.csv")
	must(t, os.WriteFile(s.Source, []byte(text), 0o600))
	return &s
}

func play(t testing.TB, s *Trace, c Config) *World {
	t.Helper()
	c.Settings = Settings{Trace: s}
	w, err := New(t.Context(), c)
	must(t, err)
	return w
}

func TestAnExportedRunReplaysExactly(t *testing.T) {
	for _, counts := range [][]int{{40, 55, 20, 0, 30}, {0, 0, 10, 25, 0}} {
		c := Config{Seed: 3, TickSeconds: 0.1, WarmupTicks: 7, Ground: groundOf(t, rectangle(floorplan.Floor, 0, 0, 50, 50), wall(25, 0, 25, 40))}
		crowdOf := func(n int) Settings { return Settings{Crowd: []Group{groupOf(n, 0.1, 30), groupOf(n/3, 0, 0)}} }
		c.Settings = crowdOf(counts[0])
		w, err := New(t.Context(), c)
		must(t, err)
		state := func(w *World) string {
			return fmt.Sprint(w.Tick, w.Hash(), w.Count(), len(w.Present), w.Joined, w.Left, w.Teleported)
		}
		var file bytes.Buffer
		export, want := NewExporter(&file), []string{state(w)}
		must(t, export.Write(w))
		for step := range 10 * len(counts) {
			must(t, w.Configure(t.Context(), crowdOf(counts[step/10])))
			if step == 25 {
				must(t, w.SetGround(t.Context(), groundOf(t, rectangle(floorplan.Floor, 0, 0, 20, 50))))
			}
			run(t, w, 1)
			must(t, export.Write(w))
			want = append(want, state(w))
		}
		again := play(t, traceOf(t, file.String()), c)
		if ticks, _ := again.TraceTicks(); ticks != w.Tick {
			t.Errorf("the trace lasts %d ticks, the run %d", ticks, w.Tick)
		}
		for _, was := range want {
			if got := state(again); got != was {
				t.Fatalf("the replay has\n%s\nwhere the run had\n%s", got, was)
			}
			run(t, again, 1)
		}
	}
}

func TestReplayJoinsLeavesJumpsAndInterpolates(t *testing.T) {
	w := play(t, traceOf(t, `id,time,x,y
bob,3,6,0
ann,4.5,5,0
bob,0,0,0
ann,1.5,2,0
bob,0.5,1,0
bob,4,500,0
bob,5,502,0
bob,5.5,,
bob,7,0,0
`), Config{TickSeconds: 1})
	for tick, want := range []string{
		"bob=0 +[1] -[] ~[]", "bob=2 +[] -[] ~[]", "ann=2.5 bob=4 +[0] -[] ~[]", "ann=3.5 bob=6 +[] -[] ~[]",
		"ann=4.5 bob=500 +[] -[] ~[1]", "bob=502 +[] -[0] ~[]", "+[] -[1] ~[]", "bob=0 +[1] -[] ~[]", "+[] -[1] ~[]",
	} {
		got := ""
		for i, present := range w.Present {
			if present {
				got += fmt.Sprintf("%s=%g ", w.Name(i), w.Position[i].X)
			}
		}
		if got += fmt.Sprintf("+%d -%d ~%d", w.Joined, w.Left, w.Teleported); got != want {
			t.Errorf("tick %d: %s; want %s", tick, got, want)
		}
		if tick == 3 && (w.Velocity[1] != r2.Vec{X: 2} || w.Speed[1] != 2 || len(w.Turned)+len(w.SpeedChanged) > 0) {
			t.Errorf("steady walkers have %v, turned %v and changed speed %v", w.Velocity, w.Turned, w.SpeedChanged)
		}
		run(t, w, 1)
	}
}

func TestATraceOutsideThePlanIsPlayedWithAWarning(t *testing.T) {
	w := play(t, traceOf(t, "id,t,x,y\n1,0,5,5\n1,1,15,5\n"), Config{TickSeconds: 1, Ground: Open(10)})
	if got := strings.Join(w.Warnings(), "\n"); !strings.Contains(got, "1 of 2 positions") || !strings.Contains(got, "line 3") {
		t.Errorf("warned %q", got)
	}
	if run(t, w, 1); w.Triangle[0] != -1 || w.Position[0].X != 15 || len(w.Warnings()) > 0 {
		t.Errorf("the avatar is at %v in triangle %d", w.Position[0], w.Triangle[0])
	}
	if err := w.Configure(t.Context(), Settings{}); err == nil {
		t.Error("the trace was dropped from a running world")
	}
}

func TestPublicTraces(t *testing.T) {
	for _, c := range []struct {
		name                 string
		scale                float64
		rows, people, frames int
		stride               int
		bounds               r2.Box
	}{
		{"uo-050-180-180.txt", 0.01, 9712, 61, 1017 - 43, 1, r2.NewBox(0, -6.17, 2.10, 7.97)},
		{"n34_cam2.csv", 1, 1101, 71, 3990 - 1010, 10, r2.NewBox(-2, -0.26, 1, 0.13)},
	} {
		s := DefaultTrace()
		s.Source, s.Scale, s.FramesPerSecond = fixture.Path(t, "trajectories/"+c.name), c.scale, 16
		w := play(t, &s, Config{TickSeconds: float64(c.stride) / 16})
		ticks, _ := w.TraceTicks()
		rows, joins := 0, 0
		for range ticks + 2 {
			rows, joins = rows+w.Count(), joins+len(w.Joined)
			run(t, w, 1)
		}
		b := w.source.(*replay).trace.Bounds
		if rows != c.rows || joins != c.people || ticks*c.stride != c.frames || math.Max(apart(b.Min, c.bounds.Min), apart(b.Max, c.bounds.Max)) > 0.01 {
			t.Errorf("%s: %d rows, %d people, %d ticks within %v", c.name, rows, joins, ticks, b)
		}
		if warnings := w.Warnings(); len(warnings) > 0 || slices.Contains(w.Present, true) {
			t.Errorf("%s: %d remain; warned %q", c.name, w.Count(), warnings)
		}
	}
}

func TestATraceGivesTraitsAndItsSamplesBetweenTicks(t *testing.T) {
	s := traceOf(t, "id,t,x,y,yaw,team,class\na,0,0,0,90,T,tank\na,0.5,0,4,,T,tank\na,1,2,0,180,CT,\nb,0,5,5,,,\nb,1,5,4,,,\nb,2,5,4,,,\n")
	s.Classes = []Class{{Name: "Tank", Priority: 2}}
	w := play(t, s, Config{TickSeconds: 1})
	state := func(i int) string { return fmt.Sprintf("%.2f %d %v", w.Facing(i), w.Team(i), w.Classes()[w.Class(i)]) }
	got := state(0)
	run(t, w, 1)
	at, ok := w.Recorded(0, 0.75)
	got += fmt.Sprint(", ", state(0), ", ", at, ok)
	run(t, w, 1)
	got += ", " + state(1)
	if want := "1.57 1 {tank 2 0}, 3.14 0 { 1 0}, {0 2} true, -1.57 -1 { 1 0}"; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

// passersBy has ids that each live for a second, ten at a time.
func passersBy(ids int) string {
	var text strings.Builder
	text.WriteString("id,t,x,y\n")
	for id := range ids {
		fmt.Fprintf(&text, "%d,%g,0,%[1]d\n%[1]d,%[3]g,1,%[1]d\n", id, float64(id)/10, float64(id+10)/10)
	}
	return text.String()
}

func TestShortLivedIdsShareAvatars(t *testing.T) {
	w := play(t, traceOf(t, passersBy(1000)), Config{TickSeconds: 0.1})
	seen := map[string]int{}
	for range 1011 {
		for i, present := range w.Present {
			if present {
				seen[w.Name(i)]++
				if _, ok := w.Recorded(i, 0.9); ok && seen[w.Name(i)] == 1 {
					t.Fatalf("%s took an avatar that was in use within the last second", w.Name(i))
				}
				if before, ok := w.Recorded(i, 1.6); seen[w.Name(i)] == 1 && w.Tick > 100 && (!ok || before.Y >= w.Position[i].Y-20) {
					t.Fatalf("before %s joined, its avatar was at %v, %v", w.Name(i), before, ok)
				}
				if at, _ := w.Recorded(i, 0); w.Name(i) != fmt.Sprint(w.Position[i].Y) || at != w.Position[i] {
					t.Fatalf("%s is at %v, and was recorded at %v", w.Name(i), w.Position[i], at)
				}
			}
		}
		run(t, w, 1)
	}
	ticks := slices.Collect(maps.Values(seen))
	if len(seen) != 1000 || slices.Min(ticks) != 11 || slices.Max(ticks) != 11 || len(w.Present) > 30 || len(w.Fullest()) != 11 {
		t.Errorf("%d ids in %d avatars, for %d to %d ticks, %d at once", len(seen), len(w.Present), slices.Min(ticks), slices.Max(ticks), len(w.Fullest()))
	}
}

func BenchmarkShortLivedIds(b *testing.B) {
	for _, ids := range []int{10_000, 100_000} {
		s := traceOf(b, passersBy(ids))
		b.Run(fmt.Sprint(ids), func(b *testing.B) {
			for b.Loop() {
				w := play(b, s, Config{TickSeconds: 0.1})
				for ticks, _ := w.TraceTicks(); w.Tick < ticks; {
					must(b, w.Step())
					w.Hash()
				}
			}
		})
	}
}
