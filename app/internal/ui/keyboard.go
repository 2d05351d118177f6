package ui

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type keyboard struct {
	focus   string
	ring    bool   // the focus came by keyboard, so it is shown
	wanted  string // gets the focus in the next frame
	topmost string // the dialog that has the keyboard, if any
}

func (u *Kit) routeKeyboard() {
	k := &u.keyboard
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
	if u.take("tab") {
		u.moveFocus(1)
	}
	if u.take("shift+tab") {
		u.moveFocus(-1)
	}
	if k.focus != "" && k.topmost == "" && !u.Typing() && u.take("escape") {
		k.focus = ""
	}
}

func (u *Kit) moveFocus(step int) {
	k := &u.keyboard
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
		if pressed, typed := u.take(key), u.takeSign(key); pressed || typed {
			return true
		}
	}
	return false
}

// take uses up one press of the key.
func (u *Kit) take(key Key) bool {
	i := slices.Index(u.Input.Keys, key)
	if i >= 0 {
		u.Input.Keys = slices.Delete(u.Input.Keys, i, i+1)
	}
	return i >= 0
}

func (u *Kit) takeSign(key Key) bool {
	r, size := utf8.DecodeRuneInString(string(key))
	if size != len(key) || unicode.IsLetter(r) || unicode.IsDigit(r) {
		return false
	}
	before, after, found := strings.Cut(u.Input.Text, string(key))
	u.Input.Text = before + after
	return found
}

var steeringKeys = []Key{"up", "down", "pageup", "pagedown", "home", "end", "enter"}

// steer moves an index among n rows by the keys that lists and menus share.
func (u *Kit) steer(index, n, page int) int {
	for _, move := range []struct {
		key Key
		by  int
	}{{"up", -1}, {"down", 1}, {"pageup", -page}, {"pagedown", page}, {"home", -n}, {"end", n}} {
		for u.take(move.key) {
			index = min(max(index+move.by, 0), n-1)
		}
	}
	return index
}
