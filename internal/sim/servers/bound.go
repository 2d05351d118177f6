package servers

import (
	"slices"

	"github.com/throngsim/throng/balance"
)

// A lowerBound is a number of moves that no balancer can go below and keep every server under
// 100%, from the first assignment. At any iteration a server must be rid of enough of its first
// avatars to fit the rest, and the fewest that will do are the heaviest.
type lowerBound struct {
	first  []int16     // by avatar: its first server, or None if it joined later
	needed []int       // by server: the most of its first avatars that any iteration has ruled out
	loads  [][]float64 // by server
}

func (b *lowerBound) moves() (total int) {
	for _, n := range b.needed {
		total += n
	}
	return total
}

func (b *lowerBound) forget(avatars []int32) {
	for _, avatar := range avatars {
		if int(avatar) < len(b.first) {
			b.first[avatar] = balance.None
		}
	}
}

// raise takes in the latest iteration.
func (b *lowerBound) raise(q *Question) error {
	if len(b.first) == 0 && len(q.work.avatars) > 0 {
		if err := b.start(q); err != nil {
			return err
		}
	}
	b.needed, b.loads = extend(b.needed, len(q.servers), 0), extend(b.loads, len(q.servers), nil)
	for s := range b.loads {
		b.loads[s] = b.loads[s][:0]
	}
	for i, avatar := range q.work.avatars {
		if int(avatar) < len(b.first) && b.first[avatar] != balance.None {
			b.loads[b.first[avatar]] = append(b.loads[b.first[avatar]], q.work.load[i])
		}
	}
	for s, server := range q.servers {
		b.needed[s] = max(b.needed[s], surplus(b.loads[s], server))
	}
	return nil
}

func (b *lowerBound) start(q *Question) error {
	k := &q.work
	in := balance.Input{Servers: q.servers, Entities: make([]balance.Entity, len(k.avatars)), Bounds: q.world.Mesh.Bounds()}
	for i := range in.Entities {
		in.Entities[i] = balance.Entity{Position: k.position[i], Load: float64(k.reading[i]), Server: balance.None}
	}
	if err := assignFirst(&in); err != nil {
		return err
	}
	b.first = extend(b.first, len(q.world.Present), balance.None)
	for i, avatar := range k.avatars {
		b.first[avatar] = int16(in.Entities[i].Server)
	}
	return nil
}

// surplus returns how few of the loads must go for the rest to fit on a server. It may sort them.
func surplus(loads []float64, server balance.Server) int {
	if server.Down {
		return len(loads)
	}
	total := 0.0
	for _, load := range loads {
		total += load
	}
	if total >= server.Capacity {
		slices.Sort(loads)
	}
	n := 0
	for ; n < len(loads) && total >= server.Capacity; n++ {
		total -= loads[len(loads)-1-n]
	}
	return n
}
