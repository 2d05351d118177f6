package demo

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// A checker goes through a script without playing it.
type checker struct {
	ctx     context.Context
	catalog scenario.Catalog
	desk    *desk.Desk
	opened  []*scenario.Scenario
	now     *scenario.Scenario
}

// A Checked script has its scenarios open, and holds no fault that shows without playing it.
type Checked struct {
	*Script
	opened []*scenario.Scenario
	states []*scenario.Scenario // each that it passes through
}

// Guard returns the guard of every file that the script reads.
func (c Checked) Guard(force bool) scenario.Guard {
	return scenario.Guard{Scenarios: c.states, Files: []string{c.Name}, Force: force}
}

// Check opens the script's scenarios and tries its settings and names.
func (s *Script) Check(ctx context.Context, c scenario.Catalog) (Checked, error) {
	state := &checker{ctx: ctx, catalog: c, desk: desk.New(ctx, c)}
	defer state.desk.Close()
	var states []*scenario.Scenario
	for _, step := range s.steps {
		if ctx.Err() != nil {
			return Checked{}, ctx.Err()
		}
		if step.check == nil {
			continue
		}
		if err := step.check(state); err != nil {
			return Checked{}, &Error{s.Name, step.line, err}
		}
		states = append(states, state.now)
	}
	return Checked{s, state.opened, slices.Compact(states)}, nil
}

// A Director plays a script, a frame at a time. The script runs as a coroutine, so each command is
// written as plain steps with [Director.frame] between them. It belongs to the goroutine that draws its desk.
type Director struct {
	// Screen, if set, is what the frames are drawn on. Only then are expectations checked.
	Screen *recorder.Canvas

	Checked
	desk     *desk.Desk
	from, to int                     // the commands to be played
	resume   func() (struct{}, bool) // nil until they are
	stop     func()
	yield    func(struct{}) bool

	now       time.Duration
	due       time.Duration // when the last part of the script should have ended; a late one shortens the next
	line      int
	stopped   bool
	unseen    bool // a step has ended, and no frame has shown what it did
	preparing bool
	frames    int
	err       error

	input    ui.Input
	offstage bool // the command in hand works a widget that the chosen panels leave out
	page     int
	control  *control // on offer in the footer, or nil
	caption  string
	shown    shownInput
}

// NewDirector returns a director at the start of the script. Call Close when done with it.
func NewDirector(script Checked, on *desk.Desk) *Director {
	on.Stage.Panels = script.openingPanels
	return &Director{Checked: script, desk: on, to: len(script.steps), input: desk.NoInput}
}

// Close abandons the commands being played. Call it on the goroutine that cued them.
func (d *Director) Close() {
	if d.resume != nil {
		d.stop()
	}
	d.resume = nil
	d.stopped = false
}

// PlayBefore has a new director play only the pages before one.
func (d *Director) PlayBefore(page int) { d.to, _ = d.span(page) }

// PlayPage has a director that is new, or has been closed after the pages before, play one page up to the viewer's turn.
func (d *Director) PlayPage(page int) {
	d.from, d.to = d.span(page)
	d.due = d.now
}

// Now is the time of the last cue.
func (d *Director) Now() time.Duration { return d.now }

// Acting reports whether the script is using the pointer or the keys in this frame.
func (d *Director) Acting() bool {
	return d.input.Pointer != desk.NoInput.Pointer || len(d.input.Keys) > 0 || d.input.Text != ""
}

// Offstage reports whether the script is working a widget that is not among the chosen panels. The frame
// must then give the input to the whole window, unseen.
func (d *Director) Offstage() bool { return d.offstage && len(d.desk.Stage.Panels) > 0 }

// Cue plays the script up to a time, and returns the input for the frame to be drawn then. It
// returns false once the script has ended or failed.
func (d *Director) Cue(now time.Duration) (ui.Input, bool) {
	d.now = now
	d.input = ui.Input{Time: now, Pointer: d.input.Pointer, Buttons: d.input.Buttons}
	if d.resume == nil {
		d.resume, d.stop = iter.Pull(d.play)
	}
	_, playing := d.resume()
	return d.input, playing
}

// Fail ends the script with an error that blames the line being played.
func (d *Director) Fail(err error) {
	if d.err == nil {
		d.err = &Error{d.Name, d.line, err}
	}
}

// Err is why the script failed, or nil.
func (d *Director) Err() error { return d.err }

func (d *Director) play(yield func(struct{}) bool) {
	d.yield = yield
	for _, s := range d.steps[d.from:d.to] {
		end, frames := d.due+s.length, d.frames
		d.line = s.line
		if err := s.play(d); err != nil {
			d.Fail(err)
		}
		d.hold(end - d.due)
		if d.stopped || d.err != nil {
			return
		}
		d.unseen = d.unseen || d.frames == frames && !s.watches
	}
}

// catchUp lets the window show what earlier lines did.
func (d *Director) catchUp() {
	if d.unseen {
		d.prepare()
	}
}

// prepare is [Director.settle] with frames that take none of the script's time.
func (d *Director) prepare() {
	d.preparing = true
	d.settle()
	d.preparing = false
}

// Preparing reports whether the frame just cued only brings the desk up to date between two commands.
// Cue the same time again and draw over it, so that nobody sees a scene that is half set.
func (d *Director) Preparing() bool { return d.preparing && !d.stopped }

// frame lets one frame be drawn, and reports whether to go on.
func (d *Director) frame() bool {
	d.stopped = d.stopped || d.err != nil || !d.yield(struct{}{})
	d.frames++
	d.unseen = false
	return !d.stopped
}

// settle lets a frame be drawn, and more until the desk is ready.
func (d *Director) settle() {
	for busy := true; busy; {
		busy = d.frame() && d.desk.Busy()
	}
}

// hold lets time pass.
func (d *Director) hold(length time.Duration) {
	for d.due += length; d.now < d.due; {
		if !d.frame() {
			return
		}
	}
}

// easing lets time pass, and before each frame gives a share that rises gently from 0 towards 1.
func (d *Director) easing(length time.Duration) iter.Seq[float64] {
	return func(yield func(float64) bool) {
		start := d.now
		for d.due += length; d.now < d.due; {
			t := float64(d.now-start) / float64(d.due-start)
			if !yield(t*t*(3-2*t)) || !d.frame() {
				return
			}
		}
	}
}
