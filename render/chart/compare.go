package chart

import (
	"math"
	"slices"

	"github.com/throngsim/throng/internal/sim/catalog"
	"github.com/throngsim/throng/render/theme"
)

// logSpread is the ratio of the greatest value to the least at which an axis becomes logarithmic.
const logSpread = 15

// AlgorithmLine returns the empty series of the ith algorithm on a chart. Lines differ in dash and
// marker, so that they read without colour.
func AlgorithmLine(th *theme.Theme, a catalog.Info, i int) Series {
	return Series{Name: a.Short, Colour: th.Algorithm(a.Colour), Dash: Dash(i), Points: true}
}

// WidelySpread reports whether values call for a logarithmic axis.
func WidelySpread(values []float64) bool {
	values = slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	return len(values) > 0 && slices.Min(values) > 0 && slices.Max(values) >= logSpread*slices.Min(values)
}
