package network

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// hierarchy gives shortest paths in a transit-stub graph in constant time. A
// stub has one uplink, so a path climbs out of one stub, crosses the backbone
// and descends into another.
type hierarchy struct {
	backbone  *cluster
	stubs     []stub
	msPerUnit float64
}

type stub struct {
	*cluster
	router int
	uplink float64
}

func (h *hierarchy) stubOf(node int) *stub {
	if node < routers {
		return nil
	}
	return &h.stubs[(node-routers)/nodesPerStub]
}

// climb returns a node's router and the distance to it.
func (h *hierarchy) climb(node int) (router int, distance float64) {
	s := h.stubOf(node)
	if s == nil {
		return node, 0
	}
	return s.router, s.between(node, s.first) + s.uplink
}

func (h *hierarchy) delayMs(from, to int) float64 {
	if s := h.stubOf(from); s != nil && s == h.stubOf(to) {
		return s.between(from, to) * h.msPerUnit
	}
	a, up := h.climb(from)
	b, down := h.climb(to)
	return (up + h.backbone.between(a, b) + down) * h.msPerUnit
}

func (h *hierarchy) route(from, to int) []int {
	source, target := h.stubOf(from), h.stubOf(to)
	if source != nil && source == target {
		return source.path(from, to)
	}
	var up, down []int
	if source != nil {
		up, from = source.path(from, source.first), source.router
	}
	if target != nil {
		down, to = target.path(target.first, to), target.router
	}
	return slices.Concat(up, h.backbone.path(from, to), down)
}

// diameter is the longest shortest path, which joins the deepest nodes of two stubs.
func (h *hierarchy) diameter() float64 {
	depth := make([]float64, len(h.stubs))
	longest := 0.0
	for k, s := range h.stubs {
		depth[k] = slices.Max(s.distance[:s.nodes]) + s.uplink
		for other, o := range h.stubs[:k] {
			longest = max(longest, depth[k]+h.backbone.between(s.router, o.router)+depth[other])
		}
	}
	return longest
}

// cluster holds every shortest path among a few consecutive nodes.
type cluster struct {
	first, nodes int
	distance     []float64
	next         []int // the first step from a to b, both counted from first
}

// newCluster runs Floyd and Warshall's algorithm on nodes[first:].
func newCluster(nodes []Node, first int, edges [][2]int) *cluster {
	n := len(nodes) - first
	c := &cluster{first, n, slices.Repeat([]float64{math.Inf(1)}, n*n), make([]int, n*n)}
	for a := range n {
		c.distance[a*n+a] = 0
	}
	for _, e := range edges {
		a := e[0] - first
		b := e[1] - first
		length := r2.Norm(r2.Sub(nodes[e[0]].At, nodes[e[1]].At))
		c.distance[a*n+b], c.next[a*n+b] = length, b
		c.distance[b*n+a], c.next[b*n+a] = length, a
	}
	for via := range n {
		for a := range n {
			for b := range n {
				if d := c.distance[a*n+via] + c.distance[via*n+b]; d < c.distance[a*n+b] {
					c.distance[a*n+b], c.next[a*n+b] = d, c.next[a*n+via]
				}
			}
		}
	}
	return c
}

func (c *cluster) between(a, b int) float64 { return c.distance[(a-c.first)*c.nodes+b-c.first] }

func (c *cluster) path(from, to int) []int {
	path := []int{from}
	for from != to {
		from = c.first + c.next[(from-c.first)*c.nodes+to-c.first]
		path = append(path, from)
	}
	return path
}
