package plan_test

import (
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/editor"
	"github.com/throngsim/throng/app/internal/window/xtest"
	"github.com/throngsim/throng/assets"
	"github.com/throngsim/throng/floorplan"
)

// aim returns the move to a target of a demo script.
func (v *visitor) aim(target string) string {
	var p r2.Vec
	if n, _ := fmt.Sscanf(target, "plan@%g,%g", &p.X, &p.Y); n == 2 {
		return v.to(p.X, p.Y)
	}
	v.see(target, func() bool { return v.Places[target] != r2.Vec{} })
	return fmt.Sprintf(" mousemove %.0f %.0f ", v.Places[target].X, v.Places[target].Y)
}

// perform makes a demo's gestures with xdotool, up to the one that leaves the view, and counts them.
func (v *visitor) perform(script string) (gestures int) {
	for line := range strings.Lines(script) {
		verb, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		targets := strings.Fields(rest)
		switch {
		case rest == "views/Updates":
			return gestures
		case verb == "key":
			v.Do("key " + strings.Replace(rest, "enter", "Return", 1))
			v.see("the plan", func() bool { return len(v.Shapes) > 0 })
		case verb == "type":
			v.Type(rest)
		case verb == "point":
			v.Do(v.aim(rest))
		case verb == "click":
			v.Do(v.aim(rest) + "click 1")
		case verb == "drag":
			v.Do(v.aim(targets[0]) + "mousedown 1" + v.aim(targets[1]) + "mouseup 1")
		default:
			continue
		}
		gestures++
	}
	return gestures
}

func TestTheDemosMuseumTakesAtMostFortyGesturesInTheRealWindow(t *testing.T) {
	folder := t.TempDir()
	v := &visitor{Display: xtest.Open(t, "1280x800"), folder: folder}
	v.launch()
	v.Do("key ctrl+n")
	v.seeShapes(1)
	v.Do("key space") // no part of the drawing: a still crowd makes the test quicker
	start := v.sight
	demo, _ := assets.Demos.Find("draw")
	_, script, _ := strings.Cut(demo.Text, "key ctrl+n")
	gestures := 1 + v.perform(script)
	v.see("the hot point", func() bool { return len(v.HotPoints) == 1 })
	t.Logf("%d gestures", gestures)
	if gestures > 40 {
		t.Error("that is too many")
	}
	checkMuseum(t, v.sight)
	drawn := v.sight
	alike := func(want sight) func() bool {
		return func() bool {
			return reflect.DeepEqual(v.Shapes, want.Shapes) && slices.Equal(v.HotPoints, want.HotPoints) &&
				slices.EqualFunc(v.Groups, want.Groups, editor.SameGroup)
		}
	}

	file := filepath.Join(folder, "museum.toml")
	v.Do("key ctrl+s")
	v.Do("type " + file)
	v.Do("key Return")
	v.AwaitTitle("^museum.toml - ")
	v.see("the start", func() bool {
		v.Do("key ctrl+z")
		return alike(start)()
	})

	_ = v.child.Process.Kill()
	v.folder = t.TempDir()
	v.launch()
	v.Do("key ctrl+o")
	v.Do("type " + file)
	v.Do("key Return")
	v.AwaitTitle("^museum.toml - ")
	v.Do("key 4")
	v.see("the museum as it was saved", alike(drawn))
}

func checkMuseum(t *testing.T, s sight) {
	var pillars []r2.Vec
	var hall, wing, glass bool
	for _, shape := range s.Shapes {
		box, _ := editor.Document{Plan: floorplan.Plan{Shapes: []floorplan.Shape{shape}}}.Bounds()
		side := r2.Sub(shape.Points[1], shape.Points[0])
		switch {
		case shape.Kind == floorplan.Room:
			hall = hall || len(shape.Points) > 20 && strings.HasPrefix(shape.Label, "The Hall of")
			wing = wing || len(shape.Points) == 4 && math.Abs(math.Atan2(side.Y, side.X)-math.Pi/6) < 1e-6
		case shape.SeeThrough:
			glass = shape.Kind == floorplan.Obstacle
		case shape.Kind == floorplan.Obstacle:
			pillars = append(pillars, box.Center())
		}
	}
	for i, p := range pillars {
		if want := (r2.Vec{X: float64(6 + i%6*2), Y: float64(4 + i/6*7)}); r2.Norm(r2.Sub(p, want)) > 1e-6 {
			t.Errorf("pillar %d is at %v, want %v", i, p, want)
		}
	}
	mesh, err := floorplan.NewMesh(floorplan.Plan{Shapes: s.Shapes})
	if err != nil || len(mesh.Regions()) != 1 || !hall || !wing || !glass || len(pillars) != 12 {
		t.Errorf("hall %v, wing %v, glass %v, %d pillars and error %v in %v", hall, wing, glass, len(pillars), err, s.Shapes)
	}
	if g := s.Groups; len(g) != 2 || g[0].Name != "Visitors" || g[1].Name != "School party" || g[0].Area != nil || len(g[1].Area) != 2 {
		t.Errorf("the groups are %+v", g)
	}
}
