package network

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/rng"
)

// UsualDiameterMs is the paper's longest delay between two nodes.
const UsualDiameterMs = 160

// The counts are the paper's. It does not give the sizes of
// the boxes or the chances of an edge.
const (
	transitDomains   = 5
	routersPerDomain = 10
	stubsPerRouter   = 9
	nodesPerStub     = 8
	hostsPerRouter   = 2

	domainBox      = 0.2
	stubSpread     = 0.1
	stubBox        = 0.05
	domainChance   = 0.6
	routerChance   = 0.6
	stubNodeChance = 0.42

	routers = transitDomains * routersPerDomain
)

// TransitStub generates a network in the manner of GT-ITM: 50 transit routers
// in five domains, and 450 stub domains of eight nodes, each hanging from one
// router. Delay is in proportion to distance, and 160 ms at the most.
func TransitStub(seed uint64) *Network { return TransitStubOf(seed, UsualDiameterMs) }

// TransitStubOf is [TransitStub] with another longest delay.
func TransitStubOf(seed uint64, diameterMs float64) *Network {
	g := generator{random: rng.New(seed, "transit-stub network")}
	h := &hierarchy{backbone: g.backbone()}
	for router := range routers {
		firstNode := len(g.Nodes)
		for range stubsPerRouter {
			h.stubs = append(h.stubs, g.stub(router))
		}
		for _, k := range g.random.Fork(router).Rand().Perm(stubsPerRouter * nodesPerStub)[:hostsPerRouter] {
			g.Hosts = append(g.Hosts, firstNode+k)
		}
	}
	h.msPerUnit = diameterMs / h.diameter()
	g.Description = "transit-stub model of " + human.Count(len(g.Nodes), "node")
	g.paths = h
	layFlat(g.Nodes)
	return &g.Network
}

// A generator builds one network from one random stream, within one call of [TransitStub].
type generator struct {
	Network
	random rng.Stream
}

func (g *generator) backbone() *cluster {
	for range transitDomains {
		centre := g.within(r2.Vec{X: 0.5, Y: 0.5}, 1)
		g.addDomain(routersPerDomain, centre, domainBox, routerChance)
	}
	for _, e := range g.connectedGraph(transitDomains, domainChance) {
		from, to := g.random.IntN(routersPerDomain), g.random.IntN(routersPerDomain)
		g.Edges = append(g.Edges, [2]int{e[0]*routersPerDomain + from, e[1]*routersPerDomain + to})
	}
	for i := range g.Nodes {
		g.Nodes[i].Backbone = true
	}
	return newCluster(g.Nodes, 0, g.Edges)
}

// stub adds a stub domain, whose first node has the one uplink.
func (g *generator) stub(router int) stub {
	gateway, firstEdge := len(g.Nodes), len(g.Edges)
	g.addDomain(nodesPerStub, g.within(g.Nodes[router].At, stubSpread), stubBox, stubNodeChance)
	inside := newCluster(g.Nodes, gateway, g.Edges[firstEdge:])
	g.Edges = append(g.Edges, [2]int{router, gateway})
	return stub{inside, router, r2.Norm(r2.Sub(g.Nodes[router].At, g.Nodes[gateway].At))}
}

func (g *generator) addDomain(nodes int, centre r2.Vec, box, chance float64) {
	first := len(g.Nodes)
	for range nodes {
		g.Nodes = append(g.Nodes, Node{At: g.within(centre, box)})
	}
	for _, e := range g.connectedGraph(nodes, chance) {
		g.Edges = append(g.Edges, [2]int{first + e[0], first + e[1]})
	}
}

func (g *generator) within(centre r2.Vec, box float64) r2.Vec {
	return r2.Add(centre, r2.Vec{X: g.random.Between(-box/2, box/2), Y: g.random.Between(-box/2, box/2)})
}

// connectedGraph draws each edge with a chance, over again until they join all the nodes.
func (g *generator) connectedGraph(nodes int, chance float64) [][2]int {
	for {
		var edges [][2]int
		for a := range nodes {
			for b := range a {
				if g.random.Float64() < chance {
					edges = append(edges, [2]int{a, b})
				}
			}
		}
		if trial := newCluster(make([]Node, nodes), 0, edges); !slices.Contains(trial.distance, math.Inf(1)) {
			return edges
		}
	}
}
