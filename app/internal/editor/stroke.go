package editor

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

// The sides of round things. Both are multiples of four, so that there is a flat side to each axis.
const (
	pillarSides    = 8
	roundRoomSides = 48
)

// span gathers two points, from a drag or from two clicks. While ok they can be previewed.
func (e *Editor) span(angled bool) (from, to r2.Vec, ok, done bool) {
	g := e.gesture
	var before *r2.Vec
	if angled && len(e.points) > 0 {
		before = &e.points[0]
	}
	e.cursor = e.snap(e.shapes(), e.at, before, nil)
	if g.Pressed && len(e.points) == 0 {
		e.points = []r2.Vec{e.cursor.at}
	}
	if len(e.points) == 0 {
		return from, to, false, false
	}
	e.obeyTyped()
	from, to = e.points[0], e.cursor.at
	done = from != to && (e.entered || g.Released && distance(from, e.at) > grabPixels*e.pixel)
	if done {
		e.points = nil
	}
	return from, to, true, done
}

// box returns the rectangle with two opposite corners, starting from that of least x and y.
func box(a, b r2.Vec) []r2.Vec {
	about := boxAbout(a, b)
	return rectangle(about.Min, about.Max)
}

func useRoom(e *Editor) {
	if from, to, ok, done := e.span(false); ok {
		e.offer(floorplan.Shape{Kind: floorplan.Room, Points: box(from, to)}, done)
	}
}

// useRoundRoom draws from the centre. Dragged out to a wall, the room reaches just far enough
// through it to share a stretch that will take a door.
func useRoundRoom(e *Editor) {
	centre, to, ok, done := e.span(true)
	if !ok {
		return
	}
	radius := distance(centre, to)
	switch wall := e.cursor.wall; {
	case e.cursor.to == toEdge && centre != wall.nearest(centre):
		radius = math.Abs(r2.Dot(r2.Sub(centre, wall.a), wall.normal()))
		radius = math.Hypot(radius, min(0.75*e.DoorWidth, radius/2))
	case e.cursor.to == toGrid || e.cursor.to == toAngle:
		radius = e.onGrid(radius)
	}
	e.offer(floorplan.Shape{Kind: floorplan.Room, Points: regular(centre, radius, roundRoomSides)}, done)
}

// regular returns a regular polygon whose sides are a radius from its centre.
func regular(centre r2.Vec, radius float64, sides int) []r2.Vec {
	corners := make([]r2.Vec, sides)
	for i := range corners {
		direction := rotation(180 * float64(2*i+1) / float64(sides)).x
		corners[i] = tidy(along(centre, direction, radius/math.Cos(math.Pi/float64(sides))))
	}
	return corners
}

// offer previews a shape, or adds and selects it when done.
func (e *Editor) offer(s floorplan.Shape, done bool) {
	if !done {
		e.previews = append(e.previews, s)
		return
	}
	e.points = nil
	if !degenerate(s) {
		shapes, added := stack(e.shapes(), s)
		e.setShapes("", shapes)
		e.choose(added)
	}
}

func degenerate(s floorplan.Shape) bool {
	points := slices.Compact(slices.Clone(s.Points))
	if len(points) < 2 || !isPolygon(s) {
		return len(points) < 2
	}
	base := edge{a: points[0], b: points[1]}
	return !slices.ContainsFunc(points, func(p r2.Vec) bool {
		return math.Abs(r2.Dot(r2.Sub(p, base.a), base.normal())) > 1e-9*base.length()
	})
}

// stack adds a shape where it does what its author expects: a floor goes beneath whatever
// it surrounds, and a room does not close the doors along its walls. It lists the shape's index.
func stack(shapes []floorplan.Shape, s floorplan.Shape) ([]floorplan.Shape, []int) {
	at := len(shapes)
	if isFloor(s) {
		if i := slices.IndexFunc(shapes, func(inner floorplan.Shape) bool { return surrounds(s, inner) }); i >= 0 {
			at = i
		}
	}
	return raiseDoors(slices.Concat(shapes[:at], []floorplan.Shape{s}, shapes[at:]), []int{at})
}

