package desk

import (
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
)

// Present switches presentation mode: no sidebar, larger text, and the whole screen.
func (d *Desk) Present(on bool) { d.presenting = on }

// FullScreen reports whether the window should fill the screen.
func (d *Desk) FullScreen() bool { return d.presenting }

// magnified returns the canvas to lay the window out on. In presentation mode that is as small as
// the panels allow, so that all on it is as large as can be.
func (d *Desk) magnified(c canvas.Canvas) canvas.Canvas {
	const leastWidth, leastHeight = 860, 580
	if d.lens.By = 1; !d.presenting {
		return c
	}
	d.lens.Under, d.lens.By = c, max(min(c.Size().X/leastWidth, c.Size().Y/leastHeight), 1)
	return &d.lens
}

// presentationBar takes the place of the top bar's commands.
func (d *Desk) presentationBar(bar canvas.Rect) {
	if d.barButton("present/leave", &bar, ui.Button{Icon: ui.IconClose, Bare: true, Tip: "Leave presentation mode (F5)"}) {
		d.presenting = false
	}
	if d.studio.take != nil {
		d.recordButton(&bar, true)
	}
}
