package job

// A Queue does all the work that it is given, one piece at a time and in order. The zero value is
// idle. One goroutine calls its methods, and must poll it, since that starts the next piece.
type Queue[T any] struct {
	running Latest[T]
	waiting []Work[T] // empty unless something is running
}

// Add puts work at the end of the queue.
func (q *Queue[T]) Add(work Work[T]) {
	q.waiting = append(q.waiting, work)
	q.startNext()
}

func (q *Queue[T]) startNext() {
	if !q.Busy() && len(q.waiting) > 0 {
		q.running.Start(q.waiting[0])
		q.waiting[0] = nil
		q.waiting = q.waiting[1:]
	}
}

// Busy reports whether any result is still to be taken.
func (q *Queue[T]) Busy() bool { return q.running.Busy() }

// SoFar returns what the work in hand last reported, or the zero value.
func (q *Queue[T]) SoFar() T { return q.running.SoFar() }

// Poll returns the next result, once, when it is ready.
func (q *Queue[T]) Poll() (r Result[T], ready bool) {
	r, ready = q.running.Poll()
	q.startNext()
	return r, ready
}

// Cancel stops the work in hand, whose result still comes, and drops the rest.
func (q *Queue[T]) Cancel() {
	q.waiting = nil
	if q.Busy() {
		q.running.task.Cancel()
	}
}

// Wait blocks until all the work is done, and drops the results.
func (q *Queue[T]) Wait() {
	for q.Busy() {
		q.running.Wait()
		q.Poll()
	}
}
