package budget

import (
	"context"
	"maps"
	"math"
	"slices"
)

// ample is a bandwidth that binds nobody, and is within its key's range.
var ample = rungFor(9e8)

// A search finds what one scheduler needs, by one run after another on one goroutine.
//
// It starts from the lowest send rate that can meet the target, and finds the least bandwidth for that. At the
// next bandwidth below, it looks for a display and a rate that still meet it, and finds the least for those;
// and so on until there are none.
type search struct {
	*study
	index     int // among the result's Needs
	name      string
	latencyMs float64
	curves    map[choice]*curve
	shown     choice // the best so far
}

func newSearch(st *study, index int) *search {
	st.lock.Lock()
	defer st.lock.Unlock()
	return &search{study: st, index: index, name: st.result.Needs[index].Name, latencyMs: st.given.Updates.Link.LatencyMs, curves: map[choice]*curve{}}
}

func (s *search) run(ctx context.Context) error {
	met, err := s.findFeasible(ctx)
	if err != nil {
		return err
	}
	if !met {
		return s.findBlame(ctx)
	}
	if err := s.slowDown(ctx); err != nil {
		return err
	}
	// What it uses when it may use anything is where the search starts.
	if _, err := s.try(ctx, s.shown, rungFor(s.curves[s.shown].at[ample].UsedKbitPerSecond)-stride/4); err != nil {
		return err
	}
	for {
		least, err := s.descend(ctx)
		if err != nil || least == 0 {
			return err
		}
		better, p, err := s.bestAt(ctx, least-1)
		if err != nil {
			return err
		}
		if !s.meets(p) {
			return s.sketch(ctx, least)
		}
		s.shown = better
	}
}

func (s *search) meets(p Point) bool {
	return p.P99Error <= s.P99Error && p.LagMs <= s.MaxLagMs*(1+1e-9)
}

// findFeasible shows the first display that meets the target with every tick's packets and ample
// bandwidth, or else the one that comes nearest.
func (s *search) findFeasible(ctx context.Context) (met bool, err error) {
	lowest := math.Inf(1)
	for _, mode := range s.modes(s.latencyMs) {
		p, err := s.try(ctx, choice{mode, 0}, ample)
		if err != nil {
			return false, err
		}
		if p.P99Error < lowest || s.meets(p) {
			s.shown, lowest = choice{mode, 0}, p.P99Error
		}
		if s.meets(p) {
			return true, nil
		}
	}
	return false, nil
}

// slowDown shows the lowest rate that meets the target with ample bandwidth. Starting from the highest would
// mislead: a link too slow for a packet at each chance sends alike at many rates, so nothing seems to be gained.
func (s *search) slowDown(ctx context.Context) error {
	for tooSlow := len(s.rates()); tooSlow-s.shown.rate > 1; {
		middle := choice{s.shown.mode, (s.shown.rate + tooSlow) / 2}
		p, err := s.try(ctx, middle, ample)
		switch {
		case err != nil:
			return err
		case s.meets(p):
			s.shown = middle
		default:
			tooSlow = middle.rate
		}
	}
	return nil
}

// descend returns a rung at which the shown choice meets the target, and one below which it does not.
func (s *search) descend(ctx context.Context) (rung, error) {
	c := s.curves[s.shown]
	for {
		next, more := c.next(s.P99Error)
		if !more {
			s.publish(0, nil)
			_, least := c.bracket(s.P99Error)
			return least, nil
		}
		if _, err := s.try(ctx, s.shown, next); err != nil {
			return 0, err
		}
	}
}

// bestAt returns the choice with the lowest error at a bandwidth. Sending more often costs headers, and
// less often leaves updates waiting, so for each display it follows the error downhill through the rates.
func (s *search) bestAt(ctx context.Context, r rung) (best choice, lowest Point, err error) {
	lowest.P99Error = math.Inf(1)
	for _, mode := range s.modes(s.latencyMs) {
		c, p, err := s.downhill(ctx, choice{mode, s.shown.rate}, r)
		if err != nil {
			return c, p, err
		}
		if p.P99Error < lowest.P99Error {
			best, lowest = c, p
		}
	}
	return best, lowest, nil
}

func (s *search) downhill(ctx context.Context, from choice, r rung) (choice, Point, error) {
	// The error is a little noisy, so two steps of nearly level ground are crossed.
	const level = 1.05
	best := from
	lowest, err := s.try(ctx, from, r)
	for _, step := range []int{-1, 1} {
		for c := (choice{from.mode, from.rate + step}); err == nil && c.rate >= 0 && c.rate < len(s.rates()); c.rate += step {
			var p Point
			p, err = s.try(ctx, c, r)
			if p.P99Error < lowest.P99Error {
				best, lowest = c, p
			} else if p.P99Error > level*lowest.P99Error || (c.rate-best.rate)*step > 2 {
				break
			}
		}
		if best != from {
			break
		}
	}
	return best, lowest, err
}

// sketch adds a point on each side of the answer, for the curve's sake.
func (s *search) sketch(ctx context.Context, least rung) error {
	for _, r := range []rung{least - stride/2, least + stride/2} {
		near := func(tried rung) bool { return max(tried-r, r-tried) < stride/4 }
		if !slices.ContainsFunc(slices.Collect(maps.Keys(s.curves[s.shown].at)), near) {
			if _, err := s.try(ctx, s.shown, r); err != nil {
				return err
			}
		}
	}
	s.publish(0, nil)
	return nil
}

// try makes a run, unless it has been made.
func (s *search) try(ctx context.Context, c choice, r rung) (Point, error) {
	r = min(max(r, 0), ample)
	if s.curves[c] == nil {
		s.curves[c] = &curve{at: map[rung]Point{}}
	}
	if p, ok := s.curves[c].at[r]; ok {
		return p, nil
	}
	p, warnings, err := s.measure(ctx, s.name, s.set(c, r.kbit(), s.latencyMs))
	if err != nil {
		return p, err
	}
	p.warnings = warnings
	s.curves[c].at[r] = p
	s.publish(1, nil)
	return p, nil
}

// publish puts the shown choice in the result, and counts some runs.
func (s *search) publish(runs int, blame []Cause) {
	s.record(runs, func(r *Result) {
		c := s.curves[s.shown]
		if c == nil {
			return
		}
		n := Need{Info: r.Needs[s.index].Info, Display: s.shown.mode, SendRate: s.rates()[s.shown.rate], Best: c.at[ample], Blame: blame}
		for _, at := range slices.Sorted(maps.Keys(c.at)) {
			p := c.at[at]
			if !n.Met && s.meets(p) {
				n.Best, n.Met = p, true
			}
			if at != ample {
				n.Curve = append(n.Curve, p)
			}
		}
		n.Set = s.set(s.shown, n.Best.KbitPerSecond, s.latencyMs)
		r.Needs[s.index] = n
		if runs == 0 {
			r.warn(n.Best.warnings)
		}
	})
}
