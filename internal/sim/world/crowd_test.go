package world

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

// share returns the share of avatars whose position passes a test.
func share(w *World, test func(r2.Vec) bool) float64 {
	n := 0.0
	for _, p := range w.Position {
		if test(p) {
			n++
		}
	}
	return n / float64(len(w.Position))
}

// paperWorld is the setting of the load-balancing paper's tables.
func paperWorld(t *testing.T, pattern, begin string) *World {
	g := groupOf(6000, 2, 6)
	g.Pattern, g.Start = pattern, begin
	return start(t, Open(1000), 2, g)
}

func TestStarts(t *testing.T) {
	cells := map[[2]int]bool{}
	for _, p := range paperWorld(t, PatternHPA, StartGrid).Position {
		cells[[2]int{int(p.X / 10), int(p.Y * 60 / 1000)}] = true
	}
	if len(cells) != 6000 {
		t.Errorf("the grid fills %d cells of 100 by 60", len(cells))
	}
	skewed := paperWorld(t, PatternHPA, StartSkewed)
	if got, want := share(skewed, r2.NewBox(0, 0, 250, 250).Contains), (1+1.0/4+1.0/9+1.0/16)/4; math.Abs(got-want) > 0.015 {
		t.Errorf("the skewed corner holds %g, want %g", got, want)
	}
	clustered := paperWorld(t, PatternHPA, StartClustered)
	for cell := range 9 {
		x, y := (float64(cell%3)+0.5)*1000/3, (float64(cell/3)+0.5)*1000/3
		if got := share(clustered, r2.NewBox(x-100, y-100, x+100, y+100).Contains); math.Abs(got-1.0/9) > 0.001 {
			t.Errorf("cluster %d holds %g", cell, got)
		}
	}
}

func TestStartsAndGoalsAreUniformOverTheReachableFloor(t *testing.T) {
	ground := groundOf(t, rectangle(floorplan.Room, 0, 0, 100, 100), rectangle(floorplan.Obstacle, 10, 10, 30, 60), wall(80, 0, 80, 100))
	g := groupOf(10000, 1, 1)
	g.Area = []r2.Vec{{X: 50, Y: 50}, {X: 0, Y: 0}}
	w := start(t, ground, 1, g)
	if got := share(w, r2.NewBox(0, 0, 30, 50).Contains); math.Abs(got-700.0/1700) > 0.02 || share(w, r2.NewBox(0, 0, 50, 50).Contains) < 1 {
		t.Errorf("%g start in 700 of the area's 1700 square units", got)
	}
	for i, k := range w.source.(*crowd).walkers {
		w.Position[i] = k.goal
	}
	if got := share(w, r2.NewBox(0, 0, 30, 100).Contains); math.Abs(got-2000.0/7000) > 0.02 || share(w, r2.NewBox(0, 0, 80, 100).Contains) < 1 {
		t.Errorf("%g aim at 2000 of the region's 7000 square units", got)
	}
	g.Area = []r2.Vec{{X: 12, Y: 12}, {X: 20, Y: 20}}
	if got := start(t, ground, 1, g).Warnings(); len(got) != 1 || !strings.Contains(got[0], "crowd.0.area") {
		t.Errorf("an area with no floor warned %q", got)
	}
}

func TestHotPointsDrawWhomTheyShouldAndTheRestJitter(t *testing.T) {
	hot := []r2.Vec{{X: 400, Y: 400}, {X: 200, Y: 800}, {X: 800, Y: 500}}
	for pattern, reach := range map[string]float64{PatternHPA: math.Inf(1), PatternHPN: 185} {
		w := paperWorld(t, pattern, StartGrid)
		starts := slices.Clone(w.Position)
		run(t, w, 200)
		settled := slices.Clone(w.Position)
		run(t, w, 1)
		inner, drawn := 0.0, 0.0
		for i, from := range starts {
			nearest := slices.MinFunc(hot, func(a, b r2.Vec) int { return int(math.Copysign(1, apart(a, from)-apart(b, from))) })
			centre, radius := from, 2.0
			if apart(from, nearest) <= reach {
				centre, radius, drawn = nearest, 62, drawn+1
				if apart(w.Position[i], centre) < 30 {
					inner++
				}
			}
			if step := apart(w.Position[i], settled[i]); apart(w.Position[i], centre) > radius || step == 0 || step > 2*w.Speed[i] || w.Speed[i] > 2 {
				t.Fatalf("%s: avatar %d went from %v to %v, lately by %g", pattern, i, from, w.Position[i], step)
			}
		}
		if math.Abs(inner/drawn-0.25) > 0.03 {
			t.Errorf("%s: %g are within half the radius", pattern, inner/drawn)
		}
	}
}

func TestCirclesHaveTheirRadiusAndPeriod(t *testing.T) {
	w := paperWorld(t, PatternCCP, StartUniform)
	starts := slices.Clone(w.Position)
	for _, want := range []float64{100, 0} {
		run(t, w, 50)
		for i, from := range starts {
			if r2.NewBox(100, 100, 900, 900).Contains(from) && math.Abs(apart(from, w.Position[i])-want) > 1e-6 {
				t.Fatalf("tick %d: avatar %d is %g from its start", w.Tick, i, apart(from, w.Position[i]))
			}
		}
	}
}

