package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// forceFlag is part of every command that writes a file of the user's naming.
type forceFlag struct {
	Force bool `help:"Replace a scenario or other work of your own. A file that the command reads is never replaced."`
}

func (f forceFlag) guard(scenarios ...*scenario.Scenario) scenario.Guard {
	return scenario.Guard{Scenarios: scenarios, Force: f.Force}
}

// checkResults refuses, before any work, outputs that would lose something or cannot be written.
func (e *env) checkResults(g scenario.Guard, paths ...string) error {
	if _, err := interruptible(e.ctx, func() (struct{}, error) { return struct{}{}, g.CheckResults(paths...) }); err != nil {
		return offerForce(err)
	}
	for _, path := range paths {
		if path == "" {
			continue
		}
		if e.printsTo(path) {
			return blameInput(fmt.Errorf("%s is where standard output goes too; give each a file of its own", path))
		}
		if err := safefile.Check(path); err != nil {
			return err
		}
	}
	return nil
}

// printsTo reports whether standard output has been sent to a stored file at path.
func (e *env) printsTo(path string) bool {
	stdout, ok := e.stdout.(*os.File)
	if !ok || !safefile.IsStored(path) {
		return false
	}
	a, errA := stdout.Stat()
	b, errB := os.Stat(path)
	return errA == nil && errB == nil && os.SameFile(a, b)
}

// offerForce blames the input, and names the flag if it would help. It returns nil for nil.
func offerForce(err error) error {
	if errors.Is(err, scenario.ErrWouldReplace) {
		err = fmt.Errorf("%w; choose another name, or pass --force", err)
	}
	return blameInput(err)
}
