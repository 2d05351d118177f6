package ui

import (
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// A Check is a tick box that can double as a legend's swatch.
type Check struct {
	Label, Tip string
	Note       string        // muted, at the right; left out when there is no room
	Colour     canvas.Colour // the accent if left out
	Disabled   bool
}

// Check reports whether the user flipped it.
func (u *Kit) Check(id string, r canvas.Rect, on *bool, k Check) bool {
	const radius = 4
	c := u.pressable(id, r, k.Tip, k.Disabled)
	if c.activated {
		*on = !*on
	}
	if k.Colour.A == 0 {
		k.Colour = u.Theme.Accent
	}
	c.highlight(u, r.Inset(-theme.Tight, 1), theme.Radius)
	box := centred(r.CutLeft(theme.IconSize), theme.IconSize, theme.IconSize)
	ink := u.Theme.Muted
	if *on {
		ink = u.Theme.Text
		u.Canvas.Box(box, radius, c.ink(k.Colour))
		IconTick.Draw(u.Canvas, box.Centre(), u.Theme.OnAccent)
	} else {
		u.Canvas.Border(box, radius, theme.WallWidth, c.ink(k.Colour))
	}
	r.CutLeft(theme.Gap)
	u.Label(r, k.Label, theme.Body, canvas.Left, c.ink(ink))
	if canvas.Measure(k.Label, theme.Body)+theme.Gap+canvas.Measure(k.Note, theme.Note) <= r.W {
		u.Label(r, k.Note, theme.Note, canvas.Right, c.ink(u.Theme.Muted))
	}
	return c.activated
}
