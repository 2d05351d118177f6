package floorplan_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

func glass(s floorplan.Shape) floorplan.Shape {
	s.SeeThrough = true
	return s
}

func TestGlassStopsFeetAndNotEyes(t *testing.T) {
	wall := shape(floorplan.Wall, 5, 0, 5, 10)
	for name, c := range map[string]struct {
		shapes      shapes
		eye         r2.Vec
		regions     int
		floor, seen float64
	}{
		"a pane":                   {shapes{glass(wall)}, xy(1, 5), 2, 100, 100},
		"from on a pane":           {shapes{glass(wall)}, xy(5, 5), 2, 100, 100},
		"a case":                   {shapes{glass(box(floorplan.Obstacle, 4, 4, 6, 6))}, xy(1, 5), 1, 96, 100},
		"from a case's corner":     {shapes{glass(box(floorplan.Obstacle, 4, 4, 6, 6))}, xy(4, 4), 1, 96, 100},
		"a glass room":             {shapes{glass(box(floorplan.Room, 4, 4, 6, 6))}, xy(5, 5), 2, 100, 100},
		"a window":                 {shapes{wall, glass(shape(floorplan.Wall, 5, 4, 5, 6))}, xy(0, 5), 2, 100, 65},
		"a case through a wall":    {shapes{wall, glass(box(floorplan.Obstacle, 4, 4, 6, 6))}, xy(0, 5), 2, 96, 65},
		"a case against a wall":    {shapes{wall, glass(box(floorplan.Obstacle, 3, 4, 5, 6))}, xy(0, 5), 2, 96, 50},
		"a wall over a pane":       {shapes{glass(wall), wall}, xy(1, 5), 2, 100, 50},
		"a wall through a case":    {shapes{glass(box(floorplan.Obstacle, 4, 4, 6, 6)), wall}, xy(1, 5), 2, 96, 50},
		"a door in a pane":         {shapes{glass(wall), door(5, 4, 5, 6, 1)}, xy(1, 5), 1, 100, 100},
		"a window in a thick wall": {shapes{box(floorplan.Obstacle, 4, 0, 5, 10), glass(box(floorplan.Obstacle, 4, 4, 5, 6))}, xy(0, 5), 2, 90, 40 + 2 + 15},
	} {
		m := meshOf(t, append(shapes{ground()}, c.shapes...)...)
		view := m.NewView()
		if err := view.Aim(c.eye, 0); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if len(m.Regions()) != c.regions || math.Abs(m.Area()-c.floor) > 1e-6 || math.Abs(view.Area()-c.seen) > 1e-6 {
			t.Errorf("%s: %d regions of %g, of which %g is seen", name, len(m.Regions()), m.Area(), view.Area())
		}
	}
}

func TestOnlyWhatBlocksCanBeGlass(t *testing.T) {
	if _, err := floorplan.NewMesh(floorplan.Plan{Shapes: shapes{glass(ground())}}); err == nil || !strings.Contains(err.Error(), "see-through") {
		t.Errorf("got %v", err)
	}
}

// Glass that lies beneath every wall and obstacle should be as if absent for sight, and as if opaque for walking.
func TestGlassAgreesWithMeshesThatHaveNone(t *testing.T) {
	hiddenElsewhere := 0
	eachUntidy(t, 300, func(u untidy) {
		floor := box(floorplan.Floor, -20, -20, 40, 40)
		var panes, opaque shapes
		for range 6 {
			switch s := u.shape(); {
			case s.Kind != floorplan.Wall && s.Kind != floorplan.Obstacle:
			case u.IntN(2) == 0:
				panes = append(panes, s)
			default:
				opaque = append(opaque, s)
			}
		}
		feet, eyes := meshOf(t, slices.Concat(shapes{floor}, panes, opaque)...), meshOf(t, append(shapes{floor}, opaque...)...)
		for i := range panes {
			panes[i].SeeThrough = true
		}
		u.mesh = meshOf(t, slices.Concat(shapes{floor}, panes, opaque)...)
		if len(u.mesh.Regions()) != len(feet.Regions()) || math.Abs(u.mesh.Area()-feet.Area()) > 1e-4 {
			t.Fatalf("seed %d: glass changes the floor", u.seed)
		}
		view, twin, finder := u.mesh.NewView(), eyes.NewView(), u.mesh.NewPathFinder()
		eye, _ := u.mesh.Nearest(u.anywhere(), -1)
		_ = twin.Aim(eye, u.aim(t, view, eye)) // its floor is the larger
		if math.Abs(view.Area()-twin.Area()) > 1e-2 || slices.Max(view.Triangles()) >= int32(u.mesh.Triangles()) {
			t.Fatalf("seed %d: %g is seen, want %g", u.seed, view.Area(), twin.Area())
		}
		var seen, hidden []r2.Vec
		for range 60 {
			p := u.anywhere()
			triangle, onFloor := u.mesh.Locate(p)
			other, _ := eyes.Locate(p)
			switch {
			case !onFloor:
			case view.Sees(p, triangle) != twin.Sees(p, other):
				t.Fatalf("seed %d: from %v, %v should be visible: %v", u.seed, eye, p, twin.Sees(p, other))
			case view.Sees(p, triangle):
				seen = append(seen, p)
			default:
				hidden = append(hidden, p)
			}
		}
		for _, p := range hidden[:min(len(hidden), 8)] {
			triangle, _ := u.mesh.Locate(p)
			for _, goal := range seen {
				path, err := finder.Shortest(p, goal)
				if err == nil && view.Distance(p, triangle) > 1.03*path.Length {
					t.Fatalf("seed %d: Distance(%v) = %g, but %v is in sight after %g", u.seed, p, view.Distance(p, triangle), goal, path.Length)
				}
				if _, away := finder.Shortest(p, eye); err == nil && away != nil {
					hiddenElsewhere++
				}
			}
		}
	})
	if hiddenElsewhere < 20 {
		t.Errorf("only %d walks into sight were behind glass", hiddenElsewhere)
	}
}
