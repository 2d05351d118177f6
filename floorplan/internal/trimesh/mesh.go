// Package trimesh holds the walkable triangles of a floor plan as flat slices,
// the form that routes, sight and shortest paths all work on.
//
// Triangle t owns the half-edges 3t, 3t+1 and 3t+2. Half-edge e runs from
// Corner[e] to Corner[Next(e)] and has its triangle on its left, where "left"
// is the side on which the cross product is positive.
package trimesh

import (
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/internal/lattice"
)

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
	// SightTwin is Twin for sight. It crosses glass, and goes on past the floor's triangles to
	// those of see-through obstacles. With no glass it is Twin itself.
	SightTwin []int32
	// HasGlass says that the two differ.
	HasGlass bool
	// Region numbers, for each triangle, the part of the floor that it is in.
	// Triangles share a region when open edges join them.
	Region []int32
	// Regions is how many there are.
	Regions int
	// Border says why each half-edge blocks.
	Border []Border
	// Bounds is the box around Points.
	Bounds r2.Box

	// Grid maps the plan's coordinates to the lattice.
	Grid lattice.Grid
	// At is where each half-edge starts, exactly. It goes on past the floor's
	// triangles to glass and then solid ones, which fill a frame around the plan.
	At []lattice.Point
	// across is the twin of each half-edge in At, whether or not it blocks.
	across []int32
	hints  hintGrid
	walls  func() *wallTree
}

// Border is the kind of a half-edge.
type Border uint8

const (
	// Open leads to another triangle.
	Open Border = iota
	// Brink is where the floor ends, though no wall was drawn.
	Brink
	// Wall is a drawn wall.
	Wall
	// Glass is a see-through wall, or the side of a see-through obstacle.
	Glass
)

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
	return float64(lattice.Orient(m.At[3*t], m.At[3*t+1], m.At[3*t+2])) / (2 * m.Grid.Scale * m.Grid.Scale)
}

// EachWall calls visit with one half-edge of every edge that blocks.
func (m *Mesh) EachWall(visit func(e int32)) {
	for e, twin := range m.Twin {
		if twin < 0 && m.across[e] > int32(e) {
			visit(int32(e))
		}
	}
}

// ForSight returns the mesh with SightTwin for its Twin. It serves for [Mesh.Fan] and [Mesh.OnWall].
func (m *Mesh) ForSight() *Mesh { return &Mesh{At: m.At, Twin: m.SightTwin} }
