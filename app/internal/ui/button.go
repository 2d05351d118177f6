package ui

import (
	"math"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// A Button shows an icon, a text or both.
type Button struct {
	Text       string
	Icon       Icon
	IconColour canvas.Colour // the text's colour if left out
	Tip        string
	Primary    bool // filled with the accent
	Bare       bool // no outline, as in a toolbar
	Selected   bool // tinted, as the current tool is
	Disabled   bool
}

// Width returns the width that suits the button.
func (b Button) Width() float64 {
	if b.Text == "" {
		return theme.ControlHeight + theme.Tight
	}
	return math.Ceil(b.contentWidth()) + 2*theme.Pad + theme.Tight
}

func (b Button) contentWidth() float64 {
	w := canvas.Measure(b.Text, theme.Body)
	if b.Icon != nil {
		w += iconAdvance
	}
	return w
}

// Button reports whether it was pressed.
func (u *Kit) Button(id string, r canvas.Rect, b Button) bool {
	c, t := u.pressable(id, r, b.Tip, b.Disabled), u.Theme
	ink := t.Text
	switch {
	case b.Primary:
		u.Canvas.Box(r, theme.Radius, c.ink(t.Accent))
		ink = t.OnAccent
	case b.Selected:
		u.Canvas.Box(r, theme.Radius, c.ink(tint(u.Theme)))
		ink = t.Accent
	case !b.Bare:
		u.Canvas.Border(r, theme.Radius, theme.Hairline, c.ink(t.Outline))
	}
	c.highlight(u, r, theme.Radius)
	if b.IconColour.A == 0 {
		b.IconColour = ink
	}
	if b.Text == "" {
		b.Icon.Draw(u.Canvas, r.Centre(), c.ink(b.IconColour))
		return c.activated
	}
	content := centred(r, min(b.contentWidth()+1, r.W-2*theme.Tight), r.H)
	b.Icon.lead(u.Canvas, &content, c.ink(b.IconColour))
	u.Label(content, b.Text, theme.Body, canvas.Left, c.ink(ink))
	return c.activated
}

// tint is the background of whatever is selected.
func tint(t *theme.Theme) canvas.Colour { return canvas.Fade(t.Accent, 0.18) }
