package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/internal/study/budget"
	"github.com/throngsim/throng/render/theme"
)

type budgetCommand struct {
	scenarioArgs
	P99Error         float64 `name:"p99-error" required:"" placeholder:"E" help:"The error that 99% of drawn avatars must stay within, in the plan's unit (degrees under the angular metric)."`
	MaxLagMs         float64 `default:"150" placeholder:"L" help:"The most that latency and the display's delay may be together; 150 if left out."`
	PlayersPerServer *int    `placeholder:"N" help:"Also find the fewest servers of this size with which each balancer never saturates."`
	JSON             bool    `help:"Print the result as JSON, with every point of the curves."`
	Output           string  `short:"o" placeholder:"FILE" help:"Save a page with the whole answer as HTML, or its curves as PNG, SVG, PDF or CSV."`
	forceFlag
}

func (*budgetCommand) Help() string {
	return `Examples:

    throng budget match --p99-error 0.3 -o budget.html
    throng budget round.csv --p99-error 0.3 --max-lag-ms 120 --set updates.link.latency_ms=40
    throng budget level.map --p99-error 0.5 --players-per-server 500`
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
	goal, err := c.goal()
	if err != nil {
		return err
	}
	const steps = 100
	bar := e.progress("searching", steps)
	result, err := interruptible(e.ctx, func() (*budget.Result, error) {
		return budget.Find(e.ctx, s, goal, func(r *budget.Result) { _ = bar.Set(int(steps * r.Progress)) })
	})
	_ = bar.Finish()
	if errors.As(err, new(budget.InputError)) {
		return blameInput(err)
	} else if err != nil {
		return err
	}
	e.warn(result.Warnings...)
	return c.write(e, result)
}

func (c *budgetCommand) goal() (budget.Goal, error) {
	goal := budget.Goal{P99Error: c.P99Error, MaxLagMs: c.MaxLagMs}
	if n := c.PlayersPerServer; n != nil && *n < 1 {
		return goal, blameInput(fmt.Errorf("--players-per-server: a server must hold at least 1 player, not %d", *n))
	} else if n != nil {
		goal.PlayersPerServer = *n
	}
	changes, err := c.changes()
	for _, change := range changes {
		goal.Insisted = append(goal.Insisted, change.Key)
	}
	return goal, err
}

func (c *budgetCommand) write(e *env, result *budget.Result) (err error) {
	if c.JSON {
		err = result.WriteJSON(e.stdout)
	} else {
		err = result.WriteTable(e.stdout, c.runWords())
	}
	switch {
	case err != nil || c.Output == "":
		return err
	case strings.EqualFold(filepath.Ext(c.Output), ".html"):
		return safefile.Write(c.Output, func(w io.Writer) error { return result.WritePage(w, c.runWords(), "") })
	}
	return result.Chart(theme.Light()).Save(c.Output)
}

// runWords is the command that runs the scenario as this one was given it.
func (c *budgetCommand) runWords() []string {
	words := []string{"throng", "run"}
	if c.Scenario != "" {
		words = append(words, c.Scenario)
	}
	if c.Seed != nil {
		words = append(words, "--seed="+*c.Seed)
	}
	if c.Ticks != nil {
		words = append(words, "--ticks="+strconv.Itoa(*c.Ticks))
	}
	for _, pair := range c.Set {
		words = append(words, "--set", pair)
	}
	return words
}

// checkOutput spares the user a search whose figure cannot be saved.
func (c *budgetCommand) checkOutput() error {
	if c.Output == "" {
		return nil
	}
	if !slices.Contains([]string{".html", ".png", ".svg", ".pdf", ".csv"}, strings.ToLower(filepath.Ext(c.Output))) {
		return fmt.Errorf("%s: the name must end in .html, .png, .svg, .pdf or .csv", c.Output)
	}
	if _, err := os.Stat(filepath.Dir(c.Output)); err != nil {
		return fmt.Errorf("%s: the folder %s does not exist", c.Output, filepath.Dir(c.Output))
	}
	return nil
}
