package editor

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
)

// strokeKeys takes the keys that act on a stroke in hand, and reports whether there was one.
// A number gives the next length, and two with an x between them give a rectangle's size.
func (e *Editor) strokeKeys(u *ui.Kit) bool {
	const longest = 24
	allowed := "0123456789.,"
	if e.typed != "" {
		allowed += "xX*"
	}
	switch text := u.TakeText(allowed); {
	case text != "":
		e.typed += strings.NewReplacer(",", ".", "X", "x", "*", "x").Replace(text)
		e.typed = e.typed[:min(len(e.typed), longest)]
	case e.typed != "" && u.Shortcut("backspace", "delete"):
		e.typed = e.typed[:len(e.typed)-1]
	case e.typed != "" && u.Shortcut("escape"):
		e.typed = ""
	case e.typed != "" && u.Shortcut("enter"):
		size, _ := e.typedSize()
		e.entered = size.X > 0
		if !e.entered {
			u.Toast(ui.Failure, strconv.Quote(e.typed)+" is not a length, such as 4.5, nor a size, such as 8x5.")
		}
	case u.Shortcut("enter"):
		e.finishPath(false)
	case u.Shortcut("backspace", "delete", "ctrl+z"):
		e.points = e.points[:len(e.points)-1]
	default:
		return false
	}
	return true
}

// typedSize returns what was typed, with a lone length standing for both sides. It is zero if that makes no sense.
func (e *Editor) typedSize() (size r2.Vec, boxed bool) {
	const longest = 1e9
	first, second, boxed := strings.Cut(e.typed, "x")
	if second == "" {
		second = first
	}
	size.X, _ = strconv.ParseFloat(first, 64) // 0 if it is no number
	size.Y, _ = strconv.ParseFloat(second, 64)
	if min(size.X, size.Y) <= 0 || max(size.X, size.Y) > longest {
		return r2.Vec{}, false
	}
	return size, boxed
}

// obeyTyped moves the cursor to the typed length or size from the last point, on the pointer's side
// of it. It reports whether anything was typed.
func (e *Editor) obeyTyped() bool {
	size, boxed := e.typedSize()
	if size.X == 0 {
		return false
	}
	from := e.points[len(e.points)-1]
	heading := edge{a: from, b: e.cursor.at}.direction()
	switch {
	case e.tool == RoundRoom:
		size = r2.Scale(size.X/2, heading)
	case boxed || e.tool == Room || e.tool == Start:
		size = r2.Vec{X: math.Copysign(size.X, heading.X), Y: math.Copysign(size.Y, heading.Y)}
	default:
		size = r2.Scale(size.X, heading)
	}
	e.cursor = snap{at: tidy(r2.Add(from, size))}
	return true
}
