package svg

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// openDoors removes the arcs by which architects show a door's swing, since as walls they would
// seal every room. A swing is a fine arc of up to a quarter turn with a wall's corner, the hinge,
// at its centre.
func (r *reader) openDoors() {
	var corners []r2.Vec
	for _, m := range r.marks {
		if m.role == wall {
			for _, l := range m.lines {
				corners = append(corners, l.points...)
			}
		}
	}
	slices.SortFunc(corners, func(a, b r2.Vec) int { return cmp.Compare(a.X, b.X) })
	for i := range r.marks {
		m := &r.marks[i]
		if m.role != wall || m.width == 0 {
			continue
		}
		m.lines = slices.DeleteFunc(slices.Clone(m.lines), func(l line) bool {
			const leastWidths, hingeSlack = 20, 0.15
			centre, radius, isArc := shortArc(l)
			if !isArc || radius < leastWidths*m.width || !r.anyWithin(corners, centre, hingeSlack*radius) {
				return false
			}
			r.Warn("skipped an arc that looks like a door's swing")
			return true
		})
	}
}

// shortArc reports whether a line follows a circle for about a quarter turn or less.
func shortArc(l line) (centre r2.Vec, radius float64, ok bool) {
	const leastPoints, slack, longestChord = 4, 0.03, 1.6
	if l.closed || len(l.points) < leastPoints {
		return centre, 0, false
	}
	first := l.points[0]
	middle, last := r2.Sub(l.points[len(l.points)/2], first), r2.Sub(l.points[len(l.points)-1], first)
	towards := r2.Sub(r2.Scale(r2.Norm2(middle), last), r2.Scale(r2.Norm2(last), middle))
	offset := r2.Scale(0.5/r2.Cross(middle, last), r2.Vec{X: towards.Y, Y: -towards.X})
	centre, radius = r2.Add(first, offset), r2.Norm(offset)
	onCircle := func(p r2.Vec) bool { return math.Abs(r2.Norm(r2.Sub(p, centre))-radius) < slack*radius }
	for i := 1; i < len(l.points); i++ {
		if !onCircle(l.points[i]) || !onCircle(between(l.points[i-1], l.points[i], 0.5)) {
			return centre, 0, false
		}
	}
	chord := r2.Norm(last)
	return centre, radius, r2.Norm(middle) < chord && chord > radius/3 && chord < longestChord*radius
}

// anyWithin reports whether any of the points, which ascend in x, is within a distance of p.
func (r *reader) anyWithin(points []r2.Vec, p r2.Vec, distance float64) bool {
	i, _ := slices.BinarySearchFunc(points, p.X-distance, func(q r2.Vec, x float64) int { return cmp.Compare(q.X, x) })
	for ; i < len(points) && points[i].X <= p.X+distance && r.spend(1) == nil; i++ {
		if r2.Norm2(r2.Sub(points[i], p)) <= distance*distance {
			return true
		}
	}
	return false
}
