package balance

import "slices"

// FGALBSettings are the settings of [NewFGALB].
type FGALBSettings struct {
	Literal     bool `key:"literal" label:"Literal reading" group:"FGALB" help:"Follow the paper's text to the letter: shed a flat tenth of capacity in one pass over the targets, and trigger again if that overloads one."`
	MaxTriggers int  `key:"max_triggers" range:"1..1000" help:"How many times in one period a server may shed load under the literal reading."`
}

// DefaultFGALB returns the reading that fits the paper's tables.
func DefaultFGALB() FGALBSettings { return FGALBSettings{MaxTriggers: defaultTriggers} }

// NewFGALB returns Fine-Grain Avatar Load Balancing. A server at the trigger fills the least loaded
// server until that passes the second least, then the second until it passes the third, and so on,
// giving each the entities nearest its mass centre.
//
// By default a server triggers once a period and stops at the target; when it runs out of servers
// it sorts them again, and it never lifts one to its own level. Under the literal reading it sheds
// all that lies between the target and full capacity, and the last server takes what is left.
func NewFGALB(s FGALBSettings) (Balancer, error) {
	if err := checkTriggers(s.MaxTriggers); err != nil {
		return nil, err
	}
	return &fgalb{settings: s}, nil
}

type fgalb struct {
	settings                  FGALBSettings
	layout                    layout
	sources, targets, members []int
	candidates                []lca // by target; empty until it is needed
}

func (b *fgalb) Balance(in *Input) ([]Migration, error) {
	l := &b.layout
	if err := l.begin(in); err != nil {
		return nil, err
	}
	l.divideIfNew()
	l.placeUnowned()
	if b.settings.Literal {
		b.balanceLiterally()
	} else {
		b.balanceOnce()
	}
	return l.end()
}

func (b *fgalb) balanceLiterally() {
	l := &b.layout
	for range b.settings.MaxTriggers {
		source, ok := l.triggered()
		if !ok {
			return
		}
		b.begin(source)
		const rounding = 1e-12
		b.pass(source, l.cpu(source)-max(1-l.target, l.trigger-l.target)+rounding)
	}
}

// balanceOnce lets each server trigger at most once, the busiest first.
func (b *fgalb) balanceOnce() {
	l := &b.layout
	b.sources = append(b.sources[:0], l.live...)
	for len(b.sources) > 0 {
		source := slices.MaxFunc(b.sources, l.byCPU)
		if l.cpu(source) < l.trigger {
			return
		}
		b.sources = slices.DeleteFunc(b.sources, func(s int) bool { return s == source })
		b.begin(source)
		for moved := true; moved; {
			moved = b.pass(source, l.target)
		}
	}
}

func (b *fgalb) begin(source int) {
	b.members = b.layout.members(b.members, source)
	for len(b.candidates) < len(b.layout.sums) {
		b.candidates = append(b.candidates, lca{})
	}
	for target := range b.candidates {
		b.candidates[target].queue = b.candidates[target].queue[:0]
	}
}

// pass goes once through the targets, until source is down to level. It reports whether it moved anything.
func (b *fgalb) pass(source int, level float64) bool {
	l := &b.layout
	before := len(l.moves)
	b.targets = l.othersByCPU(b.targets, source)
	for i, target := range b.targets {
		last := i == len(b.targets)-1
		if last && len(l.moves) > before && !b.settings.Literal {
			break // it has no next to be measured against, so the list is sorted again
		}
		for l.cpu(source) > level && (last || l.cpu(target) <= l.cpu(b.targets[i+1])) {
			if !b.give(source, target) {
				break
			}
		}
	}
	return len(l.moves) > before
}

// give moves the first candidate for target, if there is one and it may go.
func (b *fgalb) give(source, target int) bool {
	l, candidates := &b.layout, &b.candidates[target]
	if len(candidates.queue) == 0 {
		candidates.fill(l, b.members, source, target)
	}
	entity, ok := candidates.first(l, source)
	if !ok {
		return false
	}
	if load := l.in.Entities[entity].Load; !b.settings.Literal && l.cpuWith(target, load) >= l.cpuWith(source, -load) {
		return false
	}
	l.move(entity, target, Overload)
	return true
}
