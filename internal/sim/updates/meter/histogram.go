package meter

import (
	"math"
	"math/bits"
)

// A Histogram sums up numbers that are not negative. It takes memory only for the powers of two that it has met.
type Histogram struct {
	Count, Sum, Max float64
	used            uint64 // a bit for each octave that is not empty
	octaves         [64]*octave
}

type octave [64]uint64

// A bin is the exponent and first six bits of a number, so its middle is within 0.8% of it. The
// first bin takes everything below 2⁻³⁰, and the last everything from about 2³⁴.
const (
	bins     = 64 * 64
	binShift = 52 - 6
	firstBin = (1023 - 30) << 6
)

func binOf(bits uint64) uint { return uint(min(max(int(bits>>binShift)-firstBin, 0), bins-1)) }

// octave returns the bins of one power of two, to add to.
func (h *Histogram) octave(i uint) *octave {
	if h.used&(1<<(i%64)) == 0 {
		h.open(i)
	}
	return h.octaves[i%64]
}

func (h *Histogram) open(i uint) {
	h.used |= 1 << i
	if h.octaves[i] == nil {
		h.octaves[i] = new(octave)
	}
}

// add counts a number several times.
func (h *Histogram) add(x float64, times int) {
	bin := binOf(math.Float64bits(x))
	h.octave(bin / 64)[bin%64] += uint64(times)
	h.Count += float64(times)
	h.Sum += x * float64(times)
	if x > h.Max {
		h.Max = x
	}
}

// addAll counts each of some numbers once.
func (h *Histogram) addAll(numbers []float64) {
	sum := h.Sum
	largest := math.Float64bits(h.Max) // the bits of numbers that are not negative order as the numbers do
	for _, x := range numbers {
		bits := math.Float64bits(x)
		sum += x
		largest = max(largest, bits)
		bin := binOf(bits)
		h.octave(bin / 64)[bin%64]++
	}
	h.Count += float64(len(numbers))
	h.Sum, h.Max = sum, math.Float64frombits(largest)
}

// Reset empties the histogram.
func (h *Histogram) Reset() {
	for ; h.used != 0; h.used &= h.used - 1 {
		*h.octaves[bits.TrailingZeros64(h.used)] = octave{}
	}
	h.Count, h.Sum = 0, 0
	h.Max = 0
}

// Merge adds another histogram to h.
func (h *Histogram) Merge(other *Histogram) {
	h.Count += other.Count
	h.Sum += other.Sum
	h.Max = max(h.Max, other.Max)
	for used := other.used; used != 0; used &= used - 1 {
		i := uint(bits.TrailingZeros64(used))
		to := h.octave(i)
		for j, n := range other.octaves[i] {
			to[j] += n
		}
	}
}

// P99 returns the least number that 99% of those tallied do not exceed, or NaN if there are none.
func (h *Histogram) P99() float64 {
	if h.Count == 0 {
		return math.NaN()
	}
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
