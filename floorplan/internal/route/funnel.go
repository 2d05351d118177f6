package route

import "gonum.org/v1/gonum/spatial/r2"

// Next returns the first bend of the route between two spots, which is the destination itself when
// it is in sight. It reports false when they are in different regions.
//
// The route crosses each edge between its triangles away from the edge's ends. Triangles are
// convex, so it cannot meet a wall.
func (r *Router) Next(from, to Spot, gap float64) (Spot, bool) {
	if r.faces[from.Triangle].region != r.faces[to.Triangle].region {
		return from, false
	}
	if r.inSight(from, to) {
		return to, true
	}
	order := r.trees[r.zone[to.Triangle]]
	var right, left Spot // the ends of the narrowest view along the route so far
	open := false
	for t := from.Triangle; t != to.Triangle; {
		f, side := &r.faces[t], order.side(t, to.Triangle)
		a, b := inset(f.corner[side], f.corner[following[side]], gap)
		t = int(f.twin[side] / 3)
		switch {
		case !open: // an edge that the walker stands on is as good as crossed
			right = Spot{a, t}
			left = Spot{b, t}
			open = turn(from.At, a, b) > 0
		case turn(from.At, left.At, a) > 0:
			return left, true
		case turn(from.At, right.At, b) < 0:
			return right, true
		default:
			if turn(from.At, right.At, a) >= 0 {
				right = Spot{a, t}
			}
			if turn(from.At, left.At, b) <= 0 {
				left = Spot{b, t}
			}
		}
	}
	switch {
	case open && turn(from.At, left.At, to.At) > 0:
		return left, true
	case open && turn(from.At, right.At, to.At) < 0:
		return right, true
	}
	return to, true
}

// inset draws in both ends of an edge: by nearly gap when the edge is long, and by less than half
// its length however short it is. A larger gap always draws them in further, so walkers keep their
// own lanes even through a narrow door.
func inset(a, b r2.Vec, gap float64) (r2.Vec, r2.Vec) {
	const least, most = 1e-6, 0.49
	share := least
	if s := gap / (distance(a, b) + 2*gap); gap > 0 && s > least {
		share = min(s, most)
	}
	step := r2.Scale(share, r2.Sub(b, a))
	return r2.Add(a, step), r2.Sub(b, step)
}
