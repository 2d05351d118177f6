package ui

import (
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// A Field is one line of editable text.
type Field struct {
	Placeholder, Tip string
	Disabled         bool
}

// Field updates *text as the user types. Done means Enter; Escape puts back the text it started with.
// A caller may ignore the text until Done.
func (u *Kit) Field(id string, r canvas.Rect, text *string, f Field) Edit {
	c := u.control(id, r, f.Tip, f.Disabled, tabStop|clickFocuses|takesText)
	inner := r.Inset(theme.Gap, 0)
	var edit Edit
	if c.focused {
		u.editing.begin(id, *text)
		was := string(u.editing.text)
		if *text != was && *text != u.editing.given {
			u.editing.reset(id, *text) // the caller changed it
			was = *text
		}
		u.editing.given = *text
		edit.Done = u.editing.apply(u, c, inner, false)
		edit.Changed = string(u.editing.text) != was
		*text = string(u.editing.text)
		if edit.Done && u.dialog == "" {
			u.keyboard.focus = ""
		}
	}
	c.fieldBox(u, r, false)
	if *text == "" {
		u.Label(inner, f.Placeholder, theme.Body, canvas.Left, c.ink(u.Theme.Disabled))
	}
	if c.focused {
		u.editing.draw(u, inner)
	} else {
		u.Label(inner, *text, theme.Body, canvas.Left, c.ink(u.Theme.Text))
	}
	u.editing.end(u, id)
	return edit
}

func (c control) fieldBox(u *Kit, r canvas.Rect, bare bool) {
	if c.Hovered {
		u.cursor = Beam
	}
	outline := u.Theme.Outline
	switch {
	case c.focused:
		outline = u.Theme.Accent
	case c.Hovered && !bare:
		outline = u.Theme.Muted
	case bare && !c.Hovered:
		return
	}
	u.Canvas.Box(r, theme.Radius, c.ink(u.Theme.Field))
	u.Canvas.Border(r, theme.Radius, theme.Hairline, c.ink(outline))
}
