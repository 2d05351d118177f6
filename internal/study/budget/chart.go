package budget

import (
	"github.com/throngsim/throng/render/chart"
	"github.com/throngsim/throng/render/theme"
)

// Chart plots each scheduler's error against its bandwidth, with the target across them.
func (r *Result) Chart(th *theme.Theme) *chart.Chart {
	ch := &chart.Chart{
		Note: r.Origin(), NamesOnly: true,
		X: chart.Axis{Title: "bandwidth for each client", Unit: "kbit/s", Log: true},
		Y: chart.Axis{Title: "drawn p99 error", Unit: r.Unit},
	}
	errors := []float64{r.P99Error}
	for i, n := range r.Needs {
		s := chart.AlgorithmLine(th, n.Info, i)
		for _, p := range n.Curve {
			s.X, s.Y = append(s.X, p.KbitPerSecond), append(s.Y, p.P99Error)
			if p.P99Error > 0 {
				errors = append(errors, p.P99Error)
			}
		}
		ch.Series = append(ch.Series, s)
	}
	ch.Y.Log, ch.Levels = chart.WidelySpread(errors), []chart.Level{{Label: "Target", Y: r.P99Error}}
	return ch
}
