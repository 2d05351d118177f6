// Package polyanya finds shortest paths by A* over intervals of mesh edges (Cui,
// Harabor and Grastien, "Compromise-free pathfinding on a navigation mesh").
//
// An interval is kept as two rays from its root through mesh points, so every
// decision about what a root can see is exact. Lengths are in lattice steps.
package polyanya

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/internal/lattice"
	"github.com/throngsim/throng/floorplan/internal/queue"
	"github.com/throngsim/throng/floorplan/internal/trimesh"
)

// access says whether a search may enter a triangle.
type access uint8

const (
	deadEnd access = iota
	passable
	holdsGoal
)

// root is a corner, or the start, with the best way to it so far.
type root struct {
	at     lattice.Point
	walked float64
	parent int32
	search uint32 // the search that the other fields are from
}

// node is an interval: the part of an edge that a root sees between two rays.
// With no rays it stands for the root itself, which is reached in edge's triangle.
type node struct {
	right, left lattice.Point
	root, edge  int32
	walked      float64
}

// Search holds the working memory of one search at a time.
// One goroutine owns it, and nothing that an earlier search left in it affects the next.
type Search struct {
	*Ground
	access []access
	roots  []root // by corner, and then the start
	number uint32
	nodes  []node
	open   queue.Queue
	opened []int32 // the triangles whose access this search has changed
	fan    []int32
	path   []lattice.Point

	goal     lattice.Point
	shortest float64
	lastRoot int32
}

// NewSearch returns a search of the ground.
func NewSearch(g *Ground) *Search {
	s := &Search{Ground: g, access: make([]access, len(g.wayOut)), roots: make([]root, len(g.corners)+1)}
	for t := range int32(len(s.access)) {
		s.reset(t)
	}
	return s
}

// Corners returns where a shortest path turns, in a slice that lasts until the
// next call, or false if there is no path.
func (s *Search) Corners(start, goal trimesh.Site) ([]lattice.Point, bool) {
	if s.mesh.Region[start.Triangle] != s.mesh.Region[goal.Triangle] {
		return nil, false
	}
	s.begin(start, goal)
	for s.open.Least() < s.shortest {
		switch n := s.nodes[s.open.Pop()]; {
		case n.walked > s.roots[n.root].walked:
		case n.right == lattice.Point{}:
			s.turn(n.root, n.edge)
		default:
			s.expand(n.root, n.edge, n.right, n.left)
		}
	}
	s.path = s.path[:0]
	for r := s.lastRoot; r >= 0 && s.roots[r].parent >= 0; r = s.roots[r].parent {
		s.path = append(s.path, s.roots[r].at)
	}
	slices.Reverse(s.path)
	return s.path, s.lastRoot >= 0
}

func (s *Search) begin(start, goal trimesh.Site) {
	for _, t := range s.opened {
		s.reset(t)
	}
	s.number++
	if s.number == 0 {
		clear(s.roots)
		s.number++
	}
	s.open.Clear()
	s.nodes, s.opened = s.nodes[:0], s.opened[:0]
	s.goal = goal.At
	s.shortest = math.Inf(1)
	s.lastRoot = -1

	s.fan = s.mesh.Fan(s.fan[:0], goal)
	for _, e := range s.fan {
		s.openWayOut(e / 3)
		s.access[e/3], s.opened = holdsGoal, append(s.opened, e/3)
	}
	s.fan = s.mesh.Fan(s.fan[:0], start)
	for _, e := range s.fan {
		s.openWayOut(e / 3)
	}
	first := int32(len(s.corners))
	s.roots[first] = root{at: start.At, parent: -1, search: s.number}
	for _, e := range s.fan {
		s.radiate(first, e, s.mesh.At[e].Sub(start.At), s.mesh.At[trimesh.Next(e)].Sub(start.At))
	}
}

func (s *Search) reset(t int32) {
	s.access[t] = passable
	if s.wayOut[t] >= 0 {
		s.access[t] = deadEnd
	}
}

// openWayOut lets the search into the one part of a dead end that leads to t.
func (s *Search) openWayOut(t int32) {
	for ; s.access[t] == deadEnd; t = s.wayOut[t] {
		s.access[t], s.opened = passable, append(s.opened, t)
	}
}

func (s *Search) canCross(e int32) bool {
	twin := s.mesh.Twin[e]
	return twin >= 0 && s.access[twin/3] != deadEnd
}

// turn looks from a corner into the floor that its parent could not see. e leaves
// the corner in the triangle where the path arrives.
func (s *Search) turn(r, e int32) {
	ahead := s.roots[r].at.Sub(s.roots[s.roots[r].parent].at)
	s.turnLeft(r, e, ahead)
	s.turnRight(r, e, ahead)
}

// turnLeft goes around a corner as far as its wall, and radiates once it is past straight ahead.
func (s *Search) turnLeft(r, e int32, ahead lattice.Point) {
	for past := false; ; e = s.mesh.Twin[trimesh.Prev(e)] {
		right, left := s.sides(e)
		if side := lattice.Cross(ahead, left); !past && (side > 0 || side == 0 && lattice.Dot(ahead, left) > 0) {
			past, right = true, ahead
		}
		if past {
			s.radiate(r, trimesh.Next(e), right, left)
		}
		if !s.canCross(trimesh.Prev(e)) {
			return
		}
	}
}

