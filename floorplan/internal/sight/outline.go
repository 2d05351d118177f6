package sight

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// chordRadians is the most of the view's circle that one side of its polygon stands for.
const chordRadians = math.Pi / 90

// span is a stretch of the visible area's outline: some of a wall, or an arc at
// the radius. Where one span does not end at the start of the next, the outline
// runs along a ray between them. That is a window, with hidden floor beside it.
type span struct {
	from, to r2.Vec
	arc      bool
	cone     int32 // the last cone on the way here
}

// addSpans ends a cone on the segment from a to b, or at the radius if that is nearer.
func (v *View) addSpans(a, b r2.Vec, cone int32) {
	radius2 := v.radius * v.radius
	aOutside, bOutside := r2.Norm2(a) > radius2, r2.Norm2(b) > radius2
	if !aOutside && !bOutside {
		v.spans = append(v.spans, span{a, b, false, cone})
		return
	}
	along := r2.Sub(b, a)
	middle, half := meetCircle(a, along, radius2)
	if missesCircle := !(half > 0 && middle-half < 1 && middle+half > 0); missesCircle {
		v.spans = append(v.spans, span{v.onCircle(a), v.onCircle(b), true, cone})
		return
	}
	in, out := a, b
	if bOutside {
		out = r2.Add(a, r2.Scale(middle+half, along))
	}
	if aOutside {
		in = r2.Add(a, r2.Scale(middle-half, along))
		v.spans = append(v.spans, span{v.onCircle(a), in, true, cone})
	}
	v.spans = append(v.spans, span{in, out, false, cone})
	if bOutside {
		v.spans = append(v.spans, span{out, v.onCircle(b), true, cone})
	}
}

// meetCircle returns the multiples of along, middle ± half, at which a line from
// start meets a circle around the eye. half is 0 if it misses.
func meetCircle(start, along r2.Vec, radius2 float64) (middle, half float64) {
	middle = -r2.Dot(start, along) / r2.Norm2(along)
	return middle, math.Sqrt(max(0, radius2-r2.Norm2(r2.Add(start, r2.Scale(middle, along)))) / r2.Norm2(along))
}

func (v *View) onCircle(p r2.Vec) r2.Vec { return r2.Scale(v.radius/length(p), p) }

// length is r2.Norm without its guard against overflow, which steps do not need.
func length(p r2.Vec) float64 { return math.Sqrt(r2.Norm2(p)) }

func (s *span) radians() float64 {
	return math.Atan2(math.Abs(r2.Cross(s.from, s.to)), r2.Dot(s.from, s.to))
}

// Area returns the visible area in the plan's units, with arcs counted as arcs.
func (v *View) Area() float64 {
	twice := 0.0
	for _, s := range v.spans {
		if s.arc {
			twice += s.radians() * v.radius * v.radius
		} else {
			twice += r2.Cross(s.from, s.to)
		}
	}
	return twice / (2 * v.mesh.Grid.Scale * v.mesh.Grid.Scale)
}

// Polygon returns the outline in the plan's coordinates, with chords for arcs.
func (v *View) Polygon() []r2.Vec {
	if len(v.polygon) > 0 || len(v.spans) == 0 {
		return v.polygon
	}
	polygon, last := v.polygon, v.spans[len(v.spans)-1].to
	for i := range v.spans {
		s := &v.spans[i]
		if apart(last, s.from) {
			polygon = append(polygon, s.from)
		}
		if s.arc {
			polygon = s.appendChords(polygon)
		}
		last = s.to
		if apart(s.from, last) {
			polygon = append(polygon, last)
		}
	}
	grid, eye := v.mesh.Grid, v.eye.At.Vec()
	for i, p := range polygon {
		polygon[i] = grid.PlaceSteps(r2.Add(eye, p))
	}
	v.polygon = polygon
	return polygon
}

// appendChords appends the points between an arc's ends.
func (s *span) appendChords(polygon []r2.Vec) []r2.Vec {
	radians := s.radians()
	chords := math.Ceil(radians / chordRadians)
	sin, cos := math.Sincos(radians / chords)
	for p := s.from; chords > 1; chords-- {
		p = r2.Vec{X: p.X*cos - p.Y*sin, Y: p.X*sin + p.Y*cos}
		polygon = append(polygon, p)
	}
	return polygon
}

// apart reports whether two points differ by more than rounding.
func apart(a, b r2.Vec) bool { return r2.Norm2(r2.Sub(a, b)) > 1e-6 }
