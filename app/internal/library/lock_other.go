//go:build !unix

package library

import "os"

// acquire opens a file that no other holder has open. Windows refuses to remove one that is open.
func acquire(path string) (*os.File, error) {
	if err := os.Remove(path); err != nil && !os.IsNotExist(err) {
		return nil, err
	}
	return os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_RDWR, 0o600)
}
