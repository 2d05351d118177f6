package desk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/throngsim/throng/internal/sim"
)

// Rescue autosaves the open scenario after a panic and writes a report. Its result tells the user where both are.
func (d *Desk) Rescue(cause string, stack []byte) error {
	text := "Throng crashed: " + cause + "."
	if p := d.stage.Player; p != nil {
		if path, err := d.files.Rescue(p.Record()); err == nil {
			text += " Your work is saved in " + path + ", and will be offered at the next start."
		} else {
			text += " Your work could not be saved: " + err.Error() + "."
		}
	}
	log, err := d.openCrashLog()
	if err == nil {
		_, err = fmt.Fprintf(log, "%s, Throng %s, %s/%s\n%s\n%s\n", time.Now().Format(time.DateTime), sim.Version, runtime.GOOS, runtime.GOARCH, text, stack)
		err = errors.Join(err, log.Close())
	}
	if err != nil {
		return fmt.Errorf("%s\n%s", text, stack)
	}
	return errors.New(text + " The report is in " + d.crashLog + ".")
}

// LogFatalErrors sends to the same report whatever kills the process outright. The autosave is
// then at most a few seconds old.
func (d *Desk) LogFatalErrors() {
	if log, err := d.openCrashLog(); err == nil {
		_ = debug.SetCrashOutput(log, debug.CrashOptions{}) // the terminal gets the trace anyway
		_ = log.Close()
	}
}

func (d *Desk) openCrashLog() (*os.File, error) {
	if d.crashLog == "" {
		return nil, os.ErrNotExist
	}
	if err := os.MkdirAll(filepath.Dir(d.crashLog), 0o700); err != nil {
		return nil, err
	}
	return os.OpenFile(d.crashLog, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
}
