package movingai

import (
	"fmt"
	"strings"
)

// A lineReader steps through the lines that are not blank, trimming each.
type lineReader struct {
	rest, line string
	number     int
}

func (r *lineReader) next() bool {
	for r.rest != "" {
		r.line, r.rest, _ = strings.Cut(r.rest, "\n")
		r.number++
		r.line = strings.TrimSpace(r.line)
		if r.line != "" {
			return true
		}
	}
	return false
}

func (r *lineReader) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %s", r.number, fmt.Sprintf(format, args...))
}
