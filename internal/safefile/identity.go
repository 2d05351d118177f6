package safefile

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// IsStream reports whether a file is a pipe, a socket or a device, which can be neither replaced
// nor read twice. Being irregular is no such test: Windows says that of some synced files.
func IsStream(mode fs.FileMode) bool {
	return mode&(fs.ModeNamedPipe|fs.ModeSocket|fs.ModeDevice|fs.ModeCharDevice) != 0
}

// IsStored reports whether path leads to stored bytes, and not to a folder, a stream or nothing.
func IsStored(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir() && !IsStream(info.Mode())
}

// Same reports whether two paths lead to one file, by whatever links. Two files that do not exist
// yet are the same if they differ only in letter case, since on most laptops they would be.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil || errB == nil {
		return errA == nil && errB == nil && os.SameFile(infoA, infoB)
	}
	a, b = Target(a), Target(b)
	if !strings.EqualFold(filepath.Base(a), filepath.Base(b)) {
		return false
	}
	dirA, errA := os.Stat(filepath.Dir(a))
	dirB, errB := os.Stat(filepath.Dir(b))
	return errA == nil && errB == nil && os.SameFile(dirA, dirB)
}

// Target returns the file that writing to path would replace: what a link points at, not the link.
func Target(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	dir, name := filepath.Split(path) // unlike Dir, this leaves "link/.." for the system to follow
	if resolved, err := filepath.EvalSymlinks(dir + "."); err == nil {
		return filepath.Join(resolved, name)
	}
	return path
}
