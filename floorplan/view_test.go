package floorplan_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

func signedArea(ring []r2.Vec) float64 {
	twice := 0.0
	for i, p := range ring {
		twice += r2.Cross(p, ring[(i+1)%len(ring)])
	}
	return twice / 2
}

// aim points a view somewhere, with a radius half of the time.
func (u untidy) aim(t *testing.T, view *floorplan.View, eye r2.Vec) (radius float64) {
	t.Helper()
	radius = math.Inf(1)
	if u.IntN(2) == 0 {
		radius = 0.5 + 6*u.Float64()
	}
	if err := view.Aim(eye, radius); err != nil {
		t.Fatalf("seed %d: %v", u.seed, err)
	}
	return radius
}

func TestViewAgreesWithCastingRays(t *testing.T) {
	eachUntidy(t, 400, func(u untidy) {
		walls, view := u.mesh.Walls(), u.mesh.NewView()
		for range 4 {
			eye, _ := u.onFloor()
			radius := u.aim(t, view, eye)
			if got := signedArea(view.Polygon()); math.Abs(got/view.Area()-1) > 3e-4 {
				t.Fatalf("seed %d: the polygon's area is %g, but Area is %g", u.seed, got, view.Area())
			}
			for range 50 {
				p, triangle := u.onFloor()
				want := !crossesAny(walls, eye, p) && distance(eye, p) <= radius
				if view.Sees(p, triangle) != want || want && !slices.Contains(view.Triangles(), int32(triangle)) {
					t.Fatalf("seed %d: from %v within %g, %v should be visible: %v", u.seed, eye, radius, p, want)
				}
				if nearArc := math.Abs(distance(eye, p)/radius-1) < 2e-4; !nearArc && windsAround(view.Polygon(), p) != want {
					t.Fatalf("seed %d: from %v within %g, the polygon should hold %v: %v", u.seed, eye, radius, p, want)
				}
			}
		}
	})
}

// onEdge returns a corner of some triangle, or the middle of one of its edges if it is not a crack.
func (u untidy) onEdge() r2.Vec {
	c := u.mesh.Triangle(u.IntN(u.mesh.Triangles()))
	if isCrack(c) {
		return c[u.IntN(3)]
	}
	return r2.Scale(0.5, r2.Add(c[u.IntN(3)], c[u.IntN(3)]))
}

func TestViewFromEdgesAndCornersAgreesWithClear(t *testing.T) {
	eachUntidy(t, 400, func(u untidy) {
		view := u.mesh.NewView()
		for range 6 {
			eye := u.onEdge()
			if err := view.Aim(eye, 0); err != nil {
				t.Fatalf("seed %d: %v", u.seed, err)
			}
			for range 30 {
				p, triangle := u.onFloor()
				if want := u.mesh.Clear(eye, p); view.Sees(p, triangle) != want || windsAround(view.Polygon(), p) != want {
					t.Fatalf("seed %d: from %v, %v should be visible: %v", u.seed, eye, p, want)
				}
			}
		}
	})
}

// walkToView finds the distance to a visible area from shortest paths to many
// points of its outline. The true one is less by at most half the spacing.
func walkToView(finder *floorplan.PathFinder, outline []r2.Vec, eye, from r2.Vec, spacing float64) float64 {
	least := math.Inf(1)
	for i, a := range outline {
		b := outline[(i+1)%len(outline)]
		parts := math.Ceil(distance(a, b) / spacing)
		for part := 0.0; part <= parts; part++ {
			p := r2.Add(a, r2.Scale(part/parts, r2.Sub(b, a)))
			if distance(from, p) >= least {
				continue
			}
			// Step off the outline, to be on the visible side of thin walls.
			p = r2.Add(p, r2.Add(r2.Scale(1e-3, r2.Unit(r2.Sub(eye, p))), r2.Scale(1e-5, r2.Unit(xy(a.Y-b.Y, b.X-a.X)))))
			if path, err := finder.Shortest(from, p); err == nil {
				least = min(least, path.Length)
			}
		}
	}
	return least
}

func TestDistanceIsCloseToTheWalkAndSeldomOver(t *testing.T) {
	const spacing = 0.05
	var estimated, walked float64
	eachUntidy(t, 400, func(u untidy) {
		view, finder := u.mesh.NewView(), u.mesh.NewPathFinder()
		eye, home := u.onFloor()
		u.aim(t, view, eye)
		for range 8 {
			p, triangle := u.onFloor()
			got, want := view.Distance(p, triangle), 0.0
			if u.mesh.RegionOf(triangle) != u.mesh.RegionOf(home) {
				want = math.Inf(1)
			} else if !view.Sees(p, triangle) {
				want = walkToView(finder, view.Polygon(), eye, p, spacing)
				estimated, walked = estimated+got, walked+want
			}
			if got > 1.03*want || math.IsInf(got, 1) != math.IsInf(want, 1) {
				t.Errorf("seed %d: from %v, Distance(%v) = %g, but the walk is %g", u.seed, eye, p, got, want)
			}
		}
	})
	t.Logf("the estimates are %.1f%% of the walks", 100*estimated/walked)
	if estimated < 0.9*walked {
		t.Error("that is too short to be useful")
	}
}

