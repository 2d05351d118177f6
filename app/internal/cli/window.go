package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/library"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/window"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
)

type windowCommand struct {
	scenarioArgs
	look
	Demo    string `placeholder:"DEMO" help:"Play a built-in demo or a script first. Escape stops it."`
	Present bool   `help:"Start in presentation mode: full screen, large text and no sidebar."`
}

func (c *windowCommand) Run(e *env) error {
	s, err := c.open(e)
	if err != nil {
		return err
	}
	d := desk.New(e.catalog)
	defer d.Close()
	if err := c.apply(d); err != nil {
		return err
	}
	if err := check(e.ctx, s); err != nil {
		return err
	}
	d.UseLibrary(library.UserFolder())
	d.SaveCapturesIn(".")
	d.Present(c.Present)
	d.Show(s)
	if c.Demo != "" {
		script, err := e.demo(c.Demo)
		if err != nil {
			return err
		}
		d.PlayDemo(script)
	}
	p := &program{Desk: d, ctx: e.ctx}
	err = cmp.Or(window.Run(p), p.crash)
	if errors.Is(err, window.ErrNoDisplay) {
		d.Close()
		fmt.Fprintf(e.stderr, "throng: %v, so this is 'throng run' instead\n", err)
		return new(runCommand).run(e, s)
	}
	return err
}

// check finds the faults that only show when a scenario starts, before a window is opened for it.
func check(ctx context.Context, s *scenario.Scenario) error {
	_, err := interruptible(ctx, func() (*sim.Run, error) { return sim.New(ctx, s) })
	return blameInput(err)
}

// A program is a desk in a window, which Ctrl-C in the terminal closes.
type program struct {
	*desk.Desk
	ctx    context.Context
	opened bool
	crash  error
}

func (p *program) Frame(in ui.Input, c canvas.Canvas) {
	if !p.opened {
		p.opened = true
		p.LogFatalErrors()
		if library.Open(library.UserFolder()).FirstLaunch() {
			p.OfferTour()
		}
	}
	defer func() {
		if cause := recover(); cause != nil && p.crash == nil {
			p.crash = p.Rescue(fmt.Sprint(cause), debug.Stack())
		}
	}()
	p.Desk.Frame(in, c)
}

func (p *program) Wishes() window.Wishes {
	return window.Wishes{Title: p.Title(), Cursor: p.Kit.Cursor(), FullScreen: p.FullScreen(), Quit: p.Quitting() || p.ctx.Err() != nil || p.crash != nil}
}
