// Package prefetch asks the processor to start loading memory that will soon be read. It suits
// loops that jump about in more data than the cache holds, and it never changes a result.
//
// Go has no public way to do this, hence the assembly. It loads the second cache and not the first,
// whose queue drops most of a burst. To see what it buys, run a benchmark with and without -tags purego.
package prefetch

import "unsafe"

// At starts loading the cache line in which *p begins, and returns without waiting for it.
func At[T any](p *T) { line(unsafe.Pointer(p)) }

// Three is At for three places. The call costs more than the work.
func Three[A, B, C any](a *A, b *B, c *C) {
	three(unsafe.Pointer(a), unsafe.Pointer(b), unsafe.Pointer(c))
}

// Whole is At for every line of *p.
func Whole[T any](p *T) { lines(unsafe.Pointer(p), unsafe.Sizeof(*p)) }

// smallBytes is a small share of the processor's second cache.
const smallBytes = 16 << 10

// Small starts loading the whole of a slice, unless it is large. It suits the state of one client among
// thousands, which is never in the cache when its turn comes, and is then read all over.
func Small[T any](s []T) {
	if size := uintptr(len(s)) * unsafe.Sizeof(s[0]); size > 0 && size <= smallBytes {
		lines(unsafe.Pointer(&s[0]), size)
	}
}

// Spare starts loading the room that the next few appends to a slice will fill.
func Spare[T any](s []T) {
	const few = 4
	Small(s[len(s):min(len(s)+few, cap(s))])
}
