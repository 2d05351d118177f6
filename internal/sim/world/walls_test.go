package world

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/rng"
)

// scribble returns a careless shape within a square of side 12, on whole numbers or off them.
func scribble(random *rng.Stream, whole bool) floorplan.Shape {
	s := floorplan.Shape{Kind: floorplan.Kind(random.IntN(5)), Depth: 1}
	corners := 3 + random.IntN(2)
	if s.Kind == floorplan.Door {
		corners = 2
	}
	for range corners {
		p := r2.Vec{X: random.Between(0, 12), Y: random.Between(0, 12)}
		if whole {
			p = r2.Vec{X: math.Round(p.X), Y: math.Round(p.Y)}
		}
		s.Points = append(s.Points, p)
	}
	return s
}

func everyPattern(count int, speed float64) []Group {
	var groups []Group
	for i, pattern := range []string{PatternRandom, PatternRandom, PatternCCP, PatternHPA, PatternHPN} {
		g := groupOf(count, speed/2, speed)
		g.Pattern, g.CircleSeconds, g.Jitter, g.CircleRadius = pattern, 20/speed, new(0.5), new(2.0)
		g.Start = []string{StartUniform, StartGrid, StartSkewed, StartClustered}[i%4]
		groups = append(groups, g)
	}
	groups[1].RepathTicks, groups[1].RedrawSpeed = 3, true
	return groups
}

func holds(triangle [3]r2.Vec, p r2.Vec) bool {
	for i, a := range triangle {
		if r2.Cross(r2.Unit(r2.Sub(triangle[(i+1)%3], a)), r2.Sub(p, a)) < -1e-7 {
			return false
		}
	}
	return true
}

// A step through a wall would leave an avatar further on, by the true shortest path, than it can walk.
func TestNoStepCrossesAWallOnUntidyPlansAsTheyAreEdited(t *testing.T) {
	for seed := range uint64(120) {
		random, speed := rng.New(seed, "plan"), []float64{0.2, 1, 5, 60}[seed/2%4]
		shapes := []floorplan.Shape{rectangle(floorplan.Floor, -1, -1, 13, 13)}
		w := start(t, groundOf(t, shapes...), 1, everyPattern(5, speed)...)
		for range 5 {
			shapes = append(shapes, scribble(&random, seed%2 == 0), scribble(&random, seed%2 == 0))
			ground, before := groundOf(t, shapes...), slices.Clone(w.Position)
			must(t, w.SetGround(t.Context(), ground))
			for i, p := range before {
				if _, onFloor := w.Mesh.Locate(p); onFloor && w.Position[i] != p {
					t.Fatalf("seed %d: an edit moved avatar %d, which still had floor", seed, i)
				}
			}
			finder := w.Mesh.NewPathFinder()
			for range 10 {
				before = slices.Clone(w.Position)
				run(t, w, 1)
				for i, p := range w.Position {
					path, err := finder.Shortest(before[i], p)
					if err != nil || path.Length > speed+1e-5 || !holds(w.Mesh.Triangle(int(w.Triangle[i])), p) {
						t.Fatalf("seed %d, tick %d: avatar %d went from %v to %v in triangle %d, a walk of %g: %v",
							seed, w.Tick, i, before[i], p, w.Triangle[i], path.Length, err)
					}
					if i < 10 && p == before[i] {
						t.Fatalf("seed %d, tick %d: avatar %d stalled at %v", seed, w.Tick, i, p)
					}
				}
			}
		}
	}
}

func TestAnySequenceOfChangesLeavesEveryoneOnTheFloor(t *testing.T) {
	for seed := range uint64(150) {
		random := rng.New(seed, "changes")
		point := func() r2.Vec { return r2.Vec{X: random.Between(-3, 15), Y: random.Between(-3, 15)} }
		w, s := start(t, Open(12), 1), Settings{}
		for range 40 {
			switch random.IntN(4) {
			case 0:
				s.Crowd = everyPattern(random.IntN(12), 8)[random.IntN(4):]
			case 1:
				s.HotPoints = []r2.Vec{point(), point(), point(), point()}[random.IntN(5):]
			case 2:
				x := random.Between(-6, 18)
				ground := groundOf(t, rectangle(floorplan.Room, 0, 0, 12, 12), wall(x, 0, x, 12), scribble(&random, false))
				ground.Home = []*r2.Vec{nil, nil, new(point())}[random.IntN(3)]
				must(t, w.SetGround(t.Context(), ground))
			}
			must(t, w.Configure(t.Context(), s))
			run(t, w, random.IntN(3))
			present := 0
			for i, p := range w.Position {
				if w.Present[i] {
					if present++; !holds(w.Mesh.Triangle(int(w.Triangle[i])), p) || !(length(w.Velocity[i]) <= w.Speed[i]+1e-9) {
						t.Fatalf("seed %d: avatar %d is at %v in triangle %d, moving at %v", seed, i, p, w.Triangle[i], w.Velocity[i])
					}
				}
			}
			if present != w.Snapshot(Focus{Routes: true}).Count {
				t.Fatalf("seed %d: %d are present, but the count is %d", seed, present, w.Count())
			}
		}
	}
}

