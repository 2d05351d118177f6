package param

import (
	"errors"
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// An Error is a fault in the value of a key.
type Error struct {
	Key  string // dotted; empty for a fault in the document as a whole
	Line int    // 0 when unknown
	Err  error
}

func (e *Error) Error() string {
	if e.Key == "" {
		return e.Err.Error()
	}
	return e.Key + ": " + e.Err.Error()
}

func (e *Error) Unwrap() error { return e.Err }

// Errorf blames a key, named relative to the struct that holds it.
func Errorf(key, format string, args ...any) error {
	return &Error{Key: key, Err: fmt.Errorf(format, args...)}
}

// Under returns err with its key moved beneath the given one. It returns nil for nil.
func Under(key string, err error) error { return under(key, 0, err) }

// Blame is [Under] for a fault found in v, whose line it notes.
func Blame(key string, v Value, err error) error { return under(key, v.Line(), err) }

func under(key string, line int, err error) error {
	if err == nil {
		return nil
	}
	var inner *Error
	if !errors.As(err, &inner) || inner.Error() != err.Error() {
		return &Error{Key: key, Line: line, Err: err}
	}
	if inner.Line > 0 {
		line = inner.Line
	}
	return &Error{Key: join(key, inner.Key), Line: line, Err: inner.Err}
}

func join(outer, inner string) string { return strings.Trim(outer+"."+inner, ".") }

// Nearest returns the known name that is fewest edits from name, or "" if none is known.
func Nearest(name string, known []string) string {
	const longest = 64 // keeps the comparison cheap
	name = strings.ToLower(name[:min(len(name), longest)])
	best, least := "", 0
	for _, k := range known {
		d := 2 * levenshtein.ComputeDistance(name, k)
		if len(name) > 2 && (strings.Contains(k, name) || strings.Contains(name, k)) {
			d = min(d, 5)
		}
		if best == "" || d < least {
			best, least = k, d
		}
	}
	return best
}
