// Package route finds short routes for whole crowds by sharing the work between them.
//
// The floor is cut into zones, each around a landmark. For each zone a spanning tree of the
// triangles holds the ways to its landmark. A route follows the tree of its destination's zone
// from one triangle to the other, pulled taut. Nothing is stored for a route: [Router.Next] works
// out one corner at a time.
package route

import (
	"context"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/internal/trimesh"
	"github.com/throngsim/throng/internal/par"
)

// More trees give shorter routes. They cost time and 12 bytes for each triangle in each tree.
const (
	minTrees       = 8
	maxTrees       = 256
	maxTreeEntries = 3_000_000
)

// A Router answers route queries on one mesh. It never changes, so goroutines may share it.
type Router struct {
	faces []face
	zone  []uint16 // for each triangle, the tree that routes to it follow
	trees []tree
}

// A face holds all that a walk needs to know of a triangle in one cache line.
// Side s runs from corner s to the next, with the triangle on its left.
type face struct {
	corner [3]r2.Vec
	twin   [3]int32 // the half-edge across each side, or -1 at a wall
	region int32
}

// following is the corner or side after each one.
var following = [3]int{1, 2, 0}

func (f *face) centre() r2.Vec {
	return r2.Scale(1.0/3, r2.Add(f.corner[0], r2.Add(f.corner[1], f.corner[2])))
}

// A Spot is a point and the triangle that holds it.
type Spot struct {
	At       r2.Vec
	Triangle int
}

// New prepares the routes of a mesh. It fails only when ctx is cancelled.
func New(ctx context.Context, m *trimesh.Mesh) (*Router, error) {
	return newRouter(ctx, m, min(max(maxTreeEntries/max(m.Triangles(), 1), minTrees), maxTrees))
}

func newRouter(ctx context.Context, m *trimesh.Mesh, trees int) (*Router, error) {
	r := &Router{faces: make([]face, m.Triangles()), zone: make([]uint16, m.Triangles())}
	for t := range r.faces {
		r.faces[t] = face{m.Triangle(int32(t)), [3]int32(m.Twin[3*t:]), m.Region[t]}
	}
	landmarks := r.chooseLandmarks(ctx, m, trees)
	r.trees = make([]tree, len(landmarks))
	const treesPerFlood = 16
	new(par.Loop).Run(len(landmarks), treesPerFlood, func(_, lo, hi int) {
		f := newFlood(r.faces)
		for k := lo; k < hi && ctx.Err() == nil; k++ {
			r.trees[k] = growTree(f, landmarks[k])
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return r, nil
}

// chooseLandmarks returns the roots of each tree, at most one in each region, and fills in the
// zones. Each round takes the triangle that is worst served, by its area and its distance from the
// landmarks so far.
func (r *Router) chooseLandmarks(ctx context.Context, m *trimesh.Mesh, trees int) [][]int32 {
	loops := loopsByRegion(r.faces)
	area := make([]float64, len(r.faces))
	for t := range area {
		area[t] = m.Area(int32(t))
	}
	f := newFlood(r.faces)
	worst, need := make([]int32, len(loops)), make([]float64, len(loops))
	var landmarks [][]int32
	for len(landmarks) < trees && ctx.Err() == nil {
		clear(need)
		for t := range r.faces {
			n := area[t]
			if len(landmarks) > 0 {
				n *= f.distance[t] * f.distance[t]
			}
			if region := r.faces[t].region; n > need[region] {
				worst[region], need[region] = int32(t), n
			}
		}
		var roots []int32
		for region, t := range worst {
			// With no loop there is only one way between two triangles, so one tree is enough.
			if len(landmarks) == 0 || loops[region] > 0 && need[region] > 0 {
				roots = append(roots, t)
			}
		}
		if len(roots) == 0 {
			break
		}
		for _, t := range f.spread(roots) {
			r.zone[t] = uint16(len(landmarks))
		}
		landmarks = append(landmarks, roots)
	}
	return landmarks
}

// loopsByRegion counts the independent circuits that a walker could make in each region.
func loopsByRegion(faces []face) []int {
	var loops []int
	for t, f := range faces {
		for int(f.region) >= len(loops) {
			loops = append(loops, 1)
		}
		loops[f.region]--
		for _, twin := range f.twin {
			if twin >= 0 && int(twin/3) < t {
				loops[f.region]++
			}
		}
	}
	return loops
}
