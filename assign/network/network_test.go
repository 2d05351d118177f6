package network

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/spatial/r2"
)

func TestTransitStubAgreesWithDijkstra(t *testing.T) {
	for seed := range uint64(3) {
		n := TransitStub(seed)
		if distinct := len(slices.Compact(slices.Sorted(slices.Values(n.Hosts)))); len(n.Nodes) != 3650 || distinct != 100 {
			t.Fatalf("%d nodes and %d hosts", len(n.Nodes), distinct)
		}
		g := simple.NewWeightedUndirectedGraph(0, math.Inf(1))
		for _, e := range n.Edges {
			ms := n.paths.(*hierarchy).msPerUnit * r2.Norm(r2.Sub(n.Nodes[e[0]].At, n.Nodes[e[1]].At))
			g.SetWeightedEdge(g.NewWeightedEdge(simple.Node(e[0]), simple.Node(e[1]), ms))
		}
		for _, from := range append(n.RandomSites(4, seed), 7) {
			shortest := path.DijkstraFrom(simple.Node(from), g)
			for to := range n.Nodes {
				route, routeMs := n.Route(from, to), 0.0
				for k := range len(route) - 1 {
					ms, _ := g.Weight(int64(route[k]), int64(route[k+1]))
					routeMs += ms
				}
				want := shortest.WeightTo(int64(to))
				if math.Abs(n.DelayMs(from, to)-want) > 1e-9 || math.Abs(routeMs-want) > 1e-9 || route[0] != from || route[len(route)-1] != to {
					t.Fatalf("seed %d, %d to %d: %g ms, and %g by %v; want %g", seed, from, to, n.DelayMs(from, to), routeMs, route, want)
				}
			}
		}
	}
}

func TestTransitStubHasThePapersDiameter(t *testing.T) {
	n, longestMs := TransitStub(1), 0.0
	for from := range n.Nodes {
		for to := range from {
			longestMs = max(longestMs, n.DelayMs(from, to))
		}
	}
	if math.Abs(longestMs-160) > 1e-9 {
		t.Errorf("the longest delay is %g ms", longestMs)
	}
}

func TestCitiesAreTheirKnownDistancesApart(t *testing.T) {
	n := Cities()
	for _, c := range []struct {
		from, to string
		km       float64
	}{{"London", "new york", 5570}, {"Sydney", "Los Angeles", 12070}, {"Tokyo", "Singapore", 5320}, {"Lima", "Lima", 0}} {
		from, _ := n.Find(c.from)
		to, _ := n.Find(c.to)
		if got, want := n.DelayMs(from, to), 2+c.km*0.0075; math.Abs(got-want) > 0.01*want {
			t.Errorf("%s to %s: %g ms, want %g", c.from, c.to, got, want)
		}
	}
	if n.Measured {
		t.Error("modelled delays are called measured")
	}
}

func TestLayoutRecoversPointsInAPlane(t *testing.T) {
	points := TransitStub(2).Nodes[:40]
	m := newMatrix(len(points))
	for a, p := range points {
		for b, q := range points {
			m.set(a, b, r2.Norm(r2.Sub(p.At, q.At)))
		}
	}
	at, unit := make([]Node, len(points)), 2*m.quantileMs(0.75)
	m.layOut(at)
	for a := range at {
		for b := range a {
			if drawn := r2.Norm(r2.Sub(at[a].At, at[b].At)); math.Abs(drawn-m.delayMs(a, b)/unit) > 0.1 {
				t.Fatalf("%d and %d are drawn %g apart, want %g", a, b, drawn, m.delayMs(a, b)/unit)
			}
		}
	}
}
