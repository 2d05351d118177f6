package trace

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/throngsim/throng/internal/table"
)

// ErrNoRate is in the error for a trace that counts frames and does not say how many make a second.
var ErrNoRate = errors.New("set trace.frames_per_second")

// readClock returns a frame or time as the file counts it.
func (p *parser) readClock(cell string) (float64, error) {
	seconds, dated := p.calendar.read(cell)
	if p.Rows == 0 {
		p.dated = dated
	}
	switch {
	case dated != p.dated:
		return 0, fmt.Errorf("%s is not written like the first row's", table.Quote(cell))
	case dated:
		return seconds, nil
	}
	return p.number(cell)
}

// passMidnight puts the morning after the evening, where times of day leave over half a day between them.
func (p *parser) passMidnight() error {
	const day = 24 * 60 * 60
	morningEnds, eveningBegins := math.Inf(-1), math.Inf(1)
	for s := range p.samples() {
		switch {
		case !p.dated || s.seconds >= day:
			return nil
		case s.seconds < day/2:
			morningEnds = max(morningEnds, s.seconds)
		default:
			eveningBegins = min(eveningBegins, s.seconds)
		}
	}
	if gap := eveningBegins - morningEnds; gap <= day/2 || math.IsInf(gap, 0) {
		return nil
	}
	for s := range p.samples() {
		if s.seconds <= morningEnds {
			s.seconds += day
		}
	}
	p.warn("the times of day are taken to run past midnight; write dates too if they do not")
	return nil
}

// noteRestart begins a new round if an avatar's clock has not gone on since its last row in this one.
func (p *parser) noteRestart(last, next sample) {
	begins := p.rounds[len(p.rounds)-1]
	if last.line < begins || next.seconds > last.seconds || next.seconds == last.seconds && next.at == last.at {
		return
	}
	if p.wentBack > last.line { // a newcomer may have been first
		next.line = p.wentBack
	}
	p.rounds = append(p.rounds, next.line)
}

// joinRounds moves each round to just after the one before. Avatars join each round afresh.
func (p *parser) joinRounds() error {
	if len(p.rounds) == 1 {
		return nil
	}
	roundOf := func(s sample) int {
		return sort.Search(len(p.rounds), func(i int) bool { return p.rounds[i] > s.line }) - 1
	}
	first := slices.Repeat([]float64{math.Inf(1)}, len(p.rounds))
	last := slices.Repeat([]float64{math.Inf(-1)}, len(p.rounds))
	var steps []float64
	for _, track := range p.Tracks {
		for i, s := range track.samples {
			round := roundOf(s)
			first[round], last[round] = min(first[round], s.seconds), max(last[round], s.seconds)
			if i > 0 && track.stepSeconds(i) > 0 {
				steps = append(steps, track.stepSeconds(i))
			}
		}
	}
	pause := cmp.Or(quantile(steps, 0.5), 1)
	shift := make([]float64, len(p.rounds))
	for round := 1; round < len(shift); round++ {
		shift[round] = shift[round-1] + last[round-1] + pause - first[round]
	}
	for _, track := range p.Tracks {
		for i := range track.samples {
			s := &track.samples[i]
			s.seconds += shift[roundOf(*s)]
			if i > 0 && s.arrival != gone && roundOf(*s) != roundOf(track.samples[i-1]) {
				s.arrival = joins
			}
		}
	}
	return nil
}

// setClock turns the file's counts into seconds since its earliest row.
func (p *parser) setClock() error {
	first, last := math.Inf(1), math.Inf(-1)
	whole := true
	for s := range p.samples() {
		first, last = min(first, s.seconds), max(last, s.seconds)
		whole = whole && s.seconds == math.Trunc(s.seconds)
	}
	perSecond, err := p.countsPerSecond(first, last, whole)
	if err != nil {
		return err
	}
	p.Seconds = (last - first) / perSecond
	if !(p.Seconds <= MaxSeconds) {
		return fmt.Errorf("the trace lasts %g s, which is beyond the limit of %g", p.Seconds, MaxSeconds)
	}
	const leastStepSeconds = 1e-12
	for _, track := range p.Tracks {
		for i := range track.samples {
			s := &track.samples[i]
			s.seconds = (s.seconds - first) / perSecond
			if i > 0 && s.seconds-track.samples[i-1].seconds < leastStepSeconds {
				return p.errorAt(s.line, "its time is too near that of %s to tell them apart", p.Place(track.samples[i-1].line))
			}
		}
	}
	return nil
}

var perSecondOf = map[string]float64{
	"s": 1, "sec": 1, "secs": 1, "seconds": 1, "ms": 1e3, "msec": 1e3, "millis": 1e3, "milliseconds": 1e3,
	"us": 1e6, "µs": 1e6, "μs": 1e6, "ns": 1e9, "days": 1.0 / 86400, "min": 1.0 / 60, "minutes": 1.0 / 60,
}

func (p *parser) countsPerSecond(first, last float64, whole bool) (float64, error) {
	name, _ := plainName(p.name(p.of[p.clock()]))
	named := max(perSecondOf[name], perSecondOf[p.unit(p.of[p.clock()])])
	switch {
	case p.dated:
		return 1, nil
	case p.clock() == frameRole && p.FramesPerSecond > 0:
		return p.FramesPerSecond, nil
	case perSecondOf[p.TimeUnit] > 0:
		return perSecondOf[p.TimeUnit], nil
	case p.clock() == frameRole && p.statedRate > 0:
		return p.statedRate, nil
	case p.clock() == frameRole && p.guessed && !whole:
		return 1, nil
	case p.clock() == frameRole && p.guessed:
		return 0, fmt.Errorf("column 2 could count frames or time; %w or trace.time_unit", ErrNoRate)
	case p.clock() == frameRole:
		return 0, fmt.Errorf("the file counts frames; %w", ErrNoRate)
	case named == 0 && first > 30_000 && last < min(first+1, 60_000) && last > first: // from 1982 to 2064
		return 0, fmt.Errorf(`times such as %g could be a spreadsheet's days; set trace.time_unit to "days" or "s"`, first)
	case named == 0 && first > 1e11:
		return 0, fmt.Errorf("times such as %.0f are too large to be seconds; set trace.time_unit", first)
	}
	if p.FramesPerSecond > 0 {
		p.warn("column %d holds times, so trace.frames_per_second is not used; if it counts frames, set trace.frame_column", p.of[timeRole]+1)
	}
	if named > 0 {
		return named, nil
	}
	return 1, nil
}
