// Package gaps finds the narrow places where walls nearly meet. Start at [Find].
package gaps

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/peterstace/simplefeatures/rtree"
	"gonum.org/v1/gonum/spatial/r2"
)

// maxPairs bounds how many pairs of a corner and a nearby wall are looked at.
const maxPairs = 30_000_000

// ErrCrowded means that the walls are too many for so wide a reach.
var ErrCrowded = errors.New("too many walls lie within that distance of each other")

// A Wall is a segment, and how far it reaches to each side.
type Wall struct {
	From, To r2.Vec
	Reach    float64
}

// A Gap runs from an end of one wall to the nearest point of another. Walls are its two, by index.
type Gap struct {
	From, To r2.Vec
	Walls    [2]int
}

// Width returns the length of the gap.
func (g Gap) Width() float64 { return r2.Norm(r2.Sub(g.To, g.From)) }

// Middle returns the point halfway across.
func (g Gap) Middle() r2.Vec { return r2.Scale(0.5, r2.Add(g.From, g.To)) }

// Within returns the gaps of up to a width among walls that have no thickness.
func Within(ctx context.Context, segments [][2]r2.Vec, width float64) ([]Gap, error) {
	walls := make([]Wall, len(segments))
	for i, s := range segments {
		walls[i] = Wall{s[0], s[1], width / 2}
	}
	return Find(ctx, walls)
}

// Find returns the gaps that the reaches of their two walls span. A gap is a bottleneck: following
// the walls from either of its ends makes it no narrower.
func Find(ctx context.Context, walls []Wall) ([]Gap, error) {
	f := finder{walls: walls, neighbours: map[r2.Vec][]r2.Vec{}}
	items := make([]rtree.BulkItem, len(walls))
	for i, w := range walls {
		items[i] = rtree.BulkItem{Box: around(w.From, w.To, w.Reach), RecordID: i}
		f.neighbours[w.From] = append(f.neighbours[w.From], w.To)
		f.neighbours[w.To] = append(f.neighbours[w.To], w.From)
	}
	f.tree = rtree.BulkLoad(items)
	var all []Gap
	visited, found := map[r2.Vec]bool{}, map[[2]r2.Vec]bool{}
	for i, w := range walls {
		for _, corner := range [2]r2.Vec{w.From, w.To} {
			if visited[corner] {
				continue
			}
			visited[corner] = true
			near, err := f.from(corner, i)
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return nil, err
			}
			for _, g := range near {
				if !found[[2]r2.Vec{g.To, g.From}] {
					found[[2]r2.Vec{g.From, g.To}] = true
					all = append(all, g)
				}
			}
		}
	}
	return all, nil
}

// A finder lasts for one call of [Find].
type finder struct {
	walls      []Wall
	tree       *rtree.RTree
	neighbours map[r2.Vec][]r2.Vec // for each corner, the other ends of its walls
	pairs      int
}

func around(a, b r2.Vec, reach float64) rtree.Box {
	return rtree.Box{MinX: min(a.X, b.X) - reach, MinY: min(a.Y, b.Y) - reach, MaxX: max(a.X, b.X) + reach, MaxY: max(a.Y, b.Y) + reach}
}

// from returns the narrowest gap in each direction from a corner of a wall.
func (f *finder) from(corner r2.Vec, wall int) ([]Gap, error) {
	var near []Gap
	reach := f.walls[wall].Reach
	err := f.tree.RangeSearch(around(corner, corner, reach), func(other int) error {
		g := Gap{corner, Nearest(corner, f.walls[other].From, f.walls[other].To), [2]int{wall, other}}
		const touching, rounding = 1e-7, 1 + 1e-9
		most := reach + f.walls[other].Reach
		if width := g.Width(); width > touching*most && width <= most*rounding && f.leadsAway(g.From, g.To) && f.leadsAway(g.To, g.From) {
			near = append(near, g)
		}
		if f.pairs > maxPairs {
			return ErrCrowded
		}
		f.pairs++
		return nil
	})
	slices.SortFunc(near, func(a, b Gap) int { return cmp.Or(cmp.Compare(a.Width(), b.Width()), a.Walls[1]-b.Walls[1]) })
	var kept []Gap
	for _, g := range near {
		if !slices.ContainsFunc(kept, func(k Gap) bool { return r2.Cos(r2.Sub(k.To, corner), r2.Sub(g.To, corner)) > 0.5 }) {
			kept = append(kept, g)
		}
	}
	return kept, err
}

// leadsAway reports whether no wall that ends at p comes nearer to q.
func (f *finder) leadsAway(p, q r2.Vec) bool {
	const square = 1e-6
	f.pairs += len(f.neighbours[p]) / 4
	return !slices.ContainsFunc(f.neighbours[p], func(next r2.Vec) bool { return r2.Cos(r2.Sub(next, p), r2.Sub(q, p)) > square })
}

// Nearest returns the point of the segment from a to b that is nearest to p.
func Nearest(p, a, b r2.Vec) r2.Vec {
	along := r2.Sub(b, a)
	switch t := r2.Dot(r2.Sub(p, a), along) / r2.Norm2(along); {
	case t >= 1:
		return b
	case t > 0:
		return r2.Add(a, r2.Scale(t, along))
	}
	return a
}
