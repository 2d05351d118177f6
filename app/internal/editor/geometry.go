package editor

import (
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

func distance(a, b r2.Vec) float64 { return r2.Norm(r2.Sub(a, b)) }

func midpoint(a, b r2.Vec) r2.Vec { return r2.Scale(0.5, r2.Add(a, b)) }

func along(p, direction r2.Vec, by float64) r2.Vec { return r2.Add(p, r2.Scale(by, direction)) }

// tidy drops the noise of arithmetic, so that saved files hold 0.3 and not 0.30000000000000004.
func tidy(p r2.Vec) r2.Vec { return r2.Vec{X: tidyNumber(p.X), Y: tidyNumber(p.Y)} }

func tidyNumber(v float64) float64 { return math.Round(v*1e9)/1e9 + 0 }

func boxAbout(points ...r2.Vec) r2.Box {
	box := r2.Box{Min: points[0], Max: points[0]}
	for _, p := range points {
		box.Min = r2.Vec{X: min(box.Min.X, p.X), Y: min(box.Min.Y, p.Y)}
		box.Max = r2.Vec{X: max(box.Max.X, p.X), Y: max(box.Max.Y, p.Y)}
	}
	return box
}

func rectangle(a, b r2.Vec) []r2.Vec { return []r2.Vec{a, {X: b.X, Y: a.Y}, b, {X: a.X, Y: b.Y}} }

// strip returns the rectangle that reaches depth/2 to each side of the line from a to b.
func strip(a, b r2.Vec, depth float64) []r2.Vec {
	n := edge{a: a, b: b}.normal()
	return []r2.Vec{along(a, n, -depth/2), along(b, n, -depth/2), along(b, n, depth/2), along(a, n, depth/2)}
}

// A vertex is a place in a shape. Ring 0 is its Points, and the rings after that are its Holes.
type vertex struct{ ring, index int }

// An edge runs from a vertex to the next.
type edge struct {
	vertex
	a, b r2.Vec
}

func (e edge) length() float64 { return distance(e.a, e.b) }

func (e edge) direction() r2.Vec {
	if e.a == e.b {
		return r2.Vec{X: 1}
	}
	return r2.Unit(r2.Sub(e.b, e.a))
}

func (e edge) normal() r2.Vec { return r2.Vec{X: -e.direction().Y, Y: e.direction().X} }

// offset is how far along the edge's line p lies.
func (e edge) offset(p r2.Vec) float64 { return r2.Dot(r2.Sub(p, e.a), e.direction()) }

func (e edge) nearest(p r2.Vec) r2.Vec {
	v := r2.Sub(e.b, e.a)
	if v == (r2.Vec{}) {
		return e.a
	}
	return along(e.a, v, min(max(r2.Dot(r2.Sub(p, e.a), v)/r2.Norm2(v), 0), 1))
}

// within is a quick test of whether p can be as near to the edge as reach.
func (e edge) within(p r2.Vec, reach float64) bool {
	return p.X >= min(e.a.X, e.b.X)-reach && p.X <= max(e.a.X, e.b.X)+reach &&
		p.Y >= min(e.a.Y, e.b.Y)-reach && p.Y <= max(e.a.Y, e.b.Y)+reach
}

// crossing returns how far along a line, given by a point and a unit direction, it meets the edge.
func (e edge) crossing(from, direction r2.Vec) (float64, bool) {
	v, w := r2.Sub(e.b, e.a), r2.Sub(e.a, from)
	turn := r2.Cross(direction, v)
	share := r2.Cross(w, direction) / turn
	return r2.Cross(w, v) / turn, turn != 0 && share >= 0 && share <= 1
}

func isPolygon(s floorplan.Shape) bool { return s.Kind != floorplan.Wall && s.Kind != floorplan.Door }

func isFloor(s floorplan.Shape) bool { return s.Kind == floorplan.Floor || s.Kind == floorplan.Room }

// isRectangle allows for the rounding of one that has been turned.
func isRectangle(s floorplan.Shape) bool {
	p := s.Points
	if !isPolygon(s) || len(p) != 4 || len(s.Holes) > 0 || p[0] == p[1] || p[1] == p[2] {
		return false
	}
	diagonal := distance(p[0], p[2])
	return distance(midpoint(p[0], p[2]), midpoint(p[1], p[3])) < 1e-7*diagonal && math.Abs(distance(p[1], p[3])-diagonal) < 1e-7*diagonal
}

// isRound reports whether a shape is a pillar, a round room or the like.
func isRound(s floorplan.Shape) bool {
	if !isPolygon(s) || len(s.Points) < pillarSides {
		return false
	}
	centre := boxAbout(s.Points...).Center()
	radius := distance(centre, s.Points[0])
	return !slices.ContainsFunc(s.Points, func(p r2.Vec) bool { return math.Abs(distance(centre, p)-radius) > 1e-6*radius })
}

func ringOf(s floorplan.Shape, ring int) []r2.Vec {
	if ring == 0 {
		return s.Points
	}
	return s.Holes[ring-1]
}

// withRing returns the shape with one ring replaced.
func withRing(s floorplan.Shape, ring int, points []r2.Vec) floorplan.Shape {
	if ring == 0 {
		s.Points = points
	} else {
		s.Holes = slices.Clone(s.Holes)
		s.Holes[ring-1] = points
	}
	return s
}

func withoutHole(s floorplan.Shape, ring int) floorplan.Shape {
	s.Holes = slices.Concat(s.Holes[:ring-1], s.Holes[ring:])
	return s
}

func vertices(s floorplan.Shape) iter.Seq2[vertex, r2.Vec] {
	return func(yield func(vertex, r2.Vec) bool) {
		for ring := range len(s.Holes) + 1 {
			for i, p := range ringOf(s, ring) {
				if !yield(vertex{ring, i}, p) {
					return
				}
			}
		}
	}
}

func edges(s floorplan.Shape) iter.Seq[edge] {
	return func(yield func(edge) bool) {
		for v := range vertices(s) {
			if (isPolygon(s) || v.index+1 < len(s.Points)) && !yield(edgeAt(s, v)) {
				return
			}
		}
	}
}

func edgeAt(s floorplan.Shape, v vertex) edge {
	ring := ringOf(s, v.ring)
	return edge{v, ring[v.index], ring[(v.index+1)%len(ring)]}
}

// outline returns a door's rectangle, or any other shape's points.
func outline(s floorplan.Shape) []r2.Vec {
	if s.Kind == floorplan.Door && len(s.Points) == 2 {
		return strip(s.Points[0], s.Points[1], s.Depth)
	}
	return s.Points
}

func covers(s floorplan.Shape, p r2.Vec) bool {
	return s.Kind != floorplan.Wall && encloses(outline(s), p) &&
		!slices.ContainsFunc(s.Holes, func(hole []r2.Vec) bool { return encloses(hole, p) })
}

func encloses(ring []r2.Vec, p r2.Vec) bool {
	winding := 0
	for i, a := range ring {
		b := ring[(i+1)%len(ring)]
		if (a.Y <= p.Y) == (b.Y <= p.Y) {
			continue
		}
		if side := r2.Cross(r2.Sub(b, a), r2.Sub(p, a)); a.Y < b.Y && side > 0 {
			winding++
		} else if a.Y > b.Y && side < 0 {
			winding--
		}
	}
	return winding != 0
}

// nearestEdge returns the edge of s nearest to p, if one lies within reach.
func nearestEdge(s floorplan.Shape, p r2.Vec, reach float64) (best edge, gap float64, ok bool) {
	for e := range edges(s) {
		if d, near := nearestOn(e, p, reach); near {
			reach = d
			best, ok = e, true
		}
	}
	return best, reach, ok
}

// nearestOn returns how far p is from an edge, if that is within reach.
func nearestOn(e edge, p r2.Vec, reach float64) (gap float64, ok bool) {
	if !e.within(p, reach) {
		return 0, false
	}
	gap = distance(e.nearest(p), p)
	return gap, gap <= reach
}

// ground says what the shapes make of a point: whether any floor lies under it, and whether it is walkable.
func ground(shapes []floorplan.Shape, p r2.Vec) (floored, walkable bool) {
	for _, s := range shapes {
		if covers(s, p) {
			floored = floored || isFloor(s)
			walkable = floored && s.Kind != floorplan.Obstacle
		}
	}
	return floored, walkable
}