func (s *Search) turnRight(r, e int32, ahead lattice.Point) {
	for past := false; ; e = trimesh.Next(s.mesh.Twin[e]) {
		right, left := s.sides(e)
		if side := lattice.Cross(ahead, right); !past && (side < 0 || side == 0 && lattice.Dot(ahead, right) > 0) {
			past, left = true, ahead
		}
		if past {
			s.radiate(r, trimesh.Next(e), right, left)
		}
		if !s.canCross(e) {
			return
		}
	}
}

// sides returns the two sides of e's triangle that leave the start of e.
func (s *Search) sides(e int32) (right, left lattice.Point) {
	at := s.mesh.At
	return at[trimesh.Next(e)].Sub(at[e]), at[trimesh.Prev(e)].Sub(at[e])
}

// radiate looks between two rays from a root that is in the triangle of e, towards e.
func (s *Search) radiate(r, e int32, right, left lattice.Point) {
	if s.access[e/3] == holdsGoal {
		s.arrive(r)
	}
	at := s.roots[r].at
	if lattice.Cross(right, s.mesh.At[e].Sub(at)) == 0 {
		s.reach(r, e)
	}
	if next := trimesh.Next(e); lattice.Cross(left, s.mesh.At[next].Sub(at)) == 0 {
		s.reach(r, next)
	}
	if lattice.Cross(right, left) > 0 && s.canCross(e) {
		s.push(r, e, right, left)
	}
}

// expand follows an interval through e, and onwards for as long as it does not split.
func (s *Search) expand(r, e int32, right, left lattice.Point) {
	m, at := s.mesh, s.roots[r].at
	for {
		entry := m.Twin[e]
		if s.access[entry/3] == holdsGoal {
			if goal := s.goal.Sub(at); lattice.Cross(right, goal) >= 0 && lattice.Cross(goal, left) >= 0 {
				s.arrive(r)
			}
		}
		rightEdge, leftEdge := trimesh.Next(entry), trimesh.Prev(entry)
		apex := m.At[leftEdge].Sub(at)
		rightRoom, leftRoom := lattice.Cross(right, apex), lattice.Cross(apex, left)
		if rightRoom >= 0 && leftRoom >= 0 {
			s.reach(r, leftEdge)
		}
		goesRight, goesLeft := rightRoom > 0 && s.canCross(rightEdge), leftRoom > 0 && s.canCross(leftEdge)
		switch {
		case goesRight && goesLeft:
			s.push(r, rightEdge, right, apex)
			s.push(r, leftEdge, apex, left)
			return
		case goesRight:
			e = rightEdge
			if leftRoom > 0 {
				left = apex
			}
		case goesLeft:
			e = leftEdge
			if rightRoom > 0 {
				right = apex
			}
		default:
			return
		}
	}
}

// reach notes that a root sees the start of e, and queues that point if this is
// the best way to it and a taut path can go on around it.
func (s *Search) reach(r, e int32) {
	c := s.cornerAt[e]
	if c < 0 {
		return
	}
	corner := &s.corners[c]
	from := &s.roots[r]
	to := &s.roots[c]
	ahead := corner.at.Sub(from.at)
	walked := from.walked + length(ahead.Vec())
	if to.search == s.number && to.walked <= walked {
		return
	}
	*to = root{corner.at, walked, r, s.number}
	if a, b := lattice.Cross(ahead, corner.walls[0]), lattice.Cross(ahead, corner.walls[1]); min(a, b) >= 0 || max(a, b) <= 0 {
		s.enqueue(node{root: c, edge: e, walked: walked}, length(s.goal.Sub(corner.at).Vec()))
	}
}

func (s *Search) arrive(r int32) {
	if total := s.roots[r].walked + length(s.goal.Sub(s.roots[r].at).Vec()); total < s.shortest {
		s.shortest, s.lastRoot = total, r
	}
}

// push queues an interval by the shortest line from its root, through it, to the goal.
func (s *Search) push(r, e int32, right, left lattice.Point) {
	from := &s.roots[r]
	start := s.mesh.At[e]
	along, goal := s.mesh.At[trimesh.Next(e)].Sub(start), s.goal.Sub(from.at).Vec()
	if side := lattice.Cross(along, s.goal.Sub(start)); side > 0 {
		// The goal is on the root's side, so measure to its image in the edge.
		mirror := 2 * float64(side) / float64(lattice.Dot(along, along))
		goal = r2.Add(goal, r2.Scale(mirror, r2.Vec{X: float64(along.Y), Y: -float64(along.X)}))
	}
	var via r2.Vec
	if height := float64(lattice.Cross(start.Sub(from.at), along)); r2.Cross(right.Vec(), goal) < 0 {
		via = r2.Scale(height/float64(lattice.Cross(right, along)), right.Vec())
	} else if r2.Cross(goal, left.Vec()) < 0 {
		via = r2.Scale(height/float64(lattice.Cross(left, along)), left.Vec())
	}
	s.enqueue(node{right, left, r, e, from.walked}, length(via)+length(r2.Sub(goal, via)))
}

func (s *Search) enqueue(n node, ahead float64) {
	s.open.Push(n.walked+ahead, int32(len(s.nodes)))
	s.nodes = append(s.nodes, n)
}

// length is r2.Norm without its guard against overflow, which steps do not need.
func length(p r2.Vec) float64 { return math.Sqrt(r2.Norm2(p)) }
