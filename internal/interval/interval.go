// Package interval estimates a mean from a few seeds, with Student's 95% confidence interval.
package interval

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// An Estimate is a mean and its interval. With one sample Low and High are NaN; with none, so is Mean.
type Estimate struct {
	Mean, Low, High float64
	// N counts the samples used.
	N int
}

// Mean estimates the mean of the samples, leaving out those that are not finite.
func Mean(samples []float64) Estimate {
	finite := make([]float64, 0, len(samples))
	for _, v := range samples {
		if !math.IsNaN(v) && !math.IsInf(v, 0) {
			finite = append(finite, v)
		}
	}
	e := Estimate{Mean: math.NaN(), Low: math.NaN(), High: math.NaN(), N: len(finite)}
	if e.N > 0 {
		e.Mean = stat.Mean(finite, nil)
	}
	if e.N > 1 {
		n := float64(e.N)
		margin := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * stat.StdErr(stat.StdDev(finite, nil), n)
		e.Low, e.High = e.Mean-margin, e.Mean+margin
	}
	return e
}

// Paired estimates the mean of a[i] - b[i], where each pair shares a seed. What the seed does to
// both cancels, so the interval is narrower than those of a and b suggest. The lengths must be equal.
func Paired(a, b []float64) Estimate {
	differences := make([]float64, len(a))
	for i := range a {
		differences[i] = a[i] - b[i]
	}
	return Mean(differences)
}

// Margin is half the interval's width.
func (e Estimate) Margin() float64 { return (e.High - e.Low) / 2 }

// Excludes reports whether there is an interval, and v lies outside it.
func (e Estimate) Excludes(v float64) bool { return v < e.Low || v > e.High }
