//go:build !windows

package window

// alert does nothing: these systems give every program somewhere to write its errors.
func alert(string) {}
