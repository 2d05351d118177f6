package canvas_test

import (
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/raster"
)

func TestDashesKeepTheirRhythmAcrossCorners(t *testing.T) {
	var d canvas.Dasher
	for _, points := range [][]r2.Vec{
		{{Y: 2}, {X: 100, Y: 2}},
		{{Y: 2}, {X: 7, Y: 2}, {X: 7, Y: 2}, {X: 33, Y: 2}, {X: 100, Y: 2}, {X: 1e300, Y: 2}},
	} {
		c := raster.New(100, 4, 1)
		d.Polyline(c, points, []float64{10, 10}, 2, canvas.Colour{A: 255})
		for x := 5; x < 100; x += 10 {
			if inked := c.Image().RGBAAt(x, 2).A == 255; inked != (x%20 == 5) {
				t.Errorf("%d points: at %d inked is %v", len(points), x, inked)
			}
		}
	}
}
