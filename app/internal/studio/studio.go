// Package studio adds screenshots, clips and demos to a desk, through the desk's hooks, and so makes
// the whole window. Start at [New]; [Rehearse] and [Record] play a demo with no window.
package studio

import (
	"context"
	"time"

	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render/theme"
)

const pollInterval = 50 * time.Millisecond

// A Studio is a desk with the means to make pictures and clips of it, and to play demos in its
// place. It belongs to the desk's goroutine, and leaves painting and encoding to its jobs.
type Studio struct {
	Desk *desk.Desk
	// Folder is where pictures and clips go. With none, nothing can be saved.
	Folder string

	ctx         context.Context
	catalog     scenario.Catalog
	screenshots screenshots
	clips       clips
	demos       demos
}

// New returns a window with nothing open. Its runs stop when ctx ends.
func New(ctx context.Context, c scenario.Catalog) *Studio {
	s := attach(desk.New(ctx, c))
	s.ctx, s.catalog = ctx, c
	return s
}

func attach(d *desk.Desk) *Studio {
	s := &Studio{Desk: d}
	s.screenshots.studio = s
	s.clips.studio = s
	s.demos.studio = s
	d.Stage.PanelMenu = s.screenshots.panelMenu
	d.Hooks = desk.Hooks{
		BarButtons: s.barButtons,
		Timeline:   s.clips.markRange,
		Footer:     s.clips.captionBar,
		Dialogs:    s.dialogs,
		Opened:     func() { s.clips.marked = [2]int{} },
		Shortcuts: []desk.Shortcut{
			{Shown: "S", Does: "Screenshot", Keys: []ui.Key{"s", "f12"}, Act: func() { s.screenshots.take(0, view.Panel{}) }},
			{Shown: "F9", Does: "Record, or stop recording", Keys: []ui.Key{"f9"}, Act: s.clips.toggle},
		},
	}
	return s
}

// Frame handles one frame's input, and draws the demo that is playing, or else the desk.
func (s *Studio) Frame(in ui.Input, c canvas.Canvas) {
	if s.demos.playing != nil {
		if s.demos.frame(in, c) {
			return
		}
		in = ui.Input{Time: in.Time, Pointer: in.Pointer} // the rest was meant for the demo
	}
	s.Desk.Frame(in, c)
}

// NeedsFrame reports whether the picture would change with no input.
func (s *Studio) NeedsFrame(now time.Duration) bool {
	if s.demos.playing != nil {
		return s.demos.playing.needsFrame(now)
	}
	return s.Desk.NeedsFrame(now)
}

// AskToClose says that the user wants to close the window. Unsaved work is asked about first.
func (s *Studio) AskToClose() {
	s.demos.stop()
	s.Desk.Files.AskToQuit()
}

// Quitting reports whether the window should close. It stays until the last clip is saved.
func (s *Studio) Quitting() bool {
	return s.Desk.Files.Quitting() && s.clips.recording == nil && !s.busy()
}

// Unsaved reports whether closing at once would lose work or a clip.
func (s *Studio) Unsaved() bool {
	return s.Desk.Files.Unsaved() || s.clips.recording != nil || s.busy()
}

// Close finishes the pictures, which are quick, and stops all other work in the background.
func (s *Studio) Close() {
	s.demos.stop()
	s.demos.reading.Cancel()
	s.clips.rendering.Cancel()
	s.clips.rendering.Wait()
	s.clips.checking.Wait() // it makes a file for a moment
	s.screenshots.saving.Wait()
	s.Desk.Close()
}

func (s *Studio) busy() bool {
	return s.screenshots.saving.Busy() || s.clips.rendering.Busy() || s.clips.checking.Busy()
}

func (s *Studio) dialogs() {
	s.demos.update()
	s.screenshots.update()
	s.clips.update()
	if s.busy() || s.demos.reading.Busy() || s.clips.form != nil && s.clips.form.open && s.clips.form.preview.painting.Busy() {
		s.Desk.Kit.Wake(pollInterval)
	}
}

// barButtons cuts the buttons off the right of the top bar. Their words go when room is short.
func (s *Studio) barButtons(bar *canvas.Rect) {
	const roomForWords = 680
	wordy := bar.W >= roomForWords
	switch {
	case !s.Desk.Stage.Presenting:
		s.demos.menu(bar, wordy)
		s.clips.button(bar, wordy)
		s.screenshots.menu(bar, wordy)
	case s.clips.recording != nil:
		s.clips.button(bar, true)
	}
}

func barRoom(bar *canvas.Rect, b *ui.Button, wordy bool) canvas.Rect {
	if !wordy {
		b.Text = ""
	}
	r := bar.CutRight(b.Width())
	bar.CutRight(theme.Gap)
	return r
}
