package sched

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/throngsim/throng/internal/prefetch"
)

// PRRSettings tunes Priority Round-Robin. Start from [DefaultPRR].
type PRRSettings struct {
	Levels     int     `key:"levels" label:"Levels" range:"1..64" slider:"1..32" group:"Priority round-robin" help:"How many levels of priority there are."`
	Assignment string  `key:"assignment" label:"Assignment" choices:"average|fixed|least-error" group:"Priority round-robin" help:"How an avatar gets its level: the nearest average EPU, or one of the paper's rejected rules, levels of fixed size and the least overall error."`
	Rates      string  `key:"rates" label:"Traversal rates" choices:"optimum|equal" group:"Priority round-robin" help:"Whether levels are traversed at the rates that minimise the predicted error, or all at one rate."`
	Weight     float64 `key:"weight" range:">0..1" help:"The weight of each new EPU in its level's moving average."`
	EPUFloor   float64 `key:"epu_floor" unit:"share" range:">0..1" help:"The least EPU that a level is credited with, as a share of the mean over all avatars."`
	MaxRounds  int     `key:"max_rounds" range:"2..1000" help:"No avatar waits for a look longer than this many rounds of plain round-robin would take."`
}

// DefaultPRR returns the variant that the paper chose.
func DefaultPRR() PRRSettings {
	return PRRSettings{Levels: 8, Assignment: "average", Rates: "optimum", Weight: 0.01, EPUFloor: 0.01, MaxRounds: 12}
}

// NewPRR returns Priority Round-Robin, from Faisstnauer, Schmalstieg and Purgathofer, "Priority
// Scheduling for Networked Virtual Environments". Entities of similar EPU share a level, and each
// level is a round-robin queue traversed at its own rate. A hidden entity joins the level that will
// come back to it when its temporal bounding volume expires.
//
// With at most N entities, and at least k looks and k updates a tick, it examines each at least
// once in ⌈MaxRounds × N/k⌉ ticks, whatever their EPUs do.
func NewPRR(s PRRSettings) (Scheduler, error) {
	p, err := newPRR(s)
	if err != nil {
		return nil, err
	}
	return p, nil
}

func newPRR(s PRRSettings) (*prr, error) {
	assignment, known := assignments[s.Assignment]
	switch {
	case s.Levels < 1 || s.Levels > 64:
		return nil, fmt.Errorf("sched: PRR has %d levels; it needs 1 to 64", s.Levels)
	case !known:
		return nil, fmt.Errorf("sched: PRR's assignment is %q; it must be average, fixed or least-error", s.Assignment)
	case s.Rates != "optimum" && s.Rates != "equal":
		return nil, fmt.Errorf("sched: PRR's rates are %q; they must be optimum or equal", s.Rates)
	case !(s.Weight > 0 && s.Weight <= 1):
		return nil, fmt.Errorf("sched: PRR's weight is %v; it must be above 0 and at most 1", s.Weight)
	case !(s.EPUFloor > 0 && s.EPUFloor <= 1):
		return nil, fmt.Errorf("sched: PRR's EPU floor is %v; it must be above 0 and at most 1", s.EPUFloor)
	case s.MaxRounds < 2 || s.MaxRounds > 1000:
		return nil, fmt.Errorf("sched: PRR's longest wait is %d rounds; it must be 2 to 1000", s.MaxRounds)
	}
	return &prr{
		settings: s, assignment: assignment, equalRates: s.Rates == "equal",
		levels: make([]level, s.Levels), newcomers: s.Levels, newcomerShare: 0.5,
		members: newLists[member](s.Levels + 1), latest: make([]arrivals, s.Levels+1), unseen: make([]int, s.Levels+1),
		sample: make([]float64, 0, sampleSize),
	}, nil
}

