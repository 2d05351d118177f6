package scenario

import (
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/servers"
)

// settleServerSize lets the latest change to a server's size take the place of the other ways of giving it.
func (s *Scenario) settleServerSize(changes []Change) {
	for _, c := range slices.Backward(changes) {
		switch now, key := s.Servers, strings.ToLower(c.Key); {
		case now == nil:
		case key == "servers.capacity" && now.Capacity != nil:
			now.PlayersPerServer = nil
			return
		case key == "servers.players_per_server" && now.PlayersPerServer != nil:
			now.Capacity = nil
			return
		case key == "servers.starting_load":
			now.Capacity, now.PlayersPerServer = nil, nil
			return
		}
	}
}

// keepMachines makes changes to the cluster or the crowd add and remove real servers and players. While
// a server's size follows from starting_load, it scales that share so that each holds as many as before,
// or as when the changes last gave the share.
func (s *Scenario) keepMachines(before *Scenario, changes []Change) {
	now := s.Servers
	if now == nil || now.Capacity != nil || now.PlayersPerServer != nil {
		return
	}
	for i, c := range slices.Backward(changes) {
		if key := strings.ToLower(c.Key); key == "servers.starting_load" || key == "servers" {
			before = param.Clone(before)
			_ = before.change(s.Catalog.schema(), changes[:i+1]) // they were all made once, so only a rule can fail
			break
		}
	}
	if before.avatars() == 0 && before.Movement().Key != "trace" {
		return
	}
	written := servers.Defaults(s.Catalog.Balancers)
	if before.Servers != nil {
		written = *before.Servers
	}
	factor := written.TotalSize() / now.TotalSize()
	if before.avatars() > 0 && s.avatars() > 0 {
		factor *= float64(s.avatars()) / float64(before.avatars())
	}
	now.StartingLoad = min(max(now.StartingLoad*factor, servers.LeastStartingLoad), servers.MostStartingLoad)
}

// avatars counts the simulated crowd.
func (s *Scenario) avatars() (n int) {
	for _, g := range s.Crowd {
		n += g.Count
	}
	return n
}

// machinesFor returns the changes that give some avatars a cluster that they half fill.
func machinesFor(avatars int) []Change {
	const fewest, most = 4, 9 // with two, a balancer has no choice of receiver
	count := min(max(avatars/100, fewest), most)
	players := max(round(2*float64(avatars)/float64(count)), servers.FewestPlayers)
	return []Change{Set("servers.count", count), Set("servers.players_per_server", players)}
}
