package trace

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var (
	stopwatch    = regexp.MustCompile(`^(?:(\d{1,6}):)?(\d{1,6}):([0-5]\d(?:[.,]\d+)?)$`)
	timeLayouts  = []string{"15:04:05Z07:00", "15:04:05Z0700", "15:04:05", "15:04:05 Z0700", "15:04:05 UTC", "3:04:05 PM"}
	plainDates   = []string{"2006-01-02T", "2006-01-02 ", "2006/1/2 ", "2.1.2006 ", "2 Jan 2006 ", "Jan 2, 2006 "}
	slashedDates = [2][]string{{"1/2/2006 ", "1/2/06 "}, {"2/1/2006 ", "2/1/06 "}}
)

// A calendar reads a column of dates and times. It remembers the layout that last fitted, and the
// first date with slashes in each order.
type calendar struct {
	layout string
	first  *[2]float64
}

// read takes a date and time, or [hours:]minutes:seconds.
func (c *calendar) read(cell string) (seconds float64, ok bool) {
	if !strings.Contains(cell, ":") {
		return 0, false
	}
	if seconds, ok := parseAs(c.layout, cell); ok {
		return seconds, true
	}
	if parts := stopwatch.FindStringSubmatch(cell); parts != nil {
		for _, part := range parts[1:] {
			v, _ := strconv.ParseFloat(strings.Replace(part, ",", ".", 1), 64) // absent hours are 0
			seconds = 60*seconds + v
		}
		return seconds, true
	}
	if strings.Count(cell, "/") == 2 && strings.IndexByte(cell, '/') <= 2 {
		return c.readSlashed(cell)
	}
	seconds, layout := parseAny(plainDates, cell)
	c.layout = layout
	return seconds, layout != ""
}

// readSlashed takes a date such as 01/02/2024 in whichever order puts it nearer to the first. Only
// the time between rows matters, and no recording is long enough for the other order to be right.
func (c *calendar) readSlashed(cell string) (float64, bool) {
	var readings [2]float64
	for order, dates := range slashedDates {
		readings[order], _ = parseAny(dates, cell)
	}
	c.first = cmp.Or(c.first, &readings)
	since, other := readings[0]-c.first[0], readings[1]-c.first[1]
	if math.IsNaN(since) || math.Abs(other) < math.Abs(since) {
		since = other
	}
	const someDay = 1e9 // so that it is not taken for a time of day
	return someDay + since, !math.IsNaN(since)
}

// parseAny returns NaN and "" if no layout fits.
func parseAny(dates []string, cell string) (seconds float64, layout string) {
	for _, date := range dates {
		for _, clock := range timeLayouts {
			if seconds, ok := parseAs(date+clock, cell); ok {
				return seconds, date + clock
			}
		}
	}
	return math.NaN(), ""
}

func parseAs(layout, cell string) (seconds float64, ok bool) {
	t, err := time.Parse(layout, cell)
	return float64(t.Unix()) + float64(t.Nanosecond())/1e9, err == nil
}
