package balance

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// NewRCB returns recursive coordinate bisection. Whenever a server is at the trigger it divides all
// the entities afresh, by straight cuts, with load in proportion to capacity. To move fewer of them
// it keeps the directions of the cuts fixed, and gives each part to the server that already has
// most of it, among those of the same capacity.
func NewRCB() Balancer { return new(rcb) }

type rcb struct {
	layout  layout
	order   []keyed // entities, keyed by the coordinate being cut
	partOf  []int   // by entity; a part is named after the server it was sized for
	shared  []int   // by part, then server: the entities that they have in common
	matches queue
	takerOf []int
	taken   []bool
}

func (b *rcb) Balance(in *Input) ([]Migration, error) {
	l := &b.layout
	if err := l.begin(in); err != nil {
		return nil, err
	}
	l.divideIfNew()
	l.placeUnowned()
	if _, ok := l.triggered(); !ok {
		return l.end()
	}
	l.reset() // so that no entity is placed and then moved
	b.order, b.partOf = b.order[:0], zeroed(b.partOf, len(in.Entities))
	for entity := range in.Entities {
		b.order = append(b.order, keyed{item: entity})
	}
	b.bisect(b.order, l.live, in.bounds().Size())
	b.match()
	for entity, part := range b.partOf {
		l.move(entity, b.takerOf[part], Repartition)
	}
	return l.end()
}

// bisect cuts across the longer side of size, which is the ground that the servers would cover if
// the load were spread evenly.
func (b *rcb) bisect(entities []keyed, servers []int, size r2.Vec) {
	if len(servers) == 1 {
		for _, k := range entities {
			b.partOf[k.item] = servers[0]
		}
		return
	}
	lower, upper := servers[:len(servers)/2], servers[len(servers)/2:]
	share := b.capacity(lower) / b.capacity(servers)
	axis := r2.Vec{X: 1}
	if size.Y > size.X {
		axis = r2.Vec{Y: 1}
	}
	cut := b.cut(entities, axis, share)
	side := r2.Scale(r2.Dot(size, axis), axis)
	b.bisect(entities[:cut], lower, r2.Sub(size, r2.Scale(1-share, side)))
	b.bisect(entities[cut:], upper, r2.Sub(size, r2.Scale(share, side)))
}

// cut sorts entities along an axis, and returns how many of them make up a share of their load.
func (b *rcb) cut(entities []keyed, axis r2.Vec, share float64) int {
	all, quota := b.layout.in.Entities, 0.0
	for i, k := range entities {
		entities[i].key = r2.Dot(all[k.item].Position, axis)
		quota += share * all[k.item].Load
	}
	slices.SortFunc(entities, func(a, b keyed) int { return cmp.Or(cmp.Compare(a.key, b.key), a.item-b.item) })
	n := 0
	for ; n < len(entities) && all[entities[n].item].Load/2 < quota; n++ {
		quota -= all[entities[n].item].Load
	}
	return n
}

func (b *rcb) capacity(servers []int) (total float64) {
	for _, s := range servers {
		total += b.layout.in.Servers[s].Capacity
	}
	return total
}

// match pairs parts with servers, those with most in common first.
func (b *rcb) match() {
	l := &b.layout
	n := len(l.sums)
	b.shared, b.takerOf, b.taken = zeroed(b.shared, n*n), zeroed(b.takerOf, n), zeroed(b.taken, n)
	for entity, owner := range l.owner {
		if owner != None {
			b.shared[b.partOf[entity]*n+owner]++
		}
	}
	b.matches = b.matches[:0]
	for _, part := range l.live {
		b.takerOf[part] = None
		for _, s := range l.live {
			if l.in.Servers[s].Capacity == l.in.Servers[part].Capacity {
				b.matches.push(keyed{-float64(b.shared[part*n+s]), part*n + s})
			}
		}
	}
	for left := len(l.live); left > 0; {
		pair := b.matches.pop().item
		if part, s := pair/n, pair%n; b.takerOf[part] == None && !b.taken[s] {
			b.takerOf[part], b.taken[s] = s, true
			left--
		}
	}
}
