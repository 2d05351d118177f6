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

func (s samples) over(other samples) samples {
	return s.with(other, func(a, b float64) float64 { return a / b })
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

// greatest passes over NaN, unless there is nothing else.
func greatest(values []float64) float64 { return slices.MaxFunc(values, cmp.Compare) }

// percentAbove is how far a value lies above a base. Two zeros are level.
func percentAbove(value, base float64) float64 {
	if value == base {
		return 0
	}
	return 100 * (value/base - 1)
}

// percentIf makes a sample whose mean is the percentage of seeds in which something holds.
func percentIf(holds bool) float64 {
	if holds {
		return 100
	}
	return 0
}

var none = math.NaN()
