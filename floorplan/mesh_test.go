package floorplan_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

type shapes = []floorplan.Shape

func ground() floorplan.Shape { return box(floorplan.Floor, 0, 0, 10, 10) }

func holed(s floorplan.Shape, holes ...floorplan.Shape) floorplan.Shape {
	for _, hole := range holes {
		s.Holes = append(s.Holes, hole.Points)
	}
	return s
}

func TestAreasAndRegions(t *testing.T) {
	const floor, room, obstacle, wall = floorplan.Floor, floorplan.Room, floorplan.Obstacle, floorplan.Wall
	for name, want := range map[string]struct {
		shapes  shapes
		area    float64
		regions int
	}{
		"hole sharing an edge with the outline": {shapes{holed(ground(), box(floor, 0, 2, 3, 4))}, 94, 1},
		"holes sharing an edge":                 {shapes{holed(ground(), box(floor, 2, 2, 4, 4), box(floor, 4, 2, 6, 5))}, 90, 1},
		"holes overlapping":                     {shapes{holed(ground(), box(floor, 2, 2, 4, 4), box(floor, 3, 3, 5, 5))}, 93, 1},
		"hole touching two outer walls":         {shapes{holed(ground(), shape(floor, 5, 0, 6, 5, 5, 10, 4, 5))}, 90, 2},
		"obstacle over the outline":             {shapes{ground(), box(obstacle, 8, 8, 15, 15)}, 96, 1},
		"tiny obstacles":                        {shapes{ground(), box(obstacle, 5, 5, 5+1e-7, 5+1e-7), box(obstacle, 2, 2, 2+1e-13, 2+1e-13)}, 100, 1},
		"nearly collinear obstacle":             {shapes{ground(), shape(obstacle, 1, 1, 5, 5+1e-12, 9, 9, 3, 3-1e-9)}, 100, 1},
		"repeated points":                       {shapes{shape(floor, 0, 0, 0, 0, 4, 0, 4, 4, 4, 4, 0, 4, 0, 0)}, 16, 1},
		"bow tie":                               {shapes{shape(floor, 0, 0, 4, 4, 4, 0, 0, 4)}, 8, 2},
		"shapes with too few points":            {shapes{ground(), shape(wall, 1, 1), shape(obstacle), shape(floor, 2, 2, 3, 3)}, 100, 1},
		"floors side by side":                   {shapes{ground(), box(floor, 10, 0, 12, 5)}, 110, 1},
		"floor beside a room":                   {shapes{box(room, 0, 0, 10, 10), box(floor, 10, 0, 12, 5)}, 110, 2},
		"floor into a room":                     {shapes{box(room, 0, 0, 10, 10), box(floor, 9, 1, 12, 5)}, 108, 1},
		"rooms with a door":                     {shapes{box(room, 0, 0, 5, 5), box(room, 5, 0, 9, 5), door(5, 1, 5, 2, 1)}, 45, 1},
		"door of no depth":                      {shapes{ground(), shape(wall, 0, 1, 9, 10), door(3, 4, 4, 5, 0)}, 100, 1},
		"door through an obstacle":              {shapes{ground(), box(obstacle, 4, 0, 6, 10), door(5, 1, 5, 2, 3)}, 82, 1},
		"door across a gap":                     {shapes{box(room, 0, 0, 4, 5), box(room, 5, 0, 9, 5), door(4.5, 1, 4.5, 2, 3)}, 40, 2},
		"wall over a door":                      {shapes{ground(), door(5, 1, 5, 2, 1), shape(wall, 5, 0, 5, 10)}, 100, 2},
		"wall ending on slanted walls":          {shapes{shape(room, 0, 0, 9, 3, 9, 13, 0, 7), shape(wall, 1, 1.0/3, 1, 7+2.0/3)}, 76.5, 2},
		"stray wall far away":                   {shapes{box(floor, 0, 0, 0.5, 0.5), shape(wall, 1e11, 0, 1e11, 1)}, 0.25, 1},
		"survey coordinates":                    {shapes{box(floor, 512345.5, 5412345.25, 512355.5, 5412355.25)}, 100, 1},
		"huge":                                  {shapes{box(floor, -1e12, -1e12, 1e12, 1e12)}, 4e24, 1},
		"small":                                 {shapes{box(floor, 0, 0, 1e-8, 1e-8)}, 1e-16, 1},
	} {
		t.Run(name, func(t *testing.T) {
			if m := meshOf(t, want.shapes...); math.Abs(m.Area()/want.area-1) > 1e-8 || len(m.Regions()) != want.regions {
				t.Errorf("area %g in %d regions, want %g in %d", m.Area(), len(m.Regions()), want.area, want.regions)
			}
		})
	}
}

