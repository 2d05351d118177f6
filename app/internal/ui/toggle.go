package ui

import (
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// A Toggle is a labelled switch.
type Toggle struct {
	Label, Tip string
	Disabled   bool
}

// Toggle reports whether the user flipped it.
func (u *Kit) Toggle(id string, r canvas.Rect, on *bool, t Toggle) bool {
	const width, height = 32, 18
	c := u.pressable(id, r, t.Tip, t.Disabled)
	if c.activated {
		*on = !*on
	}
	track := centred(r.CutRight(width), width, height)
	r.CutRight(theme.Gap)
	u.Label(r, t.Label, theme.Body, canvas.Left, c.ink(u.Theme.Text))

	knob, colour := track, u.Theme.Track
	if *on {
		knob.X, colour = track.Right()-height, u.Theme.Accent
	}
	knob.W = height
	u.Canvas.Box(track, height/2, c.ink(colour))
	c.highlight(u, track, height/2)
	u.Canvas.Box(knob.Inset(2, 2), height/2-2, c.ink(u.Theme.Knob))
	return c.activated
}
