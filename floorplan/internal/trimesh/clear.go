package trimesh

import (
	"slices"

	"github.com/throngsim/throng/floorplan/internal/lattice"
)

// Clear reports whether the straight line between two sites stays on the floor.
// It may graze a corner or run along a wall, but not pass where walls touch.
func (m *Mesh) Clear(from, to Site) bool {
	if m.Region[from.Triangle] != m.Region[to.Triangle] {
		return false
	}
	// The line is followed from one mesh point on it to the next. Along a thin
	// wall it may be on either side, so there can be two sites at each.
	var fanRoom [16]int32
	var hereRoom, nextRoom [4]Site
	here, next := append(hereRoom[:0], from), nextRoom[:0]
	for len(here) > 0 {
		for _, site := range here {
			for _, e := range m.Fan(fanRoom[:0], site) {
				stop, ok := m.follow(site.At, e, to)
				if stop == to {
					return true
				}
				if ok && !slices.Contains(next, stop) {
					next = append(next, stop)
				}
			}
		}
		here, next = next, here[:0]
	}
	return false
}

// follow goes from p towards a site by way of e, which faces p. It returns that
// site, or the first mesh point on the way, or false if the way is blocked.
func (m *Mesh) follow(p lattice.Point, e int32, to Site) (Site, bool) {
	blocked := Site{Triangle: -1}
	direction := to.At.Sub(p)
	for {
		if m.exit(e/3, to.At) < 0 {
			if m.touches(to, e/3) {
				return to, true
			}
			return blocked, false
		}
		right, left := m.At[e].Sub(p), m.At[Next(e)].Sub(p)
		rightSide, leftSide := lattice.Cross(direction, right), lattice.Cross(direction, left)
		switch {
		case rightSide == 0 && lattice.Dot(direction, right) > 0:
			return Site{m.At[e], e / 3}, true
		case leftSide == 0 && lattice.Dot(direction, left) > 0:
			return Site{m.At[Next(e)], e / 3}, true
		case rightSide >= 0 || leftSide <= 0 || m.Twin[e] < 0:
			return blocked, false
		}
		e = Next(m.Twin[e])
		if lattice.Cross(direction, m.At[Next(e)].Sub(p)) < 0 {
			e = Next(e)
		}
	}
}

func (m *Mesh) touches(s Site, t int32) bool {
	var room [16]int32
	return s.Triangle == t || slices.ContainsFunc(m.Fan(room[:0], s), func(e int32) bool { return e/3 == t })
}
