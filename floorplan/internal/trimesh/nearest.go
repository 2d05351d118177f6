package trimesh

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// insetSteps is how far from a wall Nearest leaves a point, where there is room.
const insetSteps = 1000

// Closest returns the point of segment ab that is nearest to p.
func Closest(a, b, p r2.Vec) r2.Vec {
	d := r2.Sub(b, a)
	switch along, whole := r2.Dot(r2.Sub(p, a), d), r2.Norm2(d); {
	case along <= 0:
		return a
	case along >= whole:
		return b
	default:
		return r2.Add(a, r2.Scale(along/whole, d))
	}
}

// Nearest returns the point nearest to p that is strictly inside a region, or
// inside any if region is -1, and its triangle. p must not be NaN.
func (m *Mesh) Nearest(p r2.Vec, region int32) (r2.Vec, int32) {
	if t := m.Locate(p); t >= 0 && (region < 0 || m.Region[t] == region) {
		if m.isStrictlyInside(p, t) {
			return p, t
		}
		return m.inset(p, t), t
	}
	tree := m.walls()
	search := wallSearch{mesh: m, tree: tree, p: m.drawIn(p), to: len(tree.walls), gap2: math.Inf(1)}
	if region >= 0 {
		search.from, search.to = tree.first[region], tree.first[region+1]
	}
	search.descend(1, 0, len(tree.walls))
	return m.inset(search.nearest, search.wall/3), search.wall / 3
}

// drawIn brings a remote point to where its distances can still be told apart.
func (m *Mesh) drawIn(p r2.Vec) r2.Vec {
	const huge = 1e100
	away := r2.Sub(r2.Vec{X: min(max(p.X, -huge), huge), Y: min(max(p.Y, -huge), huge)}, m.Bounds.Center())
	if over := r2.Norm(away) / (1e6 * r2.Norm(m.Bounds.Size())); over > 1 {
		return r2.Add(m.Bounds.Center(), r2.Scale(1/over, away))
	}
	return p
}

// isStrictlyInside reports whether p, in triangle t, is clear of t's corners and walls.
func (m *Mesh) isStrictlyInside(p r2.Vec, t int32) bool {
	reach := reachSteps / m.Grid.Scale
	for e := 3 * t; e < 3*t+3; e++ {
		near, to := m.Edge(e)
		if m.Twin[e] < 0 {
			near = Closest(near, to, p)
		}
		if r2.Norm2(r2.Sub(p, near)) <= reach*reach {
			return false
		}
	}
	return true
}

// inset moves p from the outline of t a little towards its middle.
func (m *Mesh) inset(p r2.Vec, t int32) r2.Vec {
	c := m.Triangle(t)
	inward := r2.Scale(1.0/3, r2.Add(r2.Add(r2.Sub(c[0], p), r2.Sub(c[1], p)), r2.Sub(c[2], p)))
	return r2.Add(p, r2.Scale(min(1, insetSteps/m.Grid.Scale/r2.Norm(inward)), inward))
}

// wallTree is a hierarchy of boxes over the half-edges that block, which are
// ordered by region and then by triangle. Node n has children 2n and 2n+1.
type wallTree struct {
	walls []int32
	first []int // where each region's walls begin
	boxes []r2.Box
}

const wallsPerLeaf = 8

func (m *Mesh) newWallTree() *wallTree {
	tree := &wallTree{first: make([]int, m.Regions+1)}
	for e, twin := range m.Twin {
		if twin < 0 {
			tree.walls = append(tree.walls, int32(e))
		}
	}
	slices.SortStableFunc(tree.walls, func(a, b int32) int { return int(m.Region[a/3] - m.Region[b/3]) })
	for i, e := range tree.walls {
		tree.first[m.Region[e/3]+1] = i + 1
	}
	tree.boxes = make([]r2.Box, 4*len(tree.walls)/wallsPerLeaf+2)
	tree.enclose(m, 1, tree.walls)
	return tree
}

func (w *wallTree) enclose(m *Mesh, node int, walls []int32) r2.Box {
	if half := len(walls) / 2; len(walls) > wallsPerLeaf {
		w.boxes[node] = Union(w.enclose(m, 2*node, walls[:half]), w.enclose(m, 2*node+1, walls[half:]))
		return w.boxes[node]
	}
	ends := make([]r2.Vec, 0, 2*wallsPerLeaf)
	for _, e := range walls {
		from, to := m.Edge(e)
		ends = append(ends, from, to)
	}
	w.boxes[node] = Around(ends)
	return w.boxes[node]
}

// wallSearch looks for the nearest to p of the tree's walls[from:to].
type wallSearch struct {
	mesh     *Mesh
	tree     *wallTree
	p        r2.Vec
	from, to int

	wall    int32
	nearest r2.Vec
	gap2    float64
}

func (s *wallSearch) descend(node, from, to int) {
	if to <= s.from || from >= s.to || s.gap2To(node) >= s.gap2 {
		return
	}
	switch middle := from + (to-from)/2; {
	case to-from <= wallsPerLeaf:
		for _, e := range s.tree.walls[max(from, s.from):min(to, s.to)] {
			a, b := s.mesh.Edge(e)
			q := Closest(a, b, s.p)
			if gap2 := r2.Norm2(r2.Sub(q, s.p)); gap2 < s.gap2 {
				s.wall = e
				s.nearest = q
				s.gap2 = gap2
			}
		}
	case s.gap2To(2*node) <= s.gap2To(2*node+1):
		s.descend(2*node, from, middle)
		s.descend(2*node+1, middle, to)
	default:
		s.descend(2*node+1, middle, to)
		s.descend(2*node, from, middle)
	}
}

func (s *wallSearch) gap2To(node int) float64 {
	b := s.tree.boxes[node]
	return r2.Norm2(r2.Vec{X: max(b.Min.X-s.p.X, 0, s.p.X-b.Max.X), Y: max(b.Min.Y-s.p.Y, 0, s.p.Y-b.Max.Y)})
}
