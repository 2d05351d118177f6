package window

import (
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
)

func environment(set ...string) func(string) string {
	return func(name string) string {
		if slices.Contains(set, name) {
			return "set"
		}
		return ""
	}
}

func TestTheWindowFitsBetweenTheSystemsBars(t *testing.T) {
	for system, bars := range map[string]struct{ top, bottom int }{"windows": {31, 48}, "darwin": {65, 75}, "linux": {69, 44}} {
		for _, pixels := range []image.Point{{1366, 768}, {1920, 1080}, {2560, 1440}, {3840, 2160}} {
			for _, scale := range []float64{1, 1.25, 1.5, 1.75, 2} {
				screen := image.Pt(int(float64(pixels.X)/scale), int(float64(pixels.Y)/scale))
				first, least := desktopOf(system, environment("XDG_CURRENT_DESKTOP")).place(screen)
				name := fmt.Sprintf("%s, %v at %g", system, pixels, scale)
				if !first.In(image.Rect(0, bars.top, screen.X, screen.Y-bars.bottom)) || least.X > first.Dx() || least.Y > first.Dy() {
					t.Errorf("%s: the window is %v, and at least %v", name, first, least)
				}
				smallest := image.Pt(int(float64(least.X)*scale), int(float64(least.Y)*scale))
				shown := scaleFor(smallest, scale)
				if float64(smallest.X)/shown < MinWidth-1e-9 || float64(smallest.Y)/shown < MinHeight-1e-9 {
					t.Errorf("%s: %v pixels at a scale of %g are too small a canvas", name, smallest, shown)
				}
			}
		}
	}
}

func TestAWindowWithRoomKeepsItsSizeAndTheDisplaysScale(t *testing.T) {
	first, least := desktopOf("windows", nil).place(image.Pt(1920, 1080))
	if first.Size() != image.Pt(1440, 900) || least != image.Pt(MinWidth, MinHeight) {
		t.Errorf("the window is %v, and at least %v", first, least)
	}
	if scale := scaleFor(image.Pt(1920, 960), 1.5); scale != 1.5 {
		t.Errorf("the scale is %g", scale)
	}
	bare, _ := desktopOf("linux", environment()).place(image.Pt(1440, 900))
	if bare != image.Rect(0, 0, 1440, 900) {
		t.Errorf("with no desktop the window is %v", bare)
	}
}

func TestAListFollowsTheFingersOnAMacTrackpad(t *testing.T) {
	const points = 120 // which Ebitengine reports in tens
	if moved := desktopOf("darwin", nil).notches(r2.Vec{Y: points / 10}).Y * ui.NotchPixels; math.Abs(moved-points) > 1e-9 {
		t.Errorf("a swipe of %d points moves a list by %g", points, moved)
	}
	if notches := desktopOf("windows", nil).notches(r2.Vec{Y: 1}).Y; notches != 1 {
		t.Errorf("one notch on Windows is %g", notches)
	}
}

func TestAMacMarksOnlyUnsavedWork(t *testing.T) {
	mac := desktopOf("darwin", nil)
	if mac.asksBeforeClosing(Wishes{}) || !mac.asksBeforeClosing(Wishes{Unsaved: true}) {
		t.Error("the dot does not follow the work")
	}
	if !desktopOf("windows", nil).asksBeforeClosing(Wishes{}) {
		t.Error("Windows closes without asking the program")
	}
}

func TestOnlyX11RepaintsAStillPicture(t *testing.T) {
	x11 := desktopOf("linux", environment())
	wayland := desktopOf("linux", environment("WAYLAND_DISPLAY"))
	if x11.repaintEvery == 0 || wayland.repaintEvery != 0 || desktopOf("darwin", nil).repaintEvery != 0 {
		t.Errorf("X11 repaints every %v, and Wayland every %v", x11.repaintEvery, wayland.repaintEvery)
	}
}

func TestAFailureWithNoConsoleIsShown(t *testing.T) {
	console, err := os.Create(filepath.Join(t.TempDir(), "console"))
	if err != nil {
		t.Fatal(err)
	}
	var alerts []string
	run := func(status int) {
		got := withErrorsShown(console, func(text string) { alerts = append(alerts, text) }, func(stderr io.Writer) int {
			fmt.Fprintln(stderr, "status", status)
			return status
		})
		if got != status {
			t.Errorf("status %d became %d", status, got)
		}
	}
	run(1)
	console.Close()
	run(0)
	run(2)
	written, _ := os.ReadFile(console.Name())
	if string(written) != "status 1\n" || !slices.Equal(alerts, []string{"status 2"}) {
		t.Errorf("wrote %q and showed %q", written, alerts)
	}
}

func TestShortcutsInOtherLayouts(t *testing.T) {
	russian := map[ebiten.Key]string{ebiten.KeyR: "к", ebiten.KeyZ: "я", ebiten.KeyPeriod: "ю", ebiten.KeyDigit1: "1"}
	azerty := map[ebiten.Key]string{ebiten.KeyW: "z", ebiten.KeyDigit1: "&", ebiten.KeyDigit2: "é", ebiten.KeyDigit6: "-", ebiten.KeySemicolon: "m"}
	german := map[ebiten.Key]string{ebiten.KeyY: "z", ebiten.KeyMinus: "ß"}
	for _, c := range []struct {
		layout map[ebiten.Key]string
		key    ebiten.Key
		mods   ui.Mods
		text   string
		want   ui.Key
	}{
		{russian, ebiten.KeyR, 0, "к", "r"},
		{russian, ebiten.KeyR, ui.Shift, "К", "r"},
		{russian, ebiten.KeyPeriod, 0, "ю", "."},
		{russian, ebiten.KeyDigit1, 0, "1", "1"},
		{russian, ebiten.KeyZ, ui.Ctrl, "", "ctrl+z"},
		{azerty, ebiten.KeyDigit1, 0, "&", "1"},
		{azerty, ebiten.KeyDigit2, 0, "é", "2"},
		{azerty, ebiten.KeyDigit2, ui.Shift, "2", "2"},
		{azerty, ebiten.KeyDigit6, 0, "-", "-"},
		{azerty, ebiten.KeyW, ui.Ctrl, "", "ctrl+z"},
		{azerty, ebiten.KeySemicolon, 0, "m", "m"},
		{german, ebiten.KeyY, ui.Ctrl | ui.Shift, "", "ctrl+shift+z"},
		{german, ebiten.KeyMinus, 0, "ß", "ß"},
		{nil, ebiten.KeyS, ui.Ctrl, "", "ctrl+s"},
	} {
		s := sample{mods: c.mods}
		new(devices).readKeys(&s, []ebiten.Key{c.key}, []rune(c.text), func(key ebiten.Key) string { return c.layout[key] })
		if want := []stroke{{c.text, c.want}}; !slices.Equal(s.strokes, want) {
			t.Errorf("%v gives %q, want %q", c.key, s.strokes, want)
		}
	}
}
