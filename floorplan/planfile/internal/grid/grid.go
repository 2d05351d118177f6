// Package grid turns a grid of free and blocked cells into the shapes of a plan.
//
// Cell (x, y) covers the unit square whose top-left corner is (x, y). Blocked cells that touch at a
// corner are one wall, so free cells are joined only along an edge.
package grid

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

// MaxCells bounds the size of a grid.
const MaxCells = 40_000_000

// ErrNoFloor says that every cell is blocked.
var ErrNoFloor = errors.New("the plan has no floor: everything in it is wall")

// A Grid holds a flag for each cell, row by row.
type Grid struct {
	Width, Height int
	Free          []bool
}

// New returns a grid whose cells are all blocked.
func New(width, height int) (*Grid, error) {
	if width <= 0 || height <= 0 {
		return nil, fmt.Errorf("a size of %d × %d holds no cells", width, height)
	}
	if width > MaxCells/height {
		return nil, fmt.Errorf("%d × %d is more than the limit of %d cells", width, height, MaxCells)
	}
	return &Grid{width, height, make([]bool, width*height)}, nil
}

func (g *Grid) free(c point) bool {
	return c.x >= 0 && c.y >= 0 && c.x < g.Width && c.y < g.Height && g.Free[c.y*g.Width+c.x]
}

// Shapes returns a floor under the whole grid, so that a door can later cut any wall, and then the
// outlines of blocked and free areas, each after the one that surrounds it.
//
// With a tolerance of 0 the outlines are exact. Otherwise stair-steps are straightened by about that
// many cells, and no gap closes and no wall opens.
func (g *Grid) Shapes(ctx context.Context, tolerance float64) ([]floorplan.Shape, error) {
	outlines, err := g.trace(ctx)
	if err != nil {
		return nil, err
	}
	if len(outlines) == 0 {
		return nil, ErrNoFloor
	}
	rings := make([][]r2.Vec, len(outlines))
	if tolerance > 0 {
		rings = simplify(ctx, outlines, tolerance)
	} else {
		for i, o := range outlines {
			rings[i] = o.exact()
		}
	}

	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var shapes []floorplan.Shape
	if page := drawing.Rectangle(0, 0, float64(g.Width), float64(g.Height)); drawing.Area(rings[0]) != drawing.Area(page) {
		shapes = []floorplan.Shape{{Kind: floorplan.Floor, Points: page}, {Kind: floorplan.Obstacle, Points: slices.Clone(page)}}
	}
	for i, o := range outlines {
		kind := floorplan.Obstacle
		if o.enclosesFloor {
			kind = floorplan.Floor
		}
		shapes = append(shapes, floorplan.Shape{Kind: kind, Points: rings[i]})
	}
	return shapes, nil
}

// Patches returns each joined area of free cells as its exact outline followed by its holes.
func (g *Grid) Patches(ctx context.Context) ([][][]r2.Vec, error) {
	outlines, err := g.trace(ctx)
	patches := make([][][]r2.Vec, len(outlines))
	for _, o := range outlines {
		patches[o.patch] = append(patches[o.patch], o.exact())
	}
	return slices.DeleteFunc(patches, func(rings [][]r2.Vec) bool { return rings == nil }), err
}
