package planfile_test

import (
	"fmt"
	"log"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile"
)

func ExampleRead() {
	hall, err := planfile.Read("testdata/hall.svg", planfile.Options{Walls: []string{"Pillars"}})
	if err != nil {
		log.Fatal(err)
	}
	mesh, err := floorplan.NewMesh(hall.Plan)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.0f %s², %s\n", mesh.Area(), hall.Unit, hall.Warnings[0])
	// Output: 192 m², skipped <text>
}
