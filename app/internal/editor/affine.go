package editor

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

// An affine is a move, turn, flip or stretch: where the two unit vectors go, and where the origin does.
type affine struct{ x, y, origin r2.Vec }

var identity = translation(r2.Vec{})

func translation(by r2.Vec) affine { return affine{r2.Vec{X: 1}, r2.Vec{Y: 1}, by} }

// rotation turns the x axis towards the y axis, about the origin.
func rotation(degrees float64) affine {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	if math.Mod(degrees, 90) == 0 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	return affine{x: r2.Vec{X: cos, Y: sin}, y: r2.Vec{X: -sin, Y: cos}}
}

func scaling(by r2.Vec) affine { return affine{x: r2.Vec{X: by.X}, y: r2.Vec{Y: by.Y}} }

func (a affine) vector(v r2.Vec) r2.Vec { return r2.Add(r2.Scale(v.X, a.x), r2.Scale(v.Y, a.y)) }

func (a affine) point(p r2.Vec) r2.Vec { return r2.Add(a.vector(p), a.origin) }

// then returns a followed by b.
func (a affine) then(b affine) affine { return affine{b.vector(a.x), b.vector(a.y), b.point(a.origin)} }

// about returns the same change made about a centre instead of the origin.
func (a affine) about(centre r2.Vec) affine {
	return translation(r2.Scale(-1, centre)).then(a).then(translation(centre))
}

func (a affine) ring(points []r2.Vec) []r2.Vec {
	out := make([]r2.Vec, len(points))
	for i, p := range points {
		out[i] = tidy(a.point(p))
	}
	return out
}

func (a affine) shape(s floorplan.Shape) floorplan.Shape {
	if s.Kind == floorplan.Door && len(s.Points) == 2 {
		widening := r2.Norm(a.vector(edgeAt(s, vertex{}).direction()))
		s.Depth = tidyNumber(s.Depth * math.Abs(r2.Cross(a.x, a.y)) / widening)
	}
	s.Points = a.ring(s.Points)
	s.Holes = slices.Clone(s.Holes)
	for i, hole := range s.Holes {
		s.Holes[i] = a.ring(hole)
	}
	return s
}

// degreesOf returns the angle from the x axis to v.
func degreesOf(v r2.Vec) float64 { return math.Atan2(v.Y, v.X) * 180 / math.Pi }
