// Package prefetch asks the processor to start loading memory that will soon be read. It suits
// loops that jump about in more data than the cache holds, and it never changes a result.
//
// Go has no public way to do this, hence the assembly. To see what it buys, run sched's
// BenchmarkUpdate with and without -tags purego: at a million avatars the wheel gains over a tenth.
package prefetch

import "unsafe"

// At starts loading the cache line in which *p begins, and returns without waiting for it.
func At[T any](p *T) { line(unsafe.Pointer(p)) }

// Whole is At for every line of *p.
func Whole[T any](p *T) { lines(unsafe.Pointer(p), unsafe.Sizeof(*p)) }

// smallBytes is a share of the processor's nearest caches.
const smallBytes = 16 << 10

// Small starts loading the whole of a slice, unless it is large. It suits the state of one client among
// thousands, which is never in the cache when its turn comes, and is then read all over.
func Small[T any](s []T) {
	if size := uintptr(len(s)) * unsafe.Sizeof(s[0]); size > 0 && size <= smallBytes {
		lines(unsafe.Pointer(&s[0]), size)
	}
}

// Spare starts loading the room into which a slice will next be appended to.
func Spare[T any](s []T) {
	const few = 4
	Small(s[len(s):min(len(s)+few, cap(s))])
}
