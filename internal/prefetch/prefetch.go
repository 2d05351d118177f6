// Package prefetch asks the processor to start loading memory that will soon be read. It suits
// loops that jump about in more data than the cache holds, and it never changes a result.
package prefetch

import "unsafe"

// At starts loading the cache line in which *p begins, and returns without waiting for it.
func At[T any](p *T) { line(unsafe.Pointer(p)) }
