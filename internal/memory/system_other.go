//go:build !linux

package memory

// systemLimit knows of none, since macOS and Windows swap to disk as far as they need.
func systemLimit() int64 { return 0 }
