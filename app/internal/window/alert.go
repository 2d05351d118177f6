package window

import (
	"io"
	"os"
	"strings"
)

// WithErrorsShown runs a command, which writes its errors to the given stream and returns an exit
// status. A program that was started by a double click on Windows has no console, so if the command
// fails there, what it wrote is shown in a message box.
func WithErrorsShown(command func(stderr io.Writer) int) int {
	return withErrorsShown(os.Stderr, alert, command)
}

func withErrorsShown(stderr *os.File, alert func(string), command func(io.Writer) int) int {
	if _, err := stderr.Stat(); err == nil {
		return command(stderr)
	}
	var written strings.Builder
	status := command(&written)
	if status != 0 {
		alert(strings.TrimSpace(written.String()))
	}
	return status
}
