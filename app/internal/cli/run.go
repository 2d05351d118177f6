package cli

import (
	"errors"

	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/report"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/world"
)

type runCommand struct {
	scenarioArgs
	JSON        bool   `help:"Print the result as JSON."`
	CSV         string `placeholder:"FILE" help:"Write the figures of every tick."`
	ExportTrace string `placeholder:"FILE" help:"Write every avatar's movement, as a trace that replays this run."`
	forceFlag
}

func (*runCommand) Help() string {
	return `Examples:

    throng run prr-4 --set updates.algorithms=rr,prr,wheel
    throng run fgalb-3 --seed 7 --json
    throng run level.map --ticks 200 --csv ticks.csv`
}

func (c *runCommand) Run(e *env) error {
	s, err := c.open(e)
	if err != nil {
		return err
	}
	if err := e.checkResults(c.guard(s), c.CSV, c.ExportTrace); err != nil {
		return err
	}
	return c.run(e, s)
}

func (c *runCommand) run(e *env, s *scenario.Scenario) error {
	r, err := interruptible(e.ctx, func() (*sim.Run, error) { return sim.New(e.ctx, s) })
	if err != nil {
		return blameInput(err)
	}
	logs, err := c.startLogs(r)
	for _, l := range logs {
		defer l.file.Discard()
	}
	if err != nil {
		return err
	}
	if err := runToEnd(e, r, logs); err != nil {
		return err
	}
	for _, l := range logs {
		if err := l.file.Commit(); err != nil {
			return err
		}
	}
	write := report.WriteTable
	if c.JSON {
		write = report.WriteJSON
	}
	return errors.Join(append(r.Failures(), write(e.stdout, r))...)
}

// A tickLog is a file that grows with each tick.
type tickLog struct {
	file *safefile.File
	add  func() error
}

// startLogs returns, even on error, every file that it began.
func (c *runCommand) startLogs(r *sim.Run) (logs []tickLog, err error) {
	if c.CSV != "" {
		file, err := safefile.Create(c.CSV)
		if err != nil {
			return logs, err
		}
		ticks := report.NewTicks(file)
		logs = append(logs, tickLog{file, func() error { return ticks.Add(r) }})
	}
	if c.ExportTrace != "" {
		file, err := safefile.Create(c.ExportTrace)
		if err != nil {
			return logs, err
		}
		trace := world.NewExporter(file)
		logs = append(logs, tickLog{file, func() error { return trace.Write(r.World) }})
	}
	return logs, nil
}

func runToEnd(e *env, r *sim.Run, logs []tickLog) error {
	bar := e.progress("ticks", r.LastTick()-r.Tick()+1)
	defer bar.Finish() //nolint:errcheck // only the bar would suffer
	each := func() error {
		if warnings := r.World.Warnings(); len(warnings) > 0 {
			_ = bar.Clear()
			e.warn(warnings...)
		}
		for _, l := range logs {
			if err := l.add(); err != nil {
				return err
			}
		}
		return bar.Add(1)
	}
	if err := each(); err != nil {
		return err
	}
	return r.RunTo(e.ctx, r.LastTick(), each)
}
