package budget

import (
	"math"
	"strconv"
)

// Resolution is the ratio of one bandwidth that may be tried to the next below it. The p99 error
// itself is measured to about 1%.
const Resolution = 1.02

// A rung numbers the bandwidths that may be tried, upwards. Rung 0 is no bandwidth at all.
type rung int

// leastKbit is rung 1: a bit a second.
const leastKbit = 0.001

// kbit has three significant digits, so that the number shown is the number that was tried.
func (r rung) kbit() float64 {
	if r == 0 {
		return 0
	}
	exact := leastKbit * math.Pow(Resolution, float64(r-1))
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(exact, 'e', 2, 64), 64)
	return rounded
}

// rungFor returns the lowest rung with about so much bandwidth or more.
func rungFor(kbit float64) rung {
	return 1 + rung(math.Ceil(math.Log(max(kbit/leastKbit, 1))/math.Log(Resolution)))
}
