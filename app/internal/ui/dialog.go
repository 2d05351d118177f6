package ui

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

// Dialog draws a titled box over everything so far, and takes all the input from it. size is that
// of the body, which shrinks to fit the window. It reports whether the user dismissed it.
func (u *Kit) Dialog(id, title string, size r2.Vec, body func(r canvas.Rect)) (dismissed bool) {
	outer, screen := u.dialog, canvas.Bounds(u.Canvas)
	u.dialog = id
	u.place(id+"/outside", screen, takesWheel)
	u.Canvas.Box(screen, 0, u.Theme.Scrim)
	screen = screen.Inset(theme.Wide, theme.Wide)
	r := centred(screen, min(size.X+2*theme.Wide, screen.W), min(size.Y+theme.BarHeight+theme.Wide, screen.H))
	r.X, r.Y = math.Round(r.X), math.Round(r.Y)
	u.Card(id, r)

	r = r.Inset(theme.Wide, 0)
	r.CutBottom(theme.Wide)
	top := r.CutTop(theme.BarHeight)
	cross := centred(top.CutRight(theme.IconSize), theme.RowHeight, theme.RowHeight)
	u.Label(top, title, theme.Title, canvas.Left, u.Theme.Text)
	body(r)
	dismissed = u.Button(id+"/close", cross, Button{Icon: IconClose, IconColour: u.Theme.Muted, Bare: true})
	dismissed = dismissed || u.keyboard.topmost == id && u.Input.take("escape")
	u.dialog = outer
	return dismissed
}

// Actions cuts a row of buttons off the bottom right of a dialog's body, and returns the index of
// the one pressed, or -1. Enter presses the primary one. A button's id is id + "/" + its text.
func (u *Kit) Actions(id string, body *canvas.Rect, buttons ...Button) int {
	row := body.CutBottom(theme.ControlHeight)
	body.CutBottom(theme.Pad)
	boxes := make([]canvas.Rect, len(buttons))
	for i, b := range slices.Backward(buttons) {
		boxes[i] = row.CutRight(max(b.Width(), 4*theme.Wide))
		row.CutRight(theme.Gap)
	}
	pressed := -1
	for i, b := range buttons {
		if u.Button(id+"/"+b.Text, boxes[i], b) || b.Primary && !b.Disabled && u.Shortcut("enter") {
			pressed = i
		}
	}
	return pressed
}

// A Question is a dialog of one paragraph and a few answers.
type Question struct {
	Title, Text string
	Answers     []string // the last is the one that Enter gives
}

// Ask shows a question. Once the user has decided it returns the answer's text, or "" for a dismissal.
func (u *Kit) Ask(id string, q Question) (answer string, decided bool) {
	const width = 420
	buttons := make([]Button, len(q.Answers))
	for i, text := range q.Answers {
		buttons[i] = Button{Text: text, Primary: i == len(buttons)-1}
	}
	size := r2.Vec{X: width, Y: TextSize(q.Text, theme.Body, width).Y + theme.Wide + theme.ControlHeight}
	dismissed := u.Dialog(id, q.Title, size, func(r canvas.Rect) {
		if i := u.Actions(id, &r, buttons...); i >= 0 {
			answer, decided = q.Answers[i], true
		}
		u.Paragraph(&r, q.Text, theme.Body, u.Theme.Text)
	})
	return answer, decided || dismissed
}
