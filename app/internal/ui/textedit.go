package ui

import (
	"fmt"
	"slices"
	"sort"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/render/theme"
)

const maxFieldRunes = 4096

// A textEdit is the text of the one field that is being edited.
type textEdit struct {
	id, original  string
	given         string // what the caller last said the text was
	text          []rune
	caret, anchor int     // the selection lies between them
	shift         float64 // pixels scrolled out at the left
	picking       bool    // the held button is choosing the selection

	// A field that lost the keyboard to one drawn earlier finds its last text here.
	leftID, leftText string
}

func (e *textEdit) reset(id, text string) {
	e.id = id
	e.original = text
	e.text = []rune(text)
	e.shift = 0
	e.anchor, e.caret = 0, len(e.text)
}

// begin makes id the edited field, with all its text selected, and reports whether that is news.
func (e *textEdit) begin(id, text string) bool {
	if e.id == id {
		return false
	}
	e.leftID = ""
	if string(e.text) != e.original {
		e.leftID, e.leftText = e.id, string(e.text)
	}
	e.reset(id, text)
	return true
}

// end returns the text of a field that has just lost the keyboard, if the user changed it.
func (e *textEdit) end(u *Kit, id string) (text string, changed bool) {
	if e.leftID == id {
		e.leftID = ""
		return e.leftText, true
	}
	if e.id != id || u.keyboard.focus == id {
		return "", false
	}
	e.id = ""
	return string(e.text), string(e.text) != e.original
}

// apply applies this frame's input and reports Enter. keepSelection ignores the click that gave the focus.
func (e *textEdit) apply(u *Kit, c control, r canvas.Rect, keepSelection bool) (entered bool) {
	e.picking = c.Held && (e.picking || c.Pressed && !keepSelection)
	if e.picking {
		e.caret = e.indexAt(c.Pointer.X - r.X + e.shift)
		if c.Pressed && c.Mods&Shift == 0 {
			e.anchor = e.caret
		}
	}
	if c.DoubleClicked {
		e.anchor, e.caret = 0, len(e.text)
	}
	if typed := slices.DeleteFunc([]rune(u.Input.Text), unicode.IsControl); len(typed) > 0 {
		e.replace(typed)
	}
	for _, key := range u.Input.Keys {
		e.press(key)
		if err := e.useClipboard(key, &u.Clipboard); err != nil {
			u.Toast(Warning, err.Error())
		}
	}
	entered = u.Input.take("enter")
	if u.dialog == "" && u.Input.take("escape") {
		e.reset(e.id, e.original)
		u.keyboard.focus = ""
	}
	u.Input.Text = ""
	u.Input.Keys = slices.DeleteFunc(u.Input.Keys, func(k Key) bool { return k != "escape" })
	return entered
}

func (e *textEdit) press(k Key) {
	key, mods := k.Split()
	from, to := min(e.caret, e.anchor), max(e.caret, e.anchor)
	step := 1
	if key == "left" || key == "backspace" {
		step = -1
	}
	switch key {
	case "a":
		if mods == Ctrl {
			e.anchor, e.caret = 0, len(e.text)
		}
		return
	case "backspace", "delete":
		if from == to {
			e.caret = e.neighbour(step, mods&Ctrl != 0)
		}
		e.replace(nil)
	case "left", "right":
		switch {
		case from == to || mods != 0:
			e.caret = e.neighbour(step, mods&Ctrl != 0)
		case step < 0:
			e.caret = from
		default:
			e.caret = to
		}
	case "home":
		e.caret = 0
	case "end":
		e.caret = len(e.text)
	default:
		return
	}
	if mods&Shift == 0 {
		e.anchor = e.caret
	}
}

// useClipboard cuts, copies or pastes if the key asks for it. Pasted lines are joined into one.
func (e *textEdit) useClipboard(k Key, clipboard *Copier) error {
	selected := e.text[min(e.caret, e.anchor):max(e.caret, e.anchor)]
	switch {
	case k == "ctrl+c" && len(selected) > 0:
		clipboard.Copy(string(selected))
	case k == "ctrl+x" && len(selected) > 0:
		clipboard.Copy(string(selected))
		e.replace(nil)
	case k == "ctrl+v":
		text, err := clipboard.Paste()
		if err != nil {
			return err
		}
		line := []rune(strings.Join(strings.FieldsFunc(text, unicode.IsControl), " "))
		if len(line) > 0 && !e.replace(line) {
			return fmt.Errorf("nothing was pasted: a field holds at most %s characters", human.Int(maxFieldRunes))
		}
	}
	return nil
}

// neighbour returns the place one character, or one word, from the caret.
func (e *textEdit) neighbour(step int, word bool) int {
	inWord := func(i int) bool { return unicode.IsLetter(e.text[i]) || unicode.IsDigit(e.text[i]) }
	i := min(max(e.caret+step, 0), len(e.text))
	for word && i > 0 && i < len(e.text) && (inWord(i-1) || !inWord(i)) {
		i += step
	}
	return i
}

// replace puts text in place of the selection, and reports whether there was room for it.
func (e *textEdit) replace(with []rune) bool {
	from, to := min(e.caret, e.anchor), max(e.caret, e.anchor)
	if len(with) > 0 && len(e.text)-(to-from)+len(with) > maxFieldRunes {
		return false
	}
	e.text = slices.Replace(e.text, from, to, with...)
	e.caret, e.anchor = from+len(with), from+len(with)
	return true
}

func (e *textEdit) xOf(i int) float64 { return canvas.Measure(string(e.text[:i]), theme.Body) }

func (e *textEdit) indexAt(x float64) int {
	return sort.Search(len(e.text), func(i int) bool { return (e.xOf(i)+e.xOf(i+1))/2 > x })
}

func (e *textEdit) draw(u *Kit, r canvas.Rect) {
	caret, anchor := e.xOf(e.caret), e.xOf(e.anchor)
	e.shift = max(min(e.shift, caret, e.xOf(len(e.text))-r.W), caret-r.W, 0)
	line := centred(r, r.W, theme.IconSize)
	x := r.X - e.shift
	u.Clipped(r.Inset(-1, 0), func() {
		line.X, line.W = x+min(caret, anchor), max(caret, anchor)-min(caret, anchor)
		u.Canvas.Box(line, 2, canvas.Fade(u.Theme.Accent, 0.35))
		u.Canvas.Text(string(e.text), r2.Vec{X: x, Y: r.Centre().Y}, theme.Body, canvas.Left, u.Theme.Text)
		line.X, line.W = x+caret-theme.Hairline/2, theme.Hairline
		u.Canvas.Box(line, 0, u.Theme.Text) // it does not blink, so an idle window draws nothing
	})
}
