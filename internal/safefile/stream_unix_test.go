//go:build unix

package safefile

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAPipeIsWrittenInPlace(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	read := make(chan []byte)
	go func() {
		data, _ := os.ReadFile(pipe)
		read <- data
	}()
	if err := Check(pipe); err != nil {
		t.Fatal(err)
	}
	if err := WriteBytes(pipe, []byte("rows")); err != nil {
		t.Fatal(err)
	}
	info, err := os.Stat(pipe)
	if got := string(<-read); got != "rows" || err != nil || info.Mode()&fs.ModeNamedPipe == 0 || IsStored(pipe) {
		t.Errorf("read %q, and left %v, %v", got, info, err)
	}
}
