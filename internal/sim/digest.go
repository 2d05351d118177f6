package sim

import (
	"math"

	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/internal/sim/figures"
)

// A digest is a running hash. It detects accidents, and is no defence against forgery.
type digest uint64

func (d *digest) add(word uint64) { *d = digest(rng.Mix(uint64(*d)^word) + 1) }

func (d *digest) addReport(r *figures.Report) {
	for _, f := range r.All {
		if math.IsNaN(f.Value) { // NaNs come in many bit patterns
			d.add(1)
		} else {
			d.add(math.Float64bits(f.Value))
		}
	}
}