func TestWindingDoesNotChangeTheMesh(t *testing.T) {
	triangles := func(m *floorplan.Mesh) (all [][3]r2.Vec) {
		for t := range m.Triangles() {
			all = append(all, m.Triangle(t))
		}
		return all
	}
	eachUntidy(t, 200, func(u untidy) {
		for _, s := range u.plan.Shapes {
			slices.Reverse(s.Points)
		}
		if !reflect.DeepEqual(triangles(u.mesh), triangles(meshOf(t, u.plan.Shapes...))) {
			t.Fatalf("seed %d", u.seed)
		}
	})
}

func TestWallsAreListedOnceWithTheirOwnDecimals(t *testing.T) {
	walls := meshOf(t, ground(), shape(floorplan.Wall, 0.1, 0.7, 3.3, 9.99)).Walls()
	drawn := func(w [2]r2.Vec) bool {
		return slices.Contains(w[:], xy(0.1, 0.7)) && slices.Contains(w[:], xy(3.3, 9.99))
	}
	if len(walls) != 5 || !slices.ContainsFunc(walls, drawn) {
		t.Errorf("walls = %v", walls)
	}
}

func TestMainRegion(t *testing.T) {
	outline := func(low, high float64) floorplan.Shape {
		return holed(box(floorplan.Obstacle, low-0.5, low-0.5, high+0.5, high+0.5), box(0, low, low, high, high))
	}
	for name, want := range map[string]struct {
		shapes shapes
		area   float64
	}{
		"building in a picture": {shapes{ground(), outline(3, 7)}, 16},
		"hut in a field":        {shapes{ground(), outline(3, 4)}, 96},
		"field cut by a wall":   {shapes{ground(), shape(floorplan.Wall, 8, 0, 8, 10)}, 80},
		"room in a hall":        {shapes{box(floorplan.Room, 0, 0, 10, 10), box(floorplan.Room, 2, 2, 7, 7)}, 75},
		"cave touching bounds":  {shapes{shape(floorplan.Floor, 5, 0, 10, 5, 5, 10, 0, 10, 0, 5), outline(3.5, 6.5)}, 46.5},
	} {
		m := meshOf(t, want.shapes...)
		if got := m.Regions()[m.MainRegion()].Area; math.Abs(got-want.area) > 1e-9 {
			t.Errorf("%s: the main region's area is %g, want %g", name, got, want.area)
		}
	}
}

// hatching is walls that make a grid, and so cross count² times.
func hatching(count int) shapes {
	plan := shapes{ground()}
	for i := range count {
		at := 1 + 8*float64(i)/float64(count)
		plan = append(plan, shape(floorplan.Wall, at, 0.5, at, 9.5), shape(floorplan.Wall, 0.5, at, 9.5, at))
	}
	return plan
}

