package balance

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// HeaviestSettings are the settings of [NewHeaviest].
type HeaviestSettings struct {
	Border float64 `key:"border" label:"Border" unit:"share" range:"0.001..1" slider:"0.01..1 log" group:"Heaviest" help:"The share of a server's avatars, nearest the receiver, among which the heaviest go first."`
}

// DefaultHeaviest returns the narrowest border that moves about as few as any, on the FGALB paper's crowds.
func DefaultHeaviest() HeaviestSettings { return HeaviestSettings{Border: 0.6} }

// NewHeaviest returns the balancer that an engineer would write first. While a server is at the
// trigger, the fullest gives the emptiest the heaviest of its entities on that side, until it is at
// the target or the two are level. It counts what migrating costs.
func NewHeaviest(s HeaviestSettings) (Balancer, error) {
	if !(s.Border >= 0.001 && s.Border <= 1) {
		return nil, fmt.Errorf("balance: Border is %g, not between 0.001 and 1", s.Border)
	}
	return &heaviest{settings: s}, nil
}

type heaviest struct {
	settings HeaviestSettings
	layout   layout
	members  []int
	nearest  lca
}

func (b *heaviest) Balance(in *Input) ([]Migration, error) {
	l := &b.layout
	if err := l.begin(in); err != nil {
		return nil, err
	}
	l.divideIfNew()
	l.placeUnowned()
	byLoad := func(a, b int) int { return cmp.Or(cmp.Compare(l.chargedCPU(a, 0), l.chargedCPU(b, 0)), a-b) }
	const passesEach = 4 // by when the loads are level to within an entity
	for range passesEach * len(l.live) {
		source, target := slices.MaxFunc(l.live, byLoad), slices.MinFunc(l.live, byLoad)
		if source == target || l.chargedCPU(source, 0) < l.trigger || !b.shed(source, target) {
			break
		}
	}
	return l.end()
}

// shed reports whether it moved anything.
func (b *heaviest) shed(source, target int) bool {
	l, before := &b.layout, len(b.layout.moves)
	for _, entity := range b.border(source, target) {
		e := &l.in.Entities[entity]
		if l.chargedCPU(source, 0) <= l.target {
			break
		}
		left := l.chargedCPU(source, 0) - (e.Load-l.in.MigrationCost)/l.in.Servers[source].Capacity
		if e.Load > l.in.MigrationCost && l.chargedCPUWith(target, e, 0) <= left {
			l.move(entity, target, Overload)
		}
	}
	return len(l.moves) > before
}

// border lists the source's entities that are nearest the target, the heaviest first.
func (b *heaviest) border(source, target int) []int {
	l := &b.layout
	b.members = l.members(b.members, source)
	if len(b.members) == 0 {
		return nil
	}
	b.nearest.fill(l, b.members, source, target)
	b.members = b.members[:int(math.Ceil(b.settings.Border*float64(len(b.members))))]
	for i := range b.members {
		b.members[i] = b.nearest.pop().item
	}
	slices.SortStableFunc(b.members, func(x, y int) int { return cmp.Compare(l.in.Entities[y].Load, l.in.Entities[x].Load) })
	return b.members
}
