package demo

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// maxNumber bounds every number in a script, far beyond any plan.
const maxNumber = 1e12

// words is what is left of a line. It keeps the first fault, so that a command reads straight through.
type words struct {
	rest string
	err  error
}

func (w *words) fail(format string, args ...any) {
	if w.err == nil {
		w.err = fmt.Errorf(format, args...)
	}
}

// more reports whether a word comes before the line's end or a comment.
func (w *words) more() bool {
	w.rest = strings.TrimSpace(w.rest)
	return w.err == nil && w.rest != "" && w.rest[0] != '#'
}

// next takes a word. Double quotes, straight or curly, keep spaces in it.
func (w *words) next() string {
	if !w.more() {
		w.fail("something is missing")
		return ""
	}
	var word strings.Builder
	quoted, end := false, len(w.rest)
	for i, r := range w.rest {
		if unicode.IsSpace(r) && !quoted {
			end = i
			break
		}
		if strings.ContainsRune(`"“”`, r) {
			quoted = !quoted
		} else {
			word.WriteRune(r)
		}
	}
	w.rest = w.rest[end:]
	if quoted {
		w.fail("a quotation mark is not closed")
	}
	return word.String()
}

// take takes the next word if it is the one given, in any letter case.
func (w *words) take(word string) bool {
	ahead := *w
	found := strings.EqualFold(ahead.next(), word)
	if found {
		*w = ahead
	}
	return found
}

// text takes the rest of the line as it stands, less any quotes round the whole of it.
func (w *words) text() string {
	text := strings.TrimSpace(w.rest)
	w.rest = ""
	if len(text) > 1 && text[0] == '"' && strings.IndexByte(text[1:], '"') == len(text)-2 {
		return text[1 : len(text)-1]
	}
	return text
}

func (w *words) oneOf(choices ...string) string {
	word := strings.ToLower(w.next())
	if !slices.Contains(choices, word) {
		w.fail("%.40q is not one of %s", word, strings.Join(choices, ", "))
	}
	return word
}

func (w *words) number(word string, least, most float64) float64 {
	v, err := strconv.ParseFloat(word, 64)
	if err != nil || !(v >= least && v <= most) {
		w.fail("%.40q is not a number from %.10g to %.10g", word, least, most)
		return least
	}
	return v
}

func (w *words) whole(word string, least, most float64) int {
	n := w.number(word, least, most)
	if n != math.Trunc(n) {
		w.fail("%g is not a whole number", n)
	}
	return int(n)
}

func (w *words) point(word string) r2.Vec {
	x, y, ok := strings.Cut(word, ",")
	if !ok {
		w.fail("%.40q is not a point such as 30,82", word)
	}
	return r2.Vec{X: w.number(x, -maxNumber, maxNumber), Y: w.number(y, -maxNumber, maxNumber)}
}

// duration takes a length of time, in which a bare number is seconds.
func (w *words) duration() time.Duration {
	word := strings.ToLower(w.next())
	d, err := time.ParseDuration(word)
	if err != nil {
		d, err = time.ParseDuration(word + "s")
	}
	if err != nil || d < 0 || d > MaxLength {
		w.fail("%.40q is not a time from 0s to %.0fm, such as 2.5s", word, MaxLength.Minutes())
		return 0
	}
	return d
}

func (w *words) durationOr(usual time.Duration) time.Duration {
	if w.more() {
		return w.duration()
	}
	return usual
}

// changes takes the KEY=VALUE pairs to the end of the line. The sign may have spaces round it, or
// a space may stand for it.
func (w *words) changes() (changes []scenario.Change) {
	for w.more() {
		key, value, joined := strings.Cut(w.next(), "=")
		if !joined {
			w.rest = strings.TrimPrefix(strings.TrimSpace(w.rest), "=")
		}
		if value == "" {
			value = w.next()
		}
		if key == "" {
			w.fail("a key is missing")
		}
		changes = append(changes, scenario.Change{Key: key, Value: param.Text(value)})
	}
	return changes
}
