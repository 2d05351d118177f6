package floorplan_test

import (
	"fmt"
	"log"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

// A room with a partition, and a door in the partition.
func Example() {
	mesh, err := floorplan.NewMesh(floorplan.Plan{Shapes: []floorplan.Shape{
		{Kind: floorplan.Room, Points: []r2.Vec{{X: 0, Y: 0}, {X: 12, Y: 0}, {X: 12, Y: 8}, {X: 0, Y: 8}}},
		{Kind: floorplan.Wall, Points: []r2.Vec{{X: 6, Y: 0}, {X: 6, Y: 8}}},
		{Kind: floorplan.Door, Points: []r2.Vec{{X: 6, Y: 5}, {X: 6, Y: 6}}, Depth: 0.5},
	}})
	if err != nil {
		log.Fatal(err)
	}
	guard, thief := r2.Vec{X: 3, Y: 1}, r2.Vec{X: 9, Y: 1}

	path, err := mesh.NewPathFinder().Shortest(guard, thief)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("path:", path.Points, "length:", path.Length)

	view := mesh.NewView()
	if err := view.Aim(guard, 0); err != nil {
		log.Fatal(err)
	}
	t, _ := mesh.Locate(thief)
	fmt.Printf("seen: %v, walk into view: %.1f\n", view.Sees(thief, t), view.Distance(thief, t))
	// Output:
	// path: [{3 1} {6 5} {9 1}] length: 10
	// seen: false, walk into view: 5.0
}
