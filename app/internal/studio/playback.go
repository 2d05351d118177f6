package studio

import (
	"context"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/demo"
	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

// A playback is a demo on a desk of its own, so that it cannot touch the user's work. One goroutine uses it at a time.
type playback struct {
	*Studio
	director *demo.Director
	// panels, if there are any, are filmed in place of whatever the script shows.
	panels []string
	// buttons is the room kept at the right of the footer for a viewer in the window.
	buttons float64
	// rehearsal, if set, is what the frames are drawn on, and the script's expectations are checked.
	rehearsal *recorder.Canvas
	painter   render.Painter // of the twins that draw the panels
	// footer and magnification are those of the last frame that was seen.
	footer, magnification float64
}

func newPlayback(ctx context.Context, c scenario.Catalog, script demo.Checked, panels []string) *playback {
	s := New(ctx, c)
	p := &playback{Studio: s, director: demo.NewDirector(script, s.Desk), panels: panels}
	s.Desk.Files.ReadOnly = true
	s.Desk.Synchronous = true
	s.Desk.AlwaysQueues = len(panels) > 0
	return p
}

func (p *playback) close() {
	p.director.Close()
	p.Close()
}

// show draws the frame of a time in the script, and reports whether there is more to come.
// The viewer's input, which may be nil, works the desk whenever the script is not doing so.
func (p *playback) show(now time.Duration, c canvas.Canvas, viewer *ui.Input) bool {
	more := p.draw(now, c, viewer)
	for more && p.director.Preparing() && !p.Desk.Busy() {
		more = p.draw(now, c, nil)
	}
	return more
}

func (p *playback) draw(now time.Duration, c canvas.Canvas, viewer *ui.Input) bool {
	d := p.Desk
	in, more := p.director.Cue(now)
	filmed, chosen, offstage := p.panels, d.Stage.Panels, p.director.Offstage()
	if offstage {
		d.Stage.Panels = nil
		if len(filmed) == 0 {
			filmed = chosen
		}
	}
	screen := c
	if p.rehearsal != nil {
		p.rehearsal.Reset()
		p.director.Screen = p.rehearsal
	}
	if len(filmed) > 0 { // the script works a whole window that nobody sees
		unseen := recorder.New(c.Size().X, c.Size().Y)
		screen = unseen
		if p.rehearsal != nil {
			p.director.Screen = unseen
		}
	}
	screen = d.Magnified(screen)
	if viewer != nil && len(filmed) == 0 && (!more || !p.director.Acting()) {
		in = *viewer
		in.Time = now
		in.Pointer = r2.Scale(1/d.Magnification(), in.Pointer)
	}
	p.addFooter(d)
	d.FrameAsIs(in, screen)
	p.footer, p.magnification = d.Footer, d.Magnification()
	for d.Synchronous && d.Busy() { // reading a file takes none of the script's time
		time.Sleep(time.Millisecond)
		d.FrameAsIs(ui.Input{Time: now, Pointer: in.Pointer, Buttons: in.Buttons}, recorder.New(screen.Size().X, screen.Size().Y))
	}
	if d.Player() != nil && p.buttons == 0 {
		d.Player().KeepLittle()
	}
	if len(filmed) > 0 && !p.director.Preparing() {
		p.film(filmed, c)
	} else if more && len(filmed) == 0 {
		p.director.Draw(screen, d.Theme())
	}
	if offstage {
		d.Stage.Panels = chosen
	}
	if err := d.LastError(); err != nil && more {
		p.director.Fail(err)
	}
	return more && p.director.Err() == nil
}

func (p *playback) addFooter(d *desk.Desk) {
	d.Footer = p.director.Footer(d)
	if p.buttons > 0 {
		d.Footer = max(d.Footer, theme.BarHeight)
	}
	d.Hooks.Footer = func(r canvas.Rect) { p.director.DrawFooter(d, r, p.buttons) }
}

// film draws some of the desk's panels.
func (p *playback) film(panels []string, c canvas.Canvas) {
	if p.Desk.Stage.Now == nil {
		return
	}
	if err := p.Desk.CheckPanels(panels); err != nil {
		p.director.Fail(err)
	}
	twin := p.Desk.Twin()
	twin.Stage.Panels = panels
	twin.Stage.Painter = p.painter
	p.addFooter(twin)
	twin.Draw(c)
	p.painter = twin.Stage.Painter
	p.footer, p.magnification = twin.Footer, twin.Magnification()
}

// Rehearse plays a script through as [Record] would, painting nothing, and checks its targets and
// expectations. If each is not nil it is called after every frame, with what would be filmed.
func Rehearse(ctx context.Context, c scenario.Catalog, script demo.Checked, film Film, each func(*desk.Desk, *recorder.Canvas)) error {
	p := newPlayback(ctx, c, script, film.Panels)
	defer p.close()
	frame := recorder.New(film.Size().X, film.Size().Y)
	p.rehearsal = frame
	for n := 0; ctx.Err() == nil && p.show(film.Time(n), frame, nil); n++ {
		if each != nil {
			each(p.Desk, frame)
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return p.director.Err()
}

// Record renders a script to a clip, calling each after every frame.
func Record(ctx context.Context, c scenario.Catalog, script demo.Checked, film Film, path string, each func()) error {
	p := newPlayback(ctx, c, script, film.Panels)
	defer p.close()
	return film.Write(ctx, path, film.Frames(script.Length), func(frame int, c canvas.Canvas) error {
		p.show(film.Time(frame), c, nil)
		each()
		return p.director.Err()
	})
}
