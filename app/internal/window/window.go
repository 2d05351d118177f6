// Package window runs a [Program] in a desktop window. With the screen back end of the canvas,
// it is all that knows of Ebitengine.
package window

import (
	"crypto/rand"
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/canvas/screen"
)

// The smallest window, in logical pixels.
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
}

// Run shows the program until it wishes to quit. Call it once, from the main goroutine.
// It returns [ErrNoDisplay] when there is no screen to open a window on.
func Run(p Program) error {
	if err := checkDisplay(); err != nil {
		return err
	}
	ebiten.SetWindowSize(firstSize())
	ebiten.SetWindowSizeLimits(MinWidth, MinHeight, -1, -1)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetWindowClosingHandled(true)
	ebiten.SetWindowIcon([]image.Image{icon(16), icon(32), icon(48), icon(128)})
	ebiten.SetScreenClearedEveryFrame(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	l := &loop{program: p, start: time.Now(), canvas: screen.New()}
	l.grant(Wishes{Title: "Starting " + rand.Text()}) // by which the listener knows the window
	err := ebiten.RunGameWithOptions(l, &ebiten.RunGameOptions{X11ClassName: "Throng", X11InstanceName: "throng"})
	if err != nil && !l.opened {
		return explain(err)
	}
	return err
}

func firstSize() (width, height int) {
	width, height = 1440, 900
	if m := ebiten.Monitor(); m != nil {
		w, h := m.Size()
		width, height = min(width, w), min(height, h)
	}
	return max(width, MinWidth), max(height, MinHeight)
}

// A loop is the ebiten.Game.
type loop struct {
	program Program
	start   time.Time
	opened  bool
	granted Wishes

	devices   devices
	sequencer sequencer
	queue     queue

	canvas *screen.Canvas
	scale  float64
	size   image.Point // in device pixels
	stale  bool
}

func (l *loop) Update() error {
	if !l.opened {
		l.opened, l.sequencer.listener = true, listen(l.granted.Title)
	}
	samples := []sample{l.devices.sample(time.Since(l.start), l.scale)}
	if l.sequencer.listener != nil {
		samples = l.sequencer.split(samples[0], l.scale)
	}
	for _, s := range samples {
		l.queue.add(s)
	}
	if ebiten.IsWindowBeingClosed() {
		l.program.AskToClose()
		l.stale = true
	}
	if l.grant(l.program.Wishes()); l.granted.Quit {
		return ebiten.Termination
	}
	return nil
}

// Draw prepares the frame that DrawFinalScreen shows.
func (l *loop) Draw(target *ebiten.Image) {
	if !l.stale && len(l.queue.inputs) == 0 && !l.program.NeedsFrame(l.queue.state.Time) {
		return
	}
	l.stale = false
	l.canvas.Begin(target.Bounds().Size(), l.scale)
	earlier, last := l.queue.drain()
	for _, in := range earlier {
		l.program.Frame(in, blind{recorder.New(l.canvas.Size().X, l.canvas.Size().Y), l.scale})
	}
	l.program.Frame(last, l.canvas)
	if l.canvas.End() {
		corner := target.RecyclableSubImage(image.Rect(0, 0, 1, 1))
		corner.Clear() // Ebitengine shows a frame only when the target has been touched
		corner.Recycle()
	}
}

// DrawFinalScreen draws straight to the screen where it can, since copying the offscreen image
// there costs software OpenGL as much as drawing it. Metal clears the screen whenever drawing to it
// is interrupted, so other libraries take the usual way.
func (l *loop) DrawFinalScreen(final ebiten.FinalScreen, offscreen *ebiten.Image, placing ebiten.GeoM) {
	var info ebiten.DebugInfo
	if ebiten.ReadDebugInfo(&info); info.GraphicsLibrary == ebiten.GraphicsLibraryOpenGL && placing == (ebiten.GeoM{}) {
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
	l.stale = l.stale || size != l.size || scale != l.scale
	l.size, l.scale = size, scale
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
	l.granted = w
}

// blind is the canvas of frames that only catch up with the input.
type blind struct {
	*recorder.Canvas
	scale float64
}

func (b blind) Scale() float64                               { return b.scale }
func (blind) Layer(uint64, canvas.Rect, func(canvas.Canvas)) {}
