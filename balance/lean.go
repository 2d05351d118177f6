package balance

import (
	"fmt"
	"slices"
)

// LeanSettings are the settings of [NewLean].
type LeanSettings struct {
	Ceiling    float64 `key:"ceiling" label:"Ceiling" unit:"share" range:"0.1..0.999" slider:"0.5..0.999" group:"Lean" help:"The load at which a server sheds while the cluster has room; lower it if readings are noisy."`
	LookAhead  float64 `key:"look_ahead" label:"Look ahead" unit:"periods" range:"0..100" slider:"0..5" group:"Lean" help:"How many periods of growth each server keeps room for; make it at least the age of the readings."`
	ExtraMoves float64 `key:"extra_moves" label:"Extra moves" unit:"share" range:"0..1" slider:"0..0.05" group:"Lean" help:"The most of the crowd that may be moved in one period only to join its neighbours."`
}

// DefaultLean returns settings for exact readings and few moves.
func DefaultLean() LeanSettings { return LeanSettings{Ceiling: 0.97} }

// NewLean returns a balancer that keeps every server below full with few migrations.
//
// It sheds late and little, and counts what migrating costs. It moves heavy entities in compact
// groups, to servers that will still have room in a few periods, so it does best when given
// Entity.Growth. It uses its own ceiling in place of Input.Trigger and Input.Target.
func NewLean(s LeanSettings) (Balancer, error) {
	if !(s.Ceiling >= 0.1 && s.Ceiling <= 0.999) {
		return nil, fmt.Errorf("balance: Ceiling is %g, not between 0.1 and 0.999", s.Ceiling)
	}
	if !(s.ExtraMoves >= 0 && s.ExtraMoves <= 1) {
		return nil, fmt.Errorf("balance: ExtraMoves is %g, not between 0 and 1", s.ExtraMoves)
	}
	if !(s.LookAhead >= 0 && s.LookAhead <= 100) {
		return nil, fmt.Errorf("balance: LookAhead is %g, not between 0 and 100", s.LookAhead)
	}
	return &lean{settings: s}, nil
}

const (
	// full is just under 100%, so that rounding cannot take a server to it.
	full = 1 - 1e-9
	// tight is the mean load above which every move must count, and neighbours no longer do.
	tight = 0.99
)

type lean struct {
	settings LeanSettings
	layout   layout
	shedder  shedder
	sources  []int
	heaviest queue
}

func (b *lean) Balance(in *Input) ([]Migration, error) {
	l := &b.layout
	if err := l.begin(in); err != nil {
		return nil, err
	}
	if len(in.Entities) == 0 {
		return l.end()
	}
	b.shedder.grid.invalidate()
	l.divideIfNew()
	b.place()
	now := l.meanCPU(0)
	if now < tight {
		b.anticipate(now)
	}
	if now < tight || now >= 1 {
		b.relieve(l.meanCPU(0), 0, Overload)
	}
	if now < 1 {
		b.packLastRoom()
		b.joinNeighbours()
	}
	return l.end()
}

// levels returns the load at which a server sheds, and the load that it sheds to. They close in on
// full as the cluster fills. Past that, they only keep the overload even.
func (b *lean) levels(mean float64) (hi, lo float64) {
	if mean >= 1.01 {
		return mean * 1.02, mean * 1.01
	}
	if mean >= tight {
		return mean + 0.01, mean + 0.01
	}
	hi = max(b.settings.Ceiling, (mean+1)/2)
	return hi, max(hi-0.01, (mean+hi)/2)
}

// place finds servers for the entities that have just joined, and those of lost servers.
func (b *lean) place() {
	l := &b.layout
	for source := None; source < len(l.sums); source++ {
		if !l.in.live(source) && slices.Contains(l.owner, source) {
			_, lo := b.levels(l.meanCPU(0))
			b.shedder.shed(l, source, goal{level: lo, cause: Placement})
		}
	}
	l.placeUnowned()
}

// anticipate makes moves before they are needed: as far ahead as the settings ask, and one period
// ahead when the cluster is filling, since by then it may have no room for their cost.
func (b *lean) anticipate(now float64) {
	l := &b.layout
	if ahead := b.settings.LookAhead; ahead > 0 {
		b.relieve(l.meanCPU(ahead), ahead, Forecast)
	}
	if next := l.meanCPU(1); next > max(now, 0.9) && next < 1.01 {
		b.relieve(next, 1, Forecast)
	}
}

// relieve brings down the servers that are too busy now, or will be some periods ahead.
func (b *lean) relieve(mean, ahead float64, cause Cause) {
	hi, lo := b.levels(mean)
	for _, source := range b.busiestFirst() {
		if b.layout.chargedCPU(source, ahead) >= hi {
			b.shedder.shed(&b.layout, source, goal{level: lo, ahead: ahead, cause: cause})
		}
	}
}

// packLastRoom has each server that is full give its heaviest entities that fit
// anywhere to the servers that they fit most tightly.
func (b *lean) packLastRoom() {
	l := &b.layout
	for _, source := range b.busiestFirst() {
		if l.chargedCPU(source, 0) < full {
			continue
		}
		b.heaviest = b.heaviest[:0]
		for entity, owner := range l.owner {
			if load := l.in.Entities[entity].Load; owner == source && load > l.in.MigrationCost {
				b.heaviest = append(b.heaviest, keyed{-load, entity})
			}
		}
		b.heaviest.order()
		for len(b.heaviest) > 0 && l.chargedCPU(source, 0) >= full {
			entity := b.heaviest.pop().item
			if target := b.tightestFit(&l.in.Entities[entity]); target != None {
				l.move(entity, target, Overload)
			}
		}
	}
}

func (b *lean) tightestFit(e *Entity) int {
	l := &b.layout
	target, fullest := None, -1.0
	for _, s := range l.live {
		if cpu := l.chargedCPUWith(s, e, 0); cpu < full && cpu > fullest {
			target, fullest = s, cpu
		}
	}
	return target
}

// joinNeighbours spends the extra moves on entities that most of their neighbours have left behind.
func (b *lean) joinNeighbours() {
	l := &b.layout
	left := int(b.settings.ExtraMoves * float64(len(l.owner)))
	for i, source := range b.busiestFirst() {
		if quota := left / (len(l.live) - i); quota > 0 {
			before := len(l.moves)
			// Targets stop short of the usual level, so that these moves cause no others.
			b.shedder.shed(l, source, goal{level: b.settings.Ceiling - 0.05, cause: Locality, quota: quota})
			left -= len(l.moves) - before
		}
	}
}

func (b *lean) busiestFirst() []int {
	b.sources = b.layout.othersByCPU(b.sources, None)
	slices.Reverse(b.sources)
	return b.sources
}
