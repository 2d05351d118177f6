package theme

import (
	"math"
	"testing"

	"github.com/throngsim/throng/internal/canvas"
)

func linear(c canvas.Colour) (v [3]float64) {
	for i, channel := range [3]uint8{c.R, c.G, c.B} {
		if s := float64(channel) / 255; s <= 0.04045 {
			v[i] = s / 12.92
		} else {
			v[i] = math.Pow((s+0.055)/1.055, 2.4)
		}
	}
	return v
}

// contrast is the ratio defined by WCAG 2.
func contrast(a, b canvas.Colour) float64 {
	light := func(c canvas.Colour) float64 {
		v := linear(c)
		return 0.2126*v[0] + 0.7152*v[1] + 0.0722*v[2] + 0.05
	}
	return max(light(a)/light(b), light(b)/light(a))
}

func TestTextAndMarksStandOut(t *testing.T) {
	for _, th := range []*Theme{Dark(), Light()} {
		for name, c := range map[string]canvas.Colour{
			"text": th.Text, "muted": th.Muted, "accent": th.Accent,
			"good": th.Good, "warning": th.Warning, "bad": th.Bad, "event": th.Event,
		} {
			if got := min(contrast(c, th.Surface), contrast(c, th.Raised)); got < 4.5 {
				t.Errorf("%s: %s has contrast %.1f, want 4.5", th.Name, name, got)
			}
		}
		seen := map[canvas.Colour]bool{}
		for i := range Algorithms {
			c := th.Algorithm(i)
			seen[c] = true
			if got := min(contrast(c, th.Surface), contrast(c, th.Map.Floor), contrast(c, th.Map.Visible)); got < 3 {
				t.Errorf("%s: category %d has contrast %.1f, want 3", th.Name, i, got)
			}
		}
		if len(seen) != Algorithms || th.Algorithm(-1) != th.Algorithm(Algorithms-1) {
			t.Errorf("%s: %d different categories, want a cycle of %d", th.Name, len(seen), Algorithms)
		}
	}
}

// seenAs returns a colour in CIELAB after a linear model of someone's sight.
func seenAs(sight [3][3]float64, c canvas.Colour) [3]float64 {
	var v [3]float64
	for i, row := range sight {
		rgb := linear(c)
		v[i] = min(max(row[0]*rgb[0]+row[1]*rgb[1]+row[2]*rgb[2], 0), 1)
	}
	x := math.Cbrt((0.4124*v[0] + 0.3576*v[1] + 0.1805*v[2]) / 0.9505)
	y := math.Cbrt(0.2126*v[0] + 0.7152*v[1] + 0.0722*v[2])
	z := math.Cbrt((0.0193*v[0] + 0.1192*v[1] + 0.9505*v[2]) / 1.089)
	return [3]float64{116*y - 16, 500 * (x - y), 200 * (y - z)}
}

// The models are from Machado, Oliveira and Fernandes, "A Physiologically-based Model for
// Simulation of Color Vision Deficiency". A distance of about 2 is just noticeable.
func TestCategoriesDifferForRedGreenColourBlindReaders(t *testing.T) {
	for name, sight := range map[string][3][3]float64{
		"typical":      typical,
		"protanopia":   {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
		"deuteranopia": {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
	} {
		for _, th := range []*Theme{Dark(), Light()} {
			for i := range Algorithms {
				for j := range i {
					d := apart(sight, th.Algorithm(i), th.Algorithm(j))
					if i < Categories {
						d = min(d, apart(sight, th.Server(i), th.Server(j)))
					}
					if d < 10 {
						t.Errorf("%s theme, %s: categories %d and %d are only %.1f apart", th.Name, name, j, i, d)
					}
				}
			}
		}
	}
}

var typical = [3][3]float64{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}

func apart(sight [3][3]float64, x, y canvas.Colour) float64 {
	a, b := seenAs(sight, x), seenAs(sight, y)
	return math.Hypot(a[0]-b[0], math.Hypot(a[1]-b[1], a[2]-b[2]))
}

func TestAColourMeansOneThing(t *testing.T) {
	for _, th := range []*Theme{Dark(), Light()} {
		for i := range Categories {
			if d := min(apart(typical, th.Bad, th.Algorithm(i)), apart(typical, th.Bad, th.Server(i))); d < 35 {
				t.Errorf("%s: category %d is only %.0f from the red of trouble", th.Name, i, d)
			}
			if got := min(contrast(th.Server(i), th.Map.Floor), contrast(th.Server(i), th.OnAccent)); got < 3 {
				t.Errorf("%s: server %d has contrast %.1f, want 3", th.Name, i, got)
			}
			for j := range Algorithms {
				if d := apart(typical, th.Server(i), th.Algorithm(j)); d < 12 {
					t.Errorf("%s: server %d is only %.0f from algorithm %d", th.Name, i, d, j)
				}
			}
		}
		seen := map[canvas.Colour]bool{}
		for i := range 100 {
			seen[th.Server(i)] = true
		}
		if len(seen) != 100 {
			t.Errorf("%s: 100 sites have only %d colours", th.Name, len(seen))
		}
	}
}
