package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/study/budget"
	"github.com/throngsim/throng/render/theme"
)

type budgetCommand struct {
	scenarioArgs
	P99Error float64 `name:"p99-error" required:"" placeholder:"E" help:"The error that 99% of visible avatars must stay within, in the plan's unit (degrees under the angular metric)."`
	JSON     bool    `help:"Print the result as JSON, with every point of the curves."`
	Output   string  `short:"o" placeholder:"FILE" help:"Save the curve of error against bandwidth, as PNG, SVG, PDF or CSV."`
	forceFlag
}

func (*budgetCommand) Help() string {
	return `Examples:

    throng budget level.map --p99-error 0.5
    throng budget match.toml --p99-error 0.3 --set updates.link.latency_ms=40 -o curve.svg`
}

func (c *budgetCommand) Run(e *env) error {
	if err := c.checkOutput(); err != nil {
		return blameInput(err)
	}
	s, err := c.open(e)
	if err != nil {
		return err
	}
	if err := e.checkResults(c.guard(s), c.Output); err != nil {
		return err
	}
	const steps = 100
	bar := e.progress("searching", steps)
	result, err := interruptible(e.ctx, func() (*budget.Result, error) {
		return budget.Find(e.ctx, s, c.P99Error, func(r *budget.Result) { _ = bar.Set(int(steps * r.Progress)) })
	})
	_ = bar.Finish()
	if errors.As(err, new(budget.InputError)) {
		return blameInput(err)
	} else if err != nil {
		return err
	}
	e.warn(result.Warnings...)
	write := result.WriteTable
	if c.JSON {
		write = result.WriteJSON
	}
	if err := write(e.stdout); err != nil || c.Output == "" {
		return err
	}
	return result.Chart(theme.Light()).Save(c.Output)
}

// checkOutput spares the user a search whose figure cannot be saved.
func (c *budgetCommand) checkOutput() error {
	if c.Output == "" {
		return nil
	}
	if !slices.Contains([]string{".png", ".svg", ".pdf", ".csv"}, strings.ToLower(filepath.Ext(c.Output))) {
		return fmt.Errorf("%s: the name must end in .png, .svg, .pdf or .csv", c.Output)
	}
	if _, err := os.Stat(filepath.Dir(c.Output)); err != nil {
		return fmt.Errorf("%s: the folder %s does not exist", c.Output, filepath.Dir(c.Output))
	}
	return nil
}