func TestARushGathersFollowsItsHotPointAndDisperses(t *testing.T) {
	g := groupOf(500, 4, 6)
	w := start(t, rooms(t, 4, 25), 1, g)
	for _, phase := range []struct {
		pattern     string
		hot         r2.Vec
		least, most float64
	}{{PatternHPA, r2.Vec{X: 10, Y: 10}, 1, 1}, {PatternHPA, r2.Vec{X: 110, Y: 90}, 1, 1}, {PatternRandom, r2.Vec{X: 110, Y: 90}, 0, 0.05}} {
		g.Pattern = phase.pattern
		must(t, w.Configure(t.Context(), Settings{Crowd: []Group{g}, HotPoints: []r2.Vec{phase.hot}}))
		run(t, w, 60)
		s := w.Snapshot(Focus{})
		got := share(w, func(p r2.Vec) bool { return apart(p, s.HotPoints[0]) < 6.3 })
		if got < phase.least || got > phase.most || apart(s.HotPoints[0], phase.hot) > 10.1 || s.HotPointsInUse != (phase.pattern == PatternHPA) {
			t.Errorf("%s: %g are near %v", phase.pattern, got, s.HotPoints)
		}
	}
}

func TestRepathingIsStaggered(t *testing.T) {
	g := groupOf(1005, 0.001, 0.001)
	g.RepathTicks = 10
	w := start(t, Open(2000), 1, g)
	turns := make([]int, g.Count)
	for range 30 {
		if run(t, w, 1); len(w.Turned) < 100 || len(w.Turned) > 101 {
			t.Fatalf("tick %d: %d turned", w.Tick, len(w.Turned))
		}
		for _, i := range w.Turned {
			turns[i]++
		}
	}
	if slices.Min(turns) != 3 || slices.Max(turns) != 3 {
		t.Errorf("avatars turned %d to %d times in three periods", slices.Min(turns), slices.Max(turns))
	}
}

func TestSpeedsAreRedrawnOnlyWhenAsked(t *testing.T) {
	redrawn := groupOf(100, 0.5, 3.5)
	redrawn.RedrawSpeed, redrawn.WholeSpeeds = true, true
	w := start(t, Open(10), 1, redrawn, groupOf(100, 1, 3))
	seen := map[float64]bool{}
	for range 30 {
		before := slices.Clone(w.Speed)
		run(t, w, 1)
		for i, speed := range w.Speed {
			if speed != before[i] && (i >= 100 || !slices.Contains(w.SpeedChanged, int32(i))) {
				t.Fatalf("avatar %d changed speed", i)
			} else if speed != before[i] {
				seen[speed] = true
			}
		}
	}
	if len(seen) != 3 || !seen[1] || !seen[2] || !seen[3] {
		t.Errorf("new speeds were %v", seen)
	}
}

func TestChangingOneGroupLeavesAnotherAlone(t *testing.T) {
	steady := groupOf(50, 1, 2)
	alone, w := start(t, Open(100), 1, steady), start(t, Open(100), 1, steady, groupOf(10, 1, 1))
	for _, c := range []struct {
		groups                []Group
		joined, left, changed int
	}{
		{[]Group{groupOf(30, 1, 1)}, 20, 0, 0}, {[]Group{groupOf(5, 2, 2)}, 0, 25, 5}, {nil, 0, 5, 0},
		{[]Group{groupOf(8, 0, 0), groupOf(3, 1, 1)}, 11, 0, 0}, {[]Group{groupOf(8, 1, 1), groupOf(3, 1, 1)}, 0, 0, 8},
	} {
		count := w.Count()
		must(t, w.Configure(t.Context(), Settings{Crowd: append([]Group{steady}, c.groups...)}))
		run(t, w, 1)
		run(t, alone, 1)
		if len(w.Joined) != c.joined || len(w.Left) != c.left || len(w.SpeedChanged) != c.changed || w.Count() != count+c.joined-c.left {
			t.Errorf("tick %d: %d joined, %d left, %d changed speed", w.Tick, len(w.Joined), len(w.Left), len(w.SpeedChanged))
		}
		if !slices.Equal(w.Position[:50], alone.Position) {
			t.Fatalf("tick %d: the steady group strayed", w.Tick)
		}
	}
	if len(w.Present) != 50+30+3 {
		t.Errorf("%d slots; those who left should have come back", len(w.Present))
	}
}

func TestBadSettingsAreNamedAndChangeNothing(t *testing.T) {
	w, twin := start(t, Open(10), 1, groupOf(5, 1, 1)), start(t, Open(10), 1, groupOf(5, 1, 1))
	line, halves := groupOf(1, 1, 1), groupOf(1, 0.2, 0.8)
	line.Area, halves.WholeSpeeds = []r2.Vec{{}, {X: 1}}, true
	for want, s := range map[string]Settings{
		"crowd.0.speed":        {Crowd: []Group{groupOf(1, 2, 1)}},
		"crowd.0.area":         {Crowd: []Group{line}},
		"crowd.0.whole_speeds": {Crowd: []Group{halves}},
		"limit":                {Crowd: []Group{groupOf(MaxAvatars, 1, 1), groupOf(1, 1, 1)}},
		"hot_points":           {HotPoints: []r2.Vec{{X: math.NaN()}}},
		"restart":              {Trace: &Trace{Source: "match.csv"}},
	} {
		if err := w.Configure(t.Context(), s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if w.SetGround(t.Context(), Ground{}) == nil {
		t.Error("empty ground was accepted")
	}
	run(t, w, 3)
	if run(t, twin, 3); w.Hash() != twin.Hash() {
		t.Error("a refused change had an effect")
	}
}

func TestSnapshotsStaySharpFarFromTheOrigin(t *testing.T) {
	w := start(t, groundOf(t, rectangle(floorplan.Floor, 5e6, 5e6, 5e6+20, 5e6+20)), 1, groupOf(20, 1, 1))
	s := w.Snapshot(Focus{})
	for i, p := range w.Position {
		if apart(s.At(i), p) > 1e-5 {
			t.Fatalf("%v is drawn at %v", p, s.At(i))
		}
	}
}
