package voice

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/throngsim/throng/assign"
	"github.com/throngsim/throng/assign/network"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/rng"
)

// Topology is a network with its server sites and its players' places. It never changes, so
// snapshots share it.
type Topology struct {
	*network.Network
	// Sites holds the node of each site, and Places that of each place.
	Sites, Places []int
	// Serial tells it from every other topology of the process, for caches.
	Serial uint64

	settings NetworkSettings
	access   []assign.Voice // by place, with no position
	placing  rng.Stream     // forked by avatar
}

var topologiesMade atomic.Uint64

// newTopology returns the old topology, which may be nil, if that still fits.
func newTopology(s NetworkSettings, seed uint64, old *Topology) (*Topology, error) {
	if old != nil && reflect.DeepEqual(s, old.settings) {
		return old, nil
	}
	t := &Topology{Serial: topologiesMade.Add(1), settings: param.Clone(s), placing: rng.New(seed, "voice hosts")}
	var err error
	if old != nil && s.Model == old.settings.Model && s.DiameterMs == old.settings.DiameterMs && s.Matrix == old.settings.Matrix && s.Format == old.settings.Format {
		t.Network = old.Network
	} else if t.Network, err = s.load(seed); err != nil {
		return nil, err
	}
	if t.Sites, err = s.chooseSites(t.Network, seed); err != nil {
		return nil, err
	}
	if t.Places, err = s.choosePlaces(t.Network); err != nil {
		return nil, err
	}
	t.access = make([]assign.Voice, len(t.Places))
	for place, node := range t.Places {
		t.access[place].UpMs, t.access[place].DownMs = t.Access(node, t.Sites)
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
	return network.TransitStubOf(seed, s.DiameterMs), nil
}

// UsualSites is how many sites are drawn when neither the scenario nor its table says.
const UsualSites = 20

func (s NetworkSettings) chooseSites(n *network.Network, seed uint64) ([]int, error) {
	switch {
	case len(s.SiteNames) > assign.MaxSites:
		return nil, param.Errorf("site_names", "%d sites are more than the limit of %d", len(s.SiteNames), assign.MaxSites)
	case len(s.SiteNames) > 0:
		sites, err := findNodes(n, n.PossibleSites(), s.SiteNames, "site")
		return sites, param.Under("site_names", err)
	case s.Sites != nil:
		return n.RandomSites(*s.Sites, seed), nil
	case n.Candidates == nil:
		return n.RandomSites(UsualSites, seed), nil
	case len(n.Candidates) > assign.MaxSites:
		return nil, param.Errorf("matrix", "its %d columns are more than the limit of %d sites; choose some with site_names", len(n.Candidates), assign.MaxSites)
	}
	return n.Candidates, nil
}

// findNodes looks names up, in any letter case, among the nodes of one kind.
func findNodes(n *network.Network, among []int, names []string, kind string) (nodes []int, err error) {
	var known []string
	for _, node := range among {
		known = append(known, n.Nodes[node].Name)
	}
	if known[0] == "" {
		return nil, fmt.Errorf("the nodes of the %s have no names", n.Description)
	}
	for _, name := range names {
		i := slices.IndexFunc(known, func(k string) bool { return strings.EqualFold(k, name) })
		if i < 0 {
			return nil, fmt.Errorf("no %s is called %q; the nearest name is %q", kind, name, param.Nearest(name, known))
		}
		if slices.Contains(nodes, among[i]) {
			return nil, fmt.Errorf("%q is listed twice", name)
		}
		nodes = append(nodes, among[i])
	}
	return nodes, nil
}

// SiteName is "site 3", with the name of its node if it has one. People count
// sites from 1.
func (t *Topology) SiteName(site int) string {
	if name := t.Nodes[t.Sites[site]].Name; name != "" {
		return fmt.Sprintf("site %d (%s)", site+1, name)
	}
	return t.ShortSiteName(site)
}

// ShortSiteName is the name of a site's node, or else "site 3".
func (t *Topology) ShortSiteName(site int) string {
	return cmp.Or(t.Nodes[t.Sites[site]].Name, fmt.Sprintf("site %d", site+1))
}

// Named reports whether the places and sites have names of their own.
func (t *Topology) Named() bool { return t.Nodes[0].Name != "" }
