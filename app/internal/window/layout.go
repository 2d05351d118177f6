package window

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/throngsim/throng/app/internal/ui"
)

// A layout says what each key of the keyboard types when no modifier is held, as [ebiten.KeyName] does.
type layout func(ebiten.Key) string

// americanKeys holds what each key types on an American keyboard.
var americanKeys = func() map[ebiten.Key]rune {
	keys := map[ebiten.Key]rune{
		ebiten.KeyComma: ',', ebiten.KeyPeriod: '.', ebiten.KeySlash: '/', ebiten.KeyMinus: '-', ebiten.KeyEqual: '=',
		ebiten.KeyBracketLeft: '[', ebiten.KeyBracketRight: ']',
	}
	for key := range ebiten.KeyMax {
		if name := strings.TrimPrefix(key.String(), "Digit"); len(name) == 1 {
			keys[key] = unicode.ToLower(rune(name[0]))
		}
	}
	return keys
}()

// typed returns the shortcut that a typed character stands for.
func (l layout) typed(character rune) ui.Key {
	character = unicode.ToLower(character)
	if character == ' ' {
		return "space"
	}
	for key, american := range americanKeys {
		if byPlace(character, american) && strings.ToLower(l(key)) == string(character) {
			return ui.Key(american)
		}
	}
	return ui.Key(character)
}

// pressed returns the shortcut that a key stands for while Ctrl or Alt keeps it from typing, or "".
func (l layout) pressed(key ebiten.Key) ui.Key {
	american, known := americanKeys[key]
	character, size := utf8.DecodeRuneInString(strings.ToLower(l(key)))
	switch {
	case known && (size == 0 || byPlace(character, american)):
		return ui.Key(american)
	case size == 0:
		return ""
	}
	return ui.Key(character)
}

// byPlace reports whether a key that types the character stands for the American key in its place.
// That holds for the letters of other alphabets, such as Russian's, and for a top row that gives its
// digits only with Shift, as AZERTY's does. Plus and minus are shortcuts wherever they lie.
func byPlace(character, american rune) bool {
	if unicode.IsDigit(american) {
		return !strings.ContainsRune("+-0123456789", character)
	}
	return character >= utf8.RuneSelf && !unicode.In(character, unicode.Latin, unicode.Common)
}
