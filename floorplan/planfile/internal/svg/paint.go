package svg

import (
	"errors"
	"math"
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
	hasFloors := len(r.Floors) > 0 || slices.ContainsFunc(r.marks, func(m mark) bool { return m.role == floor })
	if !hasFloors {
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
			if !hasFloors {
				r.addFill(floorplan.Floor, m)
			}
		case m.role == eraser && hasWalls:
			r.addDoors(m)
		}
		hasWalls = hasWalls || m.role == wall
	}
	covers := r.covers()
	r.restoreShowing(covers)
	r.joinStrokes(covers)
	r.doubt()
	if !hasWalls && !hasFloors {
		r.Warn("nothing is dark enough for a wall; set walls to some of %s", r.LayerNames())
	}
	return r.Spend(0)
}

// doubt warns of a drawing that is not what its page shows, or is light on dark.
func (r *reader) doubt() {
	size := r.page.Size()
	offPage := false
	for i, m := range r.marks {
		if m.role != wall || len(m.lines) == 0 {
			continue
		}
		box, slack := m.bounds(), drawing.Grown(r.page, m.width+r2.Norm(size)/100)
		offPage = offPage || !slack.Contains(box.Min) || !slack.Contains(box.Max)
		isGround := m.width == 0 && i == 0 && len(m.lines) == 1 && math.Abs(drawing.Area(m.lines[0].Points)) > 0.9*size.X*size.Y
		if isGround && !r.Invert {
			r.Warn("the background is dark, so it is wall; if the plan is drawn light on dark, set invert")
		}
	}
	if offPage {
		r.Warn("the drawing runs off the page, and is cut at its edge; to keep it all, fit the page to the drawing")
	}
}

func (r *reader) addWalls(m mark) {
	for _, l := range m.lines {
		r.Add(floorplan.Wall, l.Path())
	}
}

func (r *reader) addDoors(m mark) {
	for _, l := range m.lines {
		points := l.Path()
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
	for _, filled := range m.fill().Shapes(&r.Work, kind) {
		shape := floorplan.Shape{Kind: kind, Points: clip(filled.Points, r.page)}
		for _, hole := range filled.Holes {
			if points := clip(hole, r.page); len(points) >= 3 {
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
				kept = append(kept, drawing.Between(a, b, depth(a)/(depth(a)-depth(b))))
			}
		}
		ring = kept
	}
	return ring
}
