package catalog

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
)

// Try calls an algorithm's own code, and turns a panic in it into an error that names the algorithm
// and the line. Every call into an algorithm goes through here, and no caller drops the error.
func Try(name string, call func()) (err error) {
	defer func() {
		if value := recover(); value != nil {
			p, placed := value.(placedPanic)
			if !placed {
				p = placedPanic{panicPlace(), value}
			}
			err = fmt.Errorf("the algorithm %s panicked at %s: %v", name, p.place, p.value)
		}
	}()
	call()
	return nil
}

// A placedPanic is one that keeps where it began.
type placedPanic struct {
	place string
	value any
}

// KeepPlace lets [Try] say where a panic began even though a parallel loop passes it on
// from another goroutine. Defer it in the loop's body.
func KeepPlace() {
	if value := recover(); value != nil {
		panic(placedPanic{panicPlace(), value})
	}
}

// panicPlace returns the first line outside the runtime that led to the panic being recovered.
func panicPlace() string {
	var callers [32]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(1, callers[:])])
	for panicking := false; ; {
		frame, more := frames.Next()
		inRuntime := strings.HasPrefix(frame.Function, "runtime.") || strings.HasPrefix(frame.Function, "internal/")
		if !more || panicking && !inRuntime {
			return fmt.Sprintf("%s:%d", filepath.Base(frame.File), frame.Line)
		}
		panicking = panicking || inRuntime
	}
}
