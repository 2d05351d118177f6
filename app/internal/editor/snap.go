package editor

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/floorplan"
)

// Distances on the screen, in pixels. They were chosen by eye for a mouse at a display scale of 100%.
const (
	grabPixels = 8  // within which the pointer catches a vertex or an edge
	doorPixels = 16 // within which a door finds its wall
	gridPixels = 12 // the least spacing of the grid
)

// A pointer is where the user is pointing on the plan, and how that snaps. It is part of an [Editor].
type pointer struct {
	// Snap is reversed while Ctrl is held.
	Snap bool
	// InSight is the part of the plan that the map shows.
	InSight r2.Box

	gesture     ui.Gesture
	at, origin  r2.Vec  // where it is, and where it was pressed
	lastHovered r2.Vec  // where it last was over the map
	pixel       float64 // the length on the plan of one pixel
}

func (ptr *pointer) follow(g ui.Gesture, lens Lens) {
	ptr.gesture = g
	ptr.at = lens.World(g.Pointer)
	ptr.pixel = distance(lens.World(r2.Vec{}), lens.World(r2.Vec{X: 1}))
	if g.Pressed {
		ptr.origin = ptr.at
	}
	if g.Hovered {
		ptr.lastHovered = ptr.at
	}
}

func (ptr *pointer) holds(mod ui.Mods) bool { return ptr.gesture.Mods&mod != 0 }

// marked returns the pointer's place with no more digits than the zoom justifies.
func (ptr *pointer) marked() r2.Vec {
	step := roundUp(ptr.pixel / 10)
	return tidy(r2.Scale(step, r2.Vec{X: math.Round(ptr.at.X / step), Y: math.Round(ptr.at.Y / step)}))
}

// A snap is a point that was pulled to something near it.
type snap struct {
	at   r2.Vec
	to   target
	wall edge // the nearest, if it is within reach
}

type target uint8

const (
	toNothing target = iota
	toGrid
	toAngle
	toEdge
	toVertex
)

// roundUp returns the first of 1, 2, 5, 10, 20... times a power of ten that is at least v.
func roundUp(v float64) float64 {
	decade := math.Pow10(int(math.Floor(math.Log10(v))))
	for _, m := range []float64{1, 2, 5} {
		if m*decade >= v*(1-1e-9) {
			return m * decade
		}
	}
	return 10 * decade
}

// GridStep returns the spacing of the grid at the present zoom.
func (ptr *pointer) GridStep() float64 { return roundUp(gridPixels * ptr.pixel) }

func (ptr *pointer) snapping() bool { return ptr.Snap != ptr.holds(ui.Ctrl) }

func (ptr *pointer) onGrid(v float64) float64 { return math.Round(v/ptr.GridStep()) * ptr.GridStep() }

// snap pulls p to a vertex, an edge, a multiple of 45° from the point before it, or the grid, in
// that order of preference. The shapes listed in moving attract nothing.
func (ptr *pointer) snap(shapes []floorplan.Shape, p r2.Vec, before *r2.Vec, moving []int) snap {
	if !ptr.snapping() {
		return snap{at: tidy(p)}
	}
	reach := grabPixels * ptr.pixel
	corner, wall, found := snapTargets(shapes, p, reach, moving)
	if found == toVertex {
		return snap{corner, toVertex, wall}
	}
	s := snap{at: r2.Vec{X: ptr.onGrid(p.X), Y: ptr.onGrid(p.Y)}, to: toGrid}
	if before != nil {
		if step, ok := compassStep(r2.Sub(p, *before), reach); ok {
			steps := r2.Dot(r2.Sub(p, *before), step) / r2.Norm2(step)
			s = snap{at: along(*before, step, ptr.onGrid(steps)), to: toAngle}
			if t, ok := wall.crossing(*before, r2.Unit(step)); ok && distance(along(*before, r2.Unit(step), t), p) <= 2*reach {
				s.at = along(*before, r2.Unit(step), t)
			}
		}
	}
	if found == toEdge {
		s = snap{wall.nearest(s.at), toEdge, wall}
	}
	s.at = tidy(s.at)
	return s
}

func snapTargets(shapes []floorplan.Shape, p r2.Vec, reach float64, moving []int) (corner r2.Vec, wall edge, found target) {
	cornerGap, wallGap := reach, reach
	for i, s := range shapes {
		if contains(moving, i) || s.Kind == floorplan.Door {
			continue
		}
		near, gap, ok := nearestEdge(s, p, reach)
		if !ok {
			continue
		}
		if gap <= wallGap {
			wall = near
			wallGap = gap
			found = max(found, toEdge)
		}
		for _, q := range vertices(s) {
			if d := distance(p, q); d <= cornerGap {
				corner = q
				cornerGap = d
				found = toVertex
			}
		}
	}
	return corner, wall, found
}

// compassStep returns the one of (1, 0), (1, 1), (0, 1)... whose ray passes within reach of v.
func compassStep(v r2.Vec, reach float64) (r2.Vec, bool) {
	sin, cos := math.Sincos(math.Round(math.Atan2(v.Y, v.X)/(math.Pi/4)) * math.Pi / 4)
	step := r2.Vec{X: math.Round(cos), Y: math.Round(sin)}
	return step, math.Abs(r2.Cross(v, r2.Unit(step))) <= reach
}
