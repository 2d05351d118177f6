//go:build !linux

package window

// canLoad does not look: the libraries have other names here.
func canLoad(string) bool { return true }
