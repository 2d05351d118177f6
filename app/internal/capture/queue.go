// Package capture makes the window's pictures and clips: it names the files, steps through a clip's
// frames, and keeps the slow part off the drawing goroutine. Start at [Queue] and [Film].
package capture

import (
	"context"
	"math"
	"sync/atomic"

	"github.com/throngsim/throng/app/internal/errand"
	"github.com/throngsim/throng/internal/safefile"
)

// A Job writes one file. It may report the share that it has done.
type Job struct {
	// Path is the file wanted. If it is taken when the job's turn comes, Write gets a free one like it.
	Path  string
	Write func(ctx context.Context, path string, progress func(share float64)) error
}

// A Queue does jobs in the background, one at a time. The zero value is idle. Its methods are for one goroutine.
type Queue struct {
	waiting []Job
	running errand.Errand[string]
	cancel  context.CancelFunc
	share   atomic.Uint64
}

// Add puts a job at the end of the queue.
func (q *Queue) Add(j Job) {
	q.waiting = append(q.waiting, j)
	q.startNext()
}

func (q *Queue) startNext() {
	if q.running.Busy() || len(q.waiting) == 0 {
		return
	}
	j := q.waiting[0]
	ctx, cancel := context.WithCancel(context.Background())
	q.waiting[0] = Job{}
	q.waiting, q.cancel = q.waiting[1:], cancel
	q.share.Store(0)
	q.running.Start(func() (string, error) {
		defer cancel()
		path := safefile.Unused(j.Path)
		return path, j.Write(ctx, path, func(share float64) { q.share.Store(math.Float64bits(share)) })
	})
}

// Busy reports whether any job is unfinished.
func (q *Queue) Busy() bool { return q.running.Busy() }

// Progress is the share done of the job in hand.
func (q *Queue) Progress() float64 { return math.Float64frombits(q.share.Load()) }

// Poll returns the path that a job wrote, or its error, once.
func (q *Queue) Poll() (r errand.Result[string], ready bool) {
	r, ready = q.running.Poll()
	q.startNext()
	return r, ready
}

// Cancel stops the job in hand, and drops the others.
func (q *Queue) Cancel() {
	if q.waiting = nil; q.Busy() {
		q.cancel()
	}
}

// Wait blocks until the queue is empty.
func (q *Queue) Wait() {
	for q.Busy() {
		q.running.Wait()
		q.Poll()
	}
}
