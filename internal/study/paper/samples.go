package paper

import (
	"cmp"
	"math"
	"slices"

	"github.com/throngsim/throng/internal/interval"
)

// samples holds a measurement for each seed, with NaN where there is none.
type samples []float64

// each takes a measurement from every seed's results.
func each[T any](results []T, measure func(T) float64) samples {
	s := make(samples, len(results))
	for i, r := range results {
		s[i] = measure(r)
	}
	return s
}

func (s samples) mean() interval.Estimate { return interval.Mean(s) }

// with combines two measurements seed by seed.
func (s samples) with(other samples, combine func(a, b float64) float64) samples {
	both := make(samples, len(s))
	for i := range s {
		both[i] = combine(s[i], other[i])
	}
	return both
}

func (s samples) minus(other samples) samples {
	return s.with(other, func(a, b float64) float64 { return a - b })
}

func (s samples) negated() samples { return each(s, func(v float64) float64 { return -v }) }

// over divides one mean by another, on the seeds that have both. A mean of each seed's own ratio
// would be ruled by the seed with the smallest divisor. So each sample is the ratio of the means
// plus that seed's pull on it: their mean is that ratio, and their interval is the delta method's.
func (s samples) over(divisor samples) samples {
	shared := func(a, b float64) float64 {
		if math.IsNaN(b) {
			return none
		}
		return a
	}
	whole := divisor.with(s, shared).mean().Mean
	ratio := s.with(divisor, shared).mean().Mean / whole
	return s.with(divisor, func(a, b float64) float64 { return ratio + (a-ratio*b)/whole })
}

// percentAbove is how far one mean lies above another.
func (s samples) percentAbove(base samples) samples {
	return each(s.over(base), func(ratio float64) float64 { return 100 * (ratio - 1) })
}

// average takes, for each seed, the mean of those cases that it has.
func average(cases []samples) samples {
	means := make(samples, len(cases[0]))
	for seed := range means {
		means[seed] = each(cases, func(s samples) float64 { return s[seed] }).mean().Mean
	}
	return means
}

// highest returns the index of the case with the greatest mean. Cases with none come last.
func highest(cases []samples) int {
	means := each(cases, func(s samples) float64 { return s.mean().Mean })
	return max(0, slices.Index(means, greatest(means)))
}

func lowest(cases []samples) int {
	negated := make([]samples, len(cases))
	for i, s := range cases {
		negated[i] = s.negated()
	}
	return highest(negated)
}

// greatest passes over NaN, unless there is nothing else.
func greatest(values []float64) float64 { return slices.MaxFunc(values, cmp.Compare) }

// A fraction is a measurement that keeps its divisor, so that several can be pooled. Its zero
// value is no measurement.
type fraction struct{ part, whole float64 }

func plain(value float64) fraction { return fraction{value, 1} }

func percentAbove(value, base float64) fraction { return fraction{100 * (value - base), base} }

func percentBelow(value, base float64) fraction { return fraction{100 * (base - value), base} }

func (f fraction) value() float64 { return f.part / f.whole }

func (f fraction) plus(g fraction) fraction { return fraction{f.part + g.part, f.whole + g.whole} }

// pool divides the sum of the seeds' parts by that of their wholes.
func pool(seeds []fraction) samples {
	wholes := each(seeds, func(f fraction) float64 {
		if f == (fraction{}) {
			return none
		}
		return f.whole
	})
	return each(seeds, func(f fraction) float64 { return f.part }).over(wholes)
}

// percentIf makes a sample whose mean is the percentage of seeds in which something holds.
func percentIf(holds bool) float64 {
	if holds {
		return 100
	}
	return 0
}

var none = math.NaN()
