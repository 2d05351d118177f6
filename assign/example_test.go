package assign_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/assign"
)

// Two players in Europe and two in Australia stand in a row, with a server site
// on each continent.
func Example() {
	europe, australia := []float64{10, 140}, []float64{140, 15} // one way, to each site
	scene := assign.Scene{Sites: 2, Hearing: assign.DefaultHearing(), Voices: []assign.Voice{
		{Position: r2.Vec{X: 0}, UpMs: europe, DownMs: europe},
		{Position: r2.Vec{X: 15}, UpMs: europe, DownMs: europe},
		{Position: r2.Vec{X: 45}, UpMs: australia, DownMs: australia},
		{Position: r2.Vec{X: 60}, UpMs: australia, DownMs: australia},
	}}
	var links assign.Links
	if err := links.Find(scene); err != nil {
		log.Fatal(err)
	}
	assigner, err := assign.NewOptimised(assign.DefaultOptimised())
	if err != nil {
		log.Fatal(err)
	}

	problem := assign.NewProblem(&links)
	for _, problem.Budget = range []int{6, 3} {
		result, err := assigner.Assign(context.Background(), problem)
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Printf("sites %v: %+v, %s\n", result.Site, links.Score(result.Site), result.Note)
	}
	// Output:
	// sites [0 0 1 1]: {DeviationMs:105 Uploads:6 Late:2}, proved optimal
	// a budget of 3 uploads cannot be met: everyone who is heard needs one, so the smallest budget that works is 4
}
