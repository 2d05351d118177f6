package balance

import (
	"fmt"
	"slices"
)

// LeanSettings are the settings of [NewLean].
type LeanSettings struct {
	Ceiling    float64 `key:"ceiling" label:"Ceiling" unit:"share" range:"0.1..0.999" slider:"0.5..0.999" group:"Lean" help:"The load at which a server sheds while the cluster has room and its readings are exact."`
	LookAhead  float64 `key:"look_ahead" label:"Look ahead" unit:"periods" range:"0..100" slider:"0..5" group:"Lean" help:"The least periods of growth, counted from its readings, that each server keeps room for."`
	ExtraMoves float64 `key:"extra_moves" label:"Extra moves" unit:"share" range:"0..1" slider:"0..0.05" group:"Lean" help:"The most of the crowd that may be moved in one period only to join its neighbours."`
}

// DefaultLean returns settings for few moves, whatever the readings.
func DefaultLean() LeanSettings { return LeanSettings{Ceiling: 0.97} }

// NewLean returns a balancer that keeps every server below full with few migrations.
//
// It sheds late and little, and counts what migrating costs. It moves heavy entities in compact
// groups, to servers that will still have room in a few periods, so it does best when given
// Entity.Growth. It uses its own ceiling in place of Input.Trigger and Input.Target.
//
// From one call to the next it estimates how noisy the readings are and where each server's load is
// heading, and keeps the margin that those call for. So call it once in every period. Given
// Input.MirrorCost, it counts what each move does to the cost of mirroring.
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
	// deviations is the margin under full, in units of the uncertainty of the loads. It was
	// tuned with the constants in readings.go.
	deviations = 4
)

type lean struct {
	settings  LeanSettings
	layout    layout
	shedder   shedder
	estimator estimator
	sources   []int
	heaviest  queue
}

func (b *lean) Balance(in *Input) ([]Migration, error) {
	l := &b.layout
	if err := in.Validate(); err != nil {
		return nil, err
	}
	l.in = b.estimator.correct(in)
	l.reset()
	defer b.estimator.remember(in, l.owner)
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
	band := 0.01 // above the mean; the less sure the loads, the more even they must be kept
	if b.estimator.uncertainty > 0 {
		band = 0.003
	}
	if mean >= tight {
		return mean + band, mean + band
	}
	safe := 1 - deviations*b.estimator.uncertainty
	hi = max(min(b.settings.Ceiling, safe), (mean+safe)/2, mean+min(band, (1-mean)/2))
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

// lookAhead returns the periods of growth to keep room for: some for loads that were only estimated,
// and a whole one for readings that may be old.
func (b *lean) lookAhead() float64 {
	const whenLate, whenNoisy = 0.3, 0.5
	in := b.layout.in
	ahead := max(whenLate*in.age(), whenNoisy*min(b.estimator.uncertainty/0.01, 1))
	if in.AgePeriods == nil {
		ahead = 1
	}
	return max(ahead, b.settings.LookAhead-in.age())
}

// anticipate makes moves before they are needed: as far ahead as the readings call for, and one period
// ahead when the cluster is filling, since by then it may have no room for their cost.
func (b *lean) anticipate(now float64) {
	l := &b.layout
	if ahead := b.lookAhead(); ahead > 0 {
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
// Where that saves mirroring and the cluster is about to fill, it makes more, as that frees capacity.
func (b *lean) joinNeighbours() {
	const busy, mostMoves, aboveMean = 0.95, 0.05, 1.03 // tuned on fgalb-3 with a mirror cost of 0.5
	l := &b.layout
	// Targets stop short of the usual level, so that these moves cause no others.
	share, level := b.settings.ExtraMoves, b.settings.Ceiling-0.05
	if l.in.MirrorCost > 0 && l.meanCPU(horizon) > busy {
		share, level = max(share, mostMoves), max(level, min(aboveMean*l.meanCPU(0), full))
	}
	left := int(share * float64(len(l.owner)))
	for i, source := range b.busiestFirst() {
		if quota := left / (len(l.live) - i); quota > 0 {
			before := len(l.moves)
			b.shedder.shed(l, source, goal{level: level, cause: Locality, quota: quota})
			left -= len(l.moves) - before
		}
	}
}

func (b *lean) busiestFirst() []int {
	b.sources = b.layout.othersByCPU(b.sources, None)
	slices.Reverse(b.sources)
	return b.sources
}
