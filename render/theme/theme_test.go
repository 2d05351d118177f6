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
		for i := range Categories {
			c := th.Algorithm(i)
			seen[c] = true
			if got := min(contrast(c, th.Surface), contrast(c, th.Map.Floor), contrast(c, th.Map.Visible)); got < 3 {
				t.Errorf("%s: category %d has contrast %.1f, want 3", th.Name, i, got)
			}
		}
		if len(seen) != Categories || th.Algorithm(-1) != th.Algorithm(Categories-1) {
			t.Errorf("%s: %d different categories, want a cycle of %d", th.Name, len(seen), Categories)
		}
	}
}
