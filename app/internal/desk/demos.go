package desk

import (
	"slices"
	"sync"
	"time"

	"github.com/throngsim/throng/app/internal/demo"
	"github.com/throngsim/throng/app/internal/errand"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/assets"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/render/theme"
)

const tour = "tour"

// A theatre is the window's state for playing demos.
type theatre struct {
	offerTour bool
	reading   errand.Errand[demo.Checked]
	showing   *performance
	elapsed   time.Duration // of the script
	playhead  float64
	resume    bool // the user's own run was playing
}

// demos lists the tour, and then the others.
var demos = sync.OnceValue(func() (options []ui.Option) {
	for _, a := range assets.Demos.All() {
		at := len(options)
		if a.Name == tour {
			at = 0
		}
		options = slices.Insert(options, at, ui.Option{Text: a.Name, Note: a.About, Icon: ui.IconPlay})
	}
	return slices.Clip(options)
})

func (d *Desk) demoMenu(bar *canvas.Rect, wordy bool) {
	b := ui.Button{Text: "Demos", Icon: ui.IconPlay, Tip: "Captioned demos, and presentation mode"}
	r := barRoom(bar, &b, wordy)
	commands := append(demos(), ui.Option{Text: "Presentation mode", Note: "F5", Icon: ui.IconFit})
	switch i, picked := d.Kit.MenuButton("demos", r, b, commands); {
	case picked && i == len(demos()):
		d.presenting = true
	case picked:
		d.openDemo(commands[i].Text)
	}
}

// OfferTour shows a small card that offers the tour, until it is answered.
func (d *Desk) OfferTour() { d.theatre.offerTour = true }

func (d *Desk) tourCard() {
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
	d.Kit.Paragraph(&r, "New here? A short tour shows what is going on.", theme.Body, d.theme.Text)
	if d.theatre.offerTour = pressed < 0; pressed == 0 {
		d.openDemo(tour)
	}
}

func (d *Desk) openDemo(name string) {
	catalog := d.catalog
	d.theatre.reading.Start(func() (demo.Checked, error) {
		script, err := demo.Open(name)
		if err != nil {
			return demo.Checked{}, err
		}
		return Check(catalog, script)
	})
}

// PlayDemo plays a script in the window. The user's run waits, and is back when it ends.
func (d *Desk) PlayDemo(script demo.Checked) {
	t, p := &d.theatre, newPerformance(d.catalog, script)
	p.theme, p.presenting = d.theme, d.presenting
	*t = theatre{showing: &p}
	if own := d.stage.Player; own != nil && own.Playing() {
		t.resume = true
		own.Pause()
	}
}

func (d *Desk) runTheatre() {
	t := &d.theatre
	if t.offerTour && !d.presenting {
		d.tourCard()
	}
	switch r, ready := t.reading.Poll(); {
	case d.files.ReadOnly: // a demo does not start another
	case ready && r.Err != nil:
		d.Kit.Toast(ui.Failure, r.Err.Error())
	case ready:
		d.PlayDemo(r.Value)
	case t.reading.Busy():
		d.Kit.Wake(pollInterval)
	}
}

// watchDemo draws a frame of the demo, unless it has ended or the user stops it.
func (d *Desk) watchDemo(in ui.Input, c canvas.Canvas) bool {
	t, p := &d.theatre, d.theatre.showing
	t.elapsed += t.pace(min(in.Time-d.clock, longestGap))
	d.clock = in.Time
	stop := stopButton(c)
	if !slices.Contains(in.Keys, "escape") && (in.Buttons == 0 || !stop.Contains(in.Pointer)) && p.show(t.elapsed, c) {
		c.Box(stop, theme.Radius, p.theme.Accent)
		c.Text(stopText, stop.Centre(), theme.Strong, canvas.Centre, p.theme.OnAccent)
		return true
	}
	if err := p.director.Err(); err != nil {
		d.Kit.Toast(ui.Failure, err.Error())
	}
	d.stopDemo()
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
func (t *theatre) pace(elapsed time.Duration) time.Duration {
	const slowest = 8 // times, so that a jump of the playhead cannot stall it
	p := t.showing.stage.Player
	if p == nil || t.showing.Busy() || p.Status().Task != "" {
		return 0
	}
	ticks := p.Playhead() - t.playhead
	if t.playhead = p.Playhead(); p.Playing() && ticks >= 0 {
		return min(max(time.Duration(ticks*p.Record().TickSeconds/p.Speed*float64(time.Second)), elapsed/slowest), 2*elapsed)
	}
	return elapsed
}

func (d *Desk) stopDemo() {
	t := &d.theatre
	if t.showing == nil {
		return
	}
	t.showing.close()
	if t.showing = nil; t.resume {
		d.stage.Player.Play()
	}
}
