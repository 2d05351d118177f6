package cli

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/report"
	"github.com/throngsim/throng/internal/sim/voice"
)

type adviseCommand struct {
	scenarioArgs
	Seeds *int `placeholder:"N" help:"How many crowds to pool, with seeds counted from the scenario's; 4 if left out."`
	JSON  bool `help:"Print the advice as JSON."`
}

func (*adviseCommand) Help() string {
	return `First come the best sites to rent for one, two, three and more, up to voice.max_sites or else eight. Then comes the longest period that keeps the deviation and uploads of the scenario's last assigner within voice.tolerance (15% unless set) of a fresh assignment's.

Examples:

    throng advise asc-5
    throng advise --set voice.network.matrix=pings.csv --set voice.network.players=900,400,700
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
	fmt.Fprintln(e.stdout, sitesTable(advice, s.Voice.Priced()))
	table := tabwriter.NewWriter(e.stdout, 0, 0, 3, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "Age\tPairs separated\tMore deviation\tMore uploads\t")
	for _, t := range advice.Trials {
		fmt.Fprintf(table, "%s s\t%s %%\t%s %%\t%s %%\t\n", human.Number(t.PeriodSeconds),
			human.Fixed(100*t.SeparatedShare, 1), human.Fixed(100*t.DeviationExcess, 1), human.Fixed(100*t.UploadsExcess, 1))
	}
	fmt.Fprintf(table, "\n%s\n", advice)
	return table.Flush()
}

func sitesTable(advice voice.Advice, priced bool) string {
	rows := [][]string{{"Sites", "Deviation", "Saved", "Late links", "Mean delay", "Uploads", "Cost", "Worst place, p95"}}
	names := []string{"The best to rent"}
	for _, c := range advice.Sites {
		saved := ""
		if c.Count > 1 {
			saved = human.Fixed(c.SavedMs, 0) + " ms"
		}
		rows = append(rows, []string{
			strconv.Itoa(c.Count), human.Fixed(c.DeviationMs, 0) + " ms", saved, human.Fixed(100*c.LateShare, 1) + " %", human.Fixed(c.MeanDelayMs, 1) + " ms",
			human.Fixed(c.Uploads, 0), human.Number(c.Cost), c.WorstPlace + ", " + human.Fixed(c.WorstP95DelayMs, 0) + " ms",
		})
		names = append(names, strings.Join(c.Sites, ", "))
	}
	if cost := slices.Index(rows[0], "Cost"); !priced {
		for i := range rows {
			rows[i] = slices.Delete(rows[i], cost, cost+1)
		}
	}
	var b strings.Builder
	for i, line := range strings.Split(strings.TrimSuffix(report.Columns(rows), "\n"), "\n") {
		b.WriteString(line + "   " + names[i] + "\n")
	}
	b.WriteString("\nEach listener takes the best of the sites, whatever the uploads.\n")
	for _, caveat := range advice.Caveats {
		b.WriteString(caveat + "\n")
	}
	return b.String()
}
