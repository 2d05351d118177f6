package balance

import (
	"cmp"
	"math"
	"slices"
)

// horizon is how many periods of growth lean looks ahead when it compares the room on targets.
const horizon = 3

// A goal says why a source gives entities away, and when it stops.
type goal struct {
	cause Cause
	level float64 // the source sheds down to it, and targets stay under it
	ahead float64 // periods of growth that count towards the level
	quota int     // the most moves, for Locality
}

// An offer is how lean chooses which of a source's entities go where. They are heaped in piles, one
// for each cell of the crowd map, with the heaviest on top; the cheapest top goes first.
type offer struct {
	ledger *ledger
	source int
	goal   goal

	crowd    crowdMap
	piles    []pile
	entities []int   // pile after pile
	pileAt   []int   // by cell: its pile plus one
	near     []int32 // by pile, then server: the neighbours on that server
	crowding float64 // the most neighbours that any pile has
	cheapest queue   // of piles; an entry is stale unless its key is the pile's price
}

type pile struct {
	cell, top, end int
	price          float64
}

// serve moves entities from source, which may be None, until the goal is met or nothing more fits.
func (o *offer) serve(l *ledger, source int, g goal) {
	o.ledger, o.source, o.goal = l, source, g
	o.crowd.draw(l.in)
	o.stack()
	o.survey()
	o.cheapest = o.cheapest[:0]
	for p := range o.piles {
		o.list(p)
	}
	for first := len(l.moves); len(o.cheapest) > 0 && !o.met(len(l.moves)-first); {
		listed := o.cheapest.pop()
		p := listed.item
		if o.piles[p].top == o.piles[p].end || listed.key != o.piles[p].price {
			continue
		}
		switch price, target := o.quote(p); {
		case target == None:
			o.piles[p].top++ // a lighter entity may fit
			o.list(p)
		case price > listed.key:
			o.list(p)
		default:
			o.give(p, target)
		}
	}
}

func (o *offer) met(moves int) bool {
	switch o.goal.cause {
	case Placement:
		return false
	case Locality:
		return moves >= o.goal.quota
	}
	return o.ledger.chargedCPU(o.source, o.goal.ahead) <= o.goal.level
}

// quote returns the best target for the top of a pile, or None, and the price of sending it there.
//
// The price is a cost for each unit of load shed. A move costs as much as the neighbours that it
// parts, less those that it unites, plus a fixed charge. The charge is the neighbours of the most
// crowded pile, scaled by how full the target will be at the horizon: that is what sends a growing
// crowd to servers that will not have to pass it on.
func (o *offer) quote(p int) (price float64, target int) {
	l := o.ledger
	e, near := &l.in.Entities[o.entities[o.piles[p].top]], o.neighbours(p)
	target, cost := None, math.Inf(1)
	for _, s := range l.live {
		c := -float64(near[s])
		if o.goal.cause != Locality {
			c += o.crowding * l.chargedCPU(s, horizon)
		}
		if c < cost && s != o.source && o.fits(e, s) {
			target, cost = s, c
		}
	}
	if o.goal.cause == Placement {
		return cost / max(e.Load, 1/MaxMagnitude), target
	}
	cost += float64(near[o.source])
	switch {
	case o.goal.cause == Locality && cost < 0:
		return cost, target
	case o.goal.cause != Locality && e.Load > l.in.MigrationCost:
		return cost / e.Load, target
	}
	return math.Inf(1), None // the move would do no good
}

func (o *offer) fits(e *Entity, target int) bool {
	l, g := o.ledger, o.goal
	return l.chargedCPUWith(target, e, g.ahead) < g.level && (g.ahead == 0 || l.chargedCPUWith(target, e, 0) < min(g.level, full))
}

func (o *offer) list(p int) {
	if pile := &o.piles[p]; pile.top < pile.end {
		pile.price, _ = o.quote(p)
		o.cheapest.push(keyed{pile.price, p})
	}
}

// give moves the top of a pile, which makes the piles round it cheaper to send the same way.
func (o *offer) give(p, target int) {
	o.ledger.move(o.entities[o.piles[p].top], target, o.goal.cause)
	o.piles[p].top++
	for cell := range o.crowd.around(o.piles[p].cell) {
		if other := o.pileAt[cell] - 1; other >= 0 {
			o.neighbours(other)[target]++
			if o.source != None {
				o.neighbours(other)[o.source]--
			}
			o.list(other)
		}
	}
}

// stack heaps the source's entities into piles.
func (o *offer) stack() {
	cellOf, entities := o.crowd.cellOf, o.ledger.in.Entities
	o.entities = o.ledger.members(o.entities, o.source)
	slices.SortFunc(o.entities, func(a, b int) int {
		return cmp.Or(cellOf[a]-cellOf[b], cmp.Compare(entities[b].Load, entities[a].Load), a-b)
	})
	o.piles, o.pileAt = o.piles[:0], zeroed(o.pileAt, len(o.crowd.start))
	for i, entity := range o.entities {
		if cell := cellOf[entity]; o.pileAt[cell] == 0 {
			o.piles = append(o.piles, pile{cell: cell, top: i})
			o.pileAt[cell] = len(o.piles)
		}
		o.piles[len(o.piles)-1].end = i + 1
	}
}

// survey counts each pile's neighbours on each server.
func (o *offer) survey() {
	o.near, o.crowding = zeroed(o.near, len(o.piles)*len(o.ledger.accounts)), 0
	for p, pile := range o.piles {
		near, all := o.neighbours(p), 0
		for cell := range o.crowd.around(pile.cell) {
			for _, entity := range o.crowd.in(cell) {
				if owner := o.ledger.owner[entity]; owner != None {
					near[owner]++
				}
				all++
			}
		}
		o.crowding = max(o.crowding, float64(all))
	}
}

func (o *offer) neighbours(p int) []int32 {
	servers := len(o.ledger.accounts)
	return o.near[p*servers:][:servers]
}
