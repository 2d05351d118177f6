// Package human writes numbers for people to read: 1,000; 4.1; 12 k.
//
// The results are for labels and tables, not for parsing: they are rounded,
// and a negative number begins with a true minus sign (−).
package human

import (
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// Missing stands for a value that is not a number.
const Missing = "–"

const (
	minus       = "−"
	maxDecimals = 15
	// Outside this range a number is written with an exponent.
	smallestPlain = 1e-6
	largestPlain  = 1e15
)

// Int writes n with thousands separators: 18,040.
func Int(n int) string {
	return strings.Replace(humanize.Comma(int64(n)), "-", minus, 1)
}

// Count writes n and a noun that takes a plain -s: "1 avatar", "2,870 avatars".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Int(n) + " " + noun
}

// Number writes v to three significant digits without trailing zeros, but
// keeps every whole digit: 0.0123, 4.1, 24.5, 18,040.
func Number(v float64) string {
	return Significant(v, 3)
}

// Significant is [Number] with a chosen number of significant digits.
func Significant(v float64, digits int) string {
	size := math.Abs(v)
	switch {
	case size == 0:
		return "0"
	case size < smallestPlain || size >= largestPlain || math.IsNaN(v):
		return scientific(v, digits)
	}
	return withoutTrailingZeros(Fixed(v, digits-1-int(math.Floor(math.Log10(size)))))
}

// Fixed writes v with thousands separators and exactly so many decimals, for
// columns and axes whose entries must line up: 1,250.50.
func Fixed(v float64, decimals int) string {
	if math.Abs(v) >= largestPlain || math.IsNaN(v) {
		return scientific(v, 3)
	}
	digits := strconv.FormatFloat(math.Abs(v), 'f', min(max(decimals, 0), maxDecimals), 64)
	whole, _, _ := strings.Cut(digits, ".")
	n, _ := strconv.ParseInt(whole, 10, 64) // it is below largestPlain
	text := humanize.Comma(n) + digits[len(whole):]
	if v < 0 && strings.Trim(digits, "0.") != "" {
		return minus + text
	}
	return text
}

// Short writes v in few characters: 950, 1.25 k, 12 k, 3.4 M.
func Short(v float64) string {
	return scaled(v, "", " k", " M", " G", " T")
}

// Bytes writes an amount of data in decimal units: 512 B, 2.5 MB.
func Bytes(n int64) string {
	return scaled(float64(n), " B", " kB", " MB", " GB", " TB")
}

// Percent writes a share, where 1 is the whole: 18.6 %.
func Percent(share float64) string {
	return WithUnit(Number(100*share), "%")
}

// WithUnit puts a unit, which may be empty, after a written number.
func WithUnit(number, unit string) string {
	switch {
	case unit == "" || number == Missing:
		return number
	case unit == "×" || unit == "°":
		return number + unit
	}
	return number + " " + unit
}

// scaled writes v in the first of the units, each a thousand times the last,
// that leaves at most three whole digits after rounding.
func scaled(v float64, units ...string) string {
	rest := v
	for _, unit := range units {
		if math.Abs(rest) < 999.5 {
			return Number(rest) + unit
		}
		rest /= 1000
	}
	return scientific(v, 3) + units[0]
}

func scientific(v float64, digits int) string {
	text := "∞"
	switch {
	case math.IsNaN(v):
		return Missing
	case !math.IsInf(v, 0):
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(math.Abs(v), 'e', max(digits, 1)-1, 64), "e")
		text = withoutTrailingZeros(mantissa) + "e" + strings.TrimPrefix(exponent[:1], "+") + strings.TrimLeft(exponent[1:], "0")
	}
	if v < 0 {
		return minus + text
	}
	return text
}

// withoutTrailingZeros shortens 1.50 to 1.5, and 2.00 to 2.
func withoutTrailingZeros(decimal string) string {
	if !strings.Contains(decimal, ".") {
		return decimal
	}
	return strings.TrimSuffix(strings.TrimRight(decimal, "0"), ".")
}
