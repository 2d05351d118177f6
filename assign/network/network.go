// Package network supplies the delays between players and server sites.
//
// A [Network] comes from [TransitStub], the paper's model of the Internet; from
// [Cities], which models delays between real places; or from [Read], which
// loads a measured matrix. Every delay is one way, in milliseconds. Delays may
// differ by direction, and a detour may be quicker than the direct path.
package network

import (
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/rng"
)

// Network is a set of nodes with delays between them. Treat it as read-only.
type Network struct {
	// Description says what the network is and where its delays come from.
	Description string
	// Measured is false when the delays come from a model.
	Measured bool
	// Geographic says that each node's At is its degrees east and south.
	Geographic bool
	Nodes      []Node
	// Edges are the cables between nodes, where those are known.
	Edges [][2]int
	// Hosts are the nodes at which players connect: the paper's points of presence.
	Hosts []int
	// Candidates are the nodes that may hold a server, or nil if any may. When it is
	// set, only the delays between a host and a candidate are known.
	Candidates []int
	// Notes are what a user should be told about the data, such as cells that
	// were missing and have been filled in.
	Notes []string

	paths paths
}

// Node is a place in a network.
type Node struct {
	// Name may be empty.
	Name string
	// At is where to draw the node, with y downwards, in no particular unit.
	At r2.Vec
	// Backbone marks a transit router.
	Backbone bool
}

type paths interface {
	delayMs(from, to int) float64
	route(from, to int) []int
}

// DelayMs is the one-way delay between two nodes.
func (n *Network) DelayMs(from, to int) float64 { return n.paths.delayMs(from, to) }

// Route lists the nodes that a packet passes, including both ends.
func (n *Network) Route(from, to int) []int { return slices.Compact(n.paths.route(from, to)) }

// Access returns the delays from a node to each site and back, as an
// assign.Voice holds them.
func (n *Network) Access(node int, sites []int) (upMs, downMs []float64) {
	for _, site := range sites {
		upMs, downMs = append(upMs, n.DelayMs(node, site)), append(downMs, n.DelayMs(site, node))
	}
	return upMs, downMs
}

// PossibleSites lists the nodes that may hold a server. Do not change the slice.
func (n *Network) PossibleSites() []int {
	if n.Candidates != nil {
		return n.Candidates
	}
	all := make([]int, len(n.Nodes))
	for node := range all {
		all[node] = node
	}
	return all
}

// RandomSites picks distinct nodes of the possible sites, or all of them if there
// are too few. A larger count with the same seed begins with the same nodes.
func (n *Network) RandomSites(count int, seed uint64) []int {
	possible := n.PossibleSites()
	sites := []int{}
	for _, i := range rng.New(seed, "voice sites").Rand().Perm(len(possible))[:min(max(count, 0), len(possible))] {
		sites = append(sites, possible[i])
	}
	return sites
}

// Find returns the node with a name, in any letter case.
func (n *Network) Find(name string) (node int, ok bool) {
	node = slices.IndexFunc(n.Nodes, func(c Node) bool { return c.Name != "" && strings.EqualFold(c.Name, name) })
	return node, node >= 0
}
