package servers_test

import (
	"slices"
	"testing"

	"github.com/throngsim/throng/internal/sim/servers"
)

func TestHopsLeadFromOneIterationsOwnersAndLoadsToTheNexts(t *testing.T) {
	r := newRig(t, 900, servers.Catalog(), nil)
	r.step(1)
	longest := 0
	for range 25 {
		before := r.Snapshot()
		r.step(1)
		for i, rival := range r.Snapshot().Rivals {
			n, moves := len(rival.Hops), 0
			if n == 0 || n < rival.HopCount {
				continue
			}
			longest = max(longest, n)
			for _, hop := range rival.Hops {
				for _, flow := range hop.Flows {
					moves += flow.Avatars
				}
			}
			if moves != rival.Moved || !slices.Equal(rival.OwnersAfter(0), before.Rivals[i].Owner) || !slices.Equal(rival.OwnersAfter(n), rival.Owner) {
				t.Fatalf("%s: the hops have %d of its %d moves, or lead elsewhere", rival.Name, moves, rival.Moved)
			}
			for s, server := range rival.Servers {
				r.near(rival.Name+"'s load after the last hop", rival.Hops[n-1].Loads[s], server.After)
			}
		}
	}
	if longest < 3 {
		t.Errorf("the longest cascade had %d hops", longest)
	}
}
