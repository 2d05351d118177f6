//go:build (amd64 || arm64) && !purego

package prefetch

import "unsafe"

//go:noescape
func line(p unsafe.Pointer)

//go:noescape
func three(a, b, c unsafe.Pointer)

//go:noescape
func lines(p unsafe.Pointer, size uintptr)
