package drawing

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// A Transform maps (x, y) to (Ax + Cy + E, Bx + Dy + F).
type Transform struct{ A, B, C, D, E, F float64 }

// Identity leaves every point where it is.
var Identity = Transform{A: 1, D: 1}

// Translation moves by (x, y).
func Translation(x, y float64) Transform { return Transform{A: 1, D: 1, E: x, F: y} }

// Scaling stretches each axis.
func Scaling(x, y float64) Transform { return Transform{A: x, D: y} }

// Rotation turns the x axis towards the y axis.
func Rotation(radians float64) Transform {
	sin, cos := math.Sincos(radians)
	return Transform{A: cos, B: sin, C: -sin, D: cos}
}

// After returns the transform that applies first and then t.
func (t Transform) After(first Transform) Transform {
	origin := t.Apply(r2.Vec{X: first.E, Y: first.F})
	return Transform{
		A: t.A*first.A + t.C*first.B, B: t.B*first.A + t.D*first.B,
		C: t.A*first.C + t.C*first.D, D: t.B*first.C + t.D*first.D,
		E: origin.X, F: origin.Y,
	}
}

// Apply returns the image of p.
func (t Transform) Apply(p r2.Vec) r2.Vec {
	return r2.Vec{X: t.A*p.X + t.C*p.Y + t.E, Y: t.B*p.X + t.D*p.Y + t.F}
}

// Move replaces each point with its image, and returns the same slice.
func (t Transform) Move(points []r2.Vec) []r2.Vec {
	for i, p := range points {
		points[i] = t.Apply(p)
	}
	return points
}

// Rectangle returns the four corners of a rectangle.
func Rectangle(x, y, width, height float64) []r2.Vec {
	return []r2.Vec{{X: x, Y: y}, {X: x + width, Y: y}, {X: x + width, Y: y + height}, {X: x, Y: y + height}}
}

// Area returns a ring's area, positive when it turns from the x axis towards the y axis.
func Area(ring []r2.Vec) float64 {
	sum := 0.0
	for i := 2; i < len(ring); i++ {
		sum += r2.Cross(r2.Sub(ring[i-1], ring[0]), r2.Sub(ring[i], ring[0]))
	}
	return sum / 2
}

// Bounds returns the smallest box around the points. With no points its Min is above its Max.
func Bounds(lines ...[]r2.Vec) r2.Box {
	inf := math.Inf(1)
	box := r2.Box{Min: r2.Vec{X: inf, Y: inf}, Max: r2.Vec{X: -inf, Y: -inf}}
	for _, line := range lines {
		for _, p := range line {
			box.Min = r2.Vec{X: min(box.Min.X, p.X), Y: min(box.Min.Y, p.Y)}
			box.Max = r2.Vec{X: max(box.Max.X, p.X), Y: max(box.Max.Y, p.Y)}
		}
	}
	return box
}
