// Package library keeps what the window remembers between runs: the recent files, and a copy of
// unsaved work that outlives a crash. Start at [Open].
package library

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/internal/textfile"
)

const (
	maxRecent      = 10
	maxRecentBytes = 1 << 20
)

// A Library is a folder that several running copies of the program may share.
type Library struct{ folder string }

// Open returns the library in a folder, which is made when there is first something to keep.
func Open(folder string) Library { return Library{folder} }

// UserFolder returns the usual place of the library, or "" if the user has no home.
func UserFolder() string {
	config, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(config, "throng")
}

func (l Library) recentFile() string { return filepath.Join(l.folder, "recent.txt") }

// Recent lists the files used lately, the latest first.
func (l Library) Recent() []string {
	text, _ := textfile.Read(l.recentFile(), maxRecentBytes) // no list is an empty list
	paths := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return !filepath.IsAbs(line) })
	return paths[:min(len(paths), maxRecent)]
}

// Remember puts a file at the head of the recent ones.
func (l Library) Remember(path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(l.folder, 0o700); err != nil {
		return err
	}
	paths := append([]string{path}, slices.DeleteFunc(l.Recent(), func(old string) bool { return old == path })...)
	return safefile.WriteBytes(l.recentFile(), []byte(strings.Join(paths, "\n")+"\n"))
}

// FirstLaunch reports true once in the library's life. If that cannot be noted, it reports false.
func (l Library) FirstLaunch() bool {
	if l.folder == "" || os.MkdirAll(l.folder, 0o700) != nil {
		return false
	}
	note, err := os.OpenFile(filepath.Join(l.folder, "launched"), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	return err == nil && note.Close() == nil
}
