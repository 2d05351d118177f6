// Package app is the Throng program. Call [Main] from a main function of your own to add algorithms:
// they appear beside ours in the window, in run and in sweep.
package app

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/throngsim/throng/app/internal/cli"
	"github.com/throngsim/throng/app/internal/window"
	"github.com/throngsim/throng/internal/memory"
	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// An Option adds to the program.
type Option struct {
	apply func(*scenario.Catalog) error
}

// Main runs the command in os.Args, and exits. Call it from the main goroutine.
func Main(opts ...Option) { os.Exit(run(opts)) }

func run(opts []Option) int {
	memory.PaceCollector()
	c, err := catalogWith(opts)
	if err != nil {
		fmt.Fprintln(os.Stderr, "throng:", err)
		return cli.BadInput
	}
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	defer stop()
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a reader that goes away fails a write, and so files are tidied
	defer context.AfterFunc(ctx, exitSoon)()
	return window.WithErrorsShown(func(stderr io.Writer) int { return cli.Main(ctx, c, os.Args[1:], os.Stdout, stderr) })
}

// stopSignals include the closing of the terminal, unless the program was started by nohup to outlive it.
func stopSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

func catalogWith(opts []Option) (scenario.Catalog, error) {
	c := scenario.Builtin()
	for _, o := range opts {
		if o.apply == nil {
			continue
		}
		if err := o.apply(&c); err != nil {
			return c, err
		}
	}
	return c, nil
}

// exitSoon ends the program if a long step, perhaps in a user's algorithm, does not notice an interrupt.
func exitSoon() {
	const grace = 2 * time.Second
	time.Sleep(grace)
	safefile.DiscardAll()
	fmt.Fprintln(os.Stderr, "throng: interrupted")
	os.Exit(cli.Failed)
}
