package lattice

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// farthestSteps bounds a point's distance from the plan's zero, so that a
// float64 still resolves a small fraction of a step there.
const farthestSteps = 1e13

// spareSteps is the room left on each side of a fitted box.
const spareSteps = 64

// Grid converts between a plan's coordinates and the lattice. A step is a power
// of ten, so whole numbers and short decimals come back unchanged.
type Grid struct {
	// Scale is the number of steps in one of the plan's units.
	Scale  float64
	origin r2.Vec // in steps
}

// Fit returns the finest grid on which box lies between 0 and Span, with a few
// steps to spare. The box must be finite and larger than a point.
func Fit(box r2.Box) Grid {
	size := box.Size()
	farthest := max(-box.Min.X, -box.Min.Y, box.Max.X, box.Max.Y)
	finest := min((Span-4*spareSteps)/max(size.X, size.Y), farthestSteps/farthest)
	scale := math.Pow10(int(math.Floor(math.Log10(finest))))
	return Grid{scale, r2.Vec{X: math.RoundToEven(box.Min.X*scale) - spareSteps, Y: math.RoundToEven(box.Min.Y*scale) - spareSteps}}
}

// Snap returns the lattice point nearest to p, which must be within Margin
// steps of the fitted box.
func (g Grid) Snap(p r2.Vec) Point {
	return Point{
		int32(math.RoundToEven(p.X*g.Scale) - g.origin.X),
		int32(math.RoundToEven(p.Y*g.Scale) - g.origin.Y),
	}
}

// Place returns p in the plan's coordinates.
func (g Grid) Place(p Point) r2.Vec { return g.PlaceSteps(p.Vec()) }

// PlaceSteps is Place for a point between the lattice's.
func (g Grid) PlaceSteps(p r2.Vec) r2.Vec {
	return r2.Vec{X: (p.X + g.origin.X) / g.Scale, Y: (p.Y + g.origin.Y) / g.Scale}
}
