package cli

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress returns a bar for so many steps, which shows only on a terminal. Defer its Finish.
func (e *env) progress(task string, steps int) *progressbar.ProgressBar {
	file, ok := e.stderr.(*os.File)
	return progressbar.NewOptions(max(steps, 1),
		progressbar.OptionSetVisibility(ok && term.IsTerminal(int(file.Fd()))),
		progressbar.OptionSetWriter(e.stderr), progressbar.OptionSetDescription(task),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionShowCount(), progressbar.OptionClearOnFinish())
}
