package library

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/internal/textfile"
)

// AutosaveDelay is how long a change waits to be written, so that a burst of them is written once.
const AutosaveDelay = time.Second

// A draft's first line is a TOML comment, so the whole is a scenario file that can be opened by hand.
const draftHeading = "# Unsaved work on "

// An Autosaver keeps one running program's unsaved work in a file of its own, beside a lock that
// the system releases however the program ends. Any goroutine may call its methods. Only
// [Autosaver.Flush] and [Autosaver.Close] wait for the disk.
type Autosaver struct {
	path string

	disk sync.Mutex   // held while writing; taken before mu
	lock *flock.Flock // held while the file exists

	mu      sync.Mutex
	due     func() string       // nil removes the file
	waiting *job.Task[struct{}] // flushes after the delay; nil when nothing is due
	err     error
}

// Autosaver returns a new autosaver. It touches no file until there is work to keep.
func (l Library) Autosaver() *Autosaver {
	return &Autosaver{path: filepath.Join(l.folder, "unsaved", rand.Text()+".toml")}
}

// Path returns the file that the work is kept in.
func (a *Autosaver) Path() string { return a.path }

// Keep has the text written soon, as the unsaved state of the given file, which may be "".
// text is called on another goroutine.
func (a *Autosaver) Keep(file string, text func() string) {
	a.schedule(func() string { return draftHeading + strconv.Quote(file) + "\n" + text() })
}

// Clear says that nothing is unsaved any more.
func (a *Autosaver) Clear() { a.schedule(nil) }

func (a *Autosaver) schedule(due func() string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.due = due
	if a.waiting == nil {
		a.waiting = job.Go(context.Background(), a.flushSoon)
	}
}

func (a *Autosaver) flushSoon(ctx context.Context, _ func(struct{})) (struct{}, error) {
	select {
	case <-time.After(AutosaveDelay):
		a.Flush()
	case <-ctx.Done():
	}
	return struct{}{}, nil
}

// Flush does now whatever is due.
func (a *Autosaver) Flush() {
	a.disk.Lock()
	defer a.disk.Unlock()
	a.mu.Lock()
	due, waiting := a.due, a.waiting
	a.waiting = nil
	a.mu.Unlock()
	if waiting == nil {
		return
	}
	waiting.Cancel()
	err := job.Recover(func() error { return a.store(due) })
	a.mu.Lock()
	a.err = err
	a.mu.Unlock()
}

// Close does whatever is due, and leaves any unsaved work to be offered at the next launch.
func (a *Autosaver) Close() {
	a.Flush()
	a.disk.Lock()
	defer a.disk.Unlock()
	if a.lock != nil {
		Draft{lock: a.lock}.Release()
		a.lock = nil
	}
}

// Err returns why the last write failed, or nil.
func (a *Autosaver) Err() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.err
}

func (a *Autosaver) store(text func() string) (err error) {
	if text == nil {
		if a.lock != nil {
			err = Draft{path: a.path, lock: a.lock}.Discard()
			a.lock = nil
		}
		return err
	}
	if err := os.MkdirAll(filepath.Dir(a.path), 0o700); err != nil {
		return err
	}
	if a.lock == nil {
		if a.lock, err = acquire(a.path + ".lock"); err != nil {
			return err
		}
	}
	return safefile.WriteBytes(a.path, []byte(text()))
}

func acquire(path string) (*flock.Flock, error) {
	lock := flock.New(path)
	if locked, err := lock.TryLock(); !locked {
		return nil, cmp.Or(err, fmt.Errorf("another program holds %s", path))
	}
	return lock, nil
}

// A Draft is unsaved work left by a program that is no longer running.
type Draft struct {
	File string // the file that it was a change to, or ""
	Text string
	Time time.Time

	path string
	lock *flock.Flock
}

// Abandoned returns the latest draft of at most maxBytes that no running program holds.
// It is then held until it is discarded or released.
func (l Library) Abandoned(maxBytes int64) (Draft, bool) {
	folder := filepath.Join(l.folder, "unsaved")
	entries, _ := os.ReadDir(folder) // no folder, no drafts
	var drafts []Draft
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == ".toml" {
			drafts = append(drafts, Draft{Time: info.ModTime(), path: filepath.Join(folder, entry.Name())})
		}
	}
	slices.SortFunc(drafts, func(a, b Draft) int { return b.Time.Compare(a.Time) })
	for _, d := range drafts {
		if d.claim(maxBytes) == nil {
			return d, true
		}
	}
	return Draft{}, false
}

func (d *Draft) claim(maxBytes int64) (err error) {
	if d.lock, err = acquire(d.path + ".lock"); err != nil {
		return err
	}
	if d.Text, err = textfile.Read(d.path, maxBytes); err != nil {
		d.Release()
		return err
	}
	heading, _, _ := strings.Cut(d.Text, "\n")
	d.File, _ = strconv.Unquote(strings.TrimPrefix(heading, draftHeading))
	return nil
}

// Path returns where the draft is kept.
func (d Draft) Path() string { return d.path }

// Release leaves the draft to be offered again.
func (d Draft) Release() { _ = d.lock.Close() }

// Discard deletes the draft.
func (d Draft) Discard() error {
	err := os.Remove(d.path)
	d.Release()
	_ = os.Remove(d.path + ".lock") // a stray one does no harm
	if err != nil && !os.IsNotExist(err) {
		return fmt.Errorf("cannot remove the copy of unsaved work: %w", err)
	}
	return nil
}
