package floorplan

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/internal/mesher"
	"github.com/throngsim/throng/floorplan/internal/polyanya"
	"github.com/throngsim/throng/floorplan/internal/snap"
	"github.com/throngsim/throng/floorplan/internal/trimesh"
)

var (
	// ErrNoFloor means that a plan leaves nowhere to walk.
	ErrNoFloor = errors.New("the plan has no floor to walk on")
	// ErrOffFloor means that a point is inside an obstacle or outside the plan.
	ErrOffFloor = errors.New("not on the floor: it is inside an obstacle or outside the plan")
)

// A Mesh is a plan's walkable area, cut into triangles whose edges include every
// wall. It never changes, and is safe for concurrent use.
//
// Triangles and regions are numbered from 0. The numbers mean nothing to another mesh.
type Mesh struct {
	tri     *trimesh.Mesh
	walls   [][2]r2.Vec
	regions []Region
	ground  func() *polyanya.Ground
}

// NewMesh meshes a plan. Coordinates are rounded to a power of ten that is about
// a hundred-millionth of the plan's size.
func NewMesh(plan Plan) (*Mesh, error) { return NewMeshContext(context.Background(), plan) }

// NewMeshContext is [NewMesh], but stops with the context's error when that is cancelled.
func NewMeshContext(ctx context.Context, plan Plan) (*Mesh, error) {
	layers, grid, err := plan.layers()
	if err != nil {
		return nil, err
	}
	tri, err := mesher.Build(ctx, layers, grid, MaxCrossings)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, snap.ErrCrossings):
		return nil, fmt.Errorf("the plan's edges cross each other more than the limit of %d times", MaxCrossings)
	case err != nil:
		return nil, fmt.Errorf("the plan cannot be meshed: %w", err)
	case tri.Triangles() == 0:
		return nil, ErrNoFloor
	}
	m := &Mesh{tri: tri, regions: measureRegions(tri), walls: make([][2]r2.Vec, 0, len(tri.Points)*3/2)}
	m.ground = sync.OnceValue(func() *polyanya.Ground { return polyanya.NewGround(tri) })
	tri.EachWall(func(e int32) {
		from, to := tri.Edge(e)
		m.walls = append(m.walls, [2]r2.Vec{from, to})
	})
	return m, nil
}

// Validate checks that the triangles do not overlap, that they are a constrained
// Delaunay triangulation, and that the regions are its connected parts. An error
// is a fault in this package.
func (m *Mesh) Validate() error { return m.tri.Validate() }

// Area returns all the walkable area.
func (m *Mesh) Area() float64 {
	area := 0.0
	for _, r := range m.regions {
		area += r.Area
	}
	return area
}

// Bounds returns the box around the walkable area.
func (m *Mesh) Bounds() r2.Box { return m.tri.Bounds }

// Triangles returns the number of triangles.
func (m *Mesh) Triangles() int { return m.tri.Triangles() }

// Triangle returns the corners of triangle t, in the order that has a positive signed area.
func (m *Mesh) Triangle(t int) [3]r2.Vec { return m.tri.Triangle(int32(t)) }

// Walls returns the ends of each edge that blocks walking, once each, in a new slice.
func (m *Mesh) Walls() [][2]r2.Vec { return slices.Clone(m.walls) }

// Glass returns those of [Mesh.Walls] that do not block sight, and the triangles that fill
// see-through obstacles, in new slices.
func (m *Mesh) Glass() (walls [][2]r2.Vec, filling [][3]r2.Vec) {
	m.tri.EachWall(func(e int32) {
		if m.tri.Border[e] == trimesh.Glass {
			from, to := m.tri.Edge(e)
			walls = append(walls, [2]r2.Vec{from, to})
		}
	})
	for corners := range slices.Chunk(m.tri.At[len(m.tri.Twin):len(m.tri.SightTwin)], 3) {
		place := m.tri.Grid.Place
		filling = append(filling, [3]r2.Vec{place(corners[0]), place(corners[1]), place(corners[2])})
	}
	return walls, filling
}

// Locate returns the triangle that holds p, or -1 and false if p is off the floor.
// A point on a thin wall, or on a corner where two parts of the floor touch,
// belongs to the side of greater x and y.
func (m *Mesh) Locate(p r2.Vec) (t int, ok bool) {
	t = int(m.tri.Locate(p))
	return t, t >= 0
}

// LocateFrom is a faster Locate for a point that was lately in triangle hint. Any
// hint is safe. A point on an edge of that triangle stays in it.
func (m *Mesh) LocateFrom(p r2.Vec, hint int) (t int, ok bool) {
	t = int(m.tri.LocateFrom(p, int32(hint)))
	return t, t >= 0
}

// Nearest returns the point nearest to p that is strictly inside a region, or
// inside any if region is -1, and its triangle. That is p itself if it qualifies.
// The triangle is -1 if p is NaN or there is no such region.
func (m *Mesh) Nearest(p r2.Vec, region int) (nearest r2.Vec, t int) {
	if math.IsNaN(p.X) || math.IsNaN(p.Y) || region < -1 || region >= len(m.regions) {
		return p, -1
	}
	nearest, triangle := m.tri.Nearest(p, int32(region))
	return nearest, int(triangle)
}

// Clear reports whether the straight line from a to b stays on the floor. It may
// graze a corner or run along a wall, but not pass between walls that touch.
// Glass blocks it.
func (m *Mesh) Clear(a, b r2.Vec) bool {
	from, fromOK := m.tri.Site(a)
	to, toOK := m.tri.Site(b)
	return fromOK && toOK && m.tri.Clear(from, to)
}

// site places p exactly, or says that the point with this role is off the floor.
func (m *Mesh) site(role string, p r2.Vec) (trimesh.Site, error) {
	site, ok := m.tri.Site(p)
	if !ok {
		return site, fmt.Errorf("the %s (%g, %g) is %w", role, p.X, p.Y, ErrOffFloor)
	}
	return site, nil
}
