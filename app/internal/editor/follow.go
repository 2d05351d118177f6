package editor

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

// A plan does not record which wall a door belongs to, so that is worked out from where it lies.
// A window, which is a straight pane of glass in a room's wall, counts as a door here.

func isDoor(s floorplan.Shape) bool {
	return len(s.Points) == 2 && (s.Kind == floorplan.Door || s.Kind == floorplan.Wall && s.SeeThrough)
}

// hostEdge returns the edge of s in which the door is set.
func hostEdge(s, door floorplan.Shape) (edge, bool) {
	if !isDoor(door) || s.Kind == floorplan.Door || door.Kind == floorplan.Wall && s.Kind != floorplan.Room {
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

// hosts finds the shape that holds a door among some of a plan's. It keeps their boxes, since
// thousands of doors may be looked for among thousands of rooms in one frame.
type hosts struct {
	shapes []floorplan.Shape
	listed []int
	boxes  []r2.Box
}

func newHosts(shapes []floorplan.Shape, listed []int) hosts {
	h := hosts{shapes: shapes}
	for _, i := range listed {
		if s := shapes[i]; s.Kind != floorplan.Door && len(s.Points) > 0 {
			h.listed = append(h.listed, i)
			h.boxes = append(h.boxes, boxAbout(s.Points...))
		}
	}
	return h
}

// of returns the last of the shapes that holds the door, or -1.
func (h hosts) of(door floorplan.Shape) int {
	if !isDoor(door) {
		return -1
	}
	centre := midpoint(door.Points[0], door.Points[1])
	reach := door.Depth + distance(door.Points[0], centre)
	for n := len(h.boxes) - 1; n >= 0; n-- {
		if b := &h.boxes[n]; b.Min.X > centre.X+reach || b.Max.X < centre.X-reach || b.Min.Y > centre.Y+reach || b.Max.Y < centre.Y-reach {
			continue
		}
		if _, ok := hostEdge(h.shapes[h.listed[n]], door); ok {
			return h.listed[n]
		}
	}
	return -1
}

// contains searches an ascending list.
func contains(listed []int, i int) bool {
	_, found := slices.BinarySearch(listed, i)
	return found
}

// others returns the indices below n that are not in the ascending list.
func others(n int, listed []int) (rest []int) {
	for i := range n {
		if !contains(listed, i) {
			rest = append(rest, i)
		}
	}
	return rest
}

// carryDoors moves, in after, the doors of the shapes that have changed since before.
// A door that still joins two rooms where it is stays there.
func carryDoors(before, after []floorplan.Shape, changed []int, follow func(door floorplan.Shape, host int) floorplan.Shape) {
	rest := others(len(before), changed)
	were, are := newHosts(before, changed), newHosts(after, changed)
	still := newHosts(before, rest)
	for _, i := range rest {
		host := were.of(before[i])
		if host >= 0 && (still.of(before[i]) < 0 || are.of(before[i]) < 0) {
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
	rooms := newHosts(shapes, slices.DeleteFunc(slices.Clone(listed), func(i int) bool { return !isFloor(shapes[i]) }))
	var covered []int
	for i, s := range shapes {
		if rooms.of(s) > i {
			covered = append(covered, i)
		}
	}
	order := others(len(shapes), covered)
	slices.SortStableFunc(covered, func(a, b int) int { return cmp.Compare(shapes[a].Kind, shapes[b].Kind) }) // windows, then doors
	return reorder(shapes, append(order, covered...), listed)
}

// reorder returns the shapes at the given indices, and the new indices of the listed ones.
func reorder(shapes []floorplan.Shape, order, listed []int) (out []floorplan.Shape, moved []int) {
	for to, from := range order {
		out = append(out, shapes[from])
		if contains(listed, from) {
			moved = append(moved, to)
		}
	}
	return out, moved
}

// without removes the listed shapes, and the doors that only they held.
func without(shapes []floorplan.Shape, listed []int) []floorplan.Shape {
	rest := others(len(shapes), listed)
	going, staying := newHosts(shapes, listed), newHosts(shapes, rest)
	kept, _ := reorder(shapes, slices.DeleteFunc(slices.Clone(rest), func(i int) bool {
		return going.of(shapes[i]) >= 0 && staying.of(shapes[i]) < 0
	}), nil)
	return kept
}
