package editor

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

const pillarSides = 8

// span gathers two points, from a drag or from two clicks. While ok they can be previewed.
func (e *Editor) span(angled bool) (from, to r2.Vec, ok, done bool) {
	g := e.gesture
	var before *r2.Vec
	if angled && len(e.points) > 0 {
		before = &e.points[0]
	}
	e.cursor = e.snap(e.at, before, nil)
	if g.Pressed && len(e.points) == 0 {
		e.points = []r2.Vec{e.cursor.at}
	}
	if len(e.points) == 0 {
		return from, to, false, false
	}
	from, to = e.points[0], e.cursor.at
	done = g.Released && from != to && distance(from, e.at) > grabPixels*e.pixel
	if done {
		e.points = nil
	}
	return from, to, true, done
}

func (e *Editor) useRoom() {
	if from, to, ok, done := e.span(false); ok {
		e.offer(floorplan.Shape{Kind: floorplan.Room, Points: rectangle(from, to)}, done)
	}
}

// offer previews a shape, or adds it when done.
func (e *Editor) offer(s floorplan.Shape, done bool) {
	if !done {
		e.previews = append(e.previews, s)
		return
	}
	e.points = nil
	if !degenerate(s) {
		e.setShapes("", stack(e.shapes(), s))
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
// it surrounds, and a room does not close the doors along its walls.
func stack(shapes []floorplan.Shape, s floorplan.Shape) []floorplan.Shape {
	at := len(shapes)
	if isFloor(s) {
		if i := slices.IndexFunc(shapes, func(inner floorplan.Shape) bool { return surrounds(s, inner) }); i >= 0 {
			at = i
		}
	}
	shapes, _ = raiseDoors(slices.Concat(shapes[:at], []floorplan.Shape{s}, shapes[at:]), []int{at})
	return shapes
}

func surrounds(outer, inner floorplan.Shape) bool {
	slack := 1e-6 * r2.Norm(boxAbout(outer.Points...).Size())
	return inner.Kind != floorplan.Door && !slices.ContainsFunc(inner.Points, func(p r2.Vec) bool {
		_, _, onEdge := nearestEdge(outer, p, slack)
		return !onEdge && !covers(outer, p)
	})
}

func (e *Editor) pathKind() floorplan.Kind {
	return map[Tool]floorplan.Kind{Floor: floorplan.Floor, Wall: floorplan.Wall, Obstacle: floorplan.Obstacle}[e.tool]
}

// usePath draws floors, walls and obstacles: a point at each click, or a whole one by a drag.
func (e *Editor) usePath() {
	g, s := e.gesture, floorplan.Shape{Kind: e.pathKind()}
	n := len(e.points)
	if g.Dragging && n == 1 && distance(e.points[0], e.origin) <= 2*e.GridStep() {
		from, to, _, _ := e.span(s.Kind == floorplan.Wall)
		s.Points = []r2.Vec{from, to}
		if isPolygon(s) {
			s.Points = rectangle(from, to)
		}
		e.offer(s, g.Released)
		return
	}
	var last *r2.Vec
	if n > 0 {
		last = &e.points[n-1]
	}
	e.cursor = e.snap(e.at, last, nil)
	closing := n > 2 && distance(e.at, e.points[0]) <= grabPixels*e.pixel
	if closing {
		e.cursor = snap{e.points[0], toVertex}
	}
	repeated := n > 0 && (e.cursor.at == *last || distance(e.at, *last) <= grabPixels*e.pixel)
	switch {
	case g.Released && closing:
		if !isPolygon(s) {
			e.points = append(e.points, e.points[0])
		}
		e.finishPath()
	case g.Released && n > 1 && (repeated || g.DoubleClicked):
		e.finishPath()
	case g.Pressed && n == 0 || g.Released && n > 0 && !repeated && !g.DoubleClicked:
		e.points = append(e.points, e.cursor.at)
	}
	if len(e.points) > 0 {
		s.Points = append(slices.Clone(e.points), e.cursor.at)
		e.offer(s, false)
	}
}

func (e *Editor) finishPath() {
	if e.tool == Floor || e.tool == Wall || e.tool == Obstacle {
		e.offer(floorplan.Shape{Kind: e.pathKind(), Points: e.points}, true)
	}
	e.pending = pending{}
}

func (e *Editor) usePillar() {
	centre, radius := e.at, e.PillarWidth/2
	if e.gesture.Dragging {
		centre, radius = e.origin, distance(e.at, e.origin)
		if e.snapping() {
			radius = e.onGrid(2*radius) / 2
		}
	}
	e.cursor = e.snap(centre, nil, nil)
	s := floorplan.Shape{Kind: floorplan.Obstacle}
	for i := range pillarSides { // turned so that it has flat sides to the axes, the width apart
		sin, cos := math.Sincos(math.Pi * float64(2*i+1) / pillarSides)
		s.Points = append(s.Points, tidy(along(e.cursor.at, r2.Vec{X: cos, Y: sin}, radius/math.Cos(math.Pi/pillarSides))))
	}
	e.offer(s, e.gesture.Released)
}
