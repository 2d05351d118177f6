package ui

import (
	"math"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// A Dropdown chooses one of its options from a menu.
type Dropdown struct {
	Options  []Option
	Text     string // shown when no option is chosen
	Prefix   string // before the chosen text, such as "Client: "
	Tip      string
	Bare     bool // as a panel's title: bold, unboxed, and no wider than its text
	Disabled bool
}

// Dropdown reports whether the user picked an option, even the one already chosen.
func (u *Kit) Dropdown(id string, r canvas.Rect, chosen *int, d Dropdown) bool {
	font := theme.Body
	pad := float64(theme.Pad)
	shown := d.shown(*chosen)
	if d.Bare {
		font, pad = theme.Title, theme.Tight
		r.W = min(r.W, d.Width(*chosen))
	}
	c := u.pressable(id, r, d.Tip, d.Disabled)
	if !d.Bare {
		u.Canvas.Box(r, theme.Radius, c.ink(u.Theme.Field))
		u.Canvas.Border(r, theme.Radius, theme.Hairline, c.ink(u.Theme.Outline))
	}
	c.highlight(u, r, theme.Radius)
	inner := r
	inner.CutLeft(pad)
	IconDown.Draw(u.Canvas, inner.CutRight(theme.IconSize+pad).Centre(), c.ink(u.Theme.Muted))
	shown.draw(u, inner, font, u.Theme.Text)

	i, picked := u.menu.offer(u, id, r, d.Options, *chosen, c.activated)
	if picked {
		*chosen = i
	}
	return picked
}

// Width returns the width that a bare drop-down takes.
func (d Dropdown) Width(chosen int) float64 {
	return math.Ceil(d.shown(chosen).width(theme.Title)) + theme.IconSize + 3*theme.Tight
}

func (d Dropdown) shown(chosen int) Option {
	if chosen < 0 || chosen >= len(d.Options) {
		return Option{Text: d.Text, Disabled: d.Disabled}
	}
	o := d.Options[chosen]
	return Option{Text: d.Prefix + o.Text, Icon: o.Icon, Colour: o.Colour, Disabled: d.Disabled}
}

// MenuButton is a button that opens a menu of commands. It returns the one picked.
func (u *Kit) MenuButton(id string, r canvas.Rect, b Button, commands []Option) (index int, picked bool) {
	return u.menu.offer(u, id, r, commands, -1, u.Button(id, r, b))
}

// ContextMenu opens a menu of commands at the pointer, and returns the one picked. Call it in every frame.
func (u *Kit) ContextMenu(id string, open bool, commands []Option) (index int, picked bool) {
	anchor := u.menu.anchor
	if open {
		anchor = canvas.Rect{X: u.Input.Pointer.X, Y: u.Input.Pointer.Y}
	}
	return u.menu.offer(u, id, anchor, commands, -1, open)
}
