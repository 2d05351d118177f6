package balance

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// A layout is a balancer's working copy of the cluster: who owns what after the moves made so far.
// It holds the caller's input only from begin to end, and between calls keeps nothing but its memory.
type layout struct {
	in              *Input
	trigger, target float64
	owner           []int
	sums            []serverSum // by server
	total           serverSum
	live            []int
	moves           []Migration
}

// A serverSum adds up a server's entities.
type serverSum struct {
	load, growth float64
	positions    r2.Vec
	entities     int
	migrations   int // that it takes part in
}

func (a *serverSum) add(e *Entity, sign int) {
	k := float64(sign)
	a.load += k * e.Load
	a.growth += k * e.Growth
	a.positions = r2.Add(a.positions, r2.Scale(k, e.Position))
	a.entities += sign
}

func (l *layout) begin(in *Input) error {
	if err := in.Validate(); err != nil {
		return err
	}
	l.in = in
	l.reset()
	return nil
}

// reset takes back every move.
func (l *layout) reset() {
	in := l.in
	l.moves, l.live, l.total = l.moves[:0], l.live[:0], serverSum{}
	l.trigger, l.target = in.Thresholds()
	l.owner, l.sums = zeroed(l.owner, len(in.Entities)), zeroed(l.sums, len(in.Servers))
	for s := range in.Servers {
		if in.live(s) {
			l.live = append(l.live, s)
		}
	}
	for i := range in.Entities {
		e := &in.Entities[i]
		l.owner[i] = e.Server
		l.total.add(e, 1)
		if e.Server != None {
			l.sums[e.Server].add(e, 1)
		}
	}
}

// end returns the moves and lets go of the caller's input.
func (l *layout) end() ([]Migration, error) {
	l.in = nil
	return l.moves, nil
}

// move hands an entity to a server, unless it is there already.
func (l *layout) move(entity, to int, cause Cause) {
	e, from := &l.in.Entities[entity], l.owner[entity]
	if from == to {
		return
	}
	if !l.in.live(from) {
		cause = Placement
	}
	if from != None {
		l.sums[from].add(e, -1)
		l.sums[from].migrations++
		l.sums[to].migrations++
	}
	l.sums[to].add(e, 1)
	l.owner[entity] = to
	l.moves = append(l.moves, Migration{Entity: entity, From: from, To: to, Cause: cause})
}

// addLoad changes a server's load by something other than an entity's own.
func (l *layout) addLoad(server int, load float64) {
	l.sums[server].load += load
	l.total.load += load
}

// cpu is the paper's estimated utilisation, which leaves out the cost of migrating.
func (l *layout) cpu(server int) float64 { return l.cpuWith(server, 0) }

func (l *layout) cpuWith(server int, extra float64) float64 {
	return (l.sums[server].load + extra) / l.in.Servers[server].Capacity
}

// chargedCPU counts the cost of the migrations so far, and some periods of growth.
func (l *layout) chargedCPU(server int, ahead float64) float64 {
	a := &l.sums[server]
	return l.cpuWith(server, ahead*a.growth+float64(a.migrations)*l.in.MigrationCost)
}

// chargedCPUWith is chargedCPU after e has migrated to the server.
func (l *layout) chargedCPUWith(server int, e *Entity, ahead float64) float64 {
	return l.chargedCPU(server, ahead) + (e.Load+ahead*e.Growth+l.in.MigrationCost)/l.in.Servers[server].Capacity
}

// meanCPU is chargedCPU for the whole cluster, entities without a live server included.
func (l *layout) meanCPU(ahead float64) float64 {
	load, capacity := l.total.load+ahead*l.total.growth, 0.0
	for _, s := range l.live {
		load += float64(l.sums[s].migrations) * l.in.MigrationCost
		capacity += l.in.Servers[s].Capacity
	}
	return load / capacity
}

func (l *layout) byCPU(a, b int) int { return cmp.Or(cmp.Compare(l.cpu(a), l.cpu(b)), a-b) }

// triggered returns the busiest server if it has reached the trigger and has anywhere to shed to.
func (l *layout) triggered() (server int, ok bool) {
	if len(l.live) < 2 {
		return None, false
	}
	server = slices.MaxFunc(l.live, l.byCPU)
	return server, l.cpu(server) >= l.trigger
}

// othersByCPU lists the live servers other than source, the least loaded first.
func (l *layout) othersByCPU(list []int, source int) []int {
	list = list[:0]
	for _, s := range l.live {
		if s != source {
			list = append(list, s)
		}
	}
	slices.SortFunc(list, l.byCPU)
	return list
}

func (l *layout) members(list []int, server int) []int {
	list = list[:0]
	for entity, owner := range l.owner {
		if owner == server {
			list = append(list, entity)
		}
	}
	return list
}

// massCentre is the mean position of a server's entities. It must have some.
func (l *layout) massCentre(server int) r2.Vec {
	a := &l.sums[server]
	return r2.Scale(1/float64(a.entities), a.positions)
}

// placeUnowned gives each entity without a live server to the nearest mass centre that stays under
// the target, or else to the server that it loads least.
func (l *layout) placeUnowned() {
	for entity, owner := range l.owner {
		if l.in.live(owner) {
			continue
		}
		e := &l.in.Entities[entity]
		nearest, idlest, distance := None, l.live[0], math.Inf(1)
		for _, s := range l.live {
			if l.cpuWith(s, e.Load) < l.cpuWith(idlest, e.Load) {
				idlest = s
			}
			if l.sums[s].entities == 0 || l.cpuWith(s, e.Load) > l.target {
				continue
			}
			if d := r2.Norm2(r2.Sub(e.Position, l.massCentre(s))); d < distance {
				nearest, distance = s, d
			}
		}
		if nearest == None {
			nearest = idlest
		}
		l.move(entity, nearest, Placement)
	}
}

// divideIfNew makes the first assignment of a cluster in which no entity has had a server.
func (l *layout) divideIfNew() {
	if !slices.ContainsFunc(l.owner, func(owner int) bool { return owner != None }) && len(l.owner) > 0 {
		new(regions).followGround(l)
	}
}

// zeroed returns n zero values, in s's memory if they fit.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
