package editor

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

// A plan does not record which wall a door belongs to, so that is worked out from where it lies.

// hostEdge returns the edge of s in which the door is set.
func hostEdge(s, door floorplan.Shape) (edge, bool) {
	if door.Kind != floorplan.Door || s.Kind == floorplan.Door || len(door.Points) != 2 {
		return edge{}, false
	}
	jambs := edgeAt(door, vertex{})
	centre, reach := midpoint(jambs.a, jambs.b), door.Depth/2+1e-6*jambs.length()
	for e := range edges(s) {
		if e.within(centre, reach) && distance(e.nearest(centre), centre) <= reach &&
			math.Abs(r2.Cross(e.direction(), jambs.direction())) < 0.1 {
			return e, true
		}
	}
	return edge{}, false
}

// hostAmong returns the first of the listed shapes that holds the door, or -1.
func hostAmong(shapes []floorplan.Shape, listed []int, door floorplan.Shape) int {
	if door.Kind == floorplan.Door {
		for _, i := range listed {
			if _, ok := hostEdge(shapes[i], door); ok {
				return i
			}
		}
	}
	return -1
}

// others returns the indices below n that are not in the ascending list.
func others(n int, listed []int) (rest []int) {
	for i := range n {
		if _, found := slices.BinarySearch(listed, i); !found {
			rest = append(rest, i)
		}
	}
	return rest
}

// carryDoors moves, in after, the doors of the shapes that have changed since before.
// A door that still joins two rooms where it is stays there.
func carryDoors(before, after []floorplan.Shape, changed []int, follow func(door floorplan.Shape, host int) floorplan.Shape) {
	rest := others(len(before), changed)
	for _, i := range rest {
		host := hostAmong(before, changed, before[i])
		if host >= 0 && (hostAmong(after, changed, before[i]) < 0 || hostAmong(after, rest, before[i]) < 0) {
			after[i] = follow(before[i], host)
		}
	}
}

// refit sets a door in the new place of its edge, as near as it can to where it was.
func refit(door floorplan.Shape, was, now edge) floorplan.Shape {
	centre, width := midpoint(door.Points[0], door.Points[1]), distance(door.Points[0], door.Points[1])
	half := min(width, now.length()) / 2
	middle := min(max(now.offset(centre), half), now.length()-half)
	centre = along(along(now.a, now.direction(), middle), now.normal(), r2.Dot(r2.Sub(centre, was.a), was.normal()))
	door.Points = []r2.Vec{tidy(along(centre, now.direction(), -width/2)), tidy(along(centre, now.direction(), width/2))}
	return door
}

// raiseDoors moves to the top each door that a later one of the listed rooms would wall up.
// It returns the listed shapes' new indices.
func raiseDoors(shapes []floorplan.Shape, listed []int) ([]floorplan.Shape, []int) {
	rooms := slices.DeleteFunc(slices.Clone(listed), func(i int) bool { return !isFloor(shapes[i]) })
	var covered []int
	for i, s := range shapes {
		if later, _ := slices.BinarySearch(rooms, i); hostAmong(shapes, rooms[later:], s) >= 0 {
			covered = append(covered, i)
		}
	}
	return reorder(shapes, append(others(len(shapes), covered), covered...), listed)
}

// reorder returns the shapes at the given indices, and the new indices of the listed ones.
func reorder(shapes []floorplan.Shape, order, listed []int) (out []floorplan.Shape, moved []int) {
	for to, from := range order {
		out = append(out, shapes[from])
		if _, found := slices.BinarySearch(listed, from); found {
			moved = append(moved, to)
		}
	}
	return out, moved
}

// without removes the listed shapes, and the doors that only they held.
func without(shapes []floorplan.Shape, listed []int) []floorplan.Shape {
	rest := others(len(shapes), listed)
	kept, _ := reorder(shapes, slices.DeleteFunc(slices.Clone(rest), func(i int) bool {
		return hostAmong(shapes, listed, shapes[i]) >= 0 && hostAmong(shapes, rest, shapes[i]) < 0
	}), nil)
	return kept
}
