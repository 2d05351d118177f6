//go:build !(amd64 || arm64) || purego

package prefetch

import "unsafe"

func line(unsafe.Pointer) {}

func three(_, _, _ unsafe.Pointer) {}

func lines(unsafe.Pointer, uintptr) {}