// A prr keeps every present entity in one of its lists, hidden or not.
type prr struct {
	settings   PRRSettings
	assignment assignment
	equalRates bool

	levels []level
	// members has a list for each level and then one of newcomers, which have no level yet. Every
	// list is oldest first.
	members   lists[member]
	latest    []arrivals // for each list
	newcomers int
	count     int
	unseen    []int // for each list, the members that this tick has not examined

	clock        int64 // looks so far
	safeUntil    int64 // nobody is overdue before this
	looksPerTick float64
	visiting     int // the level being traversed

	newcomerShare  float64     // of the looks, at least
	newcomerCredit float64     // looks that they are owed
	examined       func(*Look) // if not nil, is called once an entity has its new level

	seeded bool
	sample []float64 // the first visible EPUs
}

type member struct {
	since int64 // the value of clock when it entered its list
	// behind entered the list a few places after it, and is loaded when its turn comes. Following the
	// links that far would mean waiting for each.
	behind int32
}

// arrivals is a ring of the last few to enter a list.
type arrivals struct {
	ids   [lookahead]int32
	count uint32
}

const lookahead = 8

type level struct {
	averageEPU      float64
	variance        float64 // of its EPUs, as a moving average
	traversalRate   float64 // its share of the looks
	repetitionCount float64 // looks between two at the same member
	credit          float64 // looks that it is owed
	ceiling         float64 // the top of its error interval, when sizes are fixed
}

func (p *prr) Join(id int) {
	p.members.reach(id)
	p.enter(p.newcomers, id)
	p.count++
}

func (p *prr) Leave(id int) {
	p.members.remove(id)
	p.count--
	p.safeUntil = 0
}

func (p *prr) enter(list, id int) {
	p.members.moveTo(list, id)
	p.members.at(id).since = p.clock
	l := &p.latest[list]
	oldest := &l.ids[l.count%lookahead]
	p.members.at(int(*oldest)).behind, *oldest = int32(id), int32(id)
	l.count++
}

func (p *prr) Schedule(t *Turn) {
	if p.seeded {
		p.assignment.adapt(p)
	}
	tickStart := p.clock
	for list := range p.unseen {
		p.unseen[list] = p.members.size(list)
	}
	for left := p.count; left > 0 && t.Open(); left-- {
		list := p.nextList()
		p.unseen[list]--
		id := p.members.front(list)
		behind := int(p.members.at(id).behind)
		prefetch.At(p.members.at(behind))
		t.client.expect(behind)
		look, _ := t.visit(id)
		p.clock++
		p.enter(p.listFor(t, look), id)
		if p.examined != nil {
			p.examined(look)
		}
	}
	if looks := p.clock - tickStart; looks > 0 {
		p.looksPerTick = float64(looks)
	}
}

// nextList chooses the list whose front is examined next. Some entity must still be unexamined in
// this tick.
func (p *prr) nextList() int {
	if list, ok := p.overdue(); ok {
		return list
	}
	if p.ready(p.newcomers) && p.newcomersTurn() {
		return p.newcomers
	}
	for {
		for ; p.visiting < len(p.levels); p.visiting++ {
			if l := &p.levels[p.visiting]; l.credit >= 1 && p.ready(p.visiting) {
				l.credit--
				return p.visiting
			}
		}
		if !p.beginRound() {
			return p.newcomers
		}
	}
}

// newcomersTurn gives newcomers their share of the looks, or their share of the crowd if that is more. So
// they are soon placed, and yet cannot stop the levels.
func (p *prr) newcomersTurn() bool {
	p.newcomerCredit += max(float64(p.members.size(p.newcomers))/float64(p.count), p.newcomerShare)
	if p.newcomerCredit < 1 {
		return false
	}
	p.newcomerCredit--
	return true
}

// ready reports whether a list's front has yet to be examined in this tick.
func (p *prr) ready(list int) bool { return p.unseen[list] > 0 }

// overdue returns the list of the entity that has waited longest, if it has waited for all but one
// of MaxRounds. The last round is for the others that may be overdue with it.
func (p *prr) overdue() (list int, ok bool) {
	if p.clock < p.safeUntil {
		return 0, false
	}
	oldest := int64(math.MaxInt64)
	for i := range p.newcomers + 1 {
		if p.members.size(i) > 0 {
			if since := p.members.at(p.members.front(i)).since; since < oldest {
				list, oldest = i, since
			}
		}
	}
	p.safeUntil = oldest + int64(p.settings.MaxRounds-1)*int64(p.count)
	return list, p.clock >= p.safeUntil
}

