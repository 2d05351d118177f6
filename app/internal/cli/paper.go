package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/internal/study/paper"
)

type paperCommand struct {
	Paper  string   `arg:"" optional:"" help:"prr, fgalb or asc; all three if left out."`
	Seeds  *int     `placeholder:"N" help:"Run seeds 1 to N; 10 if left out."`
	Set    []string `sep:"none" placeholder:"KEY=VALUE" help:"Set a key in the papers' presets, or pick an option with reading.CHOICE=OPTION. Repeatable."`
	Search bool     `help:"Search the readings again, in place of using the recorded search. This takes several minutes for each paper."`
	Output string   `short:"o" required:"" placeholder:"DIR" help:"The folder for index.html, the figures and their CSV."`
	forceFlag
}

func (*paperCommand) Help() string {
	return `Examples:

    throng paper -o results                   all three; about two minutes
    throng paper fgalb --seeds 2 -o results   a quick look at one
    throng paper asc --set reading.s-max=within-budget --set voice.network.sites=60 -o other`
}

func (c *paperCommand) Run(e *env) error {
	names := paper.Names()
	if c.Paper != "" {
		names = []string{c.Paper}
	}
	changes, err := settings{c.Set}.changes()
	if err != nil {
		return err
	}
	rerun, err := paper.Prepare(names, paper.Options{Seeds: *cmp.Or(c.Seeds, new(paper.DefaultSeeds)), Changes: changes, Search: c.Search})
	if err != nil {
		return blameInput(err)
	}
	folder := paper.Folder{Dir: c.Output, Force: c.Force}
	if err := folder.Check(names); err != nil {
		return offerForce(err)
	}
	index := filepath.Join(c.Output, paper.Index)
	if err := c.checkOutput(index); err != nil {
		return blameInput(err)
	}
	bar := e.progress("runs", rerun.Jobs())
	report, err := rerun.Run(e.ctx, func() { _ = bar.Add(1) })
	_ = bar.Finish()
	if err != nil {
		return err
	}
	if _, err := fmt.Fprint(e.stdout, report.Text()); err != nil {
		return err
	}
	if err := folder.Write(report); err != nil {
		return err
	}
	_, err = fmt.Fprintln(e.stdout, "\nThe figures and tables are in", index)
	return err
}

// checkOutput finds a folder that cannot be written before the work, not after it.
func (c *paperCommand) checkOutput(index string) error {
	if err := os.MkdirAll(c.Output, 0o777); err != nil {
		return fmt.Errorf("cannot make the folder %q: %w", c.Output, err)
	}
	return safefile.Check(index)
}
