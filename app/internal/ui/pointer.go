package ui

import (
	"slices"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
)

const (
	dragSlop        = 4 // pixels that a click may wander
	doubleClickTime = 400 * time.Millisecond
)

// A pointer is the state of the mouse, which [Kit.Begin] brings up to date.
type pointer struct {
	over, wheelOver   string // the top widget under the pointer, and the top one that takes the wheel
	holder            string // the widget on which the held button went down
	button            Buttons
	pressed, released bool // in this frame
	delta             r2.Vec
	pressAt           r2.Vec
	pressTime         time.Duration
	presses           int // in quick succession at one place
	dragged           bool
}

// route follows the pointer from one frame's input to the next, over the widgets that the user saw.
func (p *pointer) route(previous, in Input, widgets []widget) {
	p.over, p.wheelOver = "", ""
	for _, w := range slices.Backward(widgets) {
		if w.role&passive != 0 || !w.visible.Contains(in.Pointer) {
			continue
		}
		if p.over == "" {
			p.over = w.id
		}
		if w.role&takesWheel != 0 {
			p.wheelOver = w.id
			break
		}
	}
	p.delta = r2.Sub(in.Pointer, previous.Pointer)
	p.pressed = previous.Buttons == 0 && in.Buttons != 0
	p.released = previous.Buttons != 0 && in.Buttons == 0
	strayed := r2.Norm(r2.Sub(in.Pointer, p.pressAt)) > dragSlop
	switch {
	case p.pressed:
		if strayed || p.dragged || in.Time-p.pressTime > doubleClickTime || in.Buttons != p.button {
			p.presses = 0
		}
		p.presses++
		p.holder = p.over
		p.button = in.Buttons
		p.pressAt = in.Pointer
		p.pressTime = in.Time
		p.dragged = false
	case previous.Buttons != 0 && strayed && !p.dragged:
		p.dragged = true
		p.delta = r2.Sub(in.Pointer, p.pressAt)
	}
}

// A Gesture is what the pointer is doing to one widget in this frame.
type Gesture struct {
	Pointer r2.Vec
	Mods    Mods
	Hovered bool // the pointer is over the widget, with nothing in between

	Button   Buttons // the one that went down on the widget
	Origin   r2.Vec  // where it went down
	Pressed  bool    // it went down in this frame
	Held     bool    // it is down, wherever the pointer is now
	Released bool    // it came up in this frame

	Dragging      bool   // the pointer has left Origin; still true in the frame of the release
	Drag          r2.Vec // movement in this frame while dragging
	Clicked       bool   // the primary button was released without a drag
	DoubleClicked bool   // Clicked, for the second time running

	Wheel r2.Vec
}

// Area is a bare region, such as a map, that draws nothing and reports the pointer.
// Widgets drawn later take the pointer from it.
func (u *Kit) Area(id string, r canvas.Rect) Gesture {
	u.place(id, r, takesWheel)
	return u.gesture(id)
}

func (u *Kit) gesture(id string) Gesture {
	p := &u.pointer
	g := Gesture{Pointer: u.Input.Pointer, Mods: u.Input.Mods}
	g.Hovered = p.over == id && (p.holder == "" || p.holder == id)
	if p.wheelOver == id {
		g.Wheel = u.Input.Wheel
	}
	if p.holder != id {
		return g
	}
	g.Button, g.Origin = p.button, p.pressAt
	g.Pressed = p.pressed
	g.Held = !p.released
	g.Released = p.released
	g.Dragging = p.dragged
	if g.Dragging {
		g.Drag = p.delta
	}
	g.Clicked = p.released && !p.dragged && p.button == Primary
	g.DoubleClicked = g.Clicked && p.presses%2 == 0
	return g
}
