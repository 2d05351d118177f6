package svg

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

// A scanner reads SVG's lists of numbers, in which "1-2.5.5" is three. It keeps its first error.
type scanner struct {
	rest string
	err  error
}

// more skips separators and reports whether anything is left to read.
func (s *scanner) more() bool {
	s.rest = strings.TrimLeft(s.rest, " \t\r\n,")
	return s.rest != "" && s.err == nil
}

func (s *scanner) expected(what string) {
	if s.err == nil {
		s.err = fmt.Errorf("expected %s at %.20q", what, s.rest)
	}
}

func (s *scanner) number() float64 {
	s.more()
	end := 0
	accept := func(set string) bool {
		found := end < len(s.rest) && strings.IndexByte(set, s.rest[end]) >= 0
		if found {
			end++
		}
		return found
	}
	digits := func() (found bool) {
		for accept("0123456789") {
			found = true
		}
		return found
	}
	accept("+-")
	if digits(); accept(".") {
		digits()
	}
	if mantissa := end; accept("eE") {
		if accept("+-"); !digits() {
			end = mantissa // a unit, such as em
		}
	}
	v, err := strconv.ParseFloat(s.rest[:end], 64)
	if err != nil {
		s.expected("a finite number")
		return 0
	}
	s.rest = s.rest[end:]
	return v
}

func (s *scanner) point() r2.Vec { return r2.Vec{X: s.number(), Y: s.number()} }

// flag reads an arc's 0 or 1, which needs no separator after it.
func (s *scanner) flag() bool {
	if !s.more() || s.rest[0] != '0' && s.rest[0] != '1' {
		s.expected("0 or 1")
		return false
	}
	set := s.rest[0] == '1'
	s.rest = s.rest[1:]
	return set
}

const pxPerInch = 96

// paperPx gives the pixels in each unit that is a size on paper.
var paperPx = map[string]float64{
	"in": pxPerInch, "cm": pxPerInch / 2.54, "mm": pxPerInch / 25.4, "q": pxPerInch / 101.6, "pt": pxPerInch / 72.0, "pc": pxPerInch / 6,
}

var screenPx = map[string]float64{"": 1, "px": 1, "em": 16, "rem": 16, "ex": 8}

// parseLength returns a length in user units, of which whole is 100%, and the unit that it was in.
func parseLength(text string, whole float64) (px float64, unit string, err error) {
	s := scanner{rest: text}
	v := s.number()
	unit = strings.ToLower(strings.TrimSpace(s.rest))
	switch factor := paperPx[unit] + screenPx[unit]; {
	case s.err == nil && unit == "%":
		return v / 100 * whole, unit, nil
	case s.err == nil && factor > 0:
		return v * factor, unit, nil
	}
	return 0, "", fmt.Errorf("%.30q is not a length", text)
}

var cssUnits = strings.NewReplacer("px", "", "deg", "")

func parseTransform(text string) (drawing.Transform, error) {
	total := drawing.Identity
	for s := (scanner{rest: text}); text != "none" && s.more(); {
		call, rest, closed := strings.Cut(s.rest, ")")
		name, list, _ := strings.Cut(call, "(")
		arguments := scanner{rest: cssUnits.Replace(list)}
		var v []float64
		for arguments.more() {
			v = append(v, arguments.number())
		}
		step, known := transformOf(strings.ToLower(strings.TrimSpace(name)), v)
		if !closed || !known || arguments.err != nil {
			return total, fmt.Errorf("%.40q is not a transform", s.rest)
		}
		total, s.rest = total.After(step), rest
	}
	return total, nil
}

func transformOf(name string, v []float64) (t drawing.Transform, known bool) {
	const degree = math.Pi / 180
	switch n := len(v); {
	case name == "matrix" && n == 6:
		return drawing.Transform{A: v[0], B: v[1], C: v[2], D: v[3], E: v[4], F: v[5]}, true
	case name == "translate" && n == 2:
		return drawing.Translation(v[0], v[1]), true
	case (name == "translate" || name == "translatex") && n == 1:
		return drawing.Translation(v[0], 0), true
	case name == "translatey" && n == 1:
		return drawing.Translation(0, v[0]), true
	case name == "scale" && (n == 1 || n == 2):
		return drawing.Scaling(v[0], v[n-1]), true
	case name == "rotate" && n == 1:
		return drawing.Rotation(v[0] * degree), true
	case name == "rotate" && n == 3:
		return drawing.Translation(v[1], v[2]).After(drawing.Rotation(v[0] * degree)).After(drawing.Translation(-v[1], -v[2])), true
	case name == "skewx" && n == 1:
		return drawing.Transform{A: 1, C: math.Tan(v[0] * degree), D: 1}, true
	case name == "skewy" && n == 1:
		return drawing.Transform{A: 1, B: math.Tan(v[0] * degree), D: 1}, true
	}
	return t, false
}
