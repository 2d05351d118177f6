package job

import "context"

// Latest runs one piece of work at a time, and cares only for the latest. The zero value is idle.
// One goroutine, usually the drawing one, calls its methods.
type Latest[T any] struct {
	task *Task[T] // nil once its result has been taken, or is no longer wanted
}

// Start cancels any earlier work, and runs this once that has returned. So the two never overlap,
// and work that is overtaken while it waits is never run.
func (l *Latest[T]) Start(work Work[T]) {
	earlier := l.task
	l.Cancel()
	l.task = Go(context.Background(), func(ctx context.Context, report func(T)) (none T, err error) {
		if earlier != nil {
			earlier.Wait()
			earlier = nil // or a long chain of results would stay in memory
		}
		if ctx.Err() != nil {
			return none, ctx.Err()
		}
		return work(ctx, report)
	})
}

// Cancel stops the work and drops its result. Later work does not wait for it.
func (l *Latest[T]) Cancel() {
	if l.task != nil {
		l.task.Cancel()
		l.task = nil
	}
}

// Busy reports whether a result is still to be taken by [Latest.Poll].
func (l *Latest[T]) Busy() bool { return l.task != nil }

// SoFar returns what the work last reported, or the zero value.
func (l *Latest[T]) SoFar() (soFar T) {
	if l.task != nil && l.task.soFar.Load() != nil {
		return *l.task.soFar.Load()
	}
	return soFar
}

// Poll returns the result, once, when it is ready.
func (l *Latest[T]) Poll() (r Result[T], ready bool) {
	if l.task == nil || !l.task.Done() {
		return r, false
	}
	r = l.task.Wait()
	l.task = nil
	return r, true
}

// Wait blocks until the result is ready for [Latest.Poll].
func (l *Latest[T]) Wait() {
	if l.task != nil {
		l.task.Wait()
	}
}
