package sweep

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/textfile"
)

// The names in a sweep's folder.
const (
	manifestName    = "sweep.json"
	runsName        = "runs"
	resultsName     = "results.csv"
	summaryName     = "summary.csv"
	differencesName = "differences.csv"
	// FigurePrefix begins the name of each figure.
	FigurePrefix = "figure-"
)

const maxFileBytes = 64 << 20

// A Folder is where one sweep keeps its runs. Any number of processes may share it.
type Folder struct {
	sweep    *Sweep
	dir      string
	manifest manifest
	id       string
	claimed  bool
}

// Open checks every point of the sweep, and that dir holds this sweep or none. It writes nothing,
// and its errors are the user's to put right. It calls step, from any goroutine, as each point
// passes; a sweep that has been begun has passed already.
func (s *Sweep) Open(ctx context.Context, dir string, step func()) (*Folder, error) {
	if dir == "" {
		return nil, errors.New("the folder for the results has no name")
	}
	m, err := s.manifest(ctx)
	if err != nil {
		return nil, err
	}
	f := &Folder{sweep: s, dir: dir, manifest: m, id: hash(m)}
	if f.claimed, err = f.isOurs(); err == nil && !f.claimed {
		err = s.check(ctx, step)
	}
	return f, err
}

// isOurs reports whether the folder has our manifest. It is an error if it has somebody else's work.
func (f *Folder) isOurs() (bool, error) {
	if info, err := os.Stat(f.dir); err == nil && !info.IsDir() {
		return false, fmt.Errorf("%s is a file, not a folder", f.dir)
	}
	// The listing comes first: another shard writes the manifest before anything else.
	entries, _ := os.ReadDir(f.dir) // a missing folder is an empty one
	var found manifest
	switch err := readJSON(filepath.Join(f.dir, manifestName), &found); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return false, fmt.Errorf("%w; choose another folder", err)
	case found.difference(f.manifest) != "":
		return false, fmt.Errorf("%s holds a different sweep (%s), and was left as it is; choose another folder", f.dir, found.difference(f.manifest))
	default:
		return true, nil
	}
	for _, e := range entries {
		name := strings.ToLower(e.Name()) // most laptops ignore case
		if slices.Contains([]string{runsName, resultsName, summaryName, differencesName}, name) || strings.HasPrefix(name, FigurePrefix) {
			return false, fmt.Errorf("%s holds %s, which is not from this sweep, and was left as it is; choose another folder", f.dir, e.Name())
		}
	}
	return false, nil
}

// claim puts the manifest in the folder. Of two different sweeps that start together, one is refused.
func (f *Folder) claim() error {
	if err := os.MkdirAll(f.dir, 0o777); err != nil {
		return err
	}
	path, draft := filepath.Join(f.dir, manifestName), filepath.Join(f.dir, fmt.Sprintf(".sweep-%016x", rand.Uint64()))
	if err := writeJSON(draft, f.manifest); err != nil {
		return err
	}
	defer os.Remove(draft)
	if os.Link(draft, path) == nil { // unlike a rename, this replaces nothing
		return nil
	}
	if ours, err := f.isOurs(); ours || err != nil {
		return err
	}
	return os.Rename(draft, path) // the file system has no links
}

// Missing lists the shard's runs that have no sound file, and counts those that have.
func (f *Folder) Missing(shard Shard) (missing []int, done int) {
	for run := range f.sweep.Runs() {
		if !shard.has(run) {
			continue
		}
		if _, err := f.read(run); err != nil {
			missing = append(missing, run)
		} else {
			done++
		}
	}
	return missing, done
}

// Run does the runs on all cores, and stops starting them once one has failed. It calls step, from
// any goroutine, with the warnings of each that finishes.
func (f *Folder) Run(ctx context.Context, runs []int, step func(warnings []string)) error {
	if !f.claimed {
		if err := f.claim(); err != nil {
			return err
		}
		f.claimed = true
	}
	if err := os.MkdirAll(filepath.Join(f.dir, runsName), 0o777); err != nil {
		return err
	}
	return onAllCores(ctx, len(runs), func(i int) error {
		run := runs[i]
		if _, err := f.read(run); err == nil { // another process has done it since
			step(nil)
			return nil
		}
		r, err := f.sweep.complete(ctx, run)
		if err != nil {
			return f.sweep.blame(f.sweep.pointOf(run), fmt.Errorf("seed %d: %w", f.sweep.seedOf(run), err))
		}
		defer step(r.World.Warnings())
		return writeJSON(f.path(run), f.outcomeOf(run, r))
	})
}

func (s *Sweep) complete(ctx context.Context, run int) (*sim.Run, error) {
	at, err := s.scenario(s.pointOf(run))
	if err != nil {
		return nil, err
	}
	seeded := *at
	seeded.Seed = s.seedOf(run)
	return sim.Complete(ctx, &seeded)
}

func (f *Folder) path(run int) string {
	return filepath.Join(f.dir, runsName, fmt.Sprintf("%06d.json", run+1))
}

func (f *Folder) read(run int) (o outcome, err error) {
	if err = readJSON(f.path(run), &o); err == nil && (o.Sweep != f.id || o.Run != run+1) {
		err = fmt.Errorf("%s is not this sweep's run %d", f.path(run), run+1)
	}
	return o, err
}

func readJSON[T any](path string, into *T) error {
	text, err := textfile.Bytes(path, maxFileBytes)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, into); err != nil {
		return fmt.Errorf("%s is damaged, or is not a sweep's: %w", path, err)
	}
	return nil
}

func writeJSON[T any](path string, v T) error {
	text, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return safefile.WriteBytes(path, append(text, '\n'))
}
