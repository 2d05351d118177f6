package interval

import (
	"math"
	"testing"
)

// Student's sleep data, whose paired interval is in every textbook.
func TestPairedMatchesStudentsExample(t *testing.T) {
	first := []float64{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2}
	second := []float64{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4}
	e := Paired(second, first)
	if math.Abs(e.Mean-1.58) > 1e-9 || math.Abs(e.Low-0.7001) > 1e-4 || math.Abs(e.High-2.4599) > 1e-4 || !e.Excludes(0) || e.Excludes(1) {
		t.Errorf("got %+v", e)
	}
}

func TestFewSamples(t *testing.T) {
	if e := Mean([]float64{math.NaN(), math.Inf(1)}); e.N != 0 || !math.IsNaN(e.Mean) {
		t.Errorf("none: %+v", e)
	}
	if e := Mean([]float64{3, math.NaN()}); e.N != 1 || e.Mean != 3 || !math.IsNaN(e.Margin()) || e.Excludes(0) {
		t.Errorf("one: %+v", e)
	}
	if e := Mean([]float64{3, 3}); e.Margin() != 0 {
		t.Errorf("two alike: %+v", e)
	}
}
