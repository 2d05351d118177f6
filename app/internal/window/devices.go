package window

import (
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
)

const (
	repeatDelay    = 450 * time.Millisecond
	repeatInterval = 35 * time.Millisecond
)

var buttons = map[ebiten.MouseButton]ui.Buttons{
	ebiten.MouseButtonLeft: ui.Primary, ebiten.MouseButtonRight: ui.Secondary, ebiten.MouseButtonMiddle: ui.Middle,
}

var modifiers = map[ebiten.Key]ui.Mods{
	ebiten.KeyControl: ui.Ctrl, ebiten.KeyMeta: ui.Ctrl, ebiten.KeyAlt: ui.Alt, ebiten.KeyShift: ui.Shift,
}

var namedKeys = map[ebiten.Key]ui.Key{
	ebiten.KeyEnter: "enter", ebiten.KeyNumpadEnter: "enter", ebiten.KeyEscape: "escape", ebiten.KeyTab: "tab",
	ebiten.KeyBackspace: "backspace", ebiten.KeyDelete: "delete", ebiten.KeyHome: "home", ebiten.KeyEnd: "end",
	ebiten.KeyArrowLeft: "left", ebiten.KeyArrowRight: "right", ebiten.KeyArrowUp: "up", ebiten.KeyArrowDown: "down",
	ebiten.KeyPageUp: "pageup", ebiten.KeyPageDown: "pagedown",
	ebiten.KeyF1: "f1", ebiten.KeyF2: "f2", ebiten.KeyF3: "f3", ebiten.KeyF4: "f4", ebiten.KeyF5: "f5", ebiten.KeyF6: "f6",
	ebiten.KeyF7: "f7", ebiten.KeyF8: "f8", ebiten.KeyF9: "f9", ebiten.KeyF10: "f10", ebiten.KeyF11: "f11", ebiten.KeyF12: "f12",
}

// Keys that would do harm or flicker if they repeated, such as Enter and Ctrl+S, are not here.
var repeatingKeys = []ui.Key{"backspace", "delete", "left", "right", "up", "down", "pageup", "pagedown", "tab", "z", "y"}

// devices reads the keyboard and the pointer. The system repeats typed characters; other keys are repeated here.
type devices struct {
	lastKey  ebiten.Key
	lastName ui.Key // "" when nothing repeats
	repeatAt time.Duration
	lastRune rune
}

func (d *devices) sample(now time.Duration, scale float64) sample {
	x, y := ebiten.CursorPosition()
	s := sample{time: now, pointer: r2.Vec{X: float64(x) / scale, Y: float64(y) / scale}, dropped: droppedPaths()}
	s.wheel.X, s.wheel.Y = ebiten.Wheel()
	for button, bit := range buttons {
		s.pressed |= when(inpututil.IsMouseButtonJustPressed(button), bit)
		s.released |= when(inpututil.IsMouseButtonJustReleased(button), bit)
		s.held |= when(ebiten.IsMouseButtonPressed(button) && !inpututil.IsMouseButtonJustReleased(button), bit)
	}
	for key, bit := range modifiers {
		s.mods |= when(ebiten.IsKeyPressed(key), bit)
	}
	d.readKeys(&s)
	return s
}

func when[T ~uint8](condition bool, bit T) T {
	if condition {
		return bit
	}
	return 0
}

func (d *devices) readKeys(s *sample) {
	s.text = ebiten.AppendInputChars(nil)
	pressed := inpututil.AppendJustPressedKeys(nil)
	if n := len(s.text); n > 0 {
		s.repeated, d.lastRune = len(pressed) == 0 && s.text[0] == d.lastRune, s.text[n-1]
	}
	for _, key := range pressed {
		name, named := namedKeys[key]
		switch {
		case named && len(s.text) > 0:
			s.keys = append(s.keys, name) // the modifiers belonged to the typing
		case named:
			s.keys = append(s.keys, name.With(s.mods))
		case s.mods&^ui.Shift != 0:
			if name = characterOf(key); name == "" || strings.Contains(strings.ToLower(string(s.text)), string(name)) {
				continue
			}
			s.chords = append(s.chords, name.With(s.mods))
		}
		if d.lastName = ""; slices.Contains(repeatingKeys, name) {
			d.lastKey, d.lastName, d.repeatAt = key, name, s.time+repeatDelay
		}
	}
	if !ebiten.IsKeyPressed(d.lastKey) {
		d.lastName = ""
	}
	if d.lastName != "" && s.time >= d.repeatAt {
		s.keys, d.repeatAt = append(s.keys, d.lastName.With(s.mods)), s.time+repeatInterval
	}
}

// characterOf returns what a key types in the user's layout. Where that is not Latin, it is the
// letter of the same key on an American keyboard, as in other programs' shortcuts.
func characterOf(key ebiten.Key) ui.Key {
	for _, name := range []string{ebiten.KeyName(key), key.String()} {
		if len(name) == 1 {
			return ui.Key(strings.ToLower(name))
		}
	}
	return ""
}

func droppedPaths() (paths []string) {
	files := ebiten.DroppedFiles()
	if files == nil {
		return nil
	}
	entries, _ := fs.ReadDir(files, ".") // those that could be read are still worth having
	for _, entry := range entries {
		if file, ok := entry.(ebiten.AbsPather); ok {
			paths = append(paths, file.AbsPath())
		}
	}
	return paths
}
