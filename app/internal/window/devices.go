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

// devices reads the keyboard and the pointer, once a frame, for the loop. The system repeats typed
// characters; other keys are repeated here.
type devices struct {
	desktop desktop

	heldKey  ebiten.Key
	heldName ui.Key // "" when nothing repeats
	repeatAt time.Duration
	lastRune rune
}

func (d *devices) sample(now time.Duration, scale float64) sample {
	x, y := ebiten.CursorPosition()
	across, along := ebiten.Wheel()
	s := sample{
		time:      now,
		pointer:   r2.Vec{X: float64(x) / scale, Y: float64(y) / scale},
		wheel:     d.desktop.notches(r2.Vec{X: across, Y: along}),
		spaceHeld: ebiten.IsKeyPressed(ebiten.KeySpace),
		dropped:   droppedPaths(),
	}
	for button, bit := range buttons {
		s.pressed |= when(inpututil.IsMouseButtonJustPressed(button), bit)
		s.released |= when(inpututil.IsMouseButtonJustReleased(button), bit)
		s.held |= when(ebiten.IsMouseButtonPressed(button) && !inpututil.IsMouseButtonJustReleased(button), bit)
	}
	for key, bit := range modifiers {
		s.mods |= when(ebiten.IsKeyPressed(key), bit)
	}
	d.readKeys(&s, inpututil.AppendJustPressedKeys(nil), ebiten.AppendInputChars(nil), ebiten.KeyName)
	d.repeat(&s)
	return s
}

func when[T ~uint8](condition bool, bit T) T {
	if condition {
		return bit
	}
	return 0
}

// readKeys turns one frame's pressed keys and typed text into strokes: chords, then text, then keys such as Enter.
func (d *devices) readKeys(s *sample, pressed []ebiten.Key, text []rune, l layout) {
	var last []stroke
	for _, key := range pressed {
		name, named := namedKeys[key]
		switch {
		case named && len(text) > 0:
			last = append(last, stroke{key: name}) // the modifiers belonged to the typing
		case named:
			last = append(last, stroke{key: name.With(s.mods)})
		case s.mods&^ui.Shift != 0:
			name = l.pressed(key)
			if name == "" || strings.Contains(strings.ToLower(string(text)), string(name)) {
				continue
			}
			s.strokes = append(s.strokes, stroke{key: name.With(s.mods)})
		}
		d.heldName = ""
		if slices.Contains(repeatingKeys, name) {
			d.heldKey = key
			d.heldName = name
			d.repeatAt = s.time + repeatDelay
		}
	}
	for _, r := range text {
		typed := stroke{text: string(r)}
		if len(pressed) > 0 || r != d.lastRune { // holding Space must not flick between play and pause
			typed.key = l.typed(r)
		}
		s.strokes = append(s.strokes, typed)
		d.lastRune = r
	}
	s.strokes = append(s.strokes, last...)
}

func (d *devices) repeat(s *sample) {
	if !ebiten.IsKeyPressed(d.heldKey) {
		d.heldName = ""
	}
	if d.heldName != "" && s.time >= d.repeatAt {
		s.strokes = append(s.strokes, stroke{key: d.heldName.With(s.mods)})
		d.repeatAt = s.time + repeatInterval
	}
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
