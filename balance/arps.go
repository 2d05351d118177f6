package balance

import "slices"

// ARPSSettings are the settings of [NewARPS].
type ARPSSettings struct {
	MaxTriggers int `key:"max_triggers" label:"Triggers at most" range:"1..1000" slider:"1..100 log" group:"ARPS" help:"How many times in one period a server may give up cells; this is what ends a cascade."`
}

// DefaultARPS returns the settings fitted to the tables of the FGALB paper.
func DefaultARPS() ARPSSettings { return ARPSSettings{MaxTriggers: defaultTriggers} }

// NewARPS returns the Adaptive Region Partitioning Strategy. It starts as [NewStatic] does. A server
// at the trigger gives cells along their common border to its least loaded neighbour until it is at
// the target, which may trigger the neighbour in turn. A server with no region counts as everyone's
// neighbour. The balancer is [Regional].
func NewARPS(s ARPSSettings) (Balancer, error) {
	if err := checkTriggers(s.MaxTriggers); err != nil {
		return nil, err
	}
	return &arps{settings: s}, nil
}

type arps struct {
	regions
	settings ARPSSettings
	layout   layout
	// The entities in a cell, as a linked list that ends with None.
	firstIn, nextIn []int
	cellsHeld       []int
	borders, queued []bool
	targets         []int
}

func (b *arps) Balance(in *Input) ([]Migration, error) {
	l := &b.layout
	if err := l.begin(in); err != nil {
		return nil, err
	}
	b.followGround(l)
	for trigger := range b.settings.MaxTriggers {
		source, ok := l.triggered()
		if !ok || !slices.Contains(b.holder, source) { // with no ground it has nothing to give
			break
		}
		if trigger == 0 {
			b.listEntities()
		}
		b.shed(source, b.idlestNeighbour(source))
	}
	return l.end()
}

func (b *arps) listEntities() {
	entities := b.layout.in.Entities
	b.firstIn, b.nextIn = zeroed(b.firstIn, len(b.holder)), zeroed(b.nextIn, len(entities))
	for cell := range b.firstIn {
		b.firstIn[cell] = None
	}
	for i := range entities {
		cell := b.cellAt(entities[i].Position)
		b.nextIn[i], b.firstIn[cell] = b.firstIn[cell], i
	}
}

// idlestNeighbour always finds one for a source that has a region: either another live server has
// none, or that region has an edge.
func (b *arps) idlestNeighbour(source int) int {
	l := &b.layout
	b.cellsHeld, b.borders = zeroed(b.cellsHeld, len(l.sums)), zeroed(b.borders, len(l.sums))
	for cell, holder := range b.holder {
		b.cellsHeld[holder]++
		if holder == source {
			for _, next := range adjacent(cell) {
				b.borders[b.holder[next]] = true
			}
		}
	}
	b.targets = l.othersByCPU(b.targets, source)
	return b.targets[slices.IndexFunc(b.targets, func(s int) bool { return b.borders[s] || b.cellsHeld[s] == 0 })]
}

// shed moves the border into the source's region, a layer of cells at a time.
func (b *arps) shed(source, target int) {
	l := &b.layout
	b.front, b.queued = b.front[:0], zeroed(b.queued, len(b.holder))
	enqueue := func(cells [4]int) {
		for _, cell := range cells {
			if b.holder[cell] == source && !b.queued[cell] {
				b.front, b.queued[cell] = append(b.front, cell), true
			}
		}
	}
	for cell, holder := range b.holder {
		if holder == target {
			enqueue(adjacent(cell))
		}
	}
	if len(b.front) == 0 {
		corner := slices.Index(b.holder, source)
		b.front, b.queued[corner] = append(b.front, corner), true
	}
	for i := 0; i < min(len(b.front), b.cellsHeld[source]-1) && l.cpu(source) > l.target; i++ {
		cell := b.front[i]
		b.holder[cell] = target
		for entity := b.firstIn[cell]; entity != None; entity = b.nextIn[entity] {
			l.move(entity, target, Overload)
		}
		enqueue(adjacent(cell))
	}
}
