package window

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
)

// ErrNoDisplay means that there is no screen to open a window on.
var ErrNoDisplay = errors.New("there is no display")

func checkDisplay() error {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return nil
	}
	if os.Getenv("DISPLAY") == "" {
		if os.Getenv("WAYLAND_DISPLAY") != "" {
			return fmt.Errorf("%w for X11 programs (Xwayland provides one)", ErrNoDisplay)
		}
		return ErrNoDisplay
	}
	return missingLibrary(canLoad)
}

// missingLibrary names the first library that the window needs and cannot load.
func missingLibrary(canLoad func(file string) bool) error {
	for _, l := range []struct{ file, debian, fedora string }{
		{"libX11.so.6", "libx11-6", "libX11"},
		{"libGL.so.1", "libgl1", "libglvnd-glx"},
	} {
		if !canLoad(l.file) {
			return fmt.Errorf("the window needs the library %s: install the package %s (Debian, Ubuntu) or %s (Fedora)",
				l.file, l.debian, l.fedora)
		}
	}
	return nil
}

// explain rewords a failure to open the window. Ebitengine's errors differ only in their text.
func explain(err error) error {
	text := strings.ToLower(err.Error())
	switch {
	case strings.Contains(text, "failed to open display"):
		return fmt.Errorf("%w at DISPLAY=%s", ErrNoDisplay, os.Getenv("DISPLAY"))
	case strings.Contains(text, "no monitor"):
		return ErrNoDisplay
	case strings.Contains(text, "glx") || strings.Contains(text, "egl"):
		return fmt.Errorf("the window needs an OpenGL driver: install the packages libglx-mesa0 and libgl1-mesa-dri "+
			"(Debian, Ubuntu) or mesa-libGL and mesa-dri-drivers (Fedora): %w", err)
	}
	return fmt.Errorf("cannot open the window: %w", err)
}
