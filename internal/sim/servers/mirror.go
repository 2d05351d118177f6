package servers

import (
	"slices"

	"github.com/throngsim/throng/internal/neighbours"
)

// A border counts, for one rival, the neighbours that are on different servers. Each such pair
// costs both servers the mirror cost, since each must keep a copy of the other's avatar.
type border struct {
	// load is the mirror cost that each avatar brings to its own server, in the order of the
	// workload's avatars. It is empty while mirroring is free.
	load  []float64
	pairs float64

	groups, together []int32
	counter          neighbours.Counter
}

// measure takes the owners, of which some may be balance.None.
func (b *border) measure(q *Question, owners []int32) {
	k, cost := &q.work, q.settings.MirrorCost
	b.load, b.pairs = b.load[:0], 0
	if len(owners) == 0 || slices.Min(owners) == slices.Max(owners) {
		return // the two counts below may be estimates, and need not cancel
	}
	b.groups = b.groups[:0]
	for _, owner := range owners {
		b.groups = append(b.groups, owner+1)
	}
	if cost == 0 {
		b.pairs = max(k.pairs-float64(b.counter.PairsWithin(k.position, k.radius, b.groups, len(q.servers)+1)), 0)
		return
	}
	b.together = zeroed(b.together, len(owners))
	b.counter.CountWithin(b.together, k.position, k.radius, b.groups, len(q.servers)+1)
	for i, together := range b.together {
		apart := float64(max(k.presence[i]-together, 0))
		b.load = append(b.load, cost*apart)
		b.pairs += apart / 2
	}
}

// loadOf returns an avatar's load with the cost of mirroring its neighbours.
func (b *border) loadOf(k *workload, i int) float64 {
	if len(b.load) == 0 {
		return k.load[i]
	}
	return k.load[i] + b.load[i]
}
