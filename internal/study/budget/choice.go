package budget

import (
	"slices"
	"strconv"

	"github.com/throngsim/throng/internal/sim/updates"
)

// The keys that a search sets.
const (
	bandwidthKey = "updates.link.kbit_per_second"
	rateKey      = "updates.send_rate"
	modeKey      = "updates.display.mode"
	delayKey     = "updates.display.delay_ms"
	looksKey     = "updates.examine_per_tick"
)

// A choice is a display and a send rate, which is given by its place among the study's.
type choice struct {
	mode string
	rate int
}

// rates returns the send rates to choose from, the highest first. Each is a whole number of ticks apart,
// since packets that leave unevenly are no better than those at the longer gap.
func (st *study) rates() []float64 {
	const longestSeconds = 4
	s := st.given
	if rate := s.Updates.SendRate; st.insists(rateKey) && rate != nil {
		return []float64{min(*rate, 1/s.TickSeconds)}
	}
	rates := []float64{tidy(1 / s.TickSeconds)}
	for ticks := 2; float64(ticks)*s.TickSeconds <= longestSeconds; ticks = max(ticks+1, ticks*4/3) {
		rates = append(rates, tidy(1/s.TickSeconds/float64(ticks)))
	}
	return rates
}

// tidy drops the digits that come of rounding, but keeps enough for a rate to mean whole ticks.
func tidy(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 10, 64), 64)
	return rounded
}

// modes returns the displays to choose from, the most accurate first. Interpolating extrapolates where it
// must, so extrapolating alone is tried only where no delay is allowed. Holding needs no velocity, and so fewer bits.
func (st *study) modes(latencyMs float64) []string {
	u := st.given.Updates
	if st.insists(modeKey) && u.DisplayMode() != updates.Off {
		return []string{u.DisplayMode()}
	}
	modes := []string{updates.Interpolate, updates.Hold}
	if st.delayMs(latencyMs) == 0 {
		modes[0] = updates.Extrapolate
	}
	if u.DeadReckoning { // the velocity is sent anyway
		return modes[:1]
	}
	return modes
}

// delayMs is all the delay that the lag allows, since more never makes a client less accurate.
func (st *study) delayMs(latencyMs float64) float64 {
	if given := st.given.Updates.Display.DelayMs; st.insists(delayKey) && given != nil {
		return *given
	}
	return tidy(max(st.MaxLagMs-latencyMs, 0))
}

// set returns the keys of a trial, on a link of some latency.
func (st *study) set(c choice, kbit, latencyMs float64) []string {
	set := []string{pair(bandwidthKey, kbit), pair(rateKey, st.rates()[c.rate]), pair(modeKey, c.mode)}
	if c.mode == updates.Interpolate {
		set = append(set, pair(delayKey, st.delayMs(latencyMs)))
	} else if st.given.Updates.Display.DelayMs != nil {
		set = append(set, pair(delayKey, "auto"))
	}
	return slices.Concat(set, st.always)
}
