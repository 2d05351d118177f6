package floorplan_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
)

// visibilityGraph joins points that stand just off the mesh's corners, one in the
// middle of each angle between walls and more beside the tips of thin ones.
type visibilityGraph struct {
	*simple.WeightedUndirectedGraph
	walls [][2]r2.Vec
	nodes []r2.Vec
}

const standOff = 1e-5

func newVisibilityGraph(m *floorplan.Mesh) *visibilityGraph {
	g := &visibilityGraph{WeightedUndirectedGraph: simple.NewWeightedUndirectedGraph(0, math.Inf(1)), walls: m.Walls()}
	var corners []r2.Vec
	bearings := map[r2.Vec][]float64{}
	for _, w := range g.walls {
		for i, end := range w {
			if bearings[end] == nil {
				corners = append(corners, end)
			}
			bearings[end] = append(bearings[end], math.Atan2(w[1-i].Y-end.Y, w[1-i].X-end.X))
		}
	}
	for _, corner := range corners {
		around := slices.Sorted(slices.Values(bearings[corner]))
		around = append(around, around[0]+2*math.Pi)
		for i, from := range around[1:] {
			for _, share := range []float64{0.3, 0.7} {
				sin, cos := math.Sincos(from + share*(around[i]-from))
				p := r2.Add(corner, xy(standOff*cos, standOff*sin))
				if _, ok := m.Locate(p); ok && from-around[i] > math.Pi {
					g.add(p)
				}
			}
		}
	}
	return g
}

func (g *visibilityGraph) add(p r2.Vec) simple.Node {
	node := simple.Node(len(g.nodes))
	g.AddNode(node)
	for i, q := range g.nodes {
		if !crossesAny(g.walls, p, q) {
			g.SetWeightedEdge(simple.WeightedEdge{F: node, T: simple.Node(i), W: distance(p, q)})
		}
	}
	g.nodes = append(g.nodes, p)
	return node
}

// wholeEnd returns a point with whole coordinates that is clear of the walls, so
// that paths from it pass exactly through corners; failing that, any point.
func (u untidy) wholeEnd(walls [][2]r2.Vec) r2.Vec {
	p, _ := u.onFloor()
	whole := xy(math.Round(p.X), math.Round(p.Y))
	_, ok := u.mesh.Locate(whole)
	if !ok || slices.ContainsFunc(walls, func(w [2]r2.Vec) bool { return distanceToPolygon(w[:], whole) < 0.01 }) {
		return p
	}
	return whole
}

func TestShortestAgreesWithAVisibilityGraph(t *testing.T) {
	eachUntidy(t, 400, func(u untidy) {
		if u.style() == nearlyWhole {
			return // its gaps are narrower than the graph stands off corners
		}
		graph, finder := newVisibilityGraph(u.mesh), u.mesh.NewPathFinder()
		var ends []r2.Vec
		var nodes []simple.Node
		for range 8 {
			end := u.wholeEnd(graph.walls)
			ends, nodes = append(ends, end), append(nodes, graph.add(r2.Add(end, r2.Scale(1e-8, u.anywhere()))))
		}
		for i, from := range ends {
			tree := path.DijkstraFrom(nodes[i], graph)
			for j, to := range ends {
				got, err := finder.Shortest(from, to)
				if errors.Is(err, floorplan.ErrNoPath) {
					got.Length = math.Inf(1)
				} else if err != nil {
					t.Fatalf("seed %d: %v", u.seed, err)
				}
				if want := tree.WeightTo(nodes[j].ID()); math.Abs(got.Length-want) > 30*standOff {
					t.Fatalf("seed %d: from %v to %v is %v, want length %g", u.seed, from, to, got, want)
				}
			}
		}
	})
}

func TestPathsBetweenEdgesAndCornersAreTheSameBothWays(t *testing.T) {
	eachUntidy(t, 800, func(u untidy) {
		finder := u.mesh.NewPathFinder()
		for range 30 {
			a, b := u.onEdge(), u.onEdge()
			there, thereErr := finder.Shortest(a, b)
			back, backErr := finder.Shortest(b, a)
			s, _ := u.mesh.Locate(a)
			g, _ := u.mesh.Locate(b)
			joined := u.mesh.RegionOf(s) == u.mesh.RegionOf(g)
			if (thereErr == nil) != joined || (backErr == nil) != joined || math.Abs(there.Length-back.Length) > 1e-6 {
				t.Fatalf("seed %d: from %v to %v: %v (%v), but back: %v (%v)", u.seed, a, b, there, thereErr, back, backErr)
			}
			if straight := joined && there.Length < distance(a, b)+1e-6; u.mesh.Clear(a, b) && !straight {
				t.Fatalf("seed %d: the line from %v to %v is clear, but the path is %v", u.seed, a, b, there)
			}
		}
	})
}
