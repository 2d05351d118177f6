package trace

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/throngsim/throng/internal/table"
)

var (
	dateLayouts = []string{"2006-01-02T15:04:05Z07:00", "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05"}
	stopwatch   = regexp.MustCompile(`^(?:(\d{1,6}):)?(\d{1,6}):([0-5]\d(?:[.,]\d+)?)$`)
)

// readClock returns a frame or time as the file counts it.
func (p *parser) readClock(cell string) (float64, error) {
	seconds, dated := readDate(cell)
	if len(p.Tracks) == 0 {
		p.dated = dated
	}
	switch {
	case dated != p.dated:
		return 0, fmt.Errorf("%s is not written like the first row's", table.Quote(cell))
	case dated:
		return seconds, nil
	}
	return p.table.Number(cell)
}

// readDate reads an ISO 8601 date and time, or [hours:]minutes:seconds.
func readDate(cell string) (seconds float64, ok bool) {
	if !strings.Contains(cell, ":") {
		return 0, false
	}
	if parts := stopwatch.FindStringSubmatch(cell); parts != nil {
		for _, part := range parts[1:] {
			v, _ := strconv.ParseFloat(strings.Replace(part, ",", ".", 1), 64) // absent hours are 0
			seconds = 60*seconds + v
		}
		return seconds, true
	}
	for _, layout := range dateLayouts {
		if t, err := time.Parse(layout, strings.Replace(cell, " ", "T", 1)); err == nil {
			return float64(t.Unix()) + float64(t.Nanosecond())/1e9, true
		}
	}
	return 0, false
}

// setClock turns the file's counts into seconds since its earliest row.
func (p *parser) setClock() error {
	first, last, whole := math.Inf(1), math.Inf(-1), true
	for _, track := range p.Tracks {
		for _, s := range track.samples {
			first, last, whole = min(first, s.seconds), max(last, s.seconds), whole && s.seconds == math.Trunc(s.seconds)
		}
	}
	perSecond, err := p.countsPerSecond(first, whole)
	if err != nil {
		return err
	}
	if p.Seconds = (last - first) / perSecond; !(p.Seconds <= MaxSeconds) {
		return fmt.Errorf("the trace lasts %g s, which is beyond the limit of %g", p.Seconds, MaxSeconds)
	}
	const leastStepSeconds = 1e-12
	for _, track := range p.Tracks {
		for i := range track.samples {
			s := &track.samples[i]
			s.seconds = (s.seconds - first) / perSecond
			if i > 0 && s.seconds-track.samples[i-1].seconds < leastStepSeconds {
				return fmt.Errorf("line %d: its time is too near that of line %d to tell them apart", s.line, track.samples[i-1].line)
			}
		}
	}
	return nil
}

var perSecondOf = map[string]float64{
	"s": 1, "sec": 1, "secs": 1, "seconds": 1, "ms": 1e3, "msec": 1e3, "millis": 1e3, "milliseconds": 1e3,
	"us": 1e6, "µs": 1e6, "μs": 1e6, "ns": 1e9, "min": 1.0 / 60, "minutes": 1.0 / 60,
}

func (p *parser) countsPerSecond(first float64, whole bool) (float64, error) {
	named := p.unitInHeader()
	switch {
	case p.dated:
		return 1, nil
	case p.clock() == frameRole && p.FramesPerSecond > 0:
		return p.FramesPerSecond, nil
	case perSecondOf[p.TimeUnit] > 0:
		return perSecondOf[p.TimeUnit], nil
	case p.clock() == frameRole && p.guessed && !whole:
		return 1, nil
	case p.clock() == frameRole && p.guessed:
		return 0, errors.New("column 2 could count frames or time; set trace.frames_per_second or trace.time_unit")
	case p.clock() == frameRole:
		return 0, errors.New("the file counts frames; set trace.frames_per_second")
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

// unitInHeader returns the counts a second that the time's name gives, or a row of units beneath it, or 0.
func (p *parser) unitInHeader() float64 {
	column := p.of[p.clock()]
	for _, row := range p.table.Preamble {
		if row.Line == p.header.Line {
			row = p.header
		}
		if p.header.Line > 0 && row.Line >= p.header.Line && column < len(row.Cells) {
			name, unit := plainName(row.Cells[column])
			if n := max(perSecondOf[name], perSecondOf[unit]); n > 0 {
				return n
			}
		}
	}
	return 0
}
