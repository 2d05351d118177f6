// Package par runs loops on all cores with results that do not depend on how many there are.
//
// A loop is cut into chunks whose bounds depend only on its length. Callers keep one partial result
// for each chunk and combine them in order.
package par

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Chunks returns how many chunks of the given size cover n items.
func Chunks(n, size int) int { return (n + size - 1) / size }

// A Loop is a reusable parallel loop. Its zero value is ready, and it allocates nothing after its
// first use as long as body is not a fresh closure. One goroutine uses it at a time.
type Loop struct {
	n, size int
	body    func(chunk, lo, hi int)
	next    atomic.Int64
	helpers sync.WaitGroup
	help    func()
	failure atomic.Pointer[panicked]
}

type panicked struct{ value any }

// Run calls body for each chunk of [0, n) and returns when all are done. A panic in body resumes
// in the caller.
func (l *Loop) Run(n, size int, body func(chunk, lo, hi int)) {
	l.n, l.size, l.body = n, size, body
	l.next.Store(0)
	if l.help == nil {
		l.help = func() { defer l.helpers.Done(); l.work() }
	}
	if chunks := Chunks(n, size); chunks > 1 {
		for range min(runtime.GOMAXPROCS(0), chunks) - 1 {
			l.helpers.Add(1)
			go l.help()
		}
	}
	l.work()
	l.helpers.Wait()
	if p := l.failure.Swap(nil); p != nil {
		panic(p.value)
	}
}

func (l *Loop) work() {
	defer func() {
		if value := recover(); value != nil {
			l.failure.CompareAndSwap(nil, &panicked{value})
		}
	}()
	for {
		chunk := int(l.next.Add(1)) - 1
		lo := chunk * l.size
		if lo >= l.n {
			return
		}
		l.body(chunk, lo, min(lo+l.size, l.n))
	}
}

// Each calls body for each i in [0, n), for coarse jobs where an allocation does not matter.
func Each(n int, body func(i int)) {
	new(Loop).Run(n, 1, func(i, _, _ int) { body(i) })
}
