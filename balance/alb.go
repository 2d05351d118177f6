package balance

import "fmt"

// ALBSettings are the settings of [NewALB].
type ALBSettings struct {
	MaxTriggers int `key:"max_triggers" label:"Triggers at most" range:"1..1000" slider:"1..100 log" group:"ALB" help:"How many times in one period a server may shed load; this is what ends a cascade."`
}

// DefaultALB returns the settings fitted to the tables of the FGALB paper.
func DefaultALB() ALBSettings { return ALBSettings{MaxTriggers: defaultTriggers} }

// NewALB returns Adaptive Load Balancing. A server at the trigger gives all its load above the
// target to the least loaded server, starting with the entities nearest that server's mass centre.
// If this takes the receiver to the trigger it does the same in turn: the cascade.
func NewALB(s ALBSettings) (Balancer, error) {
	if err := checkTriggers(s.MaxTriggers); err != nil {
		return nil, err
	}
	return &alb{settings: s}, nil
}

const defaultTriggers, maxTriggers = 20, 1000

func checkTriggers(n int) error {
	if n < 1 || n > maxTriggers {
		return fmt.Errorf("balance: MaxTriggers is %d, not between 1 and %d", n, maxTriggers)
	}
	return nil
}

type alb struct {
	settings         ALBSettings
	layout           layout
	members, targets []int
	candidates       lca
}

func (b *alb) Balance(in *Input) ([]Migration, error) {
	l := &b.layout
	if err := l.begin(in); err != nil {
		return nil, err
	}
	l.divideIfNew()
	l.placeUnowned()
	for range b.settings.MaxTriggers {
		source, ok := l.triggered()
		if !ok {
			break
		}
		b.shed(source)
	}
	return l.end()
}

func (b *alb) shed(source int) {
	l := &b.layout
	b.members, b.targets = l.members(b.members, source), l.othersByCPU(b.targets, source)
	b.candidates.fill(l, b.members, source, b.targets[0])
	for l.cpu(source) > l.target {
		entity, ok := b.candidates.first(l, source)
		if !ok {
			return
		}
		l.move(entity, b.targets[0], Overload)
	}
}
