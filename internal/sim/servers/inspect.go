package servers

import (
	"fmt"
	"slices"

	"github.com/throngsim/throng/balance"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim/figures"
)

// Inspect says what an avatar costs, and where each balancer has put it and why.
func (q *Question) Inspect(avatar int) []figures.Note {
	if avatar < 0 || avatar >= len(q.world.Present) || !q.world.Present[avatar] {
		return nil
	}
	notes := []figures.Note{{Lines: q.describeLoad(avatar)}}
	for _, rival := range q.roster.Rivals {
		if c := rival.State; avatar < len(c.records) && c.records[avatar].owner != balance.None {
			notes = append(notes, figures.Note{Algorithm: rival.Name, Lines: c.history(c.records[avatar])})
		}
	}
	return notes
}

func (q *Question) describeLoad(avatar int) []string {
	k := &q.work
	i, found := slices.BinarySearch(k.avatars, int32(avatar))
	if !found || k.past[0][avatar] == unknown {
		return []string{"Its load is measured at the next iteration."}
	}
	return []string{
		fmt.Sprintf("%s within %s {length}.", human.Count(int(k.presence[i]), "neighbour"), human.Number(k.radius)),
		fmt.Sprintf("Load %s, which is %s of a server.", human.Number(k.load[i]), human.Percent(k.load[i]/k.capacity)),
	}
}

func (c *cluster) history(r record) []string {
	lines := []string{fmt.Sprintf("On server %d, which is at %s.", r.owner, human.Percent(c.now.servers[r.owner].After))}
	if r.moves == 0 {
		return append(lines, "Never moved.")
	}
	m := r.lastMove
	lines = append(lines, fmt.Sprintf("Left server %d at tick %s: %v.", m.from, human.Int(int(m.tick)), m.cause))
	if m.cause == balance.Overload || m.cause == balance.Forecast {
		lines = append(lines, fmt.Sprintf("That server began the iteration at %s.", human.Percent(float64(m.fromCPU))))
	}
	return append(lines, human.Count(int(r.moves), "move")+" in all.")
}
