package svg

import (
	"math"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
	"golang.org/x/image/colornames"
)

// A colour's channels run from 0 to 1. The zero value is transparent.
type colour struct {
	colorful.Color
	alpha float64
}

// brightness weighs the squares of the channels, so that vivid red or magenta is not dark.
func (c colour) brightness() float64 {
	return math.Sqrt(0.299*c.R*c.R + 0.587*c.G*c.G + 0.114*c.B*c.B)
}

// parseColour reads a CSS colour: a name, hexadecimal digits, rgb() or hsl(). Of lab() and its kin
// it takes only the lightness.
func parseColour(text string) (colour, bool) {
	text = strings.ToLower(text)
	text, _, _ = strings.Cut(text, " icc-color")
	if named, ok := colornames.Map[text]; ok {
		c, _ := colorful.MakeColor(named)
		return colour{c, 1}, true
	}
	if strings.HasPrefix(text, "#") {
		return parseHex(text)
	}
	name, list, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	words := strings.FieldsFunc(list, func(c rune) bool { return strings.ContainsRune(" ,/", c) })
	if whole := map[string]float64{"lab": 100, "lch": 100, "oklab": 1, "oklch": 1}[name]; whole > 0 && len(words) >= 3 {
		lightness, _, err := parseLength(words[0], whole)
		return colour{colorful.Lab(max(0, min(lightness/whole, 1)), 0, 0).Clamped(), parseOpacity(strings.Join(words[3:], ""))}, err == nil
	}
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
		v[i] = max(0, min(n/wholes[i], 1))
		if i == 0 && name[0] == 'h' {
			v[i] = n/360 - math.Floor(n/360)
		}
	}
	if name[0] == 'h' {
		return colour{colorful.Hsl(360*v[0], v[1], v[2]), v[3]}, true
	}
	return colour{colorful.Color{R: v[0], G: v[1], B: v[2]}, v[3]}, true
}

// parseHex reads #rgb or #rrggbb, perhaps followed by as many digits of opacity as a channel has.
func parseHex(text string) (colour, bool) {
	alpha := 1.0
	if digits := len(text) - 1; digits == 4 || digits == 8 {
		split := len(text) - digits/4
		grey, err := colorful.Hex("#" + strings.Repeat(text[split:], 3))
		if err != nil {
			return colour{}, false
		}
		text, alpha = text[:split], grey.R
	}
	c, err := colorful.Hex(text)
	return colour{c, alpha}, err == nil
}
