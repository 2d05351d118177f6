package updates

import (
	"math"
	"slices"

	"github.com/throngsim/throng/internal/sim/figures"
	"github.com/throngsim/throng/internal/sim/world"
)

// A bound is the least overall error that any schedule can hold for avatars that walk in straight
// lines: (Σ√v)²/2k − Σv/2, for v in units a tick and k updates a tick.
type bound struct {
	known         bool
	sum, sumRoots float64
}

// value returns the bound, or none where the rules are not those that it assumes.
func (b *bound) value(w *world.World, r *rules) float64 {
	k := r.updatesPerTick()
	scoresAll := !r.Culling && !r.Selective() && !r.Follows()
	plainErrors := !r.DeadReckoning && !r.interest.Angular && !weighted(w)
	if !scoresAll || !plainErrors || r.sender.SendInterval > 1 || r.Link.Precision != nil || k == 0 {
		return figures.None()
	}
	if !b.known || len(w.Joined)+len(w.Left)+len(w.SpeedChanged) > 0 {
		*b = bound{known: true}
		for avatar, present := range w.Present {
			if present {
				v := w.Speed[avatar] * w.TickSeconds
				b.sum, b.sumRoots = b.sum+v, b.sumRoots+math.Sqrt(v)
			}
		}
	}
	return max(b.sumRoots*b.sumRoots/(2*k)-b.sum/2, 0)
}

// weighted reports whether some class has its own priority or size.
func weighted(w *world.World) bool {
	return slices.ContainsFunc(w.Classes(), func(c world.Class) bool { return c.Priority != 1 || c.UpdateBytes > 0 })
}
