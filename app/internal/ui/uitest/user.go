// Package uitest plays the part of a user in tests of anything built on the widget kit.
package uitest

import (
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
)

// A User sends input to Frame, and finds widgets through the Kit that Frame draws with.
type User struct {
	T     testing.TB
	Kit   *ui.Kit
	Frame func(ui.Input)
	Input ui.Input // what is held, and where the pointer is
}

// Wait lets time pass, then draws a frame.
func (u *User) Wait(d time.Duration) {
	u.Input.Time += d
	u.Frame(u.Input)
	u.Input.Keys = nil
	u.Input.Text = ""
	u.Input.Wheel = r2.Vec{}
	u.Input.Dropped = nil
}

// Send draws a frame with the present input, and another to let its effects show.
func (u *User) Send() {
	u.Wait(10 * time.Millisecond)
	u.Wait(10 * time.Millisecond)
}

// Until draws frames until work on other goroutines has made done true.
func (u *User) Until(what string, done func() bool) {
	u.T.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			u.T.Fatalf("gave up waiting for %s; toasts: %q", what, u.Kit.Toasts())
		}
		u.Wait(10 * time.Millisecond)
	}
	u.Send()
}

// Sees reports whether a widget is on show.
func (u *User) Sees(id string) bool {
	_, ok := u.Kit.Where(id)
	return ok
}

// Find returns the middle of a widget, scrolling to it if need be.
func (u *User) Find(id string) r2.Vec {
	u.T.Helper()
	if !u.Sees(id) {
		u.Kit.Reveal(id)
		u.Send()
	}
	r, ok := u.Kit.Where(id)
	if !ok {
		u.T.Fatalf("no widget %q among %q", id, u.Kit.IDs())
	}
	return r.Centre()
}

// Point moves the pointer.
func (u *User) Point(p r2.Vec) {
	u.Input.Pointer = p
	u.Wait(10 * time.Millisecond)
}

// Click clicks a widget.
func (u *User) Click(id string) {
	u.T.Helper()
	u.ClickAt(u.Find(id))
}

// ClickAt clicks at a point, with no warning move.
func (u *User) ClickAt(p r2.Vec) { u.Drag(p, p) }

// Drag presses the primary button at one point and releases it at another.
func (u *User) Drag(from, to r2.Vec) {
	u.Input.Buttons = ui.Primary
	u.Point(from)
	if from != to {
		u.Point(to)
	}
	u.Input.Buttons = 0
	u.Send()
}

// Press presses keys in turn.
func (u *User) Press(keys ...ui.Key) {
	for _, key := range keys {
		u.Input.Keys = []ui.Key{key}
		u.Send()
	}
}

// Type types text.
func (u *User) Type(text string) {
	u.Input.Text = text
	u.Send()
}
