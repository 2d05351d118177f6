// Package flat sizes the slices that hold state by avatar or by slot.
package flat

// Lengthen returns s, padded with zeros to at least n elements.
func Lengthen[T any](s []T, n int) []T {
	if s == nil && n > 0 { // append would touch every page now, on one core
		return make([]T, n)
	}
	return append(s, make([]T, max(n-len(s), 0))...)
}
