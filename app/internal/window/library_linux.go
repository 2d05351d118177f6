package window

import "github.com/ebitengine/purego"

// canLoad leaves the library loaded, since the window is about to use it.
func canLoad(file string) bool {
	_, err := purego.Dlopen(file, purego.RTLD_LAZY|purego.RTLD_GLOBAL)
	return err == nil
}
