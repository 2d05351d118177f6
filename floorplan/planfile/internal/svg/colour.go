package svg

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"
)

// A colour's channels run from 0 to 1. The zero value is transparent.
type colour struct{ red, green, blue, alpha float64 }

// String returns "#rrggbb".
func (c colour) String() string {
	return fmt.Sprintf("#%02x%02x%02x", int(c.red*255+0.5), int(c.green*255+0.5), int(c.blue*255+0.5))
}

// brightness weighs the squares of the channels, so that vivid red or magenta is not dark.
func (c colour) brightness() float64 {
	return math.Sqrt(0.299*c.red*c.red + 0.587*c.green*c.green + 0.114*c.blue*c.blue)
}

// parseColour reads a CSS colour: a name, hexadecimal digits, rgb() or hsl().
func parseColour(text string) (colour, bool) {
	text = strings.ToLower(text)
	text, _, _ = strings.Cut(text, " icc-color")
	if c, ok := colornames.Map[text]; ok {
		return colour{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255, 1}, true
	}
	if digits, ok := strings.CutPrefix(text, "#"); ok {
		return parseHex(digits)
	}
	name, list, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	words := strings.FieldsFunc(list, func(c rune) bool { return strings.ContainsRune(" ,/", c) })
	wholes, known := map[string][4]float64{"rgb": {255, 255, 255, 1}, "hsl": {360, 100, 100, 1}}[strings.TrimSuffix(name, "a")]
	if !known || len(words) < 3 || len(words) > 4 {
		return colour{}, text == "none" || text == "transparent"
	}
	v := [4]float64{3: 1}
	for i, word := range words {
		n, _, err := parseLength(strings.TrimSuffix(word, "deg"), wholes[i])
		if err != nil {
			return colour{}, false
		}
		if v[i] = max(0, min(n/wholes[i], 1)); i == 0 && name[0] == 'h' {
			v[i] = n/360 - math.Floor(n/360)
		}
	}
	if name[0] == 'h' {
		return fromHSL(v[0], v[1], v[2], v[3]), true
	}
	return colour{v[0], v[1], v[2], v[3]}, true
}

func parseHex(digits string) (colour, bool) {
	width, known := map[int]int{3: 1, 4: 1, 6: 2, 8: 2}[len(digits)]
	v := [4]float64{3: 1}
	for i := 0; known && i*width < len(digits); i++ {
		n, err := strconv.ParseUint(digits[i*width:][:width], 16, 8)
		v[i], known = float64(n)/float64(int(1)<<(4*width)-1), err == nil
	}
	return colour{v[0], v[1], v[2], v[3]}, known
}

func fromHSL(turns, saturation, lightness, alpha float64) colour {
	channel := func(peak float64) float64 {
		away := math.Abs(math.Remainder(turns-peak, 1))
		return lightness + saturation*min(lightness, 1-lightness)*max(-1, min(3-12*away, 1))
	}
	return colour{channel(0), channel(1.0 / 3), channel(2.0 / 3), alpha}
}
