package editor

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

// Measures of a door, as multiples of the usual door's width.
const (
	thickestWall = 4
	doorMargin   = 0.1 // how far it reaches past each face of its wall
)

func useDoor(e *Editor) {
	at := e.at
	if e.gesture.Dragging {
		at = e.origin
	}
	wall, ok := e.wallNear(e.shapes(), at)
	if !ok {
		return
	}
	middle, width := e.doorOffset(wall, at), e.DoorWidth
	if end := e.doorOffset(wall, e.at); end != middle {
		middle, width = (middle+end)/2, math.Abs(end-middle)
	}
	if door, ok := e.cut(e.shapes(), wall, middle, width); ok {
		if !e.gesture.Released {
			e.previews = []floorplan.Shape{door}
			return
		}
		e.setShapes("", append(slices.Clone(e.shapes()), door))
		e.choose([]int{len(e.shapes()) - 1})
	}
}

// slideDoor returns a dragged door set in the wall near the pointer, if there is one.
func (e *Editor) slideDoor(door floorplan.Shape) (floorplan.Shape, bool) {
	if door.Kind != floorplan.Door || len(door.Points) != 2 || len(e.selected) > 1 {
		return door, false
	}
	rest := slices.Delete(slices.Clone(e.shapes()), e.grip.shape, e.grip.shape+1)
	wall, ok := e.wallNear(rest, e.at)
	if !ok {
		return door, false
	}
	return e.cut(rest, wall, e.doorOffset(wall, e.at), edgeAt(door, vertex{}).length())
}

// A face is an edge in which a door can be cut.
type face struct {
	edge
	of floorplan.Shape
}

// bend returns how far the face's shape curves away to each side of it, between two offsets along it.
func (f face) bend(from, to float64) (behind, ahead float64) {
	for _, offset := range []float64{from, to} {
		nearest := math.Inf(1)
		for e := range edges(f.of) {
			if t, ok := e.crossing(along(f.a, f.direction(), offset), f.normal()); ok && math.Abs(t) < math.Abs(nearest) {
				nearest = t
			}
		}
		if math.Abs(nearest) < (to-from)/2 {
			behind, ahead = min(behind, nearest), max(ahead, nearest)
		}
	}
	return behind, ahead
}

func (e *Editor) doorOffset(wall face, p r2.Vec) float64 {
	if e.snapping() {
		return e.onGrid(2*wall.offset(p)) / 2
	}
	return wall.offset(p)
}

// wallNear finds the face of a wall near p. From inside a thick wall it looks further.
func (e *Editor) wallNear(shapes []floorplan.Shape, p r2.Vec) (wall face, found bool) {
	reach := doorPixels * e.pixel
	if _, walkable := ground(shapes, p); !walkable {
		reach = max(reach, e.DoorWidth)
	}
	for i, s := range shapes {
		near, gap, ok := nearestEdge(s, p, reach)
		if !ok || s.Kind == floorplan.Door || near.a == near.b || paintedOver(shapes[i+1:], near.nearest(p), r2.Scale(e.pixel/100, near.normal())) {
			continue
		}
		if s.Kind == floorplan.Floor { // its outline is a wall only where the floor ends
			_, left := ground(shapes, along(near.nearest(p), near.normal(), e.pixel/100))
			_, right := ground(shapes, along(near.nearest(p), near.normal(), -e.pixel/100))
			if left == right {
				continue
			}
		}
		wall = face{near, s}
		reach = gap
		found = true
	}
	return wall, found
}

// paintedOver reports whether one of the later shapes is a floor that lies to both sides of a point on a wall.
func paintedOver(later []floorplan.Shape, p, aside r2.Vec) bool {
	return slices.ContainsFunc(later, func(s floorplan.Shape) bool {
		return isFloor(s) && covers(s, r2.Add(p, aside)) && covers(s, r2.Sub(p, aside))
	})
}

// cut makes the shape that opens a wall about a point along it. That is a door; or, where the wall
// is a gap between floors, a piece of floor, since a door adds no area.
func (e *Editor) cut(shapes []floorplan.Shape, wall face, middle, width float64) (floorplan.Shape, bool) {
	if width <= wall.length() {
		middle = min(max(middle, width/2), wall.length()-width/2)
	} else if isRound(wall.of) {
		middle = wall.length() / 2
	}
	centre, normal := along(wall.a, wall.direction(), middle), wall.normal()
	near, far := wall.bend(middle-width/2, middle+width/2)
	var leadsSomewhere, overVoid bool
	for _, side := range []float64{-0.45, 0, 0.45} {
		from := along(centre, wall.direction(), side*width)
		back, voidBehind, behind := thickness(shapes, from, r2.Scale(-1, normal), thickestWall*e.DoorWidth)
		forth, voidAhead, ahead := thickness(shapes, from, normal, thickestWall*e.DoorWidth)
		if behind && ahead {
			near, far = min(near, -back), max(far, forth)
			leadsSomewhere = true
			overVoid = overVoid || voidBehind || voidAhead
		}
	}
	centre = along(centre, normal, (near+far)/2)
	door := floorplan.Shape{
		Kind:   floorplan.Door,
		Points: []r2.Vec{tidy(along(centre, wall.direction(), -width/2)), tidy(along(centre, wall.direction(), width/2))},
		Depth:  tidyNumber(far - near + 2*doorMargin*e.DoorWidth),
	}
	if overVoid {
		return identity.shape(floorplan.Shape{Kind: floorplan.Floor, Points: outline(door)}), true
	}
	// A door in an outer wall is kept for the room that may be drawn beyond it.
	return door, leadsSomewhere || slices.ContainsFunc(shapes, func(s floorplan.Shape) bool {
		_, ok := hostEdge(s, door)
		return ok && s.Kind != floorplan.Floor && s.Kind != floorplan.Obstacle
	})
}

// thickness returns how far a ray goes before it is on walkable floor, and whether it crosses a
// place with no floor beneath.
func thickness(shapes []floorplan.Shape, from, direction r2.Vec, limit float64) (length float64, overVoid, ok bool) {
	stops := []float64{limit}
	for _, s := range shapes {
		for e := range edges(floorplan.Shape{Points: outline(s), Holes: s.Holes}) {
			if t, ok := e.crossing(from, direction); ok && t > 0 && t < limit {
				stops = append(stops, t)
			}
		}
	}
	slices.Sort(stops)
	for _, stop := range stops {
		if stop-length < limit*1e-7 {
			continue
		}
		floored, walkable := ground(shapes, along(from, direction, (length+stop)/2))
		if walkable {
			return length, overVoid, true
		}
		length, overVoid = stop, overVoid || !floored
	}
	return 0, false, false
}
