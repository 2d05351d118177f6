package floorplan

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/internal/lattice"
	"github.com/throngsim/throng/floorplan/internal/mesher"
	"github.com/throngsim/throng/floorplan/internal/snap"
	"github.com/throngsim/throng/floorplan/internal/trimesh"
)

// The limits of NewMesh. Later versions may raise them.
const (
	// MaxVertices is the most points that a plan's shapes may have in all.
	MaxVertices = 1_000_000
	// MaxCrossings is the most times that a plan's edges may cross each other.
	MaxCrossings = 500_000
	// MaxCoordinate is the farthest from zero that a point may be, along either axis.
	MaxCoordinate = 1e12
)

const (
	// leastFloorSize and leastFloorSteps are the smallest that a plan's largest
	// floor may be, in its own units and on the lattice.
	leastFloorSize  = 1e-9
	leastFloorSteps = 10_000
	// leastDoorSteps keeps a door of no depth deep enough to cut the wall it is on.
	leastDoorSteps = 8 * snap.WeldSteps
)

var paints = [...]mesher.Paint{
	Floor: mesher.Floor, Room: mesher.Floor, Obstacle: mesher.Solid, Wall: mesher.Line, Door: mesher.Opening,
}

// layers checks the plan and rounds its shapes to a lattice.
func (p Plan) layers() ([]mesher.Layer, lattice.Grid, error) {
	if err := p.check(); err != nil {
		return nil, lattice.Grid{}, err
	}
	floors, largest := p.floorBounds()
	if largest == 0 {
		return nil, lattice.Grid{}, ErrNoFloor
	}
	if largest < leastFloorSize {
		return nil, lattice.Grid{}, fmt.Errorf("the floor is only %g across; scale the plan up", largest)
	}

	// A stray shape far from any floor changes nothing, and must not coarsen the grid.
	var shapes []Shape
	all := floors
	for _, s := range p.Shapes {
		if box, ok := s.bounds(); ok && overlap(box, floors) {
			shapes, all = append(shapes, s), trimesh.Union(all, box)
		}
	}
	grid := lattice.Fit(all)
	if size := all.Size(); largest*grid.Scale < leastFloorSteps {
		if grid.Scale < lattice.Fit(r2.Box{Max: size}).Scale {
			return nil, grid, fmt.Errorf("the floor is only %g across, too small for a plan as far off as (%g, %g); move it nearer to (0, 0)",
				largest, all.Min.X, all.Min.Y)
		}
		return nil, grid, fmt.Errorf("the floor is only %g across, too small for a plan that reaches from (%g, %g) to (%g, %g)",
			largest, all.Min.X, all.Min.Y, all.Max.X, all.Max.Y)
	}
	layers := make([]mesher.Layer, len(shapes))
	for i, s := range shapes {
		layers[i] = s.layer(grid)
	}
	return layers, grid, nil
}

func (p Plan) check() error {
	vertices := 0
	for _, s := range p.Shapes {
		vertices += len(s.Points)
		for _, hole := range s.Holes {
			vertices += len(hole)
		}
	}
	if vertices > MaxVertices {
		return fmt.Errorf("the plan has %d vertices; the limit is %d", vertices, MaxVertices)
	}
	for i, s := range p.Shapes {
		if err := s.check(); err != nil {
			return fmt.Errorf("shape %d (%v): %w", i+1, s.Kind, err)
		}
	}
	return nil
}

func (s Shape) check() error {
	switch {
	case int(s.Kind) >= len(paints):
		return errors.New("there is no such kind of shape")
	case s.Kind == Door && len(s.Points) != 2:
		return fmt.Errorf("a door needs 2 points, its jambs, but this has %d", len(s.Points))
	case s.Kind == Door && !(s.Depth >= 0 && s.Depth <= MaxCoordinate):
		return fmt.Errorf("the depth is %g; it must be from 0 to %g", s.Depth, MaxCoordinate)
	case (s.Kind == Door || s.Kind == Wall) && len(s.Holes) > 0:
		return errors.New("only a floor, room or obstacle can have holes")
	case s.SeeThrough && !s.Kind.Blocks():
		return errors.New("only a wall, room or obstacle can be see-through")
	}
	for _, ring := range append([][]r2.Vec{s.Points}, s.Holes...) {
		for _, p := range ring {
			if !(math.Abs(p.X) <= MaxCoordinate && math.Abs(p.Y) <= MaxCoordinate) {
				return fmt.Errorf("the point (%g, %g) must be two numbers within ±%g", p.X, p.Y, MaxCoordinate)
			}
		}
	}
	return nil
}

// floorBounds returns the box around all floors, and the longer side of the largest.
func (p Plan) floorBounds() (all r2.Box, largest float64) {
	for _, s := range p.Shapes {
		if paints[s.Kind] != mesher.Floor || len(s.Points) < 3 {
			continue
		}
		box := trimesh.Around(s.Points)
		if largest == 0 {
			all = box
		}
		all, largest = trimesh.Union(all, box), max(largest, box.Size().X, box.Size().Y)
	}
	return all, largest
}

func overlap(a, b r2.Box) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y
}

func (s Shape) bounds() (r2.Box, bool) {
	if len(s.Points) == 0 {
		return r2.Box{}, false
	}
	box := trimesh.Around(s.outline(0))
	for _, hole := range s.Holes {
		if len(hole) > 0 {
			box = trimesh.Union(box, trimesh.Around(hole))
		}
	}
	return box, true
}

// outline returns the shape's points, or a door's rectangle.
func (s Shape) outline(leastDepth float64) []r2.Vec {
	if s.Kind != Door || s.Points[0] == s.Points[1] {
		return s.Points
	}
	a, b := s.Points[0], s.Points[1]
	width := r2.Norm(r2.Sub(b, a))
	half := r2.Scale(max(s.Depth, leastDepth)/2, r2.Vec{X: (a.Y - b.Y) / width, Y: (b.X - a.X) / width})
	return []r2.Vec{r2.Sub(a, half), r2.Sub(b, half), r2.Add(b, half), r2.Add(a, half)}
}

func (s Shape) layer(grid lattice.Grid) mesher.Layer {
	layer := mesher.Layer{Paint: paints[s.Kind], Walled: s.Kind == Room || s.Kind == Wall, Glass: s.SeeThrough}
	for _, ring := range append([][]r2.Vec{s.outline(leastDoorSteps / grid.Scale)}, s.Holes...) {
		points := make([]lattice.Point, len(ring))
		for i, p := range ring {
			points[i] = grid.Snap(p)
		}
		layer.Rings = append(layer.Rings, points)
	}
	return layer
}
