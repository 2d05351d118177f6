package polyanya

import (
	"github.com/throngsim/throng/floorplan/internal/lattice"
	"github.com/throngsim/throng/floorplan/internal/trimesh"
)

// Ground is what all searches of one mesh share.
type Ground struct {
	mesh *trimesh.Mesh
	// cornerAt is the corner at the start of each half-edge, or -1 if no path can turn there.
	cornerAt []int32
	corners  []corner
	// wayOut is, for a triangle in a dead end, the next one on the only way out of
	// it. It is the triangle itself if there is no way out, and -1 if it is on a loop
	// or between loops.
	wayOut []int32
}

// corner is a point around which the floor makes half a turn or more.
type corner struct {
	at lattice.Point
	// The floor is to the left of the first wall and to the right of the second.
	walls [2]lattice.Point
}

// NewGround prepares a mesh for searches.
func NewGround(mesh *trimesh.Mesh) *Ground {
	g := &Ground{mesh: mesh}
	g.findCorners()
	g.findDeadEnds()
	return g
}

func (g *Ground) findCorners() {
	m := g.mesh
	g.cornerAt = make([]int32, len(m.Twin))
	for first := range int32(len(m.Twin)) {
		if m.Twin[first] >= 0 {
			continue
		}
		last := first
		for m.Twin[trimesh.Prev(last)] >= 0 {
			last = m.Twin[trimesh.Prev(last)]
		}
		at, index := m.At[first], int32(-1)
		c := corner{at, [2]lattice.Point{m.At[trimesh.Next(first)].Sub(at), m.At[trimesh.Prev(last)].Sub(at)}}
		if lattice.Cross(c.walls[0], c.walls[1]) <= 0 {
			index, g.corners = int32(len(g.corners)), append(g.corners, c)
		}
		for e := first; e >= 0; e = m.Twin[trimesh.Prev(e)] {
			g.cornerAt[e] = index
		}
	}
}

// findDeadEnds peels off triangles that have at most one neighbour left.
func (g *Ground) findDeadEnds() {
	m := g.mesh
	g.wayOut = make([]int32, m.Triangles())
	for t := range g.wayOut {
		g.wayOut[t] = -1
	}
	for first := range int32(len(g.wayOut)) {
		for t := first; g.wayOut[t] < 0; t = g.wayOut[t] {
			neighbours, way := 0, t
			for _, twin := range m.Twin[3*t : 3*t+3] {
				if twin >= 0 && g.wayOut[twin/3] < 0 {
					neighbours, way = neighbours+1, twin/3
				}
			}
			if neighbours > 1 {
				break
			}
			g.wayOut[t] = way
		}
	}
}
