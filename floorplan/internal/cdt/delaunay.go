// Package cdt builds constrained Delaunay triangulations on the lattice.
//
// New triangulates points inside a rectangular frame, and Constrain then forces
// edges into the result. Half-edges are numbered as in package trimesh.
package cdt

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/throngsim/throng/floorplan/internal/lattice"
	"github.com/throngsim/throng/floorplan/internal/trimesh"
)

// Free is the tag of a half-edge that is not a constraint.
const Free = -1

// Triangulation covers a frame that lies lattice.Margin outside its points.
// The call that meshes a plan owns it. Between calls every half-edge agrees with its twin.
type Triangulation struct {
	// Points are those given to New, followed by the frame's four corners.
	Points []lattice.Point
	Corner []int32
	// Twin is -1 only on the frame.
	Twin []int32
	// Tag is Free, or 2i on constraint i and 2i+1 on its reverse.
	Tag []int32

	suspects []int32 // half-edges that may not be Delaunay
}

// New returns the Delaunay triangulation of points, which must be distinct and
// between 0 and lattice.Span.
func New(ctx context.Context, points []lattice.Point) (*Triangulation, error) {
	halfEdges := 3 * (2*len(points) + 2)
	t := &Triangulation{
		Points: append(slices.Clip(points), frame(points)...),
		Corner: make([]int32, 0, halfEdges),
		Twin:   make([]int32, 0, halfEdges),
		Tag:    slices.Repeat([]int32{Free}, halfEdges),
	}
	f := int32(len(points))
	t.Corner = append(t.Corner, f, f+1, f+2, f, f+2, f+3)
	t.Twin = append(t.Twin, -1, -1, 3, 2, -1, -1)
	for _, next := range insertionOrder(points) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		t.insert(next.point)
	}
	return t, nil
}

func frame(points []lattice.Point) []lattice.Point {
	var high lattice.Point
	for _, p := range points {
		high = lattice.Point{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	const m = lattice.Margin
	return []lattice.Point{{X: -m, Y: -m}, {X: high.X + m, Y: -m}, {X: high.X + m, Y: high.Y + m}, {X: -m, Y: high.Y + m}}
}

type turn struct {
	key   uint64
	point int32
}

// insertionOrder deals the points into rounds that grow eightfold, and sorts
// each along a Hilbert curve (Amenta, Choi and Rote, "Incremental constructions
// con BRIO"). The deal keeps flips few and the curve keeps walks short.
func insertionOrder(points []lattice.Point) []turn {
	order := make([]turn, len(points))
	for i, p := range points {
		hash := p.Key() * 0x9E3779B97F4A7C15
		hash = (hash ^ hash>>32) * 0xD6E8FEB86659FD93
		round := 15 - min(15, bits.LeadingZeros64(hash)/3)
		order[i] = turn{uint64(round)<<60 | p.Hilbert(), int32(i)}
	}
	slices.SortFunc(order, func(a, b turn) int { return cmp.Compare(a.key, b.key) })
	return order
}

// insert splits the triangle under point v in three and restores the Delaunay
// property. If v is on an edge then one of the three is flat, and the first flip
// of that edge removes it: v is inside the circle on the other side.
func (t *Triangulation) insert(v int32) {
	e := t.walkTo(t.Points[v])
	a, b, c := t.Corner[e], t.Corner[e+1], t.Corner[e+2]
	n := int32(len(t.Corner))
	t.Corner[e+2] = v
	t.Corner = append(t.Corner, b, c, v, c, a, v)
	t.Twin = append(t.Twin, -1, n+5, e+1, -1, e+2, n+1)
	t.link(n, t.Twin[e+1])
	t.link(n+3, t.Twin[e+2])
	t.Twin[e+1], t.Twin[e+2] = n+2, n+4

	t.suspects = append(t.suspects, e, n, n+3)
	for len(t.suspects) > 0 {
		last := len(t.suspects) - 1
		e, t.suspects = t.suspects[last], t.suspects[:last]
		t.legalise(e)
	}
}

// walkTo returns the first half-edge of a triangle that holds p. It sets out
// from the newest triangle.
func (t *Triangulation) walkTo(p lattice.Point) int32 {
	e := int32(len(t.Corner) - 3)
	for {
		a, b, c := t.Points[t.Corner[e]].Sub(p), t.Points[t.Corner[e+1]].Sub(p), t.Points[t.Corner[e+2]].Sub(p)
		switch {
		case lattice.Cross(a, b) < 0:
			e = t.Twin[e]
		case lattice.Cross(b, c) < 0:
			e = t.Twin[e+1]
		case lattice.Cross(c, a) < 0:
			e = t.Twin[e+2]
		default:
			return e
		}
		e -= e % 3
	}
}

// legalise flips e if it is not Delaunay. e must be the first half-edge of a
// triangle whose third corner is the new point; so are the suspects it adds.
func (t *Triangulation) legalise(e int32) {
	twin := t.Twin[e]
	if twin < 0 {
		return
	}
	next, prev := trimesh.Next(twin), trimesh.Prev(twin)
	a := t.Corner[e]
	b := t.Corner[e+1]
	v := t.Corner[e+2]
	far := t.Corner[prev]
	if !lattice.InCircle(t.Points[b], t.Points[a], t.Points[far], t.Points[v]) {
		return
	}
	outsideA := t.Twin[next]
	outsideB := t.Twin[prev]
	besideB := t.Twin[e+1]
	f := twin - twin%3
	t.Corner[e+1] = far
	t.Corner[f], t.Corner[f+1], t.Corner[f+2] = far, b, v
	t.link(e, outsideA)
	t.link(f, outsideB)
	t.link(f+1, besideB)
	t.link(e+1, f+2)
	t.suspects = append(t.suspects, e, f)
}

func (t *Triangulation) link(e, twin int32) {
	t.Twin[e] = twin
	if twin >= 0 {
		t.Twin[twin] = e
	}
}
