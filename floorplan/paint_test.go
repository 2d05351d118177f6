package floorplan_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

func covers(s floorplan.Shape, p r2.Vec) bool {
	switch s.Kind {
	case floorplan.Wall:
		return false
	case floorplan.Door:
		d, q := r2.Sub(s.Points[1], s.Points[0]), r2.Sub(p, s.Points[0])
		return r2.Dot(d, q) > 0 && r2.Dot(d, q) < r2.Norm2(d) && math.Abs(r2.Cross(d, q)) < r2.Norm(d)*s.Depth/2
	default:
		return windsAround(s.Points, p) && !slices.ContainsFunc(s.Holes, func(h []r2.Vec) bool { return windsAround(h, p) })
	}
}

// isWalkable paints the plan at one point.
func isWalkable(plan floorplan.Plan, p r2.Vec) bool {
	floor, solid := false, false
	for _, s := range plan.Shapes {
		if covers(s, p) {
			floor = floor || s.Kind == floorplan.Floor || s.Kind == floorplan.Room
			solid = s.Kind == floorplan.Obstacle
		}
	}
	return floor && !solid
}

// isWalled paints the plan on a very short line.
func isWalled(plan floorplan.Plan, a, b r2.Vec) bool {
	walled := false
	for _, s := range plan.Shapes {
		if s.Kind != floorplan.Obstacle && covers(s, a) && covers(s, b) {
			walled = false
		}
		walled = walled || crossesAny(drawnWalls(s), a, b)
	}
	return walled
}

func drawnWalls(s floorplan.Shape) (walls [][2]r2.Vec) {
	for _, ring := range append([][]r2.Vec{s.Points}, s.Holes...) {
		for i, p := range ring {
			if s.Kind == floorplan.Room || s.Kind == floorplan.Wall && i+1 < len(ring) {
				walls = append(walls, [2]r2.Vec{p, ring[(i+1)%len(ring)]})
			}
		}
	}
	return walls
}

func TestUntidyPlansMeshAsPainted(t *testing.T) {
	eachUntidy(t, 1200, func(u untidy) {
		if err := u.mesh.Validate(); err != nil {
			t.Fatalf("seed %d: %v", u.seed, err)
		}
		for range 100 {
			p := u.anywhere()
			triangle, ok := u.mesh.Locate(p)
			if ok != isWalkable(u.plan, p) {
				t.Fatalf("seed %d: Locate(%v) is %v, but painting disagrees", u.seed, p, ok)
			}
			if corners := u.mesh.Triangle(max(triangle, 0)); ok && !windsAround(corners[:], p) {
				t.Fatalf("seed %d: %v is not in %v", u.seed, p, corners)
			}
			if got, _ := u.mesh.LocateFrom(p, u.IntN(u.mesh.Triangles()+2)-1); got != triangle {
				t.Fatalf("seed %d: LocateFrom(%v) = %d, want %d", u.seed, p, got, triangle)
			}
		}
	})
}

func TestWallsStandUnlessPaintedOver(t *testing.T) {
	standing, removed := 0, 0
	eachUntidy(t, 1200, func(u untidy) {
		if u.style() == nearlyWhole {
			return // slivers between its shapes are thinner than the probe
		}
		for _, s := range u.plan.Shapes {
			for _, w := range drawnWalls(s) {
				along := r2.Sub(w[1], w[0])
				p, across := r2.Add(w[0], r2.Scale(u.Float64(), along)), r2.Scale(1e-6, r2.Unit(xy(-along.Y, along.X)))
				a, b := r2.Add(p, across), r2.Sub(p, across)
				if w[0] == w[1] || !isWalkable(u.plan, a) || !isWalkable(u.plan, b) {
					continue
				}
				walled := isWalled(u.plan, a, b)
				if u.mesh.Clear(a, b) == walled {
					t.Fatalf("seed %d: the wall at %v should stand: %v", u.seed, p, walled)
				}
				if walled {
					standing++
				} else {
					removed++
				}
			}
		}
	})
	if standing < 100 || removed < 100 {
		t.Errorf("only %d standing and %d removed walls were tried", standing, removed)
	}
}

func TestClearAgreesWithTestingEveryWall(t *testing.T) {
	eachUntidy(t, 400, func(u untidy) {
		walls := u.mesh.Walls()
		for range 50 {
			a, _ := u.onFloor()
			b, _ := u.onFloor()
			if got := u.mesh.Clear(a, b); got == crossesAny(walls, a, b) {
				t.Fatalf("seed %d: Clear(%v, %v) = %v", u.seed, a, b, got)
			}
		}
	})
}

func TestNearestAgreesWithTestingEveryTriangle(t *testing.T) {
	eachUntidy(t, 400, func(u untidy) {
		for range 10 {
			p, region := u.anywhere(), u.IntN(len(u.mesh.Regions())+1)-1
			want := math.Inf(1)
			for triangle := range u.mesh.Triangles() {
				if c := u.mesh.Triangle(triangle); region < 0 || u.mesh.RegionOf(triangle) == region {
					want = min(want, distanceToPolygon(c[:], p))
				}
			}
			q, triangle := u.mesh.Nearest(p, region)
			located, _ := u.mesh.Locate(q)
			if math.Abs(distance(p, q)-want) > 1e-3 || located != triangle || region >= 0 && u.mesh.RegionOf(triangle) != region {
				t.Fatalf("seed %d: Nearest(%v, %d) = %v in %d (located in %d), want it %g away", u.seed, p, region, q, triangle, located, want)
			}
		}
	})
}

func distanceToPolygon(ring []r2.Vec, p r2.Vec) float64 {
	if windsAround(ring, p) {
		return 0
	}
	least := math.Inf(1)
	for i, a := range ring {
		least = min(least, distance(p, nearestOn(a, ring[(i+1)%len(ring)], p)))
	}
	return least
}
