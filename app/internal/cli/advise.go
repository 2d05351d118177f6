package cli

import (
	"encoding/json"
	"fmt"
	"text/tabwriter"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/voice"
)

type adviseCommand struct {
	scenarioArgs
	Seeds *int `placeholder:"N" help:"How many crowds to pool, with seeds counted from the scenario's; 4 if left out."`
	JSON  bool `help:"Print the advice as JSON."`
}

func (*adviseCommand) Help() string {
	return `The advice is the longest period that keeps the deviation and uploads of the scenario's last assigner within voice.tolerance (15% unless set) of a fresh assignment's.

Examples:

    throng advise asc-5
    throng advise asc-25 --set voice.algorithms=greedy --set voice.tolerance=0.05`
}

func (c *adviseCommand) Run(e *env) error {
	const mostSeeds = 100
	seeds := sim.AdviserSeeds
	if c.Seeds != nil {
		seeds = *c.Seeds
	}
	if seeds < 1 || seeds > mostSeeds {
		return blameInput(fmt.Errorf("--seeds must be from 1 to %d, not %d", mostSeeds, seeds))
	}
	s, err := c.open(e)
	if err != nil {
		return err
	}
	bar := e.progress("trying periods", voice.MostTrials)
	advice, err := interruptible(e.ctx, func() (voice.Advice, error) {
		return sim.AdvisePeriod(e.ctx, s, seeds, func(voice.Trial) { _ = bar.Add(1) })
	})
	if _ = bar.Finish(); err != nil {
		return blameInput(err)
	}
	e.warn(advice.Warnings...)
	if c.JSON {
		out := json.NewEncoder(e.stdout)
		out.SetIndent("", "  ")
		return out.Encode(advice)
	}
	table := tabwriter.NewWriter(e.stdout, 0, 0, 3, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "Age\tPairs separated\tMore deviation\tMore uploads\t")
	for _, t := range advice.Trials {
		fmt.Fprintf(table, "%s s\t%s %%\t%s %%\t%s %%\t\n", human.Number(t.PeriodSeconds),
			human.Fixed(100*t.SeparatedShare, 1), human.Fixed(100*t.DeviationExcess, 1), human.Fixed(100*t.UploadsExcess, 1))
	}
	fmt.Fprintf(table, "\n%s\n", advice)
	return table.Flush()
}
