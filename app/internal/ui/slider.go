package ui

import (
	"math"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// A Slider is a label and a value that can be typed, above a track. It needs [theme.SliderHeight].
type Slider struct {
	Label, Tip string
	Unit       string
	Min, Max   float64 // the track's ends; a typed value may lie beyond them, so check it
	Log        bool    // a Min of 0 is allowed, and is the track's left end
	Whole      bool
	Percent    bool   // the value is a share, shown and typed as a percentage
	Text       string // shown in place of the value, such as "auto"
	Disabled   bool

	coarse bool // it stops only at round numbers, since any other can be typed
}

// Slider reports Changed for each new value, and Done when a drag ends or a value is typed or stepped.
// During a drag it ignores *value, so a caller that applies changes late sees no jitter.
func (u *Kit) Slider(id string, r canvas.Rect, value *float64, s Slider) Edit {
	top := r.CutTop(r.H - trackHeight)
	s.coarse = true
	edit := u.Track(id, r, value, s)
	number := Number{Unit: s.Unit, Whole: s.Whole, Percent: s.Percent, Text: s.Text, Disabled: s.Disabled, bare: true}
	width := max(canvas.Measure(number.shown(*value), theme.Body)+2*theme.Tight+2, 2*theme.Wide)
	if u.keyboard.focus == id+"/value" {
		width = max(width, top.W/3)
	}
	top.W += theme.Tight // the bare field's padding hangs outside
	if u.Number(id+"/value", top.CutRight(width).Inset(0, 1), value, number) {
		edit = Edit{Changed: true, Done: true}
	}
	u.Tip(id+"/label", top, s.Tip)
	u.Label(top, s.Label, theme.Body, canvas.Left, control{disabled: s.Disabled}.ink(u.Theme.Text))
	return edit
}

const trackHeight = 22

var trackKeys = []Key{"left", "right", "pageup", "pagedown", "home", "end"}

// Track is a slider without its label and value, as in a timeline.
func (u *Kit) Track(id string, r canvas.Rect, value *float64, s Slider) Edit {
	const knobRadius, thickness = 6.5, 4
	if s.coarse {
		s.Tip = "" // the label has it
	}
	c := u.control(id, r, s.Tip, s.Disabled, tabStop, trackKeys...)
	travel := r.Inset(knobRadius, 0)
	var edit Edit
	switch {
	case c.Held || c.Released:
		if c.Pressed {
			u.sliding = *value
		}
		*value = s.valueAt((c.Pointer.X - travel.X) / max(travel.W, 1))
		edit = Edit{Changed: *value != u.sliding, Done: c.Released}
		u.sliding = *value
	case c.focused:
		was := *value
		*value = s.stepByKeys(&u.Input, was)
		edit = Edit{Changed: *value != was, Done: *value != was}
	}

	x := travel.X + s.shareOf(*value)*travel.W
	bar := centred(r, r.W, thickness)
	u.Canvas.Box(bar, thickness/2, c.ink(u.Theme.Track))
	u.Canvas.Box(bar.CutLeft(x-r.X), thickness/2, c.ink(u.Theme.Accent))
	knob := centred(canvas.Rect{X: x, Y: r.Y, H: r.H}, 2*knobRadius, 2*knobRadius)
	if c.Hovered || c.Held {
		u.Canvas.Box(knob.Inset(-theme.Tight, -theme.Tight), knobRadius+theme.Tight, tint(u.Theme))
	}
	fill := u.Theme.Knob
	if c.Held {
		fill = u.Theme.Accent
	} else if c.disabled {
		fill = u.Theme.Disabled
	}
	u.Canvas.Box(knob.Inset(-1, -1), knobRadius+1, u.Theme.Outline)
	u.Canvas.Box(knob, knobRadius, fill)
	c.focusRing(u, knob, knobRadius)
	return edit
}

func (s Slider) stepByKeys(in *Input, value float64) float64 {
	for i, by := range []float64{-0.01, 0.01, 0.1, -0.1, -1, 1} {
		for in.take(trackKeys[i]) {
			value = s.stepped(value, by)
		}
	}
	return value
}

// stepped moves the value by a share of the track, or further if rounding would leave it where it is.
func (s Slider) stepped(value, by float64) float64 {
	for share := s.shareOf(value) + by; ; share += by {
		if next := s.valueAt(share); (next-value)*by > 0 {
			return next
		}
		if share <= 0 || share >= 1 {
			return value
		}
	}
}

// logFloor is where a logarithmic track starts.
func (s Slider) logFloor() float64 {
	if s.Min > 0 {
		return s.Min
	}
	return s.Max / 1000
}

func (s Slider) shareOf(value float64) float64 {
	share := (value - s.Min) / (s.Max - s.Min)
	if s.Log {
		share = math.Log(value/s.logFloor()) / math.Log(s.Max/s.logFloor())
	}
	if math.IsNaN(share) {
		return 0
	}
	return min(max(share, 0), 1)
}

// valueAt returns a round value at a share of the track.
func (s Slider) valueAt(share float64) float64 {
	if share <= 0 || s.Max <= s.Min {
		return s.Min
	}
	if share >= 1 {
		return s.Max
	}
	value, grain := s.Min+share*(s.Max-s.Min), (s.Max-s.Min)/50
	if s.Log {
		value = s.logFloor() * math.Pow(s.Max/s.logFloor(), share)
		grain = value / 10
	}
	if s.Whole && !s.coarse {
		grain = 1
	}
	exponent := int(math.Floor(math.Log10(grain)))
	if s.Whole {
		exponent = max(exponent, 0)
	}
	if exponent < 0 { // dividing by a whole power of ten gives the nearest float to the decimal
		value = math.Round(value*math.Pow10(-exponent)) / math.Pow10(-exponent)
	} else {
		value = math.Round(value/math.Pow10(exponent)) * math.Pow10(exponent)
	}
	return min(max(value, s.Min), s.Max)
}
