// Package safefile writes files whole or not at all: to a temporary file beside the target, which
// is synced and then renamed. A full disk or a kill leaves the old file as it was.
package safefile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/natefinch/atomic"
)

// A File is a file being written. Nothing appears at its path until Commit, unless that is a
// stream. One goroutine writes it, and any may discard it.
type File struct {
	path, target string
	temp         *os.File
	buf          *bufio.Writer
	inPlace      bool
}

// Create starts writing path. Defer Discard, and call Commit when all is written.
func Create(path string) (*File, error) {
	f := &File{path: path, target: Target(path)}
	if err := f.open(); err != nil {
		return nil, f.explain(err)
	}
	unfinished.Store(f, nil)
	f.buf = bufio.NewWriterSize(f.temp, 1<<16)
	return f, nil
}

func (f *File) open() (err error) {
	old, statErr := os.Stat(f.path)
	exists := statErr == nil
	if exists && old.IsDir() {
		return errors.New("it is a folder")
	}
	f.inPlace = exists && IsStream(old.Mode())
	if f.inPlace {
		f.temp, err = os.OpenFile(f.path, os.O_WRONLY, 0)
		return err
	}
	name := filepath.Join(filepath.Dir(f.target), fmt.Sprintf(".throng-%016x.part", rand.Uint64()))
	f.temp, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the folder %s does not exist", filepath.Dir(f.path))
	}
	if err == nil && exists {
		_ = f.temp.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	return err
}

// TempPath is where the bytes go until Commit, for a program that writes them instead.
func (f *File) TempPath() string { return f.temp.Name() }

func (f *File) Write(p []byte) (int, error) {
	n, err := f.buf.Write(p)
	return n, f.explain(err)
}

// Commit puts the finished file at its path.
func (f *File) Commit() error {
	defer f.Discard()
	if err := f.buf.Flush(); err != nil || f.inPlace {
		return f.explain(err)
	}
	if err := f.temp.Sync(); err != nil {
		return f.explain(err)
	}
	if err := f.temp.Close(); err != nil {
		return f.explain(err)
	}
	return f.explain(atomic.ReplaceFile(f.temp.Name(), f.target))
}

// Discard removes the unfinished file. After Commit it does nothing.
func (f *File) Discard() {
	unfinished.Delete(f)
	_ = f.temp.Close()
	if !f.inPlace {
		_ = os.Remove(f.temp.Name())
	}
}

// unfinished is the set of files that are neither committed nor discarded.
var unfinished sync.Map

// DiscardAll removes every unfinished file, for a program that is about to exit without unwinding.
func DiscardAll() {
	for f := range unfinished.Range {
		f.(*File).Discard()
	}
}

// explain names the target in place of the temporary file.
func (f *File) explain(err error) error {
	if err == nil {
		return nil
	}
	if pathErr := (*fs.PathError)(nil); errors.As(err, &pathErr) {
		err = pathErr.Err
	} else if linkErr := (*os.LinkError)(nil); errors.As(err, &linkErr) {
		err = linkErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}

// Write replaces path with whatever fill writes, unless fill fails.
func Write(path string, fill func(io.Writer) error) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	if err := fill(f); err != nil {
		return err
	}
	return f.Commit()
}

// WriteBytes replaces path with data.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Unused returns path if nothing is there, or else the first free one of name-2.ext, name-3.ext and so on.
func Unused(path string) string {
	ext := filepath.Ext(path)
	stem := strings.TrimSuffix(path, ext)
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = fmt.Sprintf("%s-%d%s", stem, n, ext)
	}
}

// Check reports what [Create] would refuse, for callers with slow work to do first.
func Check(path string) error {
	if info, err := os.Stat(path); err == nil && info.Mode()&fs.ModeNamedPipe != 0 {
		return nil // opening and closing it would send its reader away
	}
	f, err := Create(path)
	if err == nil {
		f.Discard()
	}
	return err
}
