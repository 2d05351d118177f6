package chart

import (
	"math"

	"github.com/throngsim/throng/internal/human"
)

// A scale maps the values from low to high onto the pixels from start to end.
type scale struct {
	*Axis
	low, high  float64
	start, end float64
}

type tick struct {
	value float64
	label string
}

func newScale(a *Axis) scale {
	s := scale{Axis: a, low: math.Inf(1), high: math.Inf(-1)}
	if a.Max > a.Min {
		s.cover(a.Min, a.Max)
	}
	return s
}

func (s *scale) cover(values ...float64) {
	for _, v := range values {
		if v < s.low && s.shows(v) {
			s.low = v
		}
		if v > s.high && s.shows(v) {
			s.high = v
		}
	}
}

// widen gives a range to data that has none: no values, or all but the same one.
func (s *scale) widen() {
	size := max(math.Abs(s.low), math.Abs(s.high))
	switch {
	case s.low > s.high && s.Log:
		s.low, s.high = 1, 10
	case s.low > s.high || !s.Log && size < 1e-250:
		s.low, s.high = 0, 1
	case s.high-s.low > size*1e-9:
	case s.Log:
		s.low, s.high = s.low/2, s.high*2
	default:
		s.low, s.high = s.low-size/10, s.high+size/10
	}
}

// scales returns the ranges that hold all of the chart.
func (ch *Chart) scales() (x, y scale) {
	x, y = newScale(&ch.X), newScale(&ch.Y)
	if !y.Tight || len(ch.Groups) > 0 {
		y.cover(0)
	}
	for i := range ch.Series {
		s := &ch.Series[i]
		y.cover(s.Y[:s.count()]...)
		y.cover(s.Low...)
		y.cover(s.High...)
		if n := s.count(); s.X != nil {
			x.cover(s.X[:n]...)
		} else if n > 0 {
			x.cover(s.x(0), s.x(min(1, n-1)), s.x(n-1)) // the second, in case a log axis leaves out the first
		}
	}
	for _, level := range ch.Levels {
		y.cover(level.Y)
	}
	if len(ch.Groups) > 0 {
		x = scale{Axis: &Axis{Title: ch.X.Title, Unit: ch.X.Unit}, low: -0.5, high: float64(len(ch.Groups)) - 0.5}
	}
	x.widen()
	y.widen()
	return x, y
}

// warp returns v in the space where the axis is even.
func (s *scale) warp(v float64) float64 {
	if s.Log {
		return math.Log10(v)
	}
	return v
}

func (s *scale) pixel(v float64) float64 {
	return s.start + (s.warp(v)-s.warp(s.low))/(s.warp(s.high)-s.warp(s.low))*(s.end-s.start)
}

func (s *scale) valueAt(pixel float64) float64 {
	v := s.warp(s.low) + (pixel-s.start)/(s.end-s.start)*(s.warp(s.high)-s.warp(s.low))
	if s.Log {
		return math.Pow(10, v)
	}
	return v
}

func (s *scale) holds(v float64) bool { return v >= s.low && v <= s.high }

// rounding is the share of a step that is put down to floating-point error.
const rounding = 1e-6

// roundStep returns the least of 1, 2, 2.5 or 5 times a power of ten that cuts span into at most so many parts.
func roundStep(span, parts float64, whole bool) float64 {
	least := span / max(parts, 1)
	if whole && least <= 1 && span >= 1 {
		return 1
	}
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{1, 2, 2.5, 5} {
		if step := factor * power; step >= least*(1-rounding) && (factor != 2.5 || power >= 10) {
			return step
		}
	}
	return 10 * power
}

// ticks returns round values that cut the range into about so many parts at most.
// If grow is set, the range first grows to round ends.
func (s *scale) ticks(parts float64, grow bool) []tick {
	if s.Log && s.high/s.low >= 5 {
		return s.logTicks(parts, grow)
	}
	step := roundStep(s.high-s.low, parts, s.Whole)
	if grow {
		if low := step * math.Floor(s.low/step+rounding); low > 0 || !s.Log {
			s.low = min(low, s.low)
		}
		// A level or a peak just past a tick gets a little room, not a whole empty step.
		if high := step * math.Ceil(s.high/step-rounding); high-s.high < 0.75*step {
			s.high = max(high, s.high)
		} else {
			s.high = high - 0.7*step
		}
	}
	var ticks []tick
	for i := math.Ceil(s.low/step - rounding); i <= s.high/step+rounding; i++ {
		if v := min(max(i*step, s.low), s.high); s.shows(v) {
			ticks = append(ticks, tick{v, s.label(i*step, step)})
		}
	}
	return ticks
}

func (s *scale) label(v, step float64) string {
	size := max(math.Abs(s.low), math.Abs(s.high))
	switch {
	case size >= 1e6 && size/step <= 20:
		return human.Short(v)
	case step < 1e-6 || size >= 1e15:
		return human.Significant(v, 12)
	}
	return human.Fixed(v, int(math.Ceil(-math.Log10(step)-rounding)))
}

// logTicks stand at powers of ten, thinned or with 2 and 5 times them added as there is room.
func (s *scale) logTicks(parts float64, grow bool) []tick {
	first, last := math.Floor(math.Log10(s.low)+rounding), math.Ceil(math.Log10(s.high)-rounding)
	factors := []float64{1}
	if decades := math.Log10(s.high / s.low); 2.5*decades <= parts || decades < 1 {
		factors = []float64{1, 2, 5}
	}
	var ticks []tick
	stride := math.Ceil((last - first) / max(parts, 1))
	for power := first; power < last+stride; power += stride {
		for _, factor := range factors {
			v := factor * math.Pow(10, power)
			if v <= s.low*(1+rounding) {
				ticks = ticks[:0] // keep only the last at or below the range
			}
			if n := len(ticks); s.shows(v) && (n == 0 || ticks[n-1].value < s.high*(1-rounding)) {
				ticks = append(ticks, tick{v, logLabel(v)})
			}
		}
	}
	kept := ticks[:0]
	for _, t := range ticks {
		if grow || t.value >= s.low*(1-rounding) && t.value <= s.high*(1+rounding) {
			s.cover(t.value)
			kept = append(kept, t)
		}
	}
	return kept
}

func logLabel(v float64) string {
	if v >= 1e6 {
		return human.Short(v)
	}
	return human.Number(v)
}