func TestAvatarsPassADoorOnlyWhileItIsThere(t *testing.T) {
	rooms := []floorplan.Shape{rectangle(floorplan.Room, 0, 0, 12, 10), rectangle(floorplan.Room, 12, 0, 20, 10)}
	door := floorplan.Shape{Kind: floorplan.Door, Points: []r2.Vec{{X: 12, Y: 4}, {X: 12, Y: 6}}, Depth: 1}
	w := start(t, groundOf(t, rooms[0], rooms[1], door), 0.5, groupOf(400, 1, 2))
	traffic := func() (passed, still int) {
		for range 40 {
			before := slices.Clone(w.Position)
			run(t, w, 1)
			for i, p := range w.Position {
				if (p.X < 12) != (before[i].X < 12) {
					passed++
				} else if p == before[i] {
					still++
				}
			}
		}
		return passed, still
	}
	if passed, still := traffic(); passed < 200 || still > 0 {
		t.Errorf("with a door, %d passed and %d stood still", passed, still)
	}
	shut := groundOf(t, rooms...)
	must(t, w.SetGround(t.Context(), shut))
	if passed, still := traffic(); passed > 0 || still > 0 {
		t.Errorf("with no door, %d passed and %d stood still", passed, still)
	}

	outside := share(w, func(p r2.Vec) bool { return p.X < 12 })
	shut.Home = &r2.Vec{X: 15, Y: 5}
	before := w.Snapshot(Focus{})
	must(t, w.SetGround(t.Context(), shut))
	run(t, w, 1)
	if share(w, func(p r2.Vec) bool { return p.X < 12 }) > 0 || len(w.Teleported) != int(math.Round(400*outside)) {
		t.Fatalf("%d avatars moved to the new home, of %g outside it", len(w.Teleported), 400*outside)
	}
	after := w.Snapshot(Focus{})
	for i := range w.Position {
		if jumps := after.Since(before, i, 0) == after.At(i); jumps != slices.Contains(w.Teleported, int32(i)) {
			t.Fatalf("avatar %d is drawn jumping: %v", i, jumps)
		}
	}
}

func TestAvatarsUnderANewObstacleStepToItsEdge(t *testing.T) {
	w := start(t, Open(10), 1, groupOf(200, 0, 0))
	before := slices.Clone(w.Position)
	must(t, w.SetGround(t.Context(), groundOf(t, rectangle(floorplan.Floor, 0, 0, 10, 10), rectangle(floorplan.Obstacle, -1, -1, 4, 11))))
	run(t, w, 1)
	for i, p := range before {
		if want := (r2.Vec{X: max(p.X, 4), Y: p.Y}); apart(w.Position[i], want) > 0.01 || p.X < 4 != slices.Contains(w.Teleported, int32(i)) {
			t.Fatalf("avatar %d went from %v to %v", i, p, w.Position[i])
		}
	}
}

func TestAbsurdSpeedsEndTheTickWithAWarning(t *testing.T) {
	w := start(t, groundOf(t, rectangle(floorplan.Floor, 0, 0, 10, 10), wall(5, 0, 5, 10)), 1, groupOf(20, 1e9, 1e9), groupOf(5, 1e-320, 1e-320))
	run(t, w, 3)
	for i, p := range w.Position {
		if math.IsNaN(p.X+p.Y) || w.Mesh.RegionOf(int(w.Triangle[i])) != w.Home || !holds(w.Mesh.Triangle(int(w.Triangle[i])), p) {
			t.Fatalf("avatar %d is at %v", i, p)
		}
	}
	if got := w.Warnings(); len(got) != 1 || !strings.Contains(got[0], "too fast") {
		t.Errorf("warned %q", got)
	}
}

func TestResultsDependOnNeitherCoresNorSnapshots(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var hashes []uint64
	for _, cores := range []int{1, 4} {
		runtime.GOMAXPROCS(cores)
		w := start(t, rooms(t, 5, 20), 1, everyPattern(2000, 3)...)
		for tick := range 20 {
			if run(t, w, 1); tick == 10 {
				must(t, w.SetGround(t.Context(), rooms(t, 6, 20)))
			}
			if cores > 1 {
				w.Snapshot(Focus{Routes: true, Selected: tick})
			}
		}
		hashes = append(hashes, w.Hash())
		if run(t, w, 1); w.Hash() == hashes[0] {
			t.Error("a step left the hash as it was")
		}
	}
	if hashes[0] != hashes[1] {
		t.Errorf("hashes differ: %x", hashes)
	}
}

func TestShownRoutesAreClearAndAreTheOnesWalked(t *testing.T) {
	w := start(t, rooms(t, 4, 10), 0.05, groupOf(1000, 1, 1))
	s := w.Snapshot(Focus{Routes: true, Selected: 7})
	if len(s.Routes) < 200 || len(s.Routes) > shownRoutes || s.Bytes() < 13*1000+32*len(s.Routes) {
		t.Fatalf("%d routes in %d bytes", len(s.Routes), s.Bytes())
	}
	for _, route := range s.Routes {
		for i := 1; i < len(route); i++ {
			if !w.Mesh.Clear(route[i-1], route[i]) {
				t.Fatalf("the route %v crosses a wall", route)
			}
		}
	}
	ahead := s.SelectedRoute
	for tick := 0; tick < 3000 && len(ahead) > 0; tick++ {
		for len(ahead) > 0 && apart(w.Position[7], ahead[0]) <= 0.05 {
			ahead = ahead[1:]
		}
		run(t, w, 1)
	}
	if len(s.SelectedRoute) < 2 || len(ahead) > 0 {
		t.Errorf("of the route %v, the avatar missed %v", s.SelectedRoute, ahead)
	}
}
