package sched

import (
	"math"
	"slices"
)

// An assignment is one of the paper's rules for giving an entity a level.
type assignment interface {
	// quantile returns the share of the entities that start below a level, or part of one.
	quantile(level float64, levels int) float64
	choose(p *prr, epu float64) int
	// adapt runs once a tick.
	adapt(p *prr)
}

var assignments = map[string]assignment{
	"average":     nearestAverage{},
	"fixed":       fixedSizes{},
	"least-error": leastError{},
}

const sampleSize = 512

// survey samples the first visible EPUs, for at most a round of plain round-robin, and then starts
// the levels at their quantiles. Levels that started at guessed values could all lose to one.
func (p *prr) survey(look *Look) {
	if !look.Hidden {
		p.sample = append(p.sample, look.EPU)
	}
	if len(p.sample) == 0 || len(p.sample) < sampleSize && p.clock < int64(p.count) {
		return
	}
	slices.Sort(p.sample)
	at := func(level float64) float64 {
		return p.sample[int(p.assignment.quantile(level, len(p.levels))*float64(len(p.sample)-1))]
	}
	for i := range p.levels {
		p.levels[i] = level{averageEPU: at(float64(i) + 0.5), ceiling: at(float64(i + 1))}
	}
	p.seeded = true
	p.setRates()
}

// nearestAverage is the rule that the paper chose (section 3.3, variant 2).
type nearestAverage struct{}

func (nearestAverage) quantile(level float64, levels int) float64 { return level / float64(levels) }

func (nearestAverage) choose(p *prr, epu float64) int {
	best, least := 0, math.Inf(1)
	for i := range p.levels {
		if gap := math.Abs(p.levels[i].averageEPU - epu); gap < least {
			best, least = i, gap
		}
	}
	return best
}

// leastSpread is the standard deviation, as a share of the average, below which a level is not
// split. Its members would gain nothing, and would wait longer while they changed levels.
const leastSpread = 0.05

// adapt has a level that is empty, or hardly needed, split the one that loses most by treating its
// members alike. Otherwise a change in the EPUs could leave nearly everyone in one level for good.
func (nearestAverage) adapt(p *prr) {
	const clearGain = 16 // moving a level unsettles its members, so near things are left alone
	widest, loss := p.widestLevel()
	if widest < 0 {
		return
	}
	spare, cost := p.spareLevel(widest)
	if loss <= clearGain*cost {
		return
	}
	from, to := &p.levels[widest], &p.levels[spare]
	step := min(math.Sqrt(from.variance), from.averageEPU) / 2
	to.averageEPU = from.averageEPU + step
	from.averageEPU -= step
	from.variance, to.variance = 0, 0 // neither is split again until looks show the need
}

// widestLevel returns the level whose spread of EPUs adds most to the error, or -1. Serving an EPU
// of v at the rate that suits a adds in proportion to (√v − √a)² / √a.
func (p *prr) widestLevel() (widest int, loss float64) {
	widest = -1
	for i := range p.levels {
		l := &p.levels[i]
		if a := l.averageEPU; a > 1/huge && math.Sqrt(l.variance) > leastSpread*a {
			if added := float64(p.members.size(i)) * l.variance / (4 * a * math.Sqrt(a)); added > loss {
				widest, loss = i, added
			}
		}
	}
	return widest, loss
}

// spareLevel returns the level, other than one, whose members would lose least by joining another.
func (p *prr) spareLevel(except int) (spare int, cost float64) {
	cost = math.Inf(1)
	for i := range p.levels {
		root := math.Sqrt(p.levels[i].averageEPU)
		for j := range p.levels {
			if i == except || i == j {
				continue
			}
			other := math.Sqrt(max(p.levels[j].averageEPU, 1/huge))
			if added := float64(p.members.size(i)) * (root - other) * (root - other) / other; added < cost {
				spare, cost = i, added
			}
		}
	}
	return spare, cost
}

// leastError picks the level where the entity adds least to the predicted overall error (section
// 3.3, variant 1).
type leastError struct{ nearestAverage }

func (leastError) choose(p *prr, epu float64) int {
	best, least := 0, math.Inf(1)
	for i, l := range p.levels {
		// It suffers the level's wait itself, and lengthens the wait of the others.
		if added := (epu + l.averageEPU) * l.repetitionCount; added < least {
			best, least = i, added
		}
	}
	return best
}

// fixedSizes gives each level an interval of EPUs, and moves the intervals to keep the levels at
// sizes that shrink as the EPU grows (section 3.2).
type fixedSizes struct{}

const (
	sizeRatio    = 0.7  // of each level to the one below
	ceilingShift = 1.01 // the factor by which an interval's end moves in a tick
)

func (fixedSizes) quantile(level float64, levels int) float64 {
	return (1 - math.Pow(sizeRatio, level)) / (1 - math.Pow(sizeRatio, float64(levels)))
}

func (fixedSizes) choose(p *prr, epu float64) int {
	last := len(p.levels) - 1
	for i := range last {
		if epu <= p.levels[i].ceiling {
			return i
		}
	}
	return last
}

func (f fixedSizes) adapt(p *prr) {
	below, placed := 0, float64(p.count-p.members.size(p.newcomers))
	for i := range len(p.levels) - 1 {
		l := &p.levels[i]
		below += p.members.size(i)
		if float64(below) > f.quantile(float64(i+1), len(p.levels))*placed {
			l.ceiling /= ceilingShift
		} else {
			l.ceiling = min(max(l.ceiling*ceilingShift, p.levels[i+1].averageEPU/1000), huge)
		}
	}
}
