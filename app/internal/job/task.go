// Package job is the one way in which the window works in the background. Work gets a context that
// ends when it is cancelled, can report what it has so far, and cannot end the program by a panic.
// [Go] starts one [Task]; [Latest] and [Queue] are for work that is asked for again and again.
package job

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync/atomic"
)

// Work should return soon after ctx ends. It may report what it has so far, from any goroutine, and
// must not alter a value that it has reported.
type Work[T any] func(ctx context.Context, report func(soFar T)) (T, error)

// A Result is what work returned.
type Result[T any] struct {
	Value T
	Err   error
}

// A Panic is the error of work that panicked.
type Panic struct {
	Value string
	Stack []byte
}

func (p *Panic) Error() string { return "internal error: " + p.Value }

// Recover calls work on this goroutine, and returns its panic as a [Panic].
func Recover(work func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &Panic{fmt.Sprint(value), debug.Stack()}
		}
	}()
	return work()
}

// A Task is work on a goroutine of its own. Any goroutine may call its methods.
type Task[T any] struct {
	cancel context.CancelFunc
	soFar  atomic.Pointer[T]
	done   chan struct{}
	result Result[T] // written once, before done is closed
}

// Go starts work, which is cancelled when ctx ends.
func Go[T any](ctx context.Context, work Work[T]) *Task[T] {
	ctx, cancel := context.WithCancel(ctx)
	t := &Task[T]{cancel: cancel, done: make(chan struct{})}
	go func() {
		defer close(t.done)
		defer cancel()
		t.result.Err = Recover(func() (err error) {
			t.result.Value, err = work(ctx, func(soFar T) { t.soFar.Store(&soFar) })
			return err
		})
	}()
	return t
}

// Cancel ends the work's context, and does not wait.
func (t *Task[T]) Cancel() { t.cancel() }

// Done reports whether the work has returned.
func (t *Task[T]) Done() bool {
	select {
	case <-t.done:
		return true
	default:
		return false
	}
}

// Wait blocks until the work has returned.
func (t *Task[T]) Wait() Result[T] {
	<-t.done
	return t.result
}
