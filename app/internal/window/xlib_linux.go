package window

import (
	"unsafe"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

// xlib is a connection to the X server, with the few calls of libX11 and libXi that we use.
// C's long, and the ids of windows, are uintptr here.
type xlib struct {
	display uintptr

	openDisplay      func(name *byte) uintptr
	closeDisplay     func(display uintptr)
	rootWindow       func(display uintptr) uintptr
	queryTree        func(display, window uintptr, root, parent *uintptr, children **uintptr, count *uint32) int32
	fetchName        func(display, window uintptr, name **byte) int32
	free             func(unsafe.Pointer)
	setErrorHandler  func(handler uintptr) uintptr
	sync             func(display uintptr, discard int32)
	pending          func(display uintptr) int32
	nextEvent        func(display uintptr, event *xEvent)
	selectInput      func(display, window, mask uintptr)
	detectAutoRepeat func(display uintptr, on int32, supported *int32)
	lookupString     func(event *xKeyEvent, text *byte, size int32, keysym, status *uintptr)
	getEventData     func(display uintptr, cookie *xCookie) int32
	freeEventData    func(display uintptr, cookie *xCookie)
	queryVersion     func(display uintptr, major, minor *int32) int32
	selectEvents     func(display, window uintptr, masks *xiEventMask, count int32)
}

// Constants of X.h and XI2.h.
const (
	xKeyPress, xKeyRelease, xFocusOut, xGenericEvent = 2, 3, 10, 35
	xKeyAndFocusMask                                 = 1 | 1<<1 | 1<<21
	xShiftMask, xControlMask, xAltMask               = 1, 4, 8
	xiButtonPress, xiButtonRelease                   = 4, 5
	xiAllMasterDevices                               = 1
)

type xEvent struct {
	xHeader
	_ [20]uintptr
}

type xHeader struct {
	kind int32
	_    uintptr
	_    int32
	_    uintptr
}

type xKeyEvent struct {
	_              xHeader
	_              [4]uintptr
	x, y           int32
	_              [2]int32
	state, keycode uint32
}

type xCookie struct {
	_          xHeader
	_, subkind int32
	_          uint32
	data       *xiDeviceEvent
}

type xiDeviceEvent struct {
	_            xHeader
	_            [2]int32
	_            uintptr
	_, _, button int32
	_            [3]uintptr
	_, _, x, y   float64
	_            int32
	_            [5]uintptr
	_, _, _      int32
	state        uint32
}

type xiEventMask struct {
	device, length int32
	mask           *byte
}

// connect returns nil when the libraries or version 2 of the input extension are missing.
func connect() *xlib {
	x := &xlib{}
	for file, calls := range map[string]map[string]any{
		"libX11.so.6": {
			"XOpenDisplay": &x.openDisplay, "XCloseDisplay": &x.closeDisplay, "XDefaultRootWindow": &x.rootWindow,
			"XQueryTree": &x.queryTree, "XFetchName": &x.fetchName, "XFree": &x.free, "XSetErrorHandler": &x.setErrorHandler,
			"XSync": &x.sync, "XPending": &x.pending, "XNextEvent": &x.nextEvent, "XSelectInput": &x.selectInput,
			"XkbSetDetectableAutoRepeat": &x.detectAutoRepeat, "XLookupString": &x.lookupString,
			"XGetEventData": &x.getEventData, "XFreeEventData": &x.freeEventData,
		},
		"libXi.so.6": {"XIQueryVersion": &x.queryVersion, "XISelectEvents": &x.selectEvents},
	} {
		library, err := purego.Dlopen(file, purego.RTLD_LAZY|purego.RTLD_GLOBAL)
		if err != nil {
			return nil
		}
		for name, call := range calls {
			symbol, err := purego.Dlsym(library, name)
			if err != nil {
				return nil
			}
			purego.RegisterFunc(call, symbol)
		}
	}
	if x.display = x.openDisplay(nil); x.display == 0 {
		return nil
	}
	if x.queryVersion(x.display, new(int32(2)), new(int32(0))) != 0 {
		x.closeDisplay(x.display)
		return nil
	}
	return x
}

// find returns the window with the given title, or 0.
func (x *xlib) find(title string) uintptr {
	// A window may close during the search, and Xlib's own answer to that is to end the program.
	previous := x.setErrorHandler(purego.NewCallback(func(_, _ uintptr) uintptr { return 0 }))
	defer x.setErrorHandler(previous)
	for windows := []uintptr{x.rootWindow(x.display)}; len(windows) > 0; windows = windows[1:] {
		if x.titled(windows[0], title) {
			return windows[0]
		}
		var children *uintptr
		var count uint32
		if x.queryTree(x.display, windows[0], new(uintptr), new(uintptr), &children, &count) != 0 && children != nil {
			windows = append(windows, unsafe.Slice(children, count)...)
			x.free(unsafe.Pointer(children))
		}
	}
	return 0
}

func (x *xlib) titled(window uintptr, title string) bool {
	var name *byte
	if x.fetchName(x.display, window, &name) == 0 || name == nil {
		return false
	}
	defer x.free(unsafe.Pointer(name))
	return unix.BytePtrToString(name) == title
}
