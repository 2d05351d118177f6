package budget

import (
	"maps"
	"math"
	"slices"
)

// A curve is what has been learnt of one scheduler: its run at each rung tried.
type curve struct {
	at map[rung]Point
	// strikes counts the guesses in a row that failed to halve the gap.
	strikes, gap int
}

// bracket returns the lowest rung that meets the target, and the nearest tried below it or -1.
func (c *curve) bracket(target float64) (below, least rung, met bool) {
	below = -1
	for _, r := range slices.Sorted(maps.Keys(c.at)) {
		if c.at[r].P99Error <= target {
			return below, r, true
		}
		below = r
	}
	return below, 0, false
}

// next returns the rung to try, or false when the answer is known: a rung that meets the target
// with one just below it that does not, or an ample rung that does not.
func (c *curve) next(target float64, ample rung) (rung, bool) {
	below, least, met := c.bracket(target)
	gap := int(least - below)
	switch {
	case !met:
		return min(below+stride, ample), below < ample
	case least == 0 || gap == 1:
		return 0, false
	case below < 0:
		return 0, true // perhaps the target is met with nothing sent
	case below == 0:
		return max(least-stride, least/2), true
	}
	if c.strikes++; c.gap == 0 || 2*gap <= c.gap {
		c.strikes, c.gap = 0, gap
	}
	share := c.crossing(below, least, target)
	const patience = 2
	if c.strikes > patience {
		share = 0.5
	}
	return below + rung(min(max(int(math.Round(share*float64(gap))), 1), gap-1)), true
}

// crossing guesses how far from one rung to the other the error falls to the target.
// Error goes roughly as a power of the bandwidth, until it drops to nothing when all can be sent.
func (c *curve) crossing(below, least rung, target float64) float64 {
	high, low := c.at[below].P99Error, c.at[least].P99Error
	if low == 0 {
		from, to := 1/below.kbit(), 1/least.kbit()
		return math.Log(from/(to+(from-to)*target/high)) / math.Log(from/to)
	}
	return math.Log(high/target) / math.Log(high/low)
}
