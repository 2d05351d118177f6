package files

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// Rescue autosaves a record, which may be nil, after a panic, and writes a report. Its result tells
// the user where both are. It waits for the disk, since the program may be about to end.
func (m *Manager) Rescue(crash *job.Panic, record *scenario.Scenario) error {
	text := "Throng crashed: " + crash.Value + "."
	if record != nil {
		if path, err := m.memory.keepNow(m.path, record); err == nil {
			text += " Your work is saved in " + path + ", and will be offered at the next start."
		} else {
			text += " Your work could not be saved: " + err.Error() + "."
		}
	}
	log, err := openCrashLog(m.memory.folder)
	if err == nil {
		_, err = fmt.Fprintf(log, "%s, Throng %s, %s/%s\n%s\n%s\n", time.Now().Format(time.DateTime), sim.Version, runtime.GOOS, runtime.GOARCH, text, crash.Stack)
		err = errors.Join(err, log.Close())
	}
	if err != nil {
		return fmt.Errorf("%s\n%s", text, crash.Stack)
	}
	return errors.New(text + " The report is in " + log.Name() + ".")
}

// LogFatalErrors sends to the report in a library's folder whatever kills the process outright. The
// autosave is then at most a few seconds old.
func LogFatalErrors(folder string) {
	if log, err := openCrashLog(folder); err == nil {
		_ = debug.SetCrashOutput(log, debug.CrashOptions{}) // the terminal gets the trace anyway
		_ = log.Close()
	}
}

func openCrashLog(folder string) (*os.File, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	return os.OpenFile(filepath.Join(folder, "crashes.txt"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
}
