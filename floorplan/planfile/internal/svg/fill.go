package svg

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

// A ring is a subpath of a fill, with those that lie straight inside it.
type ring struct {
	points   []r2.Vec
	bounds   r2.Box
	area     float64
	winding  int // just inside the ring
	children []*ring
}

// filledRings returns the subpaths whose insides the fill rule paints, outermost first.
// Subpaths that cross, rather than nest, are each filled whole.
func (r *reader) filledRings(m mark) []*ring {
	var rings []*ring
	for _, l := range m.lines {
		if l.hasArea() {
			rings = append(rings, &ring{points: l.points, bounds: drawing.Bounds(l.points), area: drawing.Area(l.points)})
		}
	}
	slices.SortStableFunc(rings, func(a, b *ring) int { return cmp.Compare(math.Abs(b.area), math.Abs(a.area)) })
	var top ring
	var filled []*ring
	for _, inner := range rings {
		parent := r.innermostAround(inner, &top)
		if r.work > maxWork {
			return nil
		}
		parent.children, inner.winding = append(parent.children, inner), parent.winding+int(math.Copysign(1, inner.area))
		if inner.winding%2 != 0 || inner.winding != 0 && !m.evenOdd {
			filled = append(filled, inner)
		}
	}
	return filled
}

func (r *reader) innermostAround(inner, within *ring) *ring {
	r.work += 1 + len(within.children)/4
	for _, outer := range within.children {
		if outer.bounds.Contains(inner.bounds.Min) && outer.bounds.Contains(inner.bounds.Max) && r.surrounds(outer, inner) {
			return r.innermostAround(inner, outer)
		}
	}
	return within
}

// surrounds takes a vote among a few of inner's vertices, since some may lie on outer itself.
func (r *reader) surrounds(outer, inner *ring) bool {
	const samples = 5
	r.work += len(outer.points)
	votes := 0
	for i := range samples {
		const nudge = 1e-6
		if encloses(outer.points, between(inner.points[i*len(inner.points)/samples], inner.bounds.Center(), nudge)) {
			votes++
		}
	}
	return votes > samples/2
}

func encloses(ring []r2.Vec, p r2.Vec) bool {
	inside, a := false, ring[len(ring)-1]
	for _, b := range ring {
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(b.X-a.X)*(p.Y-a.Y)/(b.Y-a.Y) {
			inside = !inside
		}
		a = b
	}
	return inside
}
