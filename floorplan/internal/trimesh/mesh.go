// Package trimesh holds the walkable triangles of a floor plan as flat slices,
// the form that routes, sight and shortest paths all work on.
//
// Triangle t owns the half-edges 3t, 3t+1 and 3t+2. Half-edge e runs from
// Corner[e] to Corner[Next(e)] and has its triangle on its left, where "left"
// is the side on which the cross product is positive.
package trimesh

import "gonum.org/v1/gonum/spatial/r2"

// Mesh is a set of walkable triangles. Nothing changes it once it is built.
type Mesh struct {
	// Points are distinct. Each is a corner of some triangle, and one point
	// may serve both sides of a thin wall, or two regions that touch.
	Points []r2.Vec
	// Corner holds three indices into Points for each triangle, in the order
	// that gives a positive signed area.
	Corner []int32
	// Twin is the half-edge that runs the other way in the next triangle, or
	// -1 where the edge blocks.
	Twin []int32
	// Region numbers, for each triangle, the part of the floor that it is in.
	// Triangles share a region when open edges join them.
	Region []int32
}

// Next returns the half-edge that follows e in its triangle.
func Next(e int32) int32 {
	if e%3 == 2 {
		return e - 2
	}
	return e + 1
}

// Prev returns the half-edge that comes before e in its triangle.
func Prev(e int32) int32 {
	if e%3 == 0 {
		return e + 2
	}
	return e - 1
}

// Triangles returns the number of triangles.
func (m *Mesh) Triangles() int { return len(m.Corner) / 3 }

// Triangle returns the corners of triangle t.
func (m *Mesh) Triangle(t int32) [3]r2.Vec {
	c := m.Corner[3*t : 3*t+3]
	return [3]r2.Vec{m.Points[c[0]], m.Points[c[1]], m.Points[c[2]]}
}

// Edge returns where half-edge e starts and ends.
func (m *Mesh) Edge(e int32) (from, to r2.Vec) {
	return m.Points[m.Corner[e]], m.Points[m.Corner[Next(e)]]
}

// Area returns the area of triangle t.
func (m *Mesh) Area(t int32) float64 {
	c := m.Triangle(t)
	return r2.Cross(r2.Sub(c[1], c[0]), r2.Sub(c[2], c[0])) / 2
}
