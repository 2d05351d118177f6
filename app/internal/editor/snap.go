package editor

import (
	"math"
	"slices"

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

// A snap is a point that was pulled to something near it.
type snap struct {
	at r2.Vec
	to target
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
func (e *Editor) GridStep() float64 { return roundUp(gridPixels * e.pixel) }

func (e *Editor) snapping() bool { return e.Snap != (e.gesture.Mods&ui.Ctrl != 0) }

func (e *Editor) onGrid(v float64) float64 { return math.Round(v/e.GridStep()) * e.GridStep() }

// snap pulls p to a vertex, an edge, a multiple of 45° from the point before it, or the grid, in
// that order of preference. The shapes listed in moving attract nothing.
func (e *Editor) snap(p r2.Vec, before *r2.Vec, moving []int) snap {
	if !e.snapping() {
		return snap{at: tidy(p)}
	}
	reach := grabPixels * e.pixel
	corner, wall, found := e.snapTargets(p, reach, moving)
	if found == toVertex {
		return snap{corner, toVertex}
	}
	s := snap{r2.Vec{X: e.onGrid(p.X), Y: e.onGrid(p.Y)}, toGrid}
	if before != nil {
		if step, ok := compassStep(r2.Sub(p, *before), reach); ok {
			steps := r2.Dot(r2.Sub(p, *before), step) / r2.Norm2(step)
			s = snap{along(*before, step, e.onGrid(steps)), toAngle}
			if t, ok := wall.crossing(*before, r2.Unit(step)); ok && distance(along(*before, r2.Unit(step), t), p) <= 2*reach {
				s.at = along(*before, r2.Unit(step), t)
			}
		}
	}
	if found == toEdge {
		s = snap{wall.nearest(s.at), toEdge}
	}
	s.at = tidy(s.at)
	return s
}

func (e *Editor) snapTargets(p r2.Vec, reach float64, moving []int) (corner r2.Vec, wall edge, found target) {
	cornerGap, wallGap := reach, reach
	for i, s := range e.shapes() {
		if _, skip := slices.BinarySearch(moving, i); skip || s.Kind == floorplan.Door {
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
