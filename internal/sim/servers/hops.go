package servers

import (
	"slices"

	"github.com/throngsim/throng/balance"
)

// A Hop is one step of an iteration: a server shedding its excess, or a run of migrations that have
// some other cause. A cascade is a series of hops. Nothing changes a hop once its iteration has ended.
type Hop struct {
	// From is the server that shed, or balance.None if the cause was not overload.
	From  int
	Flows []Flow
	Moves []Move
	// Loads has each server's load after the hop, as a share of its capacity, with the cost of migrating so far.
	Loads []float64
}

// A Move is the transfer of one avatar.
type Move struct {
	Avatar   int32
	From, To int16
}

// These bound the memory that an iteration's hops take. The later ones go unrecorded.
const (
	mostHops  = 100
	mostMoves = 50_000
)

// hopsOf groups an iteration's migrations, in their order. It also returns how many hops there were in all.
func hopsOf(q *Question, servers []Server, migrations []balance.Migration) (hops []Hop, count int) {
	loads := make([]float64, len(servers))
	for s, server := range servers {
		loads[s] = server.Before
	}
	shedder := func(m balance.Migration) int {
		if m.Cause != balance.Overload {
			return balance.None
		}
		return m.From
	}
	moves := 0
	for len(migrations) > 0 {
		hop, n := Hop{From: shedder(migrations[0]), Loads: loads}, 1
		for n < len(migrations) && shedder(migrations[n]) == hop.From {
			n++
		}
		moves += n
		if count < mostHops && moves <= mostMoves {
			hop.Loads = slices.Clone(loads)
			for _, m := range migrations[:n] {
				hop.add(q, servers, m)
			}
			loads = hop.Loads
			hops = append(hops, hop)
		}
		count++
		migrations = migrations[n:]
	}
	return hops, count
}

func (h *Hop) add(q *Question, servers []Server, m balance.Migration) {
	load, to := q.work.load[m.Entity], servers[m.To].Capacity
	h.Loads[m.To] += load / to
	if m.From == balance.None {
		return
	}
	h.Loads[m.To] += q.settings.MigrationCost / to
	h.Loads[m.From] += (q.settings.MigrationCost - load) / servers[m.From].Capacity
	h.Moves = append(h.Moves, Move{q.work.avatars[m.Entity], int16(m.From), int16(m.To)})
	i := slices.IndexFunc(h.Flows, func(f Flow) bool { return f.From == m.From && f.To == m.To })
	if i < 0 {
		i = len(h.Flows)
		h.Flows = append(h.Flows, Flow{From: m.From, To: m.To})
	}
	h.Flows[i].Avatars++
}

// OwnersAfter returns a copy of [Rival.Owner] as it stood after so many of the hops. An avatar that
// only unrecorded hops moved is shown where it ended.
func (r *Rival) OwnersAfter(hops int) []int16 {
	owners := slices.Clone(r.Owner)
	for _, hop := range slices.Backward(r.Hops) {
		for _, m := range slices.Backward(hop.Moves) {
			owners[m.Avatar] = m.From
		}
	}
	for _, hop := range r.Hops[:hops] {
		for _, m := range hop.Moves {
			owners[m.Avatar] = m.To
		}
	}
	return owners
}
