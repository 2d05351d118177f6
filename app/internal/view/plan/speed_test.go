package plan_test

import (
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/canvas/raster"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// BenchmarkTwoThousandShapes draws whole frames in software, of a thousand rooms and a thousand doors.
func BenchmarkTwoThousandShapes(b *testing.B) {
	var rooms, doors []floorplan.Shape
	for i := range 1000 {
		x, y := float64(i%40)*5, float64(i/40)*5
		rooms = append(rooms, floorplan.Shape{Kind: floorplan.Room, Points: []r2.Vec{{X: x, Y: y}, {X: x + 5, Y: y}, {X: x + 5, Y: y + 5}, {X: x, Y: y + 5}}})
		doors = append(doors, floorplan.Shape{Kind: floorplan.Door, Points: []r2.Vec{{X: x, Y: y + 2}, {X: x, Y: y + 3}}, Depth: 0.2})
	}
	for _, name := range []string{"unselected", "selected", "moving", "turning"} {
		b.Run(name, func(b *testing.B) {
			a, screen := newPlan(b), raster.New(1024, 640, 1)
			a.desk.Stage.Change(scenario.Drawn(floorplan.Plan{Shapes: append(rooms, doors...)}, "m")...)
			a.desk.Player().Pause()
			a.Send()
			a.Press("f")
			if name != "unselected" {
				a.Press("ctrl+a")
			}
			from := a.at(52.5, 50)
			if name == "turning" {
				from = a.Find("plan/handle/turn")
			}
			if name == "moving" || name == "turning" {
				a.Input.Buttons = ui.Primary
			}
			a.Point(from)
			for i := 0; b.Loop(); i++ {
				a.Input.Pointer = r2.Add(from, r2.Vec{X: float64(10 + i%50)})
				a.desk.Frame(a.Input, screen)
			}
		})
	}
}