// beginRound shares a round of looks among the levels that can use them, and reports whether any
// can. Fractions carry over, since rounding the rates would distort them.
func (p *prr) beginRound() bool {
	if p.members.size(p.newcomers) == p.count {
		return false
	}
	p.setRates()
	total := 0.0
	for i := range p.levels {
		if p.ready(i) {
			total += p.levels[i].traversalRate
		}
	}
	if total == 0 {
		return false
	}
	for i := range p.levels {
		if l := &p.levels[i]; p.ready(i) {
			l.credit += l.traversalRate / total * float64(len(p.levels))
		} else {
			l.credit = min(l.credit, 1)
		}
	}
	p.visiting = 0
	return true
}

// setRates minimises the predicted error, the sum of size × average EPU × repetition count, which
// takes traversal rates in proportion to size × √(average EPU).
func (p *prr) setRates() {
	placed, sum := 0, 0.0
	for i := range p.levels {
		placed += p.members.size(i)
		sum += float64(p.members.size(i)) * p.levels[i].averageEPU
	}
	floor := max(p.settings.EPUFloor*sum/float64(max(placed, 1)), 1/huge)
	total := 0.0
	for i := range p.levels {
		l, size := &p.levels[i], float64(p.members.size(i))
		each := math.Sqrt(max(l.averageEPU, floor))
		if p.equalRates {
			each = 1 / max(size, 1)
		}
		l.traversalRate, l.repetitionCount = size*each, 1/each
		total += l.traversalRate
	}
	for i := range p.levels {
		p.levels[i].traversalRate /= max(total, 1/huge)
		p.levels[i].repetitionCount *= total
	}
}

// listFor returns the list that an entity joins after a look.
func (p *prr) listFor(t *Turn, look *Look) int {
	switch {
	case !p.seeded:
		p.survey(look)
		return p.newcomers
	case look.Hidden:
		return p.wakingAfter(t.HiddenTicks() * p.looksPerTick)
	}
	i := p.assignment.choose(p, look.EPU)
	l := &p.levels[i]
	gap := look.EPU - l.averageEPU
	l.averageEPU += p.settings.Weight * gap
	l.variance += p.settings.Weight * (gap*gap - l.variance)
	return i
}

// wakingAfter returns the level whose repetition count best matches a wait, counted in looks.
func (p *prr) wakingAfter(wait float64) int {
	wait = min(wait, float64(p.settings.MaxRounds)*float64(p.count))
	best, least := 0, math.Inf(1)
	for i := range p.levels {
		if gap := math.Abs(p.levels[i].repetitionCount - wait); gap < least {
			best, least = i, gap
		}
	}
	return best
}

func (p *prr) describe(i int) Level {
	l := p.levels[i]
	return Level{
		Size: p.members.size(i), MeanEPU: l.averageEPU, Rate: l.traversalRate,
		PeriodTicks: l.repetitionCount / max(p.looksPerTick, 1),
	}
}

// ranked returns the numbers of the levels, the highest average EPU first.
func (p *prr) ranked() []int {
	order := make([]int, len(p.levels))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Compare(p.levels[b].averageEPU, p.levels[a].averageEPU)
	})
	return order
}

func (p *prr) Levels() []Level {
	levels := make([]Level, len(p.levels))
	for rank, i := range p.ranked() {
		levels[rank] = p.describe(i)
	}
	return levels
}

func (p *prr) Explain(id int) string {
	i := p.members.listOf(id)
	if i < 0 || i == p.newcomers {
		return "waiting for its first level"
	}
	l := p.describe(i)
	return fmt.Sprintf("level %d of %d (errors grow by %.3g a tick), examined every %.1f ticks",
		slices.Index(p.ranked(), i)+1, len(p.levels), l.MeanEPU, max(l.PeriodTicks, 1))
}
