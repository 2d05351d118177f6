package route

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// Exit returns how long a point moving at a velocity stays in its triangle, and the triangle that
// it enters then, or -1 for a wall. A still point stays for ever.
func (r *Router) Exit(from Spot, velocity r2.Vec) (after float64, beyond int) {
	f := &r.faces[from.Triangle]
	after, twin := math.Inf(1), int32(-1)
	for side, a := range &f.corner {
		edge := r2.Sub(f.corner[following[side]], a)
		if outward := r2.Cross(velocity, edge); outward > 0 {
			if t := r2.Cross(edge, r2.Sub(from.At, a)) / outward; t < after {
				after, twin = t, f.twin[side]
			}
		}
	}
	if twin < 0 {
		return max(after, 0), -1
	}
	return max(after, 0), int(twin / 3)
}

// cast follows the line from a spot to a point. It returns the last triangle, and the share of the
// line that lies before the first wall, which is 1 when there is none.
func (r *Router) cast(from Spot, to r2.Vec) (last int, share float64) {
	line := r2.Sub(to, from.At)
	for range r.faces { // a line meets no triangle twice
		after, beyond := r.Exit(from, line)
		if after >= 1 || beyond < 0 {
			return from.Triangle, min(after, 1)
		}
		from.Triangle = beyond
	}
	return from.Triangle, 0
}

func (r *Router) inSight(from, to Spot) bool {
	if from.Triangle == to.Triangle {
		return true
	}
	last, share := r.cast(from, to.At)
	return share == 1 && last == to.Triangle
}

// Towards returns the spot at a point if a straight walk reaches it. Otherwise it returns a spot
// on the way, short of the first wall, and false.
func (r *Router) Towards(from Spot, to r2.Vec) (Spot, bool) {
	last, share := r.cast(from, to)
	if share == 1 {
		return Spot{to, last}, true
	}
	const shortOfWall = 0.8
	to = r2.Add(from.At, r2.Scale(shortOfWall*share, r2.Sub(to, from.At)))
	if last, rest := r.cast(from, to); share > 0 && rest == 1 {
		return Spot{to, last}, false
	}
	return from, false
}
