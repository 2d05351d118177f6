// Package window runs a [Program] in a desktop window. With the screen back end of the canvas,
// it is all that knows of Ebitengine.
package window

import (
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/canvas/screen"
)

// The smallest canvas, in logical pixels. A window with less room shows it shrunken.
const (
	MinWidth  = 1024
	MinHeight = 640
)

// A Program is what a window shows. All its methods are called from one goroutine.
type Program interface {
	// Frame handles input and draws the whole window. When input arrives faster than
	// frames can be shown, some calls are given a canvas that draws nothing.
	Frame(ui.Input, canvas.Canvas)
	// NeedsFrame reports whether to draw although there is no input.
	NeedsFrame(now time.Duration) bool
	Wishes() Wishes
	// AskToClose says that the user tried to close the window. It stays open until Wishes says Quit.
	AskToClose()
}

// Wishes are what a program wants of its window.
type Wishes struct {
	Title      string
	Cursor     ui.Cursor
	FullScreen bool
	Quit       bool
	// Unsaved says that closing would lose something. On macOS the close button shows it, and
	// without it the window closes with no call of AskToClose.
	Unsaved bool
}

// Run shows the program until it wishes to quit. Call it once, from the main goroutine.
// It returns [ErrNoDisplay] when there is no screen to open a window on.
func Run(p Program) error {
	if err := checkDisplay(); err != nil {
		return err
	}
	l := newLoop(p, thisDesktop())
	if m := ebiten.Monitor(); m != nil {
		first, least := l.desktop.place(image.Pt(m.Size()))
		ebiten.SetWindowSizeLimits(least.X, least.Y, -1, -1)
		ebiten.SetWindowSize(first.Dx(), first.Dy())
		ebiten.SetWindowPosition(first.Min.X, first.Min.Y)
	}
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowIcon([]image.Image{icon(16), icon(32), icon(48), icon(128)})
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	l.grant(p.Wishes()) // macOS ignores a wish for full screen that comes before the first frame is shown, unless it comes now
	err := ebiten.RunGameWithOptions(l, &ebiten.RunGameOptions{
		ColorSpace:      ebiten.ColorSpaceSRGB, // the theme's; macOS would take its numbers for Display P3
		X11ClassName:    "Throng",
		X11InstanceName: "throng",
	})
	if err != nil && !l.opened {
		return explain(err)
	}
	return err
}

// A loop is the ebiten.Game. Only Ebitengine's game goroutine touches it once the window is open.
type loop struct {
	program Program
	desktop desktop
	start   time.Time
	opened  bool
	granted Wishes

	devices devices
	queue   queue

	canvas  *screen.Canvas // holds the last frame, which can be shown again
	scale   float64
	size    image.Point   // in device pixels
	stale   bool          // the program must draw, with input or without
	shownAt time.Duration // when a frame was last shown
}

func newLoop(p Program, d desktop) *loop {
	l := &loop{program: p, desktop: d, start: time.Now(), devices: devices{desktop: d}, canvas: screen.New()}
	l.queue.state.Clipboard = systemClipboard{}
	return l
}

func (l *loop) Update() error {
	l.opened = true
	l.queue.add(l.devices.sample(time.Since(l.start), l.scale))
	if ebiten.IsWindowBeingClosed() {
		l.program.AskToClose()
		l.stale = true
	}
	l.grant(l.program.Wishes())
	if l.granted.Quit {
		return ebiten.Termination
	}
	return nil
}

// Draw prepares the frame that DrawFinalScreen shows.
func (l *loop) Draw(target *ebiten.Image) {
	now := l.queue.state.Time
	show := l.desktop.repaintEvery > 0 && now-l.shownAt >= l.desktop.repaintEvery
	if l.stale || len(l.queue.inputs) > 0 || l.program.NeedsFrame(now) {
		show = l.drawFrame(target.Bounds().Size())
	}
	if show {
		l.shownAt = now
		corner := target.RecyclableSubImage(image.Rect(0, 0, 1, 1))
		corner.Clear() // Ebitengine shows a frame only when the target has been touched
		corner.Recycle()
	}
}

// drawFrame gives the program all the waiting input, and reports whether it drew anything.
func (l *loop) drawFrame(pixels image.Point) bool {
	l.stale = false
	l.canvas.Begin(pixels, l.scale)
	earlier, last := l.queue.drain()
	for _, in := range earlier {
		l.program.Frame(in, unseenCanvas{recorder.New(l.canvas.Size().X, l.canvas.Size().Y), l.scale})
	}
	l.program.Frame(last, l.canvas)
	return l.canvas.End()
}

// DrawFinalScreen draws straight to the screen where it can, since copying the offscreen image
// there costs software OpenGL as much as drawing it. Metal clears the screen whenever drawing to it
// is interrupted, so other libraries take the usual way.
func (l *loop) DrawFinalScreen(final ebiten.FinalScreen, offscreen *ebiten.Image, placing ebiten.GeoM) {
	var info ebiten.DebugInfo
	ebiten.ReadDebugInfo(&info)
	if info.GraphicsLibrary == ebiten.GraphicsLibraryOpenGL && placing == (ebiten.GeoM{}) {
		l.canvas.Show(final)
		return
	}
	l.canvas.Show(offscreen)
	ebiten.DefaultDrawFinalScreen(final, offscreen, placing)
}

// LayoutF asks for one pixel of the target to each of the display, which keeps it sharp.
func (l *loop) LayoutF(width, height float64) (float64, float64) {
	scale := 1.0
	if m := ebiten.Monitor(); m != nil {
		scale = m.DeviceScaleFactor()
	}
	size := image.Pt(max(int(math.Round(width*scale)), 1), max(int(math.Round(height*scale)), 1))
	scale = scaleFor(size, scale)
	l.stale = l.stale || size != l.size || scale != l.scale
	l.size = size
	l.scale = scale
	return float64(size.X), float64(size.Y)
}

// Layout completes the interface; Ebitengine calls LayoutF instead.
func (l *loop) Layout(width, height int) (int, int) { return width, height }

var cursorShapes = map[ui.Cursor]ebiten.CursorShapeType{
	ui.Arrow: ebiten.CursorShapeDefault, ui.Hand: ebiten.CursorShapePointer, ui.Beam: ebiten.CursorShapeText,
	ui.Crosshair: ebiten.CursorShapeCrosshair, ui.Move: ebiten.CursorShapeMove,
}

func (l *loop) grant(w Wishes) {
	if w.Title != l.granted.Title {
		ebiten.SetWindowTitle(w.Title)
	}
	if w.Cursor != l.granted.Cursor {
		ebiten.SetCursorShape(cursorShapes[w.Cursor])
	}
	if w.FullScreen != l.granted.FullScreen {
		ebiten.SetFullscreen(w.FullScreen)
	}
	ebiten.SetWindowClosingHandled(l.desktop.asksBeforeClosing(w))
	l.granted = w
}

// An unseenCanvas is that of frames which only catch up with the input.
type unseenCanvas struct {
	*recorder.Canvas
	scale float64
}

func (c unseenCanvas) Scale() float64                               { return c.scale }
func (unseenCanvas) Layer(uint64, canvas.Rect, func(canvas.Canvas)) {}
