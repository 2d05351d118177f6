package cli

import (
	"fmt"
	"path/filepath"
	"sync"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/study/sweep"
)

// maxSweepFigures is the most figures that a sweep draws for one question.
const maxSweepFigures = 24

type sweepCommand struct {
	scenarioArgs
	Vary   []string `sep:"none" placeholder:"KEY=A,B,C" help:"A key and its alternatives; join the items of a list with +. Repeat it for a grid."`
	Seeds  int      `default:"5" placeholder:"N" help:"How many seeds to run at each point, counting up from the scenario's; 5 if left out."`
	Shard  *string  `placeholder:"I/N" help:"Do only the Ith of N parts, from 1. Run again without it to merge."`
	Output string   `short:"o" required:"" placeholder:"DIR" help:"The folder for the results. A sweep that was stopped carries on from there."`
}

func (*sweepCommand) Help() string {
	return `Examples:

    throng sweep prr-1 --vary updates.per_tick=250,500,1000 --seeds 10 -o budgets
    throng sweep fgalb-3 --vary servers.count=4,9,16 --vary crowd.0.speed=1+2,4+8 -o grid
    throng sweep asc-10 --vary voice.upload_cut=0.2,0.4 --shard 2/8 -o cuts`
}

func (c *sweepCommand) Run(e *env) error {
	shard := sweep.Whole
	if c.Shard != nil {
		var err error
		if shard, err = sweep.ParseShard(*c.Shard); err != nil {
			return blameInput(fmt.Errorf("--shard %s: %w", *c.Shard, err))
		}
	}
	folder, err := interruptible(e.ctx, func() (*sweep.Folder, error) { return c.open(e) })
	if err != nil {
		return blameInput(err)
	}
	missing, done := folder.Missing(shard)
	if err := runSweep(e, folder, missing); err != nil {
		return err
	}
	tally := fmt.Sprintf("%s done now and %s before", human.Count(len(missing), "run"), human.Int(done))
	if c.Shard != nil {
		_, err = fmt.Fprintf(e.stdout, "%s, shard %d/%d: %s. Run the sweep without --shard to merge.\n", folder.Origin(), shard.Index, shard.Count, tally)
		return err
	}
	results, err := folder.Merge(e.ctx)
	if err != nil {
		return err
	}
	if err := c.draw(e, results); err != nil {
		return err
	}
	if err := results.WriteTable(e.stdout); err != nil {
		return err
	}
	_, err = fmt.Fprintf(e.stdout, "\n%s. The tables and figures are in %s.\n", tally, c.Output)
	return err
}

func (c *sweepCommand) open(e *env) (*sweep.Folder, error) {
	changes, err := c.allChanges()
	if err != nil {
		return nil, err
	}
	spec := sweep.Spec{Catalog: e.catalog, Scenario: c.Scenario, Changes: changes, Seeds: c.Seeds}
	for _, text := range c.Vary {
		axis, err := sweep.ParseAxis(text)
		if err != nil {
			return nil, fmt.Errorf("--vary %s: %w", text, err)
		}
		spec.Axes = append(spec.Axes, axis)
	}
	s, err := sweep.New(spec)
	if err != nil {
		return nil, err
	}
	bar := e.progress("checking", s.Points())
	defer bar.Finish() //nolint:errcheck // only the bar would suffer
	return s.Open(e.ctx, c.Output, func() { _ = bar.Add(1) })
}

// runSweep gives each warning once, however many runs have it.
func runSweep(e *env, folder *sweep.Folder, runs []int) error {
	bar := e.progress("runs", len(runs))
	defer bar.Finish() //nolint:errcheck // only the bar would suffer
	var lock sync.Mutex
	given := map[string]bool{}
	return folder.Run(e.ctx, runs, func(warnings []string) {
		lock.Lock()
		defer lock.Unlock()
		for _, text := range warnings {
			if !given[text] {
				given[text], _ = true, bar.Clear()
				e.warn(text)
			}
		}
		_ = bar.Add(1)
	})
}

func (c *sweepCommand) draw(e *env, results *sweep.Results) error {
	for q := range sim.Questions {
		charts := results.Charts(q, e.catalog)
		if len(charts) > maxSweepFigures {
			e.warn(fmt.Sprintf("only the first %d of %d figures of %s are drawn; summary.csv has the numbers for all", maxSweepFigures, len(charts), q))
		}
		for i, ch := range charts[:min(len(charts), maxSweepFigures)] {
			for _, format := range []string{".png", ".svg", ".pdf"} {
				if err := e.ctx.Err(); err != nil {
					return err
				}
				if err := ch.Save(filepath.Join(c.Output, sweep.ChartName(q, i, len(charts))+format)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
