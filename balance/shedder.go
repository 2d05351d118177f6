package balance

import (
	"cmp"
	"math"
	"slices"
)

// horizon is how many periods of growth lean looks ahead when it compares the room on targets.
const horizon = 3

// mirrorWeight is how much more a parted neighbour counts for each unit of mirror cost. It was tuned on fgalb-3.
const mirrorWeight = 3

// A goal says why a source gives entities away, and when it stops.
type goal struct {
	cause Cause
	level float64 // the source sheds down to it, and targets stay under it
	ahead float64 // periods of growth that count towards the level
	quota int     // the most moves, for Locality
}

// A shedder is how lean chooses which of a source's entities go where. It groups them by cell,
// heaviest first, and always moves the cheapest of the groups' tops. Only its grid lasts from one shed to the next.
type shedder struct {
	layout *layout
	source int
	goal   goal

	grid     grid
	groups   []group
	entities []int   // group after group
	groupAt  []int   // by cell: its group plus one
	near     []int32 // by group, then server: the neighbours on that server
	crowding float64 // the most neighbours that any group has
	cheapest queue   // of groups; an entry is stale unless its key is the group's price
}

type group struct {
	cell, top, end int
	price          float64
}

// shed moves entities from source, which may be None, until the goal is met or nothing more fits.
func (sh *shedder) shed(l *layout, source int, g goal) {
	sh.layout, sh.source, sh.goal = l, source, g
	sh.grid.fill(l.in)
	sh.groupByCell()
	sh.countNeighbours()
	sh.cheapest = sh.cheapest[:0]
	for p := range sh.groups {
		sh.list(p)
	}
	for first := len(l.moves); len(sh.cheapest) > 0 && !sh.met(len(l.moves)-first); {
		listed := sh.cheapest.pop()
		p := listed.item
		if sh.groups[p].top == sh.groups[p].end || listed.key != sh.groups[p].price {
			continue
		}
		switch price, target := sh.bestTarget(p); {
		case target == None:
			sh.groups[p].top++ // a lighter entity may fit
			sh.list(p)
		case price > listed.key:
			sh.list(p)
		default:
			sh.give(p, target)
		}
	}
}

func (sh *shedder) met(moves int) bool {
	switch sh.goal.cause {
	case Placement:
		return false
	case Locality:
		return moves >= sh.goal.quota
	}
	return sh.layout.chargedCPU(sh.source, sh.goal.ahead) <= sh.goal.level
}

// bestTarget returns the best target for the top of a group, or None, and the price of sending it there.
//
// The price is a cost for each unit of load shed. A move costs as much as the neighbours that it
// parts, less those that it unites, plus a fixed charge. The charge is the neighbours of the most
// crowded group, scaled by how full the target will be at the horizon: that is what sends a growing
// crowd to servers that will not have to pass it on.
func (sh *shedder) bestTarget(p int) (price float64, target int) {
	l := sh.layout
	e, near := &l.in.Entities[sh.entities[sh.groups[p].top]], sh.neighbours(p)
	target, cost := None, math.Inf(1)
	weight := 1 + mirrorWeight*l.in.MirrorCost
	for _, s := range l.live {
		c := -weight * float64(near[s])
		if sh.goal.cause != Locality {
			c += sh.crowding * l.chargedCPU(s, horizon)
		}
		if c < cost && s != sh.source && sh.fits(e, s, near) {
			target, cost = s, c
		}
	}
	if sh.goal.cause == Placement {
		return cost / max(e.Load, 1/MaxMagnitude), target
	}
	cost += weight * float64(near[sh.source])
	kept, _ := sh.mirroring(near, sh.source)
	switch {
	case sh.goal.cause == Locality && cost < 0 && (l.in.MirrorCost == 0 || -cost/weight*l.in.MirrorCost >= l.in.MigrationCost):
		return cost, target
	case sh.goal.cause != Locality && e.Load-kept > l.in.MigrationCost:
		return cost / (e.Load - kept), target
	}
	return math.Inf(1), None // the move would do no good
}

// mirroring returns what a move changes besides the entity's own load, given its neighbours on each
// server. The source must now mirror it for those that it leaves. On the target it must mirror those,
// and it and its new neighbours no longer mirror each other.
func (sh *shedder) mirroring(near []int32, target int) (onSource, onTarget float64) {
	cost := sh.layout.in.MirrorCost
	if cost == 0 || sh.source == None {
		return 0, 0
	}
	left := float64(near[sh.source] - 1)
	return cost * left, cost * (left - 2*float64(near[target]))
}

func (sh *shedder) fits(e *Entity, target int, near []int32) bool {
	l, g := sh.layout, sh.goal
	_, mirrored := sh.mirroring(near, target)
	mirrored /= l.in.Servers[target].Capacity
	return l.chargedCPUWith(target, e, g.ahead)+mirrored < g.level &&
		(g.ahead == 0 || l.chargedCPUWith(target, e, 0)+mirrored < min(g.level, full))
}

func (sh *shedder) list(p int) {
	if group := &sh.groups[p]; group.top < group.end {
		group.price, _ = sh.bestTarget(p)
		sh.cheapest.push(keyed{group.price, p})
	}
}

// give moves the top of a group, which makes the groups round it cheaper to send the same way.
func (sh *shedder) give(p, target int) {
	if onSource, onTarget := sh.mirroring(sh.neighbours(p), target); sh.source != None {
		sh.layout.addLoad(sh.source, onSource)
		sh.layout.addLoad(target, onTarget)
	}
	sh.layout.move(sh.entities[sh.groups[p].top], target, sh.goal.cause)
	sh.groups[p].top++
	for cell := range sh.grid.around(sh.groups[p].cell) {
		if other := sh.groupAt[cell] - 1; other >= 0 {
			sh.neighbours(other)[target]++
			if sh.source != None {
				sh.neighbours(other)[sh.source]--
			}
			sh.list(other)
		}
	}
}

// groupByCell sorts the source's entities into groups.
func (sh *shedder) groupByCell() {
	cellOf, entities := sh.grid.cellOf, sh.layout.in.Entities
	sh.entities = sh.layout.members(sh.entities, sh.source)
	slices.SortFunc(sh.entities, func(a, b int) int {
		return cmp.Or(cellOf[a]-cellOf[b], cmp.Compare(entities[b].Load, entities[a].Load), a-b)
	})
	sh.groups, sh.groupAt = sh.groups[:0], zeroed(sh.groupAt, len(sh.grid.start))
	for i, entity := range sh.entities {
		if cell := cellOf[entity]; sh.groupAt[cell] == 0 {
			sh.groups = append(sh.groups, group{cell: cell, top: i})
			sh.groupAt[cell] = len(sh.groups)
		}
		sh.groups[len(sh.groups)-1].end = i + 1
	}
}

// countNeighbours counts each group's neighbours on each server.
func (sh *shedder) countNeighbours() {
	sh.near, sh.crowding = zeroed(sh.near, len(sh.groups)*len(sh.layout.sums)), 0
	for p, group := range sh.groups {
		near, all := sh.neighbours(p), 0
		for cell := range sh.grid.around(group.cell) {
			for _, entity := range sh.grid.in(cell) {
				if owner := sh.layout.owner[entity]; owner != None {
					near[owner]++
				}
				all++
			}
		}
		sh.crowding = max(sh.crowding, float64(all))
	}
}

func (sh *shedder) neighbours(p int) []int32 {
	servers := len(sh.layout.sums)
	return sh.near[p*servers:][:servers]
}
