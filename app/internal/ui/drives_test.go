package ui

import (
	"slices"
	"testing"
	"testing/fstest"
)

// FakeDrives gives the chooser other drives for the length of a test.
func FakeDrives(t *testing.T, drives ...string) {
	system := listDrives
	listDrives = func() []string { return drives }
	t.Cleanup(func() { listDrives = system })
}

func TestDrivesAreFoundOnEachSystem(t *testing.T) {
	if got := letteredDrives(1<<2 | 1<<3 | 1<<25); !slices.Equal(got, []string{`C:\`, `D:\`, `Z:\`}) {
		t.Errorf("Windows has %q", got)
	}
	root := fstest.MapFS{"Volumes/Levels/a": {}, "Volumes/.hidden/a": {}, "media/me/Stick/a": {}, "media/other/Theirs/a": {}, "mnt/file": {}}
	if got := mountedDrives(root, "me"); !slices.Equal(got, []string{"/Volumes/Levels", "/media/me/Stick"}) {
		t.Errorf("mounted are %q", got)
	}
}
