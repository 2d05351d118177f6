package drawing

import (
	"path/filepath"
	"strings"
)

// Beside returns the place of a file that a file in dir refers to, with slashes of either kind.
func Beside(dir, name string) string {
	name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}
