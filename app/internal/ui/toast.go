package ui

import (
	"slices"
	"time"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// A Tone is the kind of news in a toast.
type Tone uint8

// The tones.
const (
	Notice Tone = iota
	Success
	Warning
	Failure
)

const (
	maxToasts     = 4
	maxToastWidth = 520
)

// toasts are the messages on show, oldest first.
type toasts []toast

type toast struct {
	tone  Tone
	text  string
	until time.Duration // 0 until it is first drawn
}

// Toast shows a message for long enough to read it, or until it is clicked. It may be called between frames.
func (u *Kit) Toast(tone Tone, text string) {
	u.toasts = slices.DeleteFunc(u.toasts, func(t toast) bool { return t.text == text })
	u.toasts = append(u.toasts, toast{tone: tone, text: text})
	u.toasts = u.toasts[max(len(u.toasts)-maxToasts, 0):]
	u.Wake(0)
}

// Toasts returns the messages on show, oldest first.
func (u *Kit) Toasts() []string {
	texts := make([]string, len(u.toasts))
	for i, t := range u.toasts {
		texts[i] = t.text
	}
	return texts
}

func (t toast) readingTime() time.Duration {
	d := 2500*time.Millisecond + time.Duration(len(t.text))*40*time.Millisecond
	if t.tone >= Warning {
		d *= 2
	}
	return d
}

func (all *toasts) draw(u *Kit) {
	now := u.Input.Time
	*all = slices.DeleteFunc(*all, func(t toast) bool {
		return t.until != 0 && now >= t.until || u.gesture("toast/"+t.text).Clicked
	})
	stack := canvas.Bounds(u.Canvas)
	stack.CutBottom(theme.Tight)
	if u.keyboard.topmost == "" { // clear of the bottom bar, unless a dialog's buttons need the room
		stack.CutBottom(theme.BarHeight + 3*theme.Wide)
	}
	for i, t := range slices.Backward(*all) {
		if t.until == 0 || u.gesture("toast/"+t.text).Hovered {
			(*all)[i].until = now + t.readingTime()
		}
		u.Wake((*all)[i].until - now)
		size := TextSize(t.text, theme.Body, min(maxToastWidth, stack.W-4*theme.Wide))
		row := stack.CutBottom(size.Y + 2*theme.Pad)
		stack.CutBottom(theme.Gap)
		r := centred(row, size.X+iconAdvance+2*theme.Pad+theme.Tight, row.H)
		u.Card("toast/"+t.text, r)
		r = r.Inset(theme.Pad, theme.Pad)
		[]Icon{IconInfo, IconTick, IconWarning, IconWarning}[t.tone].lead(u.Canvas, &r,
			[]canvas.Colour{u.Theme.Accent, u.Theme.Good, u.Theme.Warning, u.Theme.Bad}[t.tone])
		r.CutLeft(theme.Tight)
		u.Paragraph(&r, t.text, theme.Body, u.Theme.Text)
	}
}
