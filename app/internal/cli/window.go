package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/throngsim/throng/app/internal/files"
	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/app/internal/library"
	"github.com/throngsim/throng/app/internal/studio"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/window"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/memory"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/world"
)

type windowCommand struct {
	scenarioArgs
	look
	Demo    string `placeholder:"DEMO" help:"Play a built-in demo or a script first. Escape stops it."`
	Present bool   `help:"Start in presentation mode: full screen, large text and no sidebar."`
}

func (c *windowCommand) Run(e *env) error {
	opened, err := files.Stamped(c.Scenario, func() (*scenario.Scenario, error) { return c.open(e) })
	if err != nil {
		return err
	}
	s := opened.Scenario
	w := studio.New(e.ctx, e.catalog)
	defer w.Close()
	d := w.Desk
	if err := c.apply(d); err != nil {
		return err
	}
	if err := check(e.ctx, s); err != nil {
		return err
	}
	d.Files.UseLibrary(library.UserFolder())
	w.Folder = "."
	d.Stage.Presenting = c.Present
	d.Show(opened)
	if c.Demo != "" {
		script, err := e.demo(c.Demo)
		if err != nil {
			return err
		}
		w.PlayDemo(script)
	}
	memory.KeepNear()
	p := &program{Studio: w, ctx: e.ctx}
	err = cmp.Or(window.Run(p), p.crash)
	if errors.Is(err, window.ErrNoDisplay) {
		w.Close()
		fmt.Fprintf(e.stderr, "throng: %v, so this is 'throng run' instead\n", err)
		return new(runCommand).run(e, s)
	}
	return err
}

// check finds the faults that only show when a scenario starts, before a window is opened for it.
// Making a huge crowd twice would double the wait, so its faults are left for the window to show.
func check(ctx context.Context, s *scenario.Scenario) error {
	const huge = 250_000
	if slices.ContainsFunc(s.Movement().Groups, func(g world.Group) bool { return g.Count > huge }) {
		return nil
	}
	_, err := interruptible(ctx, func() (*sim.Run, error) { return sim.New(ctx, s) })
	return blameInput(err)
}

// A program is a desk in a window, which Ctrl-C in the terminal closes.
type program struct {
	*studio.Studio
	ctx         context.Context
	opened      bool
	firstLaunch job.Latest[bool] // asked only once a window has really opened
	crash       error
}

func (p *program) Frame(in ui.Input, c canvas.Canvas) {
	if !p.opened {
		p.opened = true
		p.firstLaunch.Start(func(context.Context, func(bool)) (bool, error) {
			files.LogFatalErrors(library.UserFolder())
			return library.Open(library.UserFolder()).FirstLaunch(), nil
		})
	}
	if r, ready := p.firstLaunch.Poll(); ready && r.Value {
		p.OfferLessons()
	}
	err := job.Recover(func() error {
		p.Studio.Frame(in, c)
		return nil
	})
	if crash := new(job.Panic); errors.As(err, &crash) && p.crash == nil {
		p.crash = p.Desk.Rescue(crash)
	}
}

func (p *program) Wishes() window.Wishes {
	return window.Wishes{
		Title: p.Desk.Files.Title(), Cursor: p.Desk.Kit.Cursor(), FullScreen: p.Desk.Stage.Presenting,
		Unsaved: p.Unsaved(), Quit: p.Quitting() || p.ctx.Err() != nil || p.crash != nil,
	}
}
