// Package errand runs slow work, such as reading a file, off the drawing goroutine.
package errand

import "fmt"

// An Errand runs one piece of work at a time, and cares only for the latest: work that is overtaken
// while it waits is never run, and a result that is overtaken is dropped. The zero value is idle.
// Its methods are for one goroutine.
type Errand[T any] struct {
	running chan Result[T]
	next    func() (T, error)
}

// A Result is what the work returned. A panic becomes an error.
type Result[T any] struct {
	Value T
	Err   error
}

// Start asks for work to be done.
func (e *Errand[T]) Start(work func() (T, error)) {
	if e.running != nil {
		e.next = work
		return
	}
	done := make(chan Result[T], 1)
	e.running, e.next = done, nil
	go func() {
		var r Result[T]
		defer func() {
			if cause := recover(); cause != nil {
				r.Err = fmt.Errorf("internal error: %v", cause)
			}
			done <- r
		}()
		r.Value, r.Err = work()
	}()
}

// Busy reports whether a result is still to come.
func (e *Errand[T]) Busy() bool { return e.running != nil }

// Abandon stops waiting for the work.
func (e *Errand[T]) Abandon() { *e = Errand[T]{} }

// Poll returns the result of the latest work, once, when it is ready.
func (e *Errand[T]) Poll() (r Result[T], ready bool) {
	select {
	case r = <-e.running:
		if e.running = nil; e.next == nil {
			return r, true
		}
		e.Start(e.next)
	default:
	}
	return Result[T]{}, false
}

// Wait blocks until the latest work is done. Its result is still there for [Errand.Poll].
func (e *Errand[T]) Wait() {
	for e.running != nil {
		r := <-e.running
		if e.next == nil {
			e.running <- r
			return
		}
		e.running = nil
		e.Start(e.next)
	}
}
