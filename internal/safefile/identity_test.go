package safefile

import (
	"io/fs"
	"testing"
)

func TestOnlyPipesSocketsAndDevicesAreStreams(t *testing.T) {
	for mode, want := range map[fs.FileMode]bool{
		0o644:                             false,
		fs.ModeIrregular | 0o666:          false, // a synced file on Windows
		fs.ModeDir:                        false,
		fs.ModeNamedPipe:                  true,
		fs.ModeSocket:                     true,
		fs.ModeDevice:                     true,
		fs.ModeDevice | fs.ModeCharDevice: true,
	} {
		if IsStream(mode) != want {
			t.Errorf("IsStream(%v) is not %v", mode, want)
		}
	}
}
