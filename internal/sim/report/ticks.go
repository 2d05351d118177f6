package report

import (
	"io"
	"math"

	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/tidy"
)

// Ticks writes CSV with a row for each figure of each measured tick. The form is long because
// events can add algorithms, servers and whole questions in mid-run.
type Ticks struct{ w *tidy.Writer }

// NewTicks writes the header.
func NewTicks(w io.Writer) Ticks {
	return Ticks{tidy.NewWriter(w, "tick", "question", "algorithm", "figure", "value")}
}

// Add writes the figures of the run's latest tick, if that was measured.
func (t Ticks) Add(r *sim.Run) error {
	if r.Tick() < 1 {
		return nil
	}
	for q, latest := range r.Latest() {
		if latest == nil {
			continue
		}
		for algorithm, f := range latest.All {
			if !math.IsNaN(f.Value) {
				t.w.Row(tidy.Int(r.Tick()), tidy.Text(sim.Question(q).String()), tidy.Text(algorithm), tidy.Text(f.Key), tidy.Number(f.Value))
			}
		}
	}
	return t.w.Flush()
}
