package svg

import (
	"errors"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

// paint lays the floor and then the walls, in the drawing's order.
func (r *reader) paint() error {
	if len(r.marks) == 0 {
		return errors.New("the drawing has no shapes; if it only wraps a picture, open that instead")
	}
	if !r.hasPage {
		r.Warn("the drawing states no size, so the page is the rectangle around its shapes")
		var all [][]r2.Vec
		for _, m := range r.marks {
			for _, l := range m.lines {
				all = append(all, l.points)
			}
		}
		r.page = drawing.Bounds(all...)
	}
	if len(r.Floors) == 0 {
		r.Add(floorplan.Floor, r.page.Vertices())
	}
	for _, m := range r.marks {
		if m.role == floor {
			r.addFill(floorplan.Floor, m)
		}
	}
	hasWalls := false
	for _, m := range r.marks {
		switch {
		case m.role == wall && m.width == 0:
			r.addFill(floorplan.Obstacle, m)
		case m.role == wall:
			r.addWalls(m)
		case m.role == eraser && hasWalls && m.width == 0:
			r.addFill(floorplan.Floor, m)
		case m.role == eraser && hasWalls:
			r.addDoors(m)
		}
		hasWalls = hasWalls || m.role == wall
	}
	if !hasWalls && len(r.Floors) == 0 {
		r.Warn("nothing is dark enough for a wall; set walls to some of %s", r.LayerNames())
	}
	return r.spend(0)
}

// path returns a line's points, with the first again at the end if it is closed.
func (l line) path() []r2.Vec {
	if l.closed {
		return slices.Concat(l.points, l.points[:1])
	}
	return slices.Clone(l.points)
}

func (r *reader) addWalls(m mark) {
	for _, l := range m.lines {
		r.Add(floorplan.Wall, l.path())
	}
}

func (r *reader) addDoors(m mark) {
	for _, l := range m.lines {
		points := l.path()
		for i := 1; i < len(points); i++ {
			door := floorplan.Shape{Kind: floorplan.Door, Points: []r2.Vec{points[i-1], points[i]}, Depth: m.width}
			if r.page.Contains(points[i-1]) || r.page.Contains(points[i]) {
				door.Depth = min(door.Depth, r2.Norm(r.page.Size()))
				r.Plan.Shapes = append(r.Plan.Shapes, door)
			}
		}
	}
}

func (r *reader) addFill(kind floorplan.Kind, m mark) {
	for _, filled := range r.filledRings(m) {
		shape := floorplan.Shape{Kind: kind, Points: clip(filled.points, r.page)}
		for _, hole := range filled.children {
			if points := clip(hole.points, r.page); len(points) >= 3 {
				shape.Holes = append(shape.Holes, points)
			}
		}
		if len(shape.Points) >= 3 {
			r.Plan.Shapes = append(r.Plan.Shapes, shape)
		} else {
			r.Warn("skipped a fill that is off the page")
		}
	}
}

// clip returns the part of a ring inside a box, by the method of Sutherland and Hodgman.
func clip(ring []r2.Vec, box r2.Box) []r2.Vec {
	for _, depth := range []func(r2.Vec) float64{
		func(p r2.Vec) float64 { return p.X - box.Min.X }, func(p r2.Vec) float64 { return box.Max.X - p.X },
		func(p r2.Vec) float64 { return p.Y - box.Min.Y }, func(p r2.Vec) float64 { return box.Max.Y - p.Y },
	} {
		kept := make([]r2.Vec, 0, len(ring))
		for i, a := range ring {
			b := ring[(i+1)%len(ring)]
			if depth(a) >= 0 {
				kept = append(kept, a)
			}
			if depth(a)*depth(b) < 0 {
				kept = append(kept, between(a, b, depth(a)/(depth(a)-depth(b))))
			}
		}
		ring = kept
	}
	return ring
}