func TestBadPlansAreRefusedWithTheCause(t *testing.T) {
	for cause, plan := range map[string]shapes{
		"no floor":                         {shape(floorplan.Wall, 0, 0, 1, 1)},
		"no floor to":                      {ground(), box(floorplan.Obstacle, -1, -1, 11, 11)},
		"no floor to walk":                 {shape(floorplan.Floor, 0, 0, 1, 1, 2, 2)},
		"shape 2 (wall): the point (NaN":   {ground(), shape(floorplan.Wall, math.NaN(), 0, 1, 1)},
		"shape 1 (floor): the point (+Inf": {holed(ground(), shape(0, math.Inf(1), 0))},
		"(1e+300, 0)":                      {box(floorplan.Floor, 0, 0, 1e300, 1)},
		"scale the plan up":                {box(floorplan.Floor, 0, 0, 1e-300, 1e-300)},
		"move it nearer":                   {shape(floorplan.Floor, 9e11, 9e11, 9e11+100, 9e11, 9e11, 9e11+100)},
		"too small for a plan":             {ground(), shape(floorplan.Wall, 5, 5, 1e11, 5)},
		"a door needs 2 points":            {ground(), shape(floorplan.Door, 1, 1)},
		"the depth is NaN":                 {ground(), door(1, 1, 2, 2, math.NaN())},
		"can have holes":                   {ground(), holed(shape(floorplan.Wall, 1, 1, 2, 2), ground())},
		"no such kind":                     {box(9, 0, 0, 1, 1)},
		"1000001 vertices":                 {{Points: make([]r2.Vec, floorplan.MaxVertices+1)}},
		"more than the limit of 500000":    hatching(750),
	} {
		_, err := floorplan.NewMesh(floorplan.Plan{Shapes: plan})
		if err == nil || !strings.Contains(err.Error(), cause) || errors.Is(err, floorplan.ErrNoFloor) != strings.HasPrefix(cause, "no floor") {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestNoWayThroughTouchingPoints(t *testing.T) {
	for name, c := range map[string]struct {
		shapes   shapes
		from, to r2.Vec
		length   float64
	}{
		"hole's vertex on the outer wall": {shapes{holed(ground(), shape(0, 5, 0, 6, 4, 4, 4))}, xy(4, 0), xy(6, 0), 10},
		"corner where two walls meet": {
			shapes{ground(), shape(floorplan.Wall, 5, 5, 5, 8), shape(floorplan.Wall, 5, 5, 8, 5)}, xy(4, 4), xy(6, 6), math.Sqrt(17) + math.Sqrt(5),
		},
		"blocks that touch diagonally": {
			shapes{ground(), box(floorplan.Obstacle, 5, 4, 6, 5), box(floorplan.Obstacle, 4, 5, 5, 6)}, xy(4, 4), xy(6, 6), 4,
		},
		"along a thin wall with a spur on each side": {
			shapes{ground(), shape(floorplan.Wall, 2, 5, 8, 5), shape(floorplan.Wall, 5, 2, 5, 8)}, xy(1, 5), xy(9, 5), 10,
		},
	} {
		m := meshOf(t, c.shapes...)
		view := m.NewView()
		path, err := m.NewPathFinder().Shortest(c.from, c.to)
		if err := errors.Join(err, view.Aim(c.from, 0)); err != nil || math.Abs(path.Length-c.length) > 1e-9 {
			t.Errorf("%s: %v, %v; want length %g", name, path, err, c.length)
		}
		if triangle, _ := m.Locate(c.to); m.Clear(c.from, c.to) || view.Sees(c.to, triangle) {
			t.Errorf("%s: sight is not blocked", name)
		}
	}
}

func TestClearMayGrazeOnEitherSide(t *testing.T) {
	m := meshOf(t, ground(), box(floorplan.Obstacle, 2, 5, 3, 6), box(floorplan.Obstacle, 4, 4, 5, 5), shape(floorplan.Wall, 6, 5, 8, 5, 8, 7))
	if !m.Clear(xy(1, 5), xy(9, 5)) || !m.Clear(xy(9, 5), xy(1, 5)) {
		t.Error("the line is blocked")
	}
}

func TestATouchingCornerBelongsToItsSouthEastCell(t *testing.T) {
	finder := meshOf(t, box(floorplan.Floor, 0, 0, 1, 1), box(floorplan.Floor, 1, 1, 2, 2)).NewPathFinder()
	if _, err := finder.Shortest(xy(1, 1), xy(1.5, 1.5)); err != nil {
		t.Error(err)
	}
	if _, err := finder.Shortest(xy(1, 1), xy(0.5, 0.5)); !errors.Is(err, floorplan.ErrNoPath) {
		t.Errorf("to the other island: %v", err)
	}
}

func TestAwkwardViewpoints(t *testing.T) {
	view := meshOf(t, ground(), shape(floorplan.Wall, 0, 1, 3, 10), box(floorplan.Obstacle, 8, 8, 10, 10)).NewView()
	for _, c := range []struct {
		name string
		eye  r2.Vec
		area float64
	}{
		{"a hair left of a wall", xy(1-1e-13, 4), 13.5},
		{"a hair right of a wall", xy(1+1e-13, 4), 100 - 13.5 - 4},
		{"on the wall", xy(1, 4), 100 - 13.5 - 4},
		{"on an outer corner", xy(0, 10), 13.5},
		{"on an obstacle's corner", xy(8, 8), 100 - 13.5 - 4},
	} {
		if err := view.Aim(c.eye, 0); err != nil || math.Abs(view.Area()-c.area) > 1e-5 || math.Abs(signedArea(view.Polygon())-c.area) > 1e-5 {
			t.Errorf("%s: area %g of %v, %v; want %g", c.name, view.Area(), view.Polygon(), err, c.area)
		}
	}
}

func TestPointsOffTheFloor(t *testing.T) {
	m := meshOf(t, ground(), box(floorplan.Obstacle, 4, 4, 6, 6))
	view, finder := m.NewView(), m.NewPathFinder()
	for _, p := range []r2.Vec{xy(5, 5), xy(-1, 5), xy(1e300, -1e300), xy(math.Inf(1), 5), xy(5, math.NaN())} {
		_, pathErr := finder.Shortest(xy(1, 1), p)
		if err := view.Aim(p, 0); !errors.Is(err, floorplan.ErrOffFloor) || !errors.Is(pathErr, floorplan.ErrOffFloor) {
			t.Errorf("%v: %v, and %v", p, err, pathErr)
		}
		for hint := range m.Triangles() {
			if triangle, ok := m.LocateFrom(p, hint); ok || m.Clear(p, p) || view.Sees(p, triangle) || !math.IsInf(view.Distance(p, triangle), 1) {
				t.Errorf("%v is taken to be on the floor", p)
			}
		}
		nearest, triangle := m.Nearest(p, -1)
		if _, ok := m.Locate(nearest); ok == math.IsNaN(p.Y) || ok != (triangle >= 0) {
			t.Errorf("Nearest(%v) = %v, %d", p, nearest, triangle)
		}
	}
	if view.Aim(xy(1, 1), math.NaN()) == nil || view.Aim(xy(1, 1), -1) == nil {
		t.Error("a bad radius was accepted")
	}
}