// The longer way round this plan's island looks the shorter until its last corner.
func TestDistanceTakesTheNearerSideOfAnIsland(t *testing.T) {
	m := meshOf(t,
		shape(floorplan.Floor, 5, 0, 2, 6, 2, 2, 0, 6, 6, 7, 3, 1), shape(floorplan.Room, 7, 6, 5, 3, 2, 4),
		shape(floorplan.Floor, 2, 3, 0, 2, 1, 1, 3, 4, 4, 5, 0, 4, 4, 0, 4, 3),
		shape(floorplan.Floor, 7, 3, 0, 0, 5, 0), shape(floorplan.Floor, 6, 0, 7, 1, 2, 5))
	const radius = 0.11764706
	view, eye, p := m.NewView(), xy(4.14285714, 3.28571429), xy(4.11764706, 1.76470588)
	path, err := m.NewPathFinder().Shortest(eye, p)
	if err != nil || view.Aim(eye, radius) != nil {
		t.Fatal("the points are not on the floor", err)
	}
	if triangle, _ := m.Locate(p); view.Distance(p, triangle) > 1.01*(path.Length-radius) {
		t.Errorf("Distance = %g, but the walk is %g", view.Distance(p, triangle), path.Length-radius)
	}
}

func TestDistanceDoesNotDependOnWhatWasAskedBefore(t *testing.T) {
	eachUntidy(t, 100, func(u untidy) {
		used, fresh := u.mesh.NewView(), u.mesh.NewView()
		eye, _ := u.onFloor()
		radius := u.aim(t, used, eye)
		for range 20 {
			if err := fresh.Aim(eye, radius); err != nil {
				t.Fatal(err)
			}
			if p, triangle := u.onFloor(); used.Distance(p, triangle) != fresh.Distance(p, triangle) {
				t.Fatalf("seed %d: two distances for %v", u.seed, p)
			}
		}
	})
}

func TestAimingAgainAllocatesNothing(t *testing.T) {
	m := meshOf(t, box(floorplan.Floor, 0, 0, 10, 10), box(floorplan.Obstacle, 4, 4, 6, 6))
	view, hidden := m.NewView(), xy(8, 5)
	triangle, _ := m.Locate(hidden)
	allocations := testing.AllocsPerRun(5, func() {
		if view.Aim(xy(2, 5), 7) != nil || len(view.Polygon()) == 0 || view.Distance(hidden, triangle) == 0 {
			t.Fatal("the pillar hides nothing")
		}
	})
	if allocations != 0 {
		t.Errorf("%g allocations", allocations)
	}
}

func TestDistanceToTrianglesIsCloseToTheWalkAndSeldomOver(t *testing.T) {
	var estimated, walked float64
	eachUntidy(t, 100, func(u untidy) {
		view, finder := u.mesh.NewView(), u.mesh.NewPathFinder()
		eye, _ := u.onFloor()
		u.aim(t, view, eye)
		for range 4 {
			p, triangle := u.onFloor()
			view.WholeTriangles = false
			view.Distance(p, triangle) // must leave nothing behind
			view.WholeTriangles = true
			got, want := view.Distance(p, triangle), 0.0
			if !view.SeesTriangle(triangle) {
				want = math.Inf(1)
				for _, seen := range view.Triangles() {
					c := u.mesh.Triangle(int(seen))
					if !isCrack(c) { // stepping into a crack would step through it
						want = min(want, walkToView(finder, c[:], r2.Scale(1.0/3, r2.Add(c[0], r2.Add(c[1], c[2]))), p, 0.1))
					}
				}
			}
			if got > 1.03*want || math.IsInf(got, 1) != math.IsInf(want, 1) {
				t.Errorf("seed %d: from %v, Distance(%v) = %g, but the walk is %g", u.seed, eye, p, got, want)
			} else if !math.IsInf(want, 1) {
				estimated, walked = estimated+got, walked+want
			}
		}
	})
	if estimated < 0.9*walked {
		t.Errorf("the estimates are only %.1f%% of the walks", 100*estimated/walked)
	}
}
