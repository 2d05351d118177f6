package updates

import "math"

// A tally sums what happened over some avatars, clients and ticks.
type tally struct {
	counts
	errors [bins]uint64 // a histogram, empty above maxError
}

type counts struct {
	clientTicks                        float64
	visible, missing, errorSum         float64
	maxError, maxWait                  float64
	sent, looks, lost, bytes, ackBytes float64
	entries, entryTicks, entriesMissed float64
}

// A bin is the exponent and first six bits of a number, so its middle is within 0.8% of it. The
// first bin takes everything below 2⁻³⁰, and the last everything from about 2³⁴.
const (
	bins     = 64 * 64
	binShift = 52 - 6
	firstBin = (1023 - 30) << 6
)

func binOf(bits uint64) int { return min(max(int(bits>>binShift)-firstBin, 0), bins-1) }

func (t *tally) used() []uint64 { return t.errors[:binOf(math.Float64bits(t.maxError))+1] }

func (t *tally) reset() {
	clear(t.used())
	t.counts = counts{}
}

func (t *tally) add(u *tally) {
	t.clientTicks += u.clientTicks
	t.visible, t.missing, t.errorSum = t.visible+u.visible, t.missing+u.missing, t.errorSum+u.errorSum
	t.maxError, t.maxWait = max(t.maxError, u.maxError), max(t.maxWait, u.maxWait)
	t.sent, t.looks, t.lost = t.sent+u.sent, t.looks+u.looks, t.lost+u.lost
	t.bytes, t.ackBytes = t.bytes+u.bytes, t.ackBytes+u.ackBytes
	t.entries, t.entryTicks, t.entriesMissed = t.entries+u.entries, t.entryTicks+u.entryTicks, t.entriesMissed+u.entriesMissed
	for i, n := range u.used() {
		t.errors[i] += n
	}
}

// p99 returns the least error that 99% of those tallied do not exceed, or NaN if there are none.
func (t *tally) p99() float64 {
	if t.visible == 0 {
		return math.NaN()
	}
	above, errors := uint64(t.visible)/100, t.used()
	for i := len(errors) - 1; i > 0; i-- {
		switch {
		case errors[i] <= above:
			above -= errors[i]
		case i == bins-1:
			return t.maxError
		default:
			return min(math.Float64frombits(uint64(i+firstBin)<<binShift|1<<(binShift-1)), t.maxError)
		}
	}
	return 0
}
