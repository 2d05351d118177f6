package ui

import (
	"time"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

const (
	tipDelay    = 500 * time.Millisecond
	maxTipWidth = 280
)

type hint struct {
	about canvas.Rect
	text  string
}

// A tooltip is the one hint that may show. A hint appears once it has been wanted in every frame for a while.
type tooltip struct {
	wanted, waiting hint
	since           time.Duration
	dismissed       bool // by a press, until the pointer moves to something else
}

// Tip gives a tooltip to a rectangle that is no widget, such as a label.
func (u *Kit) Tip(id string, r canvas.Rect, text string) {
	u.place(id, r, 0)
	if u.gesture(id).Hovered {
		u.tip.offer(r, text)
	}
}

func (t *tooltip) offer(about canvas.Rect, text string) {
	if text != "" {
		t.wanted = hint{about, text}
	}
}

func (t *tooltip) draw(u *Kit) {
	if t.wanted.about != t.waiting.about {
		t.since, t.dismissed = u.Input.Time, false
	}
	t.waiting = t.wanted
	t.dismissed = t.dismissed || u.Input.Buttons != 0
	if t.wanted.text == "" || t.dismissed {
		return
	}
	if wait := t.since + tipDelay - u.Input.Time; wait > 0 {
		u.Wake(wait)
		return
	}
	size := TextSize(t.wanted.text, theme.Note, maxTipWidth)
	screen, about := canvas.Bounds(u.Canvas).Inset(theme.Gap, theme.Gap), t.wanted.about
	r := centred(about, size.X+2*theme.Gap, size.Y+2*theme.Tight+2)
	r.X = max(min(r.X, screen.Right()-r.W), screen.X)
	r.Y = about.Bottom() + theme.Radius
	if r.Bottom() > screen.Bottom() {
		r.Y = about.Y - theme.Radius - r.H
	}
	drawRaised(u.Canvas, u.Theme, r)
	text := r.Inset(theme.Gap, theme.Tight+1)
	u.Paragraph(&text, t.wanted.text, theme.Note, u.Theme.Text)
}
