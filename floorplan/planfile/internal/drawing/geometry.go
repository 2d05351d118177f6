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

// Inverse returns the transform that undoes t.
func (t Transform) Inverse() Transform {
	det := t.A*t.D - t.B*t.C
	return Transform{A: t.D / det, B: -t.B / det, C: -t.C / det, D: t.A / det}.After(Translation(-t.E, -t.F))
}

// Between returns the point that is a share of the way from a to b.
func Between(a, b r2.Vec, share float64) r2.Vec { return r2.Add(a, r2.Scale(share, r2.Sub(b, a))) }

// Grown returns a box with a margin added on every side.
func Grown(b r2.Box, margin float64) r2.Box {
	by := r2.Vec{X: margin, Y: margin}
	return r2.Box{Min: r2.Sub(b.Min, by), Max: r2.Add(b.Max, by)}
}

// Length returns the length of a path.
func Length(path []r2.Vec) float64 {
	sum := 0.0
	for i := 1; i < len(path); i++ {
		sum += r2.Norm(r2.Sub(path[i], path[i-1]))
	}
	return sum
}

// Circumcentre returns the centre of the circle through the origin, a and b.
func Circumcentre(a, b r2.Vec) r2.Vec {
	towards := r2.Sub(r2.Scale(r2.Norm2(a), b), r2.Scale(r2.Norm2(b), a))
	return r2.Scale(0.5/r2.Cross(a, b), r2.Vec{X: towards.Y, Y: -towards.X})
}

// Ellipse returns points from one angle of an ellipse through a sweep of at most a turn, both in
// radians. They are 3° apart, which loses a two-thousandth of a circle's area.
func Ellipse(centre, axis, across r2.Vec, from, sweep float64) []r2.Vec {
	const stepsInTurn = 120
	steps := 3
	if n := math.Ceil(math.Abs(sweep) / (2 * math.Pi) * stepsInTurn); n > 3 {
		steps = int(min(n, stepsInTurn))
	}
	points := make([]r2.Vec, steps+1)
	for i := range points {
		sin, cos := math.Sincos(from + sweep*float64(i)/float64(steps))
		points[i] = r2.Add(centre, r2.Add(r2.Scale(cos, axis), r2.Scale(sin, across)))
	}
	return points
}

// Arc returns the points after from of a circular arc that turns through a sweep on its way to another.
func Arc(from, to r2.Vec, sweep float64) []r2.Vec {
	const straight = 1e-6
	if !(math.Abs(sweep) > straight) || from == to {
		return []r2.Vec{to}
	}
	chord := r2.Sub(to, from)
	centre := r2.Add(Between(from, to, 0.5), r2.Scale(0.5/math.Tan(sweep/2), Left(chord)))
	axis := r2.Sub(from, centre)
	points := Ellipse(centre, axis, Left(axis), 0, sweep)
	points[len(points)-1] = to
	return points[1:]
}

// Left turns a vector a quarter turn from x towards y.
func Left(v r2.Vec) r2.Vec { return r2.Vec{X: -v.Y, Y: v.X} }

// Crossing returns how far along from a to b that segment meets the one from c to d, as a share.
func Crossing(a, b, c, d r2.Vec) (share float64, ok bool) {
	ab, cd := r2.Sub(b, a), r2.Sub(d, c)
	turn := r2.Cross(ab, cd)
	share = r2.Cross(r2.Sub(c, a), cd) / turn
	other := r2.Cross(r2.Sub(c, a), ab) / turn
	return share, share > 0 && share < 1 && other >= 0 && other <= 1
}

// Cubic returns a point of the Bézier curve from a to d, whose control points are b and c.
func Cubic(a, b, c, d r2.Vec, t float64) r2.Vec {
	middle := Between(b, c, t)
	return Between(Between(Between(a, b, t), middle, t), Between(middle, Between(c, d, t), t), t)
}
