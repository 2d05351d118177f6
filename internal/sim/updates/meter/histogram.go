package meter

import "math"

// A Histogram sums up numbers that are not negative.
type Histogram struct {
	Count, Sum, Max float64
	bins            [bins]uint64 // empty above Max
}

// A bin is the exponent and first six bits of a number, so its middle is within 0.8% of it. The
// first bin takes everything below 2⁻³⁰, and the last everything from about 2³⁴.
const (
	bins     = 64 * 64
	binShift = 52 - 6
	firstBin = (1023 - 30) << 6
)

func binOf(bits uint64) int { return min(max(int(bits>>binShift)-firstBin, 0), bins-1) }

func (h *Histogram) used() []uint64 { return h.bins[:binOf(math.Float64bits(h.Max))+1] }

func (h *Histogram) reset() {
	clear(h.used())
	h.Count, h.Sum, h.Max = 0, 0, 0
}

func (h *Histogram) merge(other *Histogram) {
	h.Count += other.Count
	h.Sum += other.Sum
	h.Max = max(h.Max, other.Max)
	for i, n := range other.used() {
		h.bins[i] += n
	}
}

// P99 returns the least number that 99% of those tallied do not exceed, or NaN if there are none.
func (h *Histogram) P99() float64 {
	if h.Count == 0 {
		return math.NaN()
	}
	above, used := uint64(h.Count)/100, h.used()
	for i := len(used) - 1; i > 0; i-- {
		switch {
		case used[i] <= above:
			above -= used[i]
		case i == bins-1:
			return h.Max
		default:
			return min(math.Float64frombits(uint64(i+firstBin)<<binShift|1<<(binShift-1)), h.Max)
		}
	}
	return 0
}
