package safefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFailedWriteLeavesTheOldFileAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "plan.toml")
	if err := WriteBytes(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	failure := errors.New("no space left on device")
	err := Write(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		if data, _ := os.ReadFile(path); string(data) != "old" {
			t.Errorf("in mid-write the file holds %d bytes", len(data))
		}
		return failure
	})
	data, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(dir)
	if !errors.Is(err, failure) || string(data) != "old" || len(entries) != 1 {
		t.Errorf("error %v, %d bytes, %d files", err, len(data), len(entries))
	}
	if got := filepath.Base(Unused(path)); got != "plan-2.toml" {
		t.Errorf("unused name %s", got)
	}
}

func TestErrorsNameTheTarget(t *testing.T) {
	dir := t.TempDir()
	for path, want := range map[string]string{dir: "folder", filepath.Join(dir, "gone", "x"): "does not exist"} {
		if err := WriteBytes(path, nil); err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}

func TestDiscardAllSparesFinishedFiles(t *testing.T) {
	dir := t.TempDir()
	_, err := Create(filepath.Join(dir, "half"))
	if err := errors.Join(err, WriteBytes(filepath.Join(dir, "whole"), nil)); err != nil {
		t.Fatal(err)
	}
	DiscardAll()
	if entries, _ := os.ReadDir(dir); len(entries) != 1 || entries[0].Name() != "whole" {
		t.Errorf("left %v", entries)
	}
}
