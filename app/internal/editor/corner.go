package editor

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

// addCorner splits the edge of a shape that is within reach of p.
func (s *Selection) addCorner(index int, p r2.Vec, reach float64) {
	shape := s.shapes()[index]
	s.choose([]int{index})
	if side, _, ok := nearestEdge(shape, p, reach); ok && shape.Kind != floorplan.Door {
		ring := slices.Insert(slices.Clone(ringOf(shape, side.ring)), side.index+1, tidy(side.nearest(p)))
		s.commit("", s.unchanged().reshaped(withRing(shape, side.ring, ring)))
	}
}

// removeCorner takes a vertex from the lone selected shape; a hole with too few goes altogether.
func (s *Selection) removeCorner(v vertex) {
	shape, _ := s.Selected()
	ring := ringOf(shape, v.ring)
	shape = withRing(shape, v.ring, slices.Concat(ring[:v.index], ring[v.index+1:]))
	switch {
	case degenerate(shape):
		s.remove()
		return
	case v.ring > 0 && len(ring) <= 3:
		shape = withoutHole(shape, v.ring)
	}
	s.commit("", s.unchanged().reshaped(shape))
	s.choose(s.selected)
}

// withCorner moves a vertex. With keepSquare the shape must be a rectangle, and stays one.
func withCorner(s floorplan.Shape, v vertex, to r2.Vec, keepSquare bool) floorplan.Shape {
	ring := slices.Clone(ringOf(s, v.ring))
	if keepSquare {
		opposite := ring[(v.index+2)%4]
		for _, i := range []int{(v.index + 1) % 4, (v.index + 3) % 4} {
			side := edge{a: opposite, b: ring[i]}
			ring[i] = tidy(along(opposite, side.direction(), side.offset(to)))
		}
	}
	if last := len(ring) - 1; !isPolygon(s) && last > 2 && ring[0] == ring[last] && v.index%last == 0 {
		ring[0], ring[last] = to, to // a closed wall stays closed
	}
	ring[v.index] = to
	return withRing(s, v.ring, ring)
}

// reshaped returns the draft with the lone selected shape replaced, unless nothing would be left of it.
func (d draft) reshaped(s floorplan.Shape) draft {
	if degenerate(s) {
		return d
	}
	before := d.Plan.Shapes
	old := before[d.selected[0]]
	d.Plan.Shapes = slices.Clone(before)
	d.Plan.Shapes[d.selected[0]] = s
	carryDoors(before, d.Plan.Shapes, d.selected, func(door floorplan.Shape, _ int) floorplan.Shape {
		if _, stays := hostEdge(s, door); stays {
			return door
		}
		was, _ := hostEdge(old, door)
		if len(s.Holes) == len(old.Holes) && len(ringOf(s, was.ring)) == len(ringOf(old, was.ring)) {
			return refit(door, was, edgeAt(s, was.vertex))
		}
		now, _, _ := nearestEdge(s, midpoint(door.Points[0], door.Points[1]), math.Inf(1))
		return refit(door, was, now)
	})
	return d
}
