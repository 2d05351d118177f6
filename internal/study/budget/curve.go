package budget

import (
	"maps"
	"math"
	"slices"
)

// A curve is what has been learnt of one scheduler with one choice: its run at each rung tried.
type curve struct {
	at map[rung]Point
	// strikes counts the guesses in a row that failed to halve the gap.
	strikes, gap int
}

// stride is a step of about four times the bandwidth.
const stride = 70

// bracket returns the lowest rung that meets the target, which some rung must, and the nearest tried below it or -1.
func (c *curve) bracket(target float64) (below, least rung) {
	below = -1
	for _, least = range slices.Sorted(maps.Keys(c.at)) {
		if c.at[least].P99Error <= target {
			break
		}
		below = least
	}
	return below, least
}

// next returns the rung to try, or false when the answer is known: a rung that meets the target
// with one just below it that does not.
func (c *curve) next(target float64) (rung, bool) {
	below, least := c.bracket(target)
	gap := int(least - below)
	switch {
	case least == 0 || gap == 1:
		return 0, false
	case below < 0: // the steps grow, since the answer is often near and may be nothing at all
		return max(least-stride/16<<min(2*len(c.at)-1, 12), 0), true
	case below == 0:
		return max(least-stride, least/2), true
	case least == ample:
		return min(below+stride/3, ample-1), true
	}
	c.strikes++
	if c.gap == 0 || 2*gap <= c.gap {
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
