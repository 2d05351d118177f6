// Package ui is a small immediate-mode widget kit on a [canvas.Canvas].
//
// Each frame calls [Kit.Begin], then a method for each widget with an id and a rectangle, then
// [Kit.End]. A widget draws itself and reports what the user did to it. Whatever was drawn later
// lies on top and gets the pointer first, so draw dialogs last.
package ui

import (
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// A Kit holds the little state that widgets keep between frames. The zero value is ready to use.
// It belongs to the goroutine that draws.
type Kit struct {
	// Canvas, Theme and Input are those of the current frame.
	Canvas canvas.Canvas
	Theme  *theme.Theme
	Input  Input

	// Clipboard is what fields, and anything else, copy to and paste from.
	Clipboard Copier

	placed, before []widget // in drawing order: this frame's and the last finished frame's
	pointer        pointer
	keyboard       keyboard
	clip           canvas.Rect
	dialog         string // the dialog being drawn, if any
	cursor         Cursor
	wakeAt         time.Duration

	editing textEdit
	sliding float64 // the value under the slider being dragged
	scrolls scrolls
	reveal  string // a widget to be scrolled into view
	menu    menu
	tip     tooltip
	toasts  toasts
}

// A widget is the record of something drawn. Input is routed by the last frame's records,
// which is how a widget knows about the pop-ups that will be drawn over it.
type widget struct {
	id      string
	rect    canvas.Rect
	visible canvas.Rect // rect, clipped
	dialog  string
	role    role
	keys    []Key // those that it takes from the shortcuts while it has the focus
}

type role uint8

const (
	tabStop      role = 1 << iota
	clickFocuses      // buttons lack this, so that Space stays a shortcut after a click
	takesText
	takesWheel
	passive // only there to be found by id
)

const never = time.Duration(math.MaxInt64)

// Begin starts a frame.
func (u *Kit) Begin(in Input, c canvas.Canvas, t *theme.Theme) {
	previous := u.Input
	in.Keys = slices.Clone(in.Keys)
	u.Canvas = c
	u.Theme = t
	u.Input = in
	u.clip = canvas.Bounds(c)
	u.cursor = Arrow
	u.wakeAt = never
	u.placed = u.placed[:0]
	u.tip.wanted = hint{}
	if in.Buttons != previous.Buttons || in.Wheel != (r2.Vec{}) || len(in.Keys)+len(in.Text)+len(in.Dropped) > 0 {
		u.Wake(0) // what this input changes may already have been drawn
	}
	u.Clipboard.system = in.Clipboard
	u.pointer.route(previous, in, u.before)
	u.menu.steer(u)
	u.keyboard.route(u)
}

// End draws the pop-ups and finishes the frame.
func (u *Kit) End() {
	u.toasts.draw(u)
	u.menu.draw(u)
	u.tip.draw(u)
	if u.Input.Buttons == 0 {
		u.pointer.holder = ""
	}
	if len(u.placed) != len(u.before) {
		u.Wake(0) // the pointer may now be over something else
	}
	u.placed, u.before = u.before, u.placed
}

// NeedsFrame reports whether the picture would change at the given time with no new input.
func (u *Kit) NeedsFrame(now time.Duration) bool { return now >= u.wakeAt }

// Wake asks for another frame after the delay.
func (u *Kit) Wake(after time.Duration) { u.wakeAt = min(u.wakeAt, u.Input.Time+after) }

// Cursor returns the shape that the pointer should have.
func (u *Kit) Cursor() Cursor { return u.cursor }

// SetCursor chooses the pointer's shape for this frame.
func (u *Kit) SetCursor(c Cursor) { u.cursor = c }

// Where returns the visible part of a widget in the last finished frame. The parts of a widget
// have ids such as "views/Plan" (a tab or an option, by its text) and "budget/value".
func (u *Kit) Where(id string) (canvas.Rect, bool) {
	w := find(u.before, id)
	return w.visible, !w.visible.Empty()
}

// IDs lists the widgets of the last finished frame, including those scrolled out of sight.
func (u *Kit) IDs() []string {
	ids := make([]string, len(u.before))
	for i, w := range u.before {
		ids[i] = w.id
	}
	return ids
}

// Mark gives a rectangle an id for [Kit.Where], without taking any input.
func (u *Kit) Mark(id string, r canvas.Rect) { u.place(id, r, passive) }

// Clipped runs draw with its marks and its widgets confined to r.
func (u *Kit) Clipped(r canvas.Rect, draw func()) {
	outer := u.clip
	u.clip = outer.Intersect(r)
	restore := u.Canvas.Clip(u.clip)
	draw()
	u.Canvas.Clip(restore)
	u.clip = outer
}

func (u *Kit) place(id string, r canvas.Rect, role role, keys ...Key) {
	u.placed = append(u.placed, widget{id, r, r.Intersect(u.clip), u.dialog, role, keys})
}

func find(widgets []widget, id string) widget {
	for _, w := range widgets {
		if w.id == id {
			return w
		}
	}
	return widget{}
}
