package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/internal/sim"
)

type lpCommand struct {
	scenarioArgs
	Output string `short:"o" required:"" placeholder:"FILE" help:"The file to write, in CPLEX LP format."`
	forceFlag
}

func (*lpCommand) Help() string {
	return `The problem is that of the first measured tick. Its objective is the deviation in ms, so a solver's optimum lies between the lower bound and the deviation that 'throng run --ticks 1' gives for optimised.

Example:

    throng lp asc-5 -o voice.lp && cbc voice.lp solve`
}

// mostLPRows keeps the file to about a gigabyte, far beyond what any solver finishes.
const mostLPRows = 20_000_000

func (c *lpCommand) Run(e *env) error {
	s, err := c.open(e)
	if err != nil {
		return err
	}
	if err := e.checkResults(c.guard(s), c.Output); err != nil {
		return err
	}
	r, err := interruptible(e.ctx, func() (*sim.Run, error) { return sim.New(e.ctx, s) })
	if err != nil {
		return blameInput(err)
	}
	err = r.RunTo(e.ctx, 1, nil)
	if e.warn(r.World.Warnings()...); err != nil {
		return err
	}
	if r.Voice == nil {
		return blameInput(s.Explain(sim.ErrNoVoice))
	}
	p := r.Voice.Problem()
	switch rows := p.Len() * p.Sites(); {
	case p.Voices() == 0:
		return blameInput(s.Explain(errors.New("nobody has a voice at tick 1, so there is no problem to write")))
	case rows > mostLPRows:
		return blameInput(fmt.Errorf("the program would have %s constraints, and the limit is %s; use fewer voices or sites",
			human.Int(rows), human.Int(mostLPRows)))
	}
	if err := safefile.Write(c.Output, func(w io.Writer) error { return p.WriteLP(cancellableWriter{e.ctx, w}) }); err != nil {
		return err
	}
	_, err = fmt.Fprintf(e.stdout, "%s: %s, %s, %s, a budget of %s\n", c.Output, human.Count(p.Voices(), "voice"),
		human.Count(p.Sites(), "site"), human.Count(p.Len(), "link"), human.Count(p.Budget, "upload"))
	return err
}

// A cancellableWriter fails once its context has ended.
type cancellableWriter struct {
	ctx context.Context
	io.Writer
}

func (h cancellableWriter) Write(p []byte) (int, error) {
	if err := h.ctx.Err(); err != nil {
		return 0, err
	}
	return h.Writer.Write(p)
}
