// Package mesher turns a stack of painted layers into walkable triangles.
//
// Build cuts all outlines against each other, triangulates with every piece as a
// constraint, and then asks which layers cover each triangle.
package mesher

import (
	"cmp"
	"context"
	"slices"

	"github.com/throngsim/throng/floorplan/internal/cdt"
	"github.com/throngsim/throng/floorplan/internal/lattice"
	"github.com/throngsim/throng/floorplan/internal/snap"
	"github.com/throngsim/throng/floorplan/internal/trimesh"
)

// Paint is what a layer does to the area that it covers.
type Paint uint8

const (
	// Floor is walkable, and removes earlier walls strictly inside it.
	Floor Paint = iota
	// Solid is not walkable.
	Solid
	// Opening removes earlier solids, and earlier walls strictly inside it.
	Opening
	// Line covers no area, and its rings do not close.
	Line
)

// Layer covers what its first ring winds around and none of the others do.
type Layer struct {
	Rings [][]lattice.Point
	Paint Paint
	// Walled puts walls along the rings.
	Walled bool
	// Glass lets sight through the layer's walls, or through a Solid and the earlier walls strictly inside it.
	Glass bool
}

// Build meshes layers, of which later ones paint over earlier ones.
func Build(ctx context.Context, layers []Layer, grid lattice.Grid, maxCrossings int) (*trimesh.Mesh, error) {
	rings, segments := outlines(layers)
	pieces, err := snap.Round(ctx, segments, maxCrossings)
	if err != nil {
		return nil, err
	}
	edges := merge(pieces)
	t, err := triangulate(ctx, edges)
	if err != nil {
		return nil, err
	}
	floor, glass := paint(t, edges, rings, layers)

	// Doors and overlapping floors leave edges and points in open space.
	if slices.ContainsFunc(edges, edge.isOpen) {
		edges = slices.DeleteFunc(edges, func(e edge) bool { return e.isOpen() || e.floor == [2]bool{} && e.glass == [2]bool{} })
		if t, err = triangulate(ctx, edges); err != nil {
			return nil, err
		}
		floor = flood(t, func(tag int32) bool { return edges[tag/2].floor[tag%2] })
		glass = flood(t, func(tag int32) bool { return edges[tag/2].glass[tag%2] })
	}
	return trimesh.New(trimesh.Source{
		Grid: grid, Points: t.Points, Corner: t.Corner, Twin: t.Twin, Floor: floor, Glass: glass, Border: borders(t, edges),
	}), nil
}

// ring says where one outline came from.
type ring struct {
	layer int32
	hole  bool
}

// outlines returns the layers' segments, each owned by the index of its ring.
func outlines(layers []Layer) ([]ring, []snap.Segment) {
	var rings []ring
	var segments []snap.Segment
	for l, layer := range layers {
		for r, points := range layer.Rings {
			for i, p := range points {
				if i+1 < len(points) || layer.Paint != Line {
					segments = append(segments, snap.Segment{From: p, To: points[(i+1)%len(points)], Owner: int32(len(rings))})
				}
			}
			rings = append(rings, ring{int32(l), r > 0})
		}
	}
	return rings, segments
}

// edge stands for all the pieces of outline between the same two points.
type edge struct {
	// pieces is not empty, and the first gives the edge its direction.
	pieces []snap.Segment
	floor  [2]bool // on the left, and on the right
	glass  [2]bool // likewise, for a see-through solid
	walled bool    // a wall still stands here
	opaque bool    // and it blocks sight
}

func (e edge) isOpen() bool { return e.floor[0] && e.floor[1] && !e.walled }

// merge groups pieces into edges, in an order that depends only on where they are.
func merge(pieces []snap.Segment) []edge {
	compare := func(a, b snap.Segment) int {
		a0, a1, b0, b1 := a.From.Key(), a.To.Key(), b.From.Key(), b.To.Key()
		if c := cmp.Compare(min(a0, a1), min(b0, b1)); c != 0 {
			return c
		}
		return cmp.Compare(max(a0, a1), max(b0, b1))
	}
	slices.SortFunc(pieces, compare)
	edges := make([]edge, 0, len(pieces))
	for len(pieces) > 0 {
		n := 1
		for n < len(pieces) && compare(pieces[0], pieces[n]) == 0 {
			n++
		}
		edges, pieces = append(edges, edge{pieces: pieces[:n]}), pieces[n:]
	}
	return edges
}

func triangulate(ctx context.Context, edges []edge) (*cdt.Triangulation, error) {
	segments := make([]snap.Segment, len(edges))
	for i, e := range edges {
		segments[i] = e.pieces[0]
	}
	points := snap.Ends(segments)
	keys := make([]uint64, len(points))
	for i, p := range points {
		keys[i] = p.Key()
	}
	pairs := make([][2]int32, len(edges))
	for i, s := range segments {
		from, _ := slices.BinarySearch(keys, s.From.Key())
		to, _ := slices.BinarySearch(keys, s.To.Key())
		pairs[i] = [2]int32{int32(from), int32(to)}
	}
	t, err := cdt.New(ctx, points)
	if err != nil {
		return nil, err
	}
	return t, t.Constrain(ctx, pairs)
}

// flood finds the floor, or the glass, from the tagged half-edges that have it on their left.
func flood(t *cdt.Triangulation, onLeft func(tag int32) bool) []bool {
	filled := make([]bool, len(t.Corner)/3)
	var stack []int32
	for e, tag := range t.Tag {
		if tag != cdt.Free && onLeft(tag) {
			stack = append(stack, int32(e/3))
		}
		for len(stack) > 0 {
			triangle := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if filled[triangle] {
				continue
			}
			filled[triangle] = true
			for side := 3 * triangle; side < 3*triangle+3; side++ {
				if t.Tag[side] == cdt.Free {
					stack = append(stack, t.Twin[side]/3)
				}
			}
		}
	}
	return filled
}

func borders(t *cdt.Triangulation, edges []edge) []trimesh.Border {
	border := make([]trimesh.Border, len(t.Tag))
	for e, tag := range t.Tag {
		switch {
		case tag == cdt.Free:
		case edges[tag/2].opaque:
			border[e] = trimesh.Wall
		case edges[tag/2].walled || edges[tag/2].glass != [2]bool{}:
			border[e] = trimesh.Glass
		default:
			border[e] = trimesh.Brink
		}
	}
	return border
}
