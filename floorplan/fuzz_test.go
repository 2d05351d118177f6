package floorplan_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

// planFromBytes reads shapes of a kind, a count, and two bytes a point. A byte is
// a whole number and a few lattice steps, so that much nearly coincides.
func planFromBytes(data []byte) (plan floorplan.Plan) {
	number := func(b byte) float64 { return float64(b&15) + float64(int8(b)>>4)*1e-7 }
	for len(data) >= 2 {
		s := floorplan.Shape{Kind: floorplan.Kind(data[0] % 5), Depth: number(data[0]&0x73) / 2}
		count, asHole := 2+int(data[1]%8), data[1] >= 192
		for data = data[2:]; len(s.Points) < count && len(data) >= 2; data = data[2:] {
			s.Points = append(s.Points, xy(number(data[0]), number(data[1])))
		}
		switch last := len(plan.Shapes) - 1; {
		case asHole && last >= 0 && plan.Shapes[last].Kind < floorplan.Wall:
			plan.Shapes[last].Holes = append(plan.Shapes[last].Holes, s.Points)
		case s.Kind != floorplan.Door || len(s.Points) == 2:
			plan.Shapes = append(plan.Shapes, s)
		}
	}
	return plan
}

func FuzzNewMesh(f *testing.F) {
	square := []byte{0, 2, 0, 0, 15, 0, 15, 15, 0, 15}
	f.Add(square)
	f.Add(append(slices.Clone(square), 3, 3, 0, 1, 15, 0x12, 0x10, 0x11, 0x1f, 0xf2, 7, 7, 4, 0, 3, 1, 5, 2))
	f.Add(append(slices.Clone(square), 0, 193, 0, 5, 5, 5, 5, 0x25, 1, 4, 2, 2, 9, 9, 0x12, 0xe2, 9, 0x19, 2, 9, 9, 2))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := floorplan.NewMesh(planFromBytes(data[:min(len(data), 200)]))
		if err != nil {
			if !errors.Is(err, floorplan.ErrNoFloor) && !strings.Contains(err.Error(), "too small for a plan") {
				t.Fatal(err)
			}
			return
		}
		if err := m.Validate(); err != nil {
			t.Fatal(err)
		}
		view, finder := m.NewView(), m.NewPathFinder()
		for i := range min(m.Triangles(), 20) {
			c := m.Triangle(i * m.Triangles() / min(m.Triangles(), 20))
			checkQueries(t, m, view, finder, r2.Scale(0.5, r2.Add(c[0], c[i%2])), m.Triangle(i)[1])
		}
	})
}

// checkQueries checks what must hold for any two points of the floor.
func checkQueries(t *testing.T, m *floorplan.Mesh, view *floorplan.View, finder *floorplan.PathFinder, a, b r2.Vec) {
	t.Helper()
	if err := view.Aim(a, math.Mod(math.Abs(b.X), 4)); err != nil {
		if triangle, ok := m.Locate(a); !ok || !isCrack(m.Triangle(triangle)) {
			t.Fatal(err)
		}
		return
	}
	if area := view.Area(); !(area >= 0 && area <= m.Area()+1e-9) || math.IsNaN(signedArea(view.Polygon())) {
		t.Fatalf("%v sees an area of %g", a, area)
	}
	from, _ := m.Locate(a)
	to, _ := m.Locate(b)
	path, err := finder.Shortest(a, b)
	if joined := m.RegionOf(from) == m.RegionOf(to); joined != (err == nil) {
		t.Fatalf("from %v to %v: %v", a, b, err)
	}
	if got := view.Distance(b, to); err == nil && !(got <= 1.03*path.Length+1e-3) {
		t.Fatalf("%v is %g from the view of %v, but %g from the eye", b, got, a, path.Length)
	}
}

// isCrack reports whether a triangle is only a few lattice steps wide.
func isCrack(c [3]r2.Vec) bool {
	return 2*signedArea(c[:])/max(distance(c[0], c[1]), distance(c[1], c[2]), distance(c[2], c[0])) < 1e-6
}
