package trimesh

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/internal/lattice"
)

// reachSteps is how far off the floor a point may be and still count as on its
// edge, which rounding may have moved that far.
const reachSteps = 1.5

// Locate returns the triangle that holds p, or -1. A point on an edge or corner
// belongs to the triangle towards greater x and y, if that one is floor.
func (m *Mesh) Locate(p r2.Vec) int32 {
	reach := reachSteps / m.Grid.Scale
	if b := m.Bounds; !(p.X >= b.Min.X-reach && p.X <= b.Max.X+reach && p.Y >= b.Min.Y-reach && p.Y <= b.Max.Y+reach) {
		return -1
	}
	at := m.Grid.Snap(p)
	rest := r2.Scale(m.Grid.Scale, r2.Sub(p, m.Grid.Place(at)))
	t := m.walk(m.hints.triangle[m.hints.cell(at)], at, rest)
	if int(t) < m.Triangles() {
		return t
	}
	return m.floorBeside(t, r2.Add(at.Vec(), rest))
}

// LocateFrom is Locate for a point that is probably in triangle hint, or a few
// triangles from it. A point on an edge stays with the hint's side.
func (m *Mesh) LocateFrom(p r2.Vec, hint int32) int32 {
	const patience = 6
	for step := 0; step < patience && hint >= 0 && int(hint) < m.Triangles(); step++ {
		corner := m.Corner[3*hint : 3*hint+3]
		a, b, c := r2.Sub(m.Points[corner[0]], p), r2.Sub(m.Points[corner[1]], p), r2.Sub(m.Points[corner[2]], p)
		ab, bc, ca := r2.Cross(a, b), r2.Cross(b, c), r2.Cross(c, a)
		exit := 3 * hint
		switch {
		case ab >= 0 && bc >= 0 && ca >= 0 && ab+bc+ca > 0:
			return hint
		case bc < 0:
			exit++
		case ca < 0:
			exit += 2
		}
		if m.Twin[exit] < 0 {
			break
		}
		hint = m.Twin[exit] / 3
	}
	return m.Locate(p)
}

// walk goes from triangle t, through walls, to the one that holds at+rest.
func (m *Mesh) walk(t int32, at lattice.Point, rest r2.Vec) int32 {
	// Always preferring the same exit can circle for ever in a mesh with constraints.
	for dice := uint32(1); ; dice = dice*1664525 + 1013904223 {
		c := m.At[3*t : 3*t+3]
		exits := [3]bool{isBeyond(c[0], c[1], at, rest), isBeyond(c[1], c[2], at, rest), isBeyond(c[2], c[0], at, rest)}
		if exits == [3]bool{} {
			return t
		}
		side := int32(dice>>16) % 3
		for !exits[side] {
			side = Next(side)
		}
		t = m.across[3*t+side] / 3
	}
}

// isBeyond reports whether at+rest is to the right of the line from a to b.
func isBeyond(a, b, at lattice.Point, rest r2.Vec) bool {
	d := b.Sub(a)
	// The conversions forbid fused arithmetic, which could favour one direction.
	side := float64(lattice.Cross(d, at.Sub(a))) + (float64(float64(d.X)*rest.Y) - float64(float64(d.Y)*rest.X))
	if side != 0 {
		return side < 0
	}
	return d.X < d.Y || d.X == d.Y && d.X > 0
}

// floorBeside returns a floor triangle within reach of p, which is in steps and
// in the solid triangle t, or -1.
func (m *Mesh) floorBeside(t int32, p r2.Vec) int32 {
	const patience = 256
	var room [16]int32
	near := append(room[:0], t)
	for i := 0; i < min(len(near), patience); i++ {
		for e := 3 * near[i]; e < 3*near[i]+3; e++ {
			gap := r2.Sub(p, Closest(m.At[e].Vec(), m.At[Next(e)].Vec(), p))
			if r2.Norm2(gap) > reachSteps*reachSteps {
				continue
			}
			t = m.across[e] / 3
			if int(t) < m.Triangles() {
				return t
			}
			if !slices.Contains(near, t) {
				near = append(near, t)
			}
		}
	}
	return -1
}

// hintGrid names a triangle near the middle of each square cell.
type hintGrid struct {
	low      lattice.Point
	shift    int // a cell's side is 1<<shift steps
	columns  int32
	triangle []int32
}

func (m *Mesh) newHintGrid() hintGrid {
	const spare = 4 // steps, more than a point within reach can round to
	low := m.Grid.Snap(m.Bounds.Min).Sub(lattice.Point{X: spare, Y: spare})
	size := m.Grid.Snap(m.Bounds.Max).Sub(low).Sub(lattice.Point{X: -spare, Y: -spare})
	cells := float64(4*m.Triangles() + 1024)
	side := max(math.Sqrt(float64(size.X)*float64(size.Y)/cells), float64(max(size.X, size.Y))/cells, 1)
	g := hintGrid{low: low, shift: int(math.Ceil(math.Log2(side)))}
	g.columns = size.X>>g.shift + 1
	g.triangle = make([]int32, g.columns*(size.Y>>g.shift+1))
	t, half := int32(0), int32(1)<<g.shift/2
	for i := range int32(len(g.triangle)) {
		column, row := i%g.columns, i/g.columns
		if column == 0 && row > 0 {
			t = g.triangle[i-g.columns]
		}
		middle := lattice.Point{X: low.X + min(column<<g.shift+half, size.X), Y: low.Y + min(row<<g.shift+half, size.Y)}
		t = m.walk(t, middle, r2.Vec{})
		g.triangle[i] = t
	}
	return g
}

func (g *hintGrid) cell(p lattice.Point) int32 {
	p = p.Sub(g.low)
	return p.Y>>g.shift*g.columns + p.X>>g.shift
}
