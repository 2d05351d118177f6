package window

import (
	"fmt"
	"slices"
	"unicode"
	"unsafe"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
)

// An x11Listener hears of our own window's buttons and keys on a connection of its own.
type x11Listener struct {
	*xlib
	held    ui.Buttons
	heldKey uint32
}

// listen starts listening to the window with the given title. It returns nil if it cannot.
func listen(title string) listener {
	x := connect()
	if x == nil {
		return nil
	}
	window := x.find(title)
	if window == 0 {
		x.closeDisplay(x.display)
		return nil
	}
	// Only one client may hear core button presses, and Ebitengine is that one; the input
	// extension's events take their place. Key events go to both.
	mask := [4]byte{1<<xiButtonPress | 1<<xiButtonRelease}
	x.selectEvents(x.display, window, &xiEventMask{xiAllMasterDevices, int32(len(mask)), &mask[0]}, 1)
	x.selectInput(x.display, window, xKeyAndFocusMask)
	x.detectAutoRepeat(x.display, 1, nil)
	x.sync(x.display, 0)
	return &x11Listener{xlib: x}
}

func (l *x11Listener) events() (events []event) {
	for l.sync(l.display, 0); l.pending(l.display) > 0; {
		raw := new(xEvent)
		l.nextEvent(l.display, raw)
		switch raw.kind {
		case xKeyPress:
			events = append(events, l.keyEvent((*xKeyEvent)(unsafe.Pointer(raw))))
		case xKeyRelease, xFocusOut:
			l.heldKey = 0
		case xGenericEvent:
			if cookie := (*xCookie)(unsafe.Pointer(raw)); l.getEventData(l.display, cookie) != 0 {
				events = append(events, l.buttonEvent(cookie.data, cookie.subkind == xiButtonPress))
				l.freeEventData(l.display, cookie)
			}
		}
	}
	return events
}

func (l *x11Listener) eventAt(x, y float64, state uint32) event {
	mods := when(state&xShiftMask != 0, ui.Shift) | when(state&xControlMask != 0, ui.Ctrl) | when(state&xAltMask != 0, ui.Alt)
	return event{sample: sample{pointer: r2.Vec{X: x, Y: y}, mods: mods, held: l.held}}
}

var (
	x11Buttons = map[int32]ui.Buttons{1: ui.Primary, 2: ui.Middle, 3: ui.Secondary}
	x11Wheel   = map[int32]r2.Vec{4: {Y: 1}, 5: {Y: -1}, 6: {X: 1}, 7: {X: -1}}
	x11Keys    = map[uintptr]ui.Key{
		0xff08: "backspace", 0xff09: "tab", 0xfe20: "tab", 0xff0d: "enter", 0xff8d: "enter", 0xff1b: "escape",
		0xff50: "home", 0xff51: "left", 0xff52: "up", 0xff53: "right", 0xff54: "down",
		0xff55: "pageup", 0xff56: "pagedown", 0xff57: "end", 0xffff: "delete",
	}
)

const keysymF1, keysymF12, keysymFirstModifier, keysymLastModifier = 0xffbe, 0xffc9, 0xffe1, 0xffee

func (l *x11Listener) buttonEvent(raw *xiDeviceEvent, down bool) event {
	l.held = l.held&^x11Buttons[raw.button] | when(down, x11Buttons[raw.button])
	e := l.eventAt(raw.x, raw.y, raw.state)
	if down {
		e.wheel = x11Wheel[raw.button]
	}
	return e
}

func (l *x11Listener) keyEvent(raw *xKeyEvent) event {
	var keysym uintptr
	l.lookupString(raw, new(byte), 1, &keysym, nil)
	e := l.eventAt(float64(raw.x), float64(raw.y), raw.state)
	e.repeated, l.heldKey = raw.keycode == l.heldKey, raw.keycode
	name, chord := x11Keys[keysym], e.mods&^ui.Shift != 0
	switch {
	case keysym >= keysymF1 && keysym <= keysymF12:
		name = ui.Key(fmt.Sprint("f", keysym-keysymF1+1))
	case chord && keysym >= ' ' && keysym < unicode.MaxASCII:
		name = keyOf(rune(keysym))
	}
	if name != "" && (!e.repeated || slices.Contains(repeatingKeys, name)) {
		e.keys = []ui.Key{name.With(e.mods)}
	}
	e.types = name == "" && !chord && (keysym < keysymFirstModifier || keysym > keysymLastModifier)
	return e
}
