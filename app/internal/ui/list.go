package ui

import (
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// List is a scrolling box of rows; *chosen is -1 when none is. Done means a double click or Enter.
// Only the rows in sight cost any time.
func (u *Kit) List(id string, r canvas.Rect, chosen *int, rows []Option) Edit {
	was, inner := *chosen, r.Inset(theme.Tight, theme.Tight)
	var edit Edit
	c := u.control(id, r, "", false, tabStop|clickFocuses, steeringKeys...)
	if c.focused {
		*chosen = u.Input.steer(was, len(rows), int(inner.H/theme.RowHeight))
		if *chosen != was {
			top := float64(*chosen) * theme.RowHeight
			u.scrolls.of(id+"/rows").show(top, top+theme.RowHeight, inner.H)
		}
		edit.Done = u.Input.take("enter")
	}
	control{focused: c.ring}.fieldBox(u, r, false)
	u.Scroll(id+"/rows", inner, func(column *canvas.Rect) {
		first := max(int((inner.Y-column.Y)/theme.RowHeight), 0)
		last := min(first+int(inner.H/theme.RowHeight)+2, len(rows))
		all := column.CutTop(float64(len(rows)) * theme.RowHeight)
		all.CutTop(float64(first) * theme.RowHeight)
		for i := first; i < last; i++ {
			row := rows[i].listRow(u, id, all.CutTop(theme.RowHeight), i == *chosen)
			if row.Pressed {
				*chosen = i
				u.Focus(id)
			}
			edit.Done = edit.Done || row.DoubleClicked
		}
	})
	edit.Changed = *chosen != was
	edit.Done = edit.Done && *chosen >= 0 && *chosen < len(rows) && !rows[*chosen].Disabled
	return edit
}

func (o Option) listRow(u *Kit, list string, r canvas.Rect, chosen bool) control {
	c := u.control(list+"/"+o.Text, r, o.Tip, o.Disabled, 0)
	if chosen {
		u.Canvas.Box(r, theme.Tight, tint(u.Theme))
	}
	c.highlight(u, r, theme.Tight)
	o.draw(u, r.Inset(theme.Pad, 0), theme.Body, u.Theme.Text)
	return c
}
