package ui

import (
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// A control is the state that decides how any widget looks.
type control struct {
	Gesture
	focused, ring, disabled bool
	activated               bool // by a click, Space or Enter
}

// An Edit is what the user did to a value in this frame.
type Edit struct {
	Changed bool
	Done    bool // a drag ended, or Enter was pressed
}

var activatingKeys = []Key{"space", "enter"}

func (u *Kit) control(id string, r canvas.Rect, tip string, disabled bool, role role, keys ...Key) control {
	if disabled {
		role = 0
	}
	u.place(id, r, role, keys...)
	c := control{Gesture: u.gesture(id), focused: u.keyboard.focus == id}
	c.ring = c.focused && u.keyboard.ring
	if c.Hovered || c.ring {
		u.tip.offer(r, tip)
	}
	if disabled {
		return control{disabled: true}
	}
	if c.Button != Primary {
		c.Gesture = Gesture{Pointer: c.Pointer, Mods: c.Mods, Hovered: c.Hovered}
	}
	if c.Hovered {
		u.cursor = Hand
	}
	c.activated = c.Released && c.Hovered
	return c
}

// pressable is a control that a click, Space or Enter sets off.
func (u *Kit) pressable(id string, r canvas.Rect, tip string, disabled bool) control {
	c := u.control(id, r, tip, disabled, tabStop, activatingKeys...)
	c.activated = c.activated || c.focused && (u.Input.take("space") || u.Input.take("enter"))
	return c
}

// highlight draws the hover, pressed and focused looks over r.
func (c control) highlight(u *Kit, r canvas.Rect, radius float64) {
	switch {
	case c.Held && c.Hovered:
		u.Canvas.Box(r, radius, u.Theme.Pressed)
	case c.Hovered:
		u.Canvas.Box(r, radius, u.Theme.Hover)
	}
	c.focusRing(u, r, radius)
}

func (c control) focusRing(u *Kit, r canvas.Rect, radius float64) {
	const reach = 3
	if c.ring {
		u.Canvas.Border(r.Inset(-reach, -reach), radius+reach, theme.LineWidth, u.Theme.Accent)
	}
}

// ink dims a colour on a disabled control.
func (c control) ink(colour canvas.Colour) canvas.Colour {
	if c.disabled {
		return canvas.Fade(colour, 0.38)
	}
	return colour
}

// centred returns a rectangle of the given size in the middle of r.
func centred(r canvas.Rect, w, h float64) canvas.Rect {
	return canvas.Rect{X: r.X + (r.W-w)/2, Y: r.Y + (r.H-h)/2, W: w, H: h}
}
