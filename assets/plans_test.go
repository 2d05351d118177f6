package assets_test

import (
	"os"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

func TestEachPlanIsOneRegion(t *testing.T) {
	for _, name := range []string{"arena", "conference", "office", "town", "open"} {
		mesh, err := floorplan.NewMesh(readPlan(t, "plans/"+name+".toml"))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if err := mesh.Validate(); err != nil || len(mesh.Regions()) != 1 {
			t.Errorf("%s has %d regions; %v", name, len(mesh.Regions()), err)
		}
	}
}

func readPlan(t *testing.T, path string) floorplan.Plan {
	t.Helper()
	var file struct {
		Plan struct {
			Shape []struct {
				Kind   floorplan.Kind
				Points [][2]float64
				Depth  float64
			}
		}
	}
	data, err := os.ReadFile(path)
	if err == nil {
		err = toml.Unmarshal(data, &file)
	}
	if err != nil {
		t.Fatal(err)
	}
	var plan floorplan.Plan
	for _, s := range file.Plan.Shape {
		shape := floorplan.Shape{Kind: s.Kind, Depth: s.Depth}
		for _, p := range s.Points {
			shape.Points = append(shape.Points, r2.Vec{X: p[0], Y: p[1]})
		}
		plan.Shapes = append(plan.Shapes, shape)
	}
	return plan
}
