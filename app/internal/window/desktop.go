package window

import (
	"image"
	"os"
	"runtime"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
)

// A desktop holds what differs between the systems that a window opens on. Lengths are in the
// system's own points, which are pixels at a display scale of 100%.
type desktop struct {
	// above and below are the heights that the title bar and the system's own bars take from
	// the screen. Ebitengine reports only the whole screen, so these are each system's defaults.
	above, below int
	// notchesPerScroll turns Ebitengine's scrolling into notches of a wheel.
	notchesPerScroll float64
	// marksUnsaved says that the close button shows a dot whenever closing is left to the program.
	marksUnsaved bool
	// repaintEvery is how often a still picture is shown again, or 0 for never. X11 with no
	// compositor forgets what was covered, and Ebitengine does not pass on its requests to repaint.
	repaintEvery time.Duration
}

func thisDesktop() desktop { return desktopOf(runtime.GOOS, os.Getenv) }

func desktopOf(system string, getenv func(string) string) desktop {
	switch system {
	case "windows":
		return desktop{above: 32, below: 48, notchesPerScroll: 1}
	case "darwin":
		const pointsPerScroll = 10 // from a trackpad and from a wheel alike
		return desktop{above: 66, below: 80, notchesPerScroll: pointsPerScroll / ui.NotchPixels, marksUnsaved: true}
	}
	d := desktop{notchesPerScroll: 1}
	if getenv("XDG_CURRENT_DESKTOP") != "" { // a bare X server has no bars
		d.above = 70
		d.below = 48
	}
	if getenv("WAYLAND_DISPLAY") == "" {
		d.repaintEvery = time.Second
	}
	return d
}

// place returns where the first window goes on a screen, and the least size to which it may be dragged.
func (d desktop) place(screen image.Point) (first image.Rectangle, least image.Point) {
	const idealWidth, idealHeight = 1440, 900
	free := image.Pt(screen.X, max(screen.Y-d.above-d.below, screen.Y/2))
	size := image.Pt(min(idealWidth, free.X), min(idealHeight, free.Y))
	corner := image.Pt((free.X-size.X)/2, d.above+(free.Y-size.Y)/3)
	least = image.Pt(min(MinWidth, size.X), min(MinHeight, size.Y))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}, least
}

// scaleFor returns the device pixels to a logical one in a window of so many device pixels. It is the
// display's own scale, unless the window is so small that everything must shrink to fit.
func scaleFor(pixels image.Point, displayScale float64) float64 {
	return min(displayScale, float64(pixels.X)/MinWidth, float64(pixels.Y)/MinHeight)
}

func (d desktop) notches(scroll r2.Vec) r2.Vec { return r2.Scale(d.notchesPerScroll, scroll) }

// asksBeforeClosing reports whether the close button goes to [Program.AskToClose].
func (d desktop) asksBeforeClosing(w Wishes) bool { return w.Unsaved || !d.marksUnsaved }