func surrounds(outer, inner floorplan.Shape) bool {
	slack := 1e-6 * r2.Norm(boxAbout(outer.Points...).Size())
	return inner.Kind != floorplan.Door && !slices.ContainsFunc(inner.Points, func(p r2.Vec) bool {
		_, _, onEdge := nearestEdge(outer, p, slack)
		return !onEdge && !covers(outer, p)
	})
}

// pathShapes says what each of the tools that draw point by point makes.
var pathShapes = map[Tool]floorplan.Shape{
	PolygonRoom: {Kind: floorplan.Room},
	Floor:       {Kind: floorplan.Floor},
	Wall:        {Kind: floorplan.Wall},
	Glass:       {Kind: floorplan.Wall, SeeThrough: true},
	Obstacle:    {Kind: floorplan.Obstacle},
}

// pathShape returns what the tool makes of some points. Glass that closes on itself is a case, and not a pane.
func pathShape(tool Tool, points []r2.Vec, closed bool) floorplan.Shape {
	s := pathShapes[tool]
	s.Points = points
	switch {
	case closed && tool == Glass:
		s.Kind = floorplan.Obstacle
	case closed && tool == Wall:
		s.Points = append(slices.Clip(points), points[0])
	}
	return s
}

// usePath places a point at each click, or makes a whole shape by a drag or a typed size.
func usePath(e *Editor) {
	g, n := e.gesture, len(e.points)
	_, boxed := e.typedSize()
	if n == 1 && (boxed || g.Dragging && distance(e.points[0], e.origin) <= 2*e.GridStep()) {
		e.dragPath(boxed)
		return
	}
	var last *r2.Vec
	if n > 0 {
		last = &e.points[n-1]
	}
	e.cursor = e.snap(e.shapes(), e.at, last, nil)
	closing := n > 2 && distance(e.at, e.points[0]) <= grabPixels*e.pixel
	if closing {
		e.cursor = snap{at: e.points[0], to: toVertex}
	}
	repeated := n > 0 && (e.cursor.at == *last || distance(e.at, *last) <= grabPixels*e.pixel)
	switch {
	case n > 0 && e.obeyTyped():
		if e.entered || g.Released {
			e.points = append(e.points, e.cursor.at)
			e.entered = true
		}
	case g.Released && closing:
		e.finishPath(true)
	case g.Released && n > 1 && (repeated || g.DoubleClicked):
		e.finishPath(false)
	case g.Pressed && n == 0 || g.Released && n > 0 && !repeated && !g.DoubleClicked:
		e.points = append(e.points, e.cursor.at)
	}
	if len(e.points) > 0 {
		e.offer(pathShape(e.tool, append(slices.Clone(e.points), e.cursor.at), false), false)
	}
}

// dragPath makes a straight wall or a rectangle. Glass is a pane if it is level or lies along a wall, and else a case.
func (e *Editor) dragPath(boxed bool) {
	from, to, _, _ := e.span(e.tool == Wall)
	s := pathShape(e.tool, []r2.Vec{from, to}, false)
	_, alongWall := nearestOn(e.cursor.wall, from, 1e-3*e.pixel)
	if isPolygon(s) || boxed || e.tool == Glass && from.X != to.X && from.Y != to.Y && !alongWall {
		s = pathShape(e.tool, box(from, to), true)
	}
	e.offer(s, e.gesture.Released || e.entered)
}

func (e *Editor) finishPath(closed bool) {
	if _, isPath := pathShapes[e.tool]; isPath {
		e.offer(pathShape(e.tool, e.points, closed), true)
	}
	e.dropPending()
}

// usePillar notes the step from the pillar before, so that Duplicate carries on the row.
func usePillar(e *Editor) {
	centre, radius := e.at, e.PillarWidth/2
	if e.gesture.Dragging {
		centre, radius = e.origin, distance(e.at, e.origin)
		if e.snapping() {
			radius = e.onGrid(2*radius) / 2
		}
	}
	before, continues := e.Selected()
	e.cursor = e.snap(e.shapes(), centre, nil, nil)
	e.offer(floorplan.Shape{Kind: floorplan.Obstacle, Points: regular(e.cursor.at, radius, pillarSides)}, e.gesture.Released)
	if continues && e.gesture.Released {
		e.moved = translation(r2.Sub(e.cursor.at, boxAbout(before.Points...).Center()))
	}
}
