package sim

import (
	"slices"
	"sync"

	"github.com/throngsim/throng/internal/sim/figures"
)

// HistoryValues is how many figures a [History] holds before it forgets the older half.
const HistoryValues = 4 << 20

// A History is the figures of every tick, for graphs. One goroutine may add while others read.
// The zero value is ready.
type History struct {
	mu     sync.Mutex
	first  int // the tick of each series' first value
	ticks  int
	series map[seriesKey]*[]float64
}

type seriesKey struct {
	question       Question
	algorithm, key string
}

// Add appends the figures of the tick after the last one added.
func (h *History) Add(tick int, reports Reports) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.ticks == 0 {
		h.first, h.series = tick, map[seriesKey]*[]float64{}
	}
	for q, report := range reports {
		if report == nil {
			continue
		}
		for algorithm, f := range report.All {
			key := seriesKey{Question(q), algorithm, f.Key}
			values := h.series[key]
			if values == nil {
				values = new([]float64)
				h.series[key] = values
			}
			for len(*values) < h.ticks { // it was not running for a while
				*values = append(*values, figures.None())
			}
			*values = append(*values, f.Value)
		}
	}
	if h.ticks++; h.ticks*len(h.series) > HistoryValues {
		h.keep(h.ticks/2, h.ticks)
	}
}

// Forget drops the ticks after the given one.
func (h *History) Forget(after int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.keep(0, min(max(after-h.first+1, 0), h.ticks))
}

// keep copies, because readers may hold the old slices.
func (h *History) keep(from, to int) {
	for _, values := range h.series {
		*values = slices.Clone((*values)[min(from, len(*values)):min(to, len(*values))])
	}
	h.first, h.ticks = h.first+from, to-from
}

// Bytes returns about how much memory the figures take.
func (h *History) Bytes() (bytes int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, values := range h.series {
		bytes += 8 * cap(*values)
	}
	return bytes
}

// Series returns a figure's value in each tick from first on; the shared figures have no algorithm.
// The values never change, and are NaN where the algorithm was not running.
func (h *History) Series(q Question, algorithm string, c *figures.Column) (first int, values []float64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if stored := h.series[seriesKey{q, algorithm, c.Key}]; stored != nil {
		values = slices.Clip(*stored)
	}
	return h.first, values
}
