package studio

import (
	"context"
	"time"

	"github.com/throngsim/throng/app/internal/demo"
	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// A playback is a demo on a desk of its own, so that it cannot touch the user's work.
type playback struct {
	*Studio
	director *demo.Director
}

func newPlayback(ctx context.Context, c scenario.Catalog, script demo.Checked, synchronous bool) *playback {
	s := New(ctx, c)
	p := &playback{s, demo.NewDirector(script, s.Desk)}
	s.Desk.Files.ReadOnly = true
	s.Desk.Synchronous = synchronous
	s.Desk.Footer = p.director.Footer()
	return p
}

func (p *playback) close() {
	p.director.Close()
	p.Close()
}

// show draws the frame of a time in the script, and reports whether there is more to come.
func (p *playback) show(now time.Duration, c canvas.Canvas) bool {
	d := p.Desk
	in, more := p.director.Cue(now)
	if p.director.Screen != nil {
		p.director.Screen.Reset()
	}
	c = d.Magnified(c)
	d.FrameAsIs(in, c)
	if d.Player() != nil && d.Synchronous {
		d.Player().KeepLittle()
	}
	p.director.Draw(c, d.Theme())
	for d.Synchronous && d.Busy() { // reading a file takes none of the script's time
		time.Sleep(time.Millisecond)
		d.FrameAsIs(ui.Input{Time: now, Pointer: in.Pointer, Buttons: in.Buttons}, recorder.New(c.Size().X, c.Size().Y))
	}
	if err := d.LastError(); err != nil {
		p.director.Fail(err)
	}
	return more && p.director.Err() == nil
}

// Rehearse plays a script through as [Record] would, painting nothing, and checks its targets and
// expectations. If each is not nil it is called after every frame.
func Rehearse(ctx context.Context, c scenario.Catalog, script demo.Checked, film Film, each func(*desk.Desk, *recorder.Canvas)) error {
	p := newPlayback(ctx, c, script, true)
	defer p.close()
	screen := recorder.New(float64(film.Width)/film.Scale, float64(film.Height)/film.Scale)
	p.director.Screen = screen
	for frame := 0; ctx.Err() == nil && p.show(film.Time(frame), screen); frame++ {
		if each != nil {
			each(p.Desk, screen)
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return p.director.Err()
}

// Record renders a script to a clip, calling each after every frame.
func Record(ctx context.Context, c scenario.Catalog, script demo.Checked, film Film, path string, each func()) error {
	p := newPlayback(ctx, c, script, true)
	defer p.close()
	return film.Write(ctx, path, film.Frames(script.Length), func(frame int, c canvas.Canvas) error {
		p.show(film.Time(frame), c)
		each()
		return p.director.Err()
	})
}
