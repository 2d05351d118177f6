// Package cli is the command line: a file for each command, and [Main], which picks one.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// The exit statuses.
const (
	Done = iota
	Failed
	BadInput
)

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Window windowCommand `cmd:"" default:"withargs" help:"Open the window. This is what happens when no command is named."`
	Run    runCommand    `cmd:"" help:"Run with no window, and print a comparison."`
	Shot   shotCommand   `cmd:"" help:"Draw the window, or one panel, to a PNG, SVG or PDF file."`
	Advise adviseCommand `cmd:"" help:"Find how often voice servers should be reassigned."`
	LP     lpCommand     `cmd:"" name:"lp" help:"Write the voice problem as an integer program, for an outside solver."`
	Sweep  sweepCommand  `cmd:"" help:"Run a grid of settings and seeds, and compare the algorithms across it."`
	Budget budgetCommand `cmd:"" help:"Find the least bandwidth at which each scheduler meets an error target."`
	Record recordCommand `cmd:"" help:"Render a demo to a GIF, MP4 or WebM clip."`
	Paper  paperCommand  `cmd:"" help:"Rerun the three papers' experiments, and judge each claim."`
	Plan   planCommand   `cmd:"" help:"Measure, query or import a floor plan."`
	Trace  traceCommand  `cmd:"" help:"Say how recorded movement is read."`
	List   listCommand   `cmd:"" help:"List the presets, plans, demos and algorithms."`
}

const description = `A visualizer and testbed for crowded networked worlds.

SCENARIO is a preset, a built-in plan, a scenario file, a screenshot, or a floor plan in any format that Throng reads.

Examples:

    throng                                  the window, on a conference centre
    throng level.map                        the same on a level of your own
    throng run prr-1 --seed 3               a paper's example, as a table
    throng run --set updates.per_tick=500   any scenario key can be set
    throng shot --view servers -o view.png  a picture, with no display`

// An env is what a command runs in.
type env struct {
	ctx            context.Context
	catalog        scenario.Catalog
	stdout, stderr io.Writer
}

func (e *env) warn(warnings ...string) {
	for _, text := range warnings {
		fmt.Fprintln(e.stderr, "throng: warning:", text)
	}
}

// An inputError is the user's to put right.
type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

// blameInput marks an error as one of usage or input. It returns nil for nil.
func blameInput(err error) error {
	if err == nil {
		return nil
	}
	return inputError{err}
}

// exit is how the parser, having printed help or the version, leaves without ending the process.
type exit int

// Main runs the command that the arguments name, and returns the exit status.
func Main(ctx context.Context, c scenario.Catalog, args []string, stdout, stderr io.Writer) int {
	command, status := parse(args, stdout, stderr)
	if command == nil {
		return status
	}
	err := command.Run(&env{ctx, c, stdout, stderr})
	switch {
	case err == nil:
		return Done
	case ctx.Err() != nil:
		fmt.Fprintln(stderr, "throng: interrupted")
		return Failed
	case errors.Is(err, syscall.EPIPE): // as after 'throng list | head -1'
		return Failed
	}
	fmt.Fprintln(stderr, "throng:", err)
	if errors.As(err, new(inputError)) || errors.As(err, new(*param.Error)) {
		return BadInput
	}
	return Failed
}

func parse(args []string, stdout, stderr io.Writer) (command *kong.Context, status int) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case exit:
			command, status = nil, int(value)
		default:
			panic(value)
		}
	}()
	parser := kong.Must(new(commands), kong.Name("throng"), kong.Description(description), kong.Writers(stdout, stderr),
		kong.Vars{"version": "throng " + sim.Version}, kong.Exit(func(status int) { panic(exit(status)) }),
		kong.WithHyphenPrefixedParameters(true), kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 110}))
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:len(args):len(args)], "--help")
	}
	command, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(stderr, "throng: %v; see 'throng --help'\n", err)
		return nil, BadInput
	}
	return command, Done
}
