package meter

import (
	"math"
	"math/bits"
	"slices"

	"github.com/throngsim/throng/internal/prefetch"
)

// A Histogram sums up numbers that are not negative. It takes memory only for the powers of two that it has met.
type Histogram struct {
	Count, Sum, Max float64
	// recent is numbers that the octaves have yet to count. One client's few numbers in a tick are
	// far cheaper to pass on as a list than as bins.
	recent  []entry
	used    uint64 // a bit for each octave that is not empty
	octaves *[64]*octave
}

type octave [64]uint64

// An entry is a bin, plus bins × how many times more than once it counts.
type entry uint16

const mostRecent, mostTimes = 1024, 1 << 16 / bins

// A bin is the exponent and first six bits of a number, so its middle is within 0.8% of it. The
// first bin takes everything below 2⁻³⁰, and the last everything from about 2³⁴.
const (
	bins     = 64 * 64
	binShift = 52 - 6
	firstBin = (1023 - 30) << 6
)

func binOf(bits uint64) uint {
	bin := int64(bits>>binShift) - firstBin
	return uint(min(bin&^(bin>>63), bins-1)) // max would branch, and zeros are common
}

// octave returns the bins of one power of two, to add to.
func (h *Histogram) octave(i uint) *octave {
	if h.used&(1<<(i%64)) == 0 {
		h.open(i)
	}
	return h.octaves[i%64]
}

func (h *Histogram) open(i uint) {
	h.used |= 1 << i
	if h.octaves == nil {
		h.octaves = new([64]*octave)
	}
	if h.octaves[i] == nil {
		h.octaves[i] = new(octave)
	}
}

// extend returns room for at most mostRecent more entries.
func (h *Histogram) extend(n int) []entry {
	if len(h.recent)+n > cap(h.recent) {
		h.settle()
		h.recent = slices.Grow(h.recent, mostRecent)[:0:mostRecent]
	}
	h.recent = h.recent[:len(h.recent)+n]
	return h.recent[len(h.recent)-n:]
}

// settle moves the recent numbers into the octaves.
func (h *Histogram) settle() {
	for _, e := range h.recent {
		h.octave(uint(e) % bins / 64)[e%64] += uint64(e/bins) + 1
	}
	h.recent = h.recent[:0]
}

// add counts a number several times.
func (h *Histogram) add(x float64, times int) {
	bin := entry(binOf(math.Float64bits(x)))
	for left := times; left > 0; left -= mostTimes {
		h.extend(1)[0] = bin + bins*entry(min(left, mostTimes)-1)
	}
	h.Count += float64(times)
	h.Sum += x * float64(times)
	if x > h.Max {
		h.Max = x
	}
}

// addAll counts each of at most mostRecent numbers once.
func (h *Histogram) addAll(numbers []float64) {
	sum := h.Sum
	largest := math.Float64bits(h.Max) // the bits of numbers that are not negative order as the numbers do
	entries := h.extend(len(numbers))
	for i, x := range numbers {
		sum, largest = sum+x, max(largest, math.Float64bits(x))
		entries[i] = entry(binOf(math.Float64bits(x)))
	}
	h.Count += float64(len(numbers))
	h.Sum, h.Max = sum, math.Float64frombits(largest)
}

// addBins counts numbers that have been sorted into bins, and leaves the caller to change Sum and Max.
func (h *Histogram) addBins(counts *[bins]uint32) {
	var total uint64
	for bin, n := range counts {
		if n > 0 {
			h.octave(uint(bin) / 64)[bin%64] += uint64(n)
			total += uint64(n)
		}
	}
	h.Count += float64(total)
}

// Prefetch starts loading what merging a few numbers will write.
func (h *Histogram) Prefetch() {
	prefetch.Small(h.recent[len(h.recent):min(len(h.recent)+64, cap(h.recent))])
}

// Reset empties the histogram.
func (h *Histogram) Reset() {
	for ; h.used != 0; h.used &= h.used - 1 {
		*h.octaves[bits.TrailingZeros64(h.used)] = octave{}
	}
	h.Count, h.Sum = 0, 0
	h.Max, h.recent = 0, h.recent[:0]
}

// Merge adds another histogram to h.
func (h *Histogram) Merge(other *Histogram) {
	h.Count += other.Count
	h.Sum += other.Sum
	h.Max = max(h.Max, other.Max)
	copy(h.extend(len(other.recent)), other.recent)
	for used := other.used; used != 0; used &= used - 1 {
		i := uint(bits.TrailingZeros64(used))
		to := h.octave(i)
		for j, n := range other.octaves[i] {
			to[j] += n
		}
	}
}

// P99 returns the least number that 99% of those tallied do not exceed, or NaN if there are none.
// It writes to the histogram, as adding does.
func (h *Histogram) P99() float64 {
	if h.Count == 0 {
		return math.NaN()
	}
	h.settle()
	above := uint64(h.Count) / 100
	for bin := 64*bits.Len64(h.used) - 1; bin > 0; bin-- {
		if h.used&(1<<(bin/64)) == 0 {
			continue
		}
		switch n := h.octaves[bin/64][bin%64]; {
		case n <= above:
			above -= n
		case bin == bins-1:
			return h.Max
		default:
			return min(math.Float64frombits(uint64(bin+firstBin)<<binShift|1<<(binShift-1)), h.Max)
		}
	}
	return 0
}
