package studio

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/throngsim/throng/app/internal/demo"
	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/assets"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

const tour = "tour"

// demos is the window's state for playing demos.
type demos struct {
	studio    *Studio
	offerTour bool
	reading   job.Latest[demo.Checked]

	playing  *playback     // nil unless one is
	clock    time.Duration // of the last frame
	elapsed  time.Duration // of the script
	playhead float64       // at the last frame
	resume   bool          // the user's own run was playing
}

// demoOptions lists the tour, and then the others.
var demoOptions = sync.OnceValue(func() (options []ui.Option) {
	for _, a := range assets.Demos.All() {
		at := len(options)
		if a.Name == tour {
			at = 0
		}
		options = slices.Insert(options, at, ui.Option{Text: a.Name, Note: a.About, Icon: ui.IconPlay})
	}
	return slices.Clip(options)
})

func (t *demos) menu(bar *canvas.Rect, wordy bool) {
	d := t.studio.Desk
	b := ui.Button{Text: "Demos", Icon: ui.IconPlay, Tip: "Captioned demos, and presentation mode"}
	r := barRoom(bar, &b, wordy)
	commands := append(demoOptions(), ui.Option{Text: "Presentation mode", Note: "F5", Icon: ui.IconFit})
	switch i, picked := d.Kit.MenuButton("demos", r, b, commands); {
	case picked && i == len(demoOptions()):
		d.Stage.Presenting = true
	case picked:
		t.open(commands[i].Text)
	}
}

// OfferTour shows a small card that offers the tour, until it is answered.
func (s *Studio) OfferTour() { s.demos.offerTour = true }

func (t *demos) tourCard() {
	d := t.studio.Desk
	const width, height = theme.SidebarWidth - 2*theme.Gap, 100
	screen := canvas.Bounds(d.Kit.Canvas)
	r := canvas.Rect{X: theme.Gap, Y: screen.Bottom() - theme.BarHeight - theme.Gap - height, W: width, H: height}
	d.Kit.Card("offer", r)
	r = r.Inset(theme.Pad, theme.Pad)
	pressed := -1
	row := r.CutBottom(theme.ControlHeight)
	for i, b := range []ui.Button{{Text: "Take the tour", Primary: true}, {Text: "Not now", Bare: true}} {
		if d.Kit.Button("offer/"+b.Text, row.CutLeft(b.Width()), b) {
			pressed = i
		}
		row.CutLeft(theme.Tight)
	}
	d.Kit.Paragraph(&r, "New here? A short tour shows what is going on.", theme.Body, d.Theme().Text)
	t.offerTour = pressed < 0
	if pressed == 0 {
		t.open(tour)
	}
}

func (t *demos) open(name string) {
	catalog := t.studio.catalog
	t.reading.Start(func(ctx context.Context, _ func(demo.Checked)) (demo.Checked, error) {
		script, err := demo.Open(name)
		if err != nil {
			return demo.Checked{}, err
		}
		return script.Check(ctx, catalog)
	})
}

// PlayDemo plays a script in the window. The user's run waits, and is back when it ends.
func (s *Studio) PlayDemo(script demo.Checked) {
	p := newPlayback(s.ctx, s.catalog, script, false)
	p.Desk.Stage.ThemeName = s.Desk.Stage.ThemeName
	p.Desk.Stage.Presenting = s.Desk.Stage.Presenting
	s.demos = demos{studio: s, playing: p}
	if own := s.Desk.Player(); own != nil && own.Playing() {
		s.demos.resume = true
		own.Pause()
	}
}

func (t *demos) update() {
	d := t.studio.Desk
	if t.offerTour && !d.Stage.Presenting {
		t.tourCard()
	}
	switch r, ready := t.reading.Poll(); {
	case d.Files.ReadOnly: // a demo does not start another
	case ready && r.Err != nil:
		d.Kit.Toast(ui.Failure, r.Err.Error())
	case ready:
		t.studio.PlayDemo(r.Value)
	}
}

// frame draws a frame of the demo, unless it has ended or the user stops it.
func (t *demos) frame(in ui.Input, c canvas.Canvas) bool {
	p := t.playing
	t.elapsed += t.pace(min(in.Time-t.clock, desk.LongestGap))
	t.clock = in.Time
	stop := stopButton(c)
	if !slices.Contains(in.Keys, "escape") && (in.Buttons == 0 || !stop.Contains(in.Pointer)) && p.show(t.elapsed, c) {
		c.Box(stop, theme.Radius, p.Desk.Theme().Accent)
		c.Text(stopText, stop.Centre(), theme.Strong, canvas.Centre, p.Desk.Theme().OnAccent)
		return true
	}
	if err := p.director.Err(); err != nil {
		t.studio.Desk.Kit.Toast(ui.Failure, err.Error())
	}
	t.stop()
	return false
}

const stopText = "Stop (Esc)"

// stopButton lies over the program's name, where it hides nothing that a script needs.
func stopButton(c canvas.Canvas) canvas.Rect {
	r := canvas.Bounds(c)
	r = r.CutTop(theme.BarHeight)
	return r.CutLeft(canvas.Measure(stopText, theme.Strong)+2*theme.Pad+2*theme.Gap).Inset(theme.Gap, theme.Gap)
}

// pace turns real time into the script's, which waits for a slow simulation so that the captions stay true.
func (t *demos) pace(elapsed time.Duration) time.Duration {
	const slowest = 8 // times, so that a jump of the playhead cannot stall it
	p := t.playing.Desk.Player()
	if p == nil || t.playing.Desk.Busy() || p.Status().Task != "" {
		return 0
	}
	ticks := p.Playhead() - t.playhead
	t.playhead = p.Playhead()
	if p.Playing() && ticks >= 0 {
		return min(max(time.Duration(ticks*p.Record().TickSeconds/p.Speed*float64(time.Second)), elapsed/slowest), 2*elapsed)
	}
	return elapsed
}

func (t *demos) stop() {
	if t.playing == nil {
		return
	}
	t.playing.close()
	t.playing = nil
	if t.resume {
		t.studio.Desk.Player().Play()
	}
}
