package trimesh

import (
	"slices"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/internal/lattice"
)

// Source is a triangulated frame of which some triangles are floor.
type Source struct {
	Grid         lattice.Grid
	Points       []lattice.Point
	Corner, Twin []int32
	Floor, Glass []bool   // by triangle
	Border       []Border // by half-edge
}

// New returns the mesh of a source's floor, which may have no triangles.
func New(s Source) *Mesh {
	order, floors, panes := s.order()
	m := &Mesh{
		Grid: s.Grid, At: make([]lattice.Point, len(s.Corner)), across: make([]int32, len(s.Corner)),
		Points: make([]r2.Vec, 0, len(s.Points)),
		Corner: make([]int32, 3*floors), Twin: make([]int32, 3*floors), Border: make([]Border, 3*floors),
	}
	place := make([]int32, len(order))
	for t, was := range order {
		place[was] = int32(t)
	}
	pointAt := make([]int32, len(s.Points)) // 1 + the new index
	for e := range m.At {
		was := 3*order[e/3] + int32(e%3)
		v, twin := s.Corner[was], s.Twin[was]
		if twin >= 0 {
			twin = 3*place[twin/3] + twin%3
		}
		m.At[e], m.across[e] = s.Points[v], twin
		if e >= 3*floors {
			continue
		}
		if pointAt[v] == 0 {
			m.Points = append(m.Points, s.Grid.Place(s.Points[v]))
			pointAt[v] = int32(len(m.Points))
		}
		if s.Border[was] != Open {
			twin = -1
		}
		m.Corner[e] = pointAt[v] - 1
		m.Twin[e] = twin
		m.Border[e] = s.Border[was]
	}
	m.SightTwin = m.Twin
	m.HasGlass = slices.Contains(s.Border, Glass) || panes > 0
	if m.HasGlass {
		m.SightTwin = slices.Clone(m.across[:3*(floors+panes)])
		for e, twin := range m.SightTwin {
			if int(twin) >= len(m.SightTwin) || s.Border[3*order[e/3]+int32(e%3)] == Wall {
				m.SightTwin[e] = -1
			}
		}
	}
	if floors > 0 {
		m.Bounds = Around(m.Points)
		m.numberRegions()
		m.hints = m.newHintGrid()
		m.walls = sync.OnceValue(m.newWallTree)
	}
	return m
}

// order lists the triangles with the floor's first, and those along a Hilbert
// curve so that neighbours are near in memory. Those of glass come next.
func (s Source) order() (order []int32, floors, panes int) {
	keys := make([]uint64, 0, len(s.Floor))
	var glass, solid []int32
	for t, isFloor := range s.Floor {
		if s.Glass[t] {
			glass = append(glass, int32(t))
			continue
		}
		if !isFloor {
			solid = append(solid, int32(t))
			continue
		}
		a, b, c := s.Points[s.Corner[3*t]], s.Points[s.Corner[3*t+1]], s.Points[s.Corner[3*t+2]]
		centre := lattice.Point{X: a.X/3 + b.X/3 + c.X/3, Y: a.Y/3 + b.Y/3 + c.Y/3}
		keys = append(keys, centre.Hilbert()>>24<<28|uint64(t))
	}
	slices.Sort(keys)
	order = make([]int32, len(keys), len(s.Floor))
	for i, key := range keys {
		order[i] = int32(key & (1<<28 - 1))
	}
	return append(append(order, glass...), solid...), len(keys), len(glass)
}

func (m *Mesh) numberRegions() {
	m.Region = slices.Repeat([]int32{-1}, m.Triangles())
	var stack []int32
	for first := range m.Region {
		if m.Region[first] >= 0 {
			continue
		}
		for stack = append(stack, int32(first)); len(stack) > 0; {
			t := stack[len(stack)-1]
			stack, m.Region[t] = stack[:len(stack)-1], int32(m.Regions)
			for _, twin := range m.Twin[3*t : 3*t+3] {
				if twin >= 0 && m.Region[twin/3] < 0 {
					stack = append(stack, twin/3)
				}
			}
		}
		m.Regions++
	}
}

// Around returns the box around points, of which there must be at least one.
func Around(points []r2.Vec) r2.Box {
	box := r2.Box{Min: points[0], Max: points[0]}
	for _, p := range points {
		box = Union(box, r2.Box{Min: p, Max: p})
	}
	return box
}

// Union returns the box around two boxes. Unlike r2.Box.Union it counts a box of no area.
func Union(a, b r2.Box) r2.Box {
	return r2.Box{
		Min: r2.Vec{X: min(a.Min.X, b.Min.X), Y: min(a.Min.Y, b.Min.Y)},
		Max: r2.Vec{X: max(a.Max.X, b.Max.X), Y: max(a.Max.Y, b.Max.Y)},
	}
}
