package voice

import (
	"fmt"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/assign/network"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/rng"
)

// Topology is a network with its server sites. It never changes, so snapshots
// share it.
type Topology struct {
	*network.Network
	// Sites holds the node of each site.
	Sites []int
	// Serial tells it from every other topology of the process, for caches.
	Serial uint64

	settings NetworkSettings
	access   []assign.Voice // by host, with no position
	hosting  rng.Stream
}

var topologiesMade atomic.Uint64

// newTopology returns the old topology, which may be nil, if that still fits.
func newTopology(s NetworkSettings, seed uint64, old *Topology) (*Topology, error) {
	if old != nil && reflect.DeepEqual(s, old.settings) {
		return old, nil
	}
	t := &Topology{Serial: topologiesMade.Add(1), settings: param.Clone(s), hosting: rng.New(seed, "voice hosts")}
	var err error
	if old != nil && s.Model == old.settings.Model && s.Matrix == old.settings.Matrix && s.Format == old.settings.Format {
		t.Network = old.Network
	} else if t.Network, err = s.load(seed); err != nil {
		return nil, err
	}
	if t.Sites, err = s.chooseSites(t.Network, seed); err != nil {
		return nil, err
	}
	t.access = make([]assign.Voice, len(t.Hosts))
	for h, node := range t.Hosts {
		t.access[h].UpMs, t.access[h].DownMs = t.Access(node, t.Sites)
	}
	return t, nil
}

func (s NetworkSettings) load(seed uint64) (*network.Network, error) {
	switch {
	case s.Matrix != "":
		n, err := network.Read(s.Matrix, s.Format)
		return n, param.Under("matrix", err)
	case s.Model == "cities":
		return network.Cities(), nil
	}
	return network.TransitStub(seed), nil
}

func (s NetworkSettings) chooseSites(n *network.Network, seed uint64) (sites []int, err error) {
	if len(s.SiteNames) == 0 {
		return n.RandomSites(s.Sites, seed), nil
	}
	if len(s.SiteNames) > assign.MaxSites {
		return nil, param.Errorf("site_names", "%d sites are more than the limit of %d", len(s.SiteNames), assign.MaxSites)
	}
	for _, name := range s.SiteNames {
		node, found := n.Find(name)
		if !found {
			return nil, unknownNode(n, name)
		}
		if slices.Contains(sites, node) {
			return nil, param.Errorf("site_names", "%q is listed twice", name)
		}
		sites = append(sites, node)
	}
	return sites, nil
}

func unknownNode(n *network.Network, name string) error {
	if n.Nodes[0].Name == "" {
		return param.Errorf("site_names", "the nodes of the %s have no names", n.Description)
	}
	var names []string
	for _, node := range n.Nodes {
		names = append(names, node.Name)
	}
	return param.Errorf("site_names", "no node is called %q; the nearest name is %q", name, param.Nearest(name, names))
}

// hostOf is where an avatar's player connects, as an index into Hosts.
func (t *Topology) hostOf(avatar int32) int {
	random := t.hosting.Fork(int(avatar))
	return random.IntN(len(t.Hosts))
}

// NodeOf is the node at which an avatar's player connects.
func (t *Topology) NodeOf(avatar int32) int { return t.Hosts[t.hostOf(avatar)] }

// SiteName is "site 3", with the name of its node if it has one. People count
// sites from 1.
func (t *Topology) SiteName(site int) string {
	if name := t.Nodes[t.Sites[site]].Name; name != "" {
		return fmt.Sprintf("site %d (%s)", site+1, name)
	}
	return fmt.Sprintf("site %d", site+1)
}
