package ui

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/render/theme"
)

// Input is what the user is doing in one frame. Buttons are given as held, so a click
// takes two frames: one with the button down and one with it up.
type Input struct {
	Time    time.Duration // since any fixed moment
	Pointer r2.Vec        // in logical pixels
	Buttons Buttons
	Mods    Mods
	Wheel   r2.Vec   // notches turned since the last frame; Y is positive away from the user
	Keys    []Key    // pressed or repeated since the last frame
	Text    string   // typed since the last frame
	Dropped []string // paths of files dropped on the window

	SpaceHeld bool      // the space bar is down
	Clipboard Clipboard // the system's; nil in demos and tests, which then use the kit's own
}

// NotchPixels is how far one notch of the wheel scrolls a list.
const NotchPixels = 2.0 * theme.RowHeight

// Buttons is a set of pointer buttons.
type Buttons uint8

// The pointer's buttons.
const (
	Primary Buttons = 1 << iota
	Secondary
	Middle
)

// Mods is a set of modifier keys.
type Mods uint8

// The modifiers. Ctrl also stands for the Command key.
const (
	Ctrl Mods = 1 << iota
	Alt
	Shift
)

var modNames = []string{"ctrl", "alt", "shift"}

// A Key is a key press in lower case, after its modifiers in the order ctrl, alt, shift:
// "f", "space", "ctrl+shift+z".
type Key string

var keyNames = strings.Fields(`enter escape tab space backspace delete left right up down home end
	pageup pagedown f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12`)

// With returns the key pressed while mods are held. k must have no modifiers of its own.
func (k Key) With(mods Mods) Key {
	for i, name := range slices.Backward(modNames) {
		if mods&(1<<i) != 0 {
			k = Key(name) + "+" + k
		}
	}
	return k
}

// Split separates a key from its modifiers.
func (k Key) Split() (Key, Mods) {
	for i, name := range modNames {
		if rest, ok := strings.CutPrefix(string(k), name+"+"); ok {
			key, mods := Key(rest).Split()
			return key, mods | 1<<i
		}
	}
	return k, 0
}

// Title returns the key as it is shown to the user, such as "Ctrl+Shift+Z".
func (k Key) Title() string { return cases.Title(language.English).String(string(k)) }

// ParseKey reads a key such as "Shift+Ctrl+Z", in any letter case and order.
func ParseKey(text string) (Key, error) {
	key, mods := Key(strings.ToLower(text)).Split()
	if utf8.RuneCountInString(string(key)) != 1 && !slices.Contains(keyNames, string(key)) {
		return "", fmt.Errorf("%q is not a key; use one character or one of %s", text, strings.Join(keyNames, ", "))
	}
	return key.With(mods), nil
}

// A Cursor is a shape for the pointer.
type Cursor uint8

// The pointer's shapes.
const (
	Arrow Cursor = iota
	Hand
	Beam
	Crosshair
	Move
)
