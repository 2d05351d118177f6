package budget

import (
	"context"
	"slices"
)

// A Cause is something that leaves an error which no bandwidth removes.
type Cause string

// The causes, as JSON names them.
const (
	Latency   Cause = "latency" // with the jitter, and the little delay that they leave
	Loss      Cause = "loss"
	Rounding  Cause = "rounding"
	Threshold Cause = "threshold"
	Looks     Cause = "looks"
	// Insisted is a send rate, a display or a delay that the user set for the search.
	Insisted Cause = "insisted"
	// Sampling is the time between a trace's samples, or between ticks.
	Sampling Cause = "sampling"
)

// A cure is the keys that remove a cause.
type cure struct {
	cause Cause
	set   []string
}

// cures lists one for each cause that the scenario has, but for Sampling.
func (st *study) cures() (cures []cure) {
	u := st.given.Updates
	add := func(present bool, cause Cause, set ...string) {
		if present {
			cures = append(cures, cure{cause, set})
		}
	}
	add(u.Link.LatencyMs+u.Link.JitterMs > 0, Latency, "updates.link.latency_ms=0", "updates.link.jitter_ms=0")
	add(u.Link.Loss > 0, Loss, "updates.link.loss=0")
	add(u.Link.Precision != nil, Rounding, "updates.link.precision=auto")
	add(u.DeadReckoning && u.Threshold > 0, Threshold, "updates.threshold=0")
	add(u.ExaminePerTick != nil, Looks, pair(looksKey, st.ampleLooks()))
	add(slices.ContainsFunc([]string{rateKey, modeKey, delayKey}, st.insists), Insisted)
	return cures
}

// findBlame tries taking causes away. It blames each whose removal alone meets the target. If there is
// none, it takes all away, and blames each whose return alone misses it. What is left then is sampling.
func (s *search) findBlame(ctx context.Context) error {
	cures := s.cures()
	var blame []Cause
	for _, c := range cures {
		met, err := s.meetsWith(ctx, c)
		if err != nil {
			return err
		}
		if met {
			blame = append(blame, c.cause)
		}
	}
	var err error
	if blame == nil {
		blame, err = s.findSharedBlame(ctx, cures)
	}
	s.publish(0, blame)
	return err
}

func (s *search) findSharedBlame(ctx context.Context, cures []cure) (blame []Cause, err error) {
	if met, err := s.meetsWith(ctx, cures...); err != nil || !met {
		if s.latencyMs > s.MaxLagMs {
			blame = append(blame, Latency)
		}
		return append(blame, Sampling), err
	}
	var all []Cause
	for i, c := range cures {
		met, err := s.meetsWith(ctx, slices.Delete(slices.Clone(cures), i, i+1)...)
		if err != nil {
			return nil, err
		}
		all = append(all, c.cause)
		if !met {
			blame = append(blame, c.cause)
		}
	}
	if blame == nil {
		return all, nil
	}
	return blame, nil
}

// meetsWith reports whether ample bandwidth meets the target once some causes are gone.
func (s *search) meetsWith(ctx context.Context, cures ...cure) (bool, error) {
	cured := &study{Goal: s.Goal, given: s.given, always: s.always}
	latencyMs := s.latencyMs
	var set []string
	for _, c := range cures {
		set = append(set, c.set...)
		switch c.cause {
		case Latency:
			latencyMs = 0
		case Insisted:
			cured.Insisted = nil
		}
	}
	for _, mode := range cured.modes(latencyMs) {
		p, _, err := s.measure(ctx, s.name, append(cured.set(choice{mode, 0}, ample.kbit(), latencyMs), set...))
		s.publish(1, nil)
		if err != nil || s.meets(p) {
			return err == nil, err
		}
	}
	return false, nil
}
