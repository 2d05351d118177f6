package ui

import (
	"cmp"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// An Option is one tab, or one row of a menu or a list.
type Option struct {
	Text     string
	Note     string // muted, at the right of a row
	Tip      string
	Icon     Icon
	Colour   canvas.Colour // a dot before the text, or the icon's colour
	Disabled bool
	// In a menu, ID takes the text's place in the row's id, and a Heading names the rows that follow it.
	ID      string
	Heading bool
}

func (o Option) id() string { return cmp.Or(o.ID, o.Text) }

// Options makes plain options of texts.
func Options(texts ...string) []Option {
	options := make([]Option, len(texts))
	for i, text := range texts {
		options[i].Text = text
	}
	return options
}

// Tabs shares r equally among the options, and reports whether the user chose another.
func (u *Kit) Tabs(id string, r canvas.Rect, chosen *int, tabs []Option) bool {
	was, width := *chosen, r.W/float64(len(tabs))
	for i, tab := range tabs {
		box := r.CutLeft(width).Inset(1, 0)
		c := u.pressable(id+"/"+tab.id(), box, tab.Tip, tab.Disabled)
		ink := u.Theme.Muted
		if i == was {
			u.Canvas.Box(box, theme.Radius, c.ink(tint(u.Theme)))
			ink = u.Theme.Accent
		}
		if c.activated {
			*chosen = i
		}
		c.highlight(u, box, theme.Radius)
		u.Label(box, tab.Text, theme.Title, canvas.Centre, c.ink(ink))
	}
	return *chosen != was
}

// draw shows the option's swatch, text and note.
func (o Option) draw(u *Kit, r canvas.Rect, f canvas.Font, ink canvas.Colour) {
	c := control{disabled: o.Disabled}
	switch {
	case o.Colour.A != 0 && o.Icon == nil:
		IconDot.lead(u.Canvas, &r, c.ink(o.Colour))
	case o.Colour.A != 0:
		o.Icon.lead(u.Canvas, &r, c.ink(o.Colour))
	default:
		o.Icon.lead(u.Canvas, &r, c.ink(u.Theme.Muted))
	}
	u.Label(r, o.Text, f, canvas.Left, c.ink(ink))
	r.CutLeft(canvas.Measure(o.Text, f) + theme.Wide)
	if r.W >= min(canvas.Measure(o.Note, theme.Note), 2*theme.Wide) {
		u.Label(r, o.Note, theme.Note, canvas.Right, c.ink(u.Theme.Muted))
	}
}

func (o Option) width(f canvas.Font) float64 {
	w := canvas.Measure(o.Text, f) + 1
	if o.Icon != nil || o.Colour.A != 0 {
		w += iconAdvance
	}
	if o.Note != "" {
		w += theme.Wide + canvas.Measure(o.Note, theme.Note)
	}
	return w
}
