package ui

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A keyboard says which widget gets the keys. The focus is always on a widget of the last frame, or on none.
type keyboard struct {
	focus   string
	ring    bool   // the focus came by keyboard, so it is shown
	wanted  string // gets the focus in the next frame
	topmost string // the dialog that has the keyboard, if any
}

func (k *keyboard) route(u *Kit) {
	k.topmost = ""
	for _, w := range u.before {
		if w.dialog != "" {
			k.topmost = w.dialog
		}
	}
	if k.wanted != "" {
		k.focus, k.wanted = k.wanted, ""
	}
	if w := find(u.before, k.focus); w.role&tabStop == 0 || w.dialog != k.topmost {
		k.focus = ""
	}
	if u.pointer.pressed {
		k.focus, k.ring = "", false
		if find(u.before, u.pointer.over).role&clickFocuses != 0 {
			k.focus = u.pointer.over
		}
	}
	if u.Input.take("tab") {
		k.moveFocus(u, 1)
	}
	if u.Input.take("shift+tab") {
		k.moveFocus(u, -1)
	}
	if k.focus != "" && k.topmost == "" && !u.Typing() && u.Input.take("escape") {
		k.focus = ""
	}
}

func (k *keyboard) moveFocus(u *Kit, step int) {
	var stops []string
	for _, w := range u.before {
		if w.role&tabStop != 0 && w.dialog == k.topmost {
			stops = append(stops, w.id)
		}
	}
	if len(stops) == 0 {
		return
	}
	i := slices.Index(stops, k.focus)
	if i < 0 && step < 0 {
		i = 0
	}
	k.focus, k.ring = stops[(i+step+len(stops))%len(stops)], true
	u.reveal = k.focus
}

// Focus gives the keyboard to a widget from the next frame.
func (u *Kit) Focus(id string) {
	u.keyboard.wanted = id
	u.Wake(0)
}

// Focused returns the id of the widget that has the keyboard, or "".
func (u *Kit) Focused() string { return u.keyboard.focus }

// Typing reports whether a text field has the keyboard.
func (u *Kit) Typing() bool {
	return u.keyboard.focus != "" && find(u.before, u.keyboard.focus).role&takesText != 0
}

// Shortcut reports whether one of the keys was pressed, and uses the press up. It stays false
// while the user types, while the focused widget needs the key, and beneath a dialog or a menu.
// A sign such as "?" matches however the keyboard's layout produces it.
func (u *Kit) Shortcut(keys ...Key) bool {
	if u.dialog != u.keyboard.topmost || u.Typing() {
		return false
	}
	claimed := find(u.before, u.keyboard.focus).keys
	for _, key := range keys {
		if slices.Contains(claimed, key) {
			continue
		}
		if pressed, typed := u.Input.take(key), u.Input.takeSign(key); pressed || typed {
			return true
		}
	}
	return false
}

// TakeText uses up what was typed in this frame, if all of it is among some characters and nothing
// else has the keyboard. Those characters are then no shortcuts.
func (u *Kit) TakeText(among string) string {
	text := u.Input.Text
	if text == "" || strings.Trim(text, among) != "" || u.dialog != u.keyboard.topmost || u.Typing() {
		return ""
	}
	u.Input.Text = ""
	u.Input.Keys = slices.DeleteFunc(u.Input.Keys, func(k Key) bool { return utf8.RuneCountInString(string(k)) == 1 })
	return text
}

// take uses up one press of the key.
func (in *Input) take(key Key) bool {
	i := slices.Index(in.Keys, key)
	if i >= 0 {
		in.Keys = slices.Delete(in.Keys, i, i+1)
	}
	return i >= 0
}

func (in *Input) takeSign(key Key) bool {
	r, size := utf8.DecodeRuneInString(string(key))
	if size != len(key) || unicode.IsLetter(r) || unicode.IsDigit(r) {
		return false
	}
	before, after, found := strings.Cut(in.Text, string(key))
	in.Text = before + after
	return found
}

var steeringKeys = []Key{"up", "down", "pageup", "pagedown", "home", "end", "enter"}

// steer moves an index among n rows by the keys that lists and menus share.
func (in *Input) steer(index, n, page int) int {
	for _, move := range []struct {
		key Key
		by  int
	}{{"up", -1}, {"down", 1}, {"pageup", -page}, {"pagedown", page}, {"home", -n}, {"end", n}} {
		for in.take(move.key) {
			index = min(max(index+move.by, 0), n-1)
		}
	}
	return index
}
