package paper

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/textfile"
)

// The names in a report's folder, besides those that begin with a paper's.
const (
	Index        = "index.html"
	claimsName   = "claims.csv"
	manifestName = "throng-report.json"
)

const maxFileBytes = 64 << 20

// A Folder is where a report goes: every figure and table as a file, and a page that holds them all.
type Folder struct {
	Dir string
	// Force allows changes to files that we did not write, and a report that drops a paper.
	Force bool
}

// A manifest says what we wrote in a folder.
type manifest struct {
	// Papers are those whose verdicts the page holds.
	Papers []string `json:"papers"`
	// Files gives each name its checksums: the new one and, in case writing stopped short, the old.
	Files map[string][]string `json:"files"`
}

// Check refuses a folder in which a report on the papers would lose something. The error then wraps
// [scenario.ErrWouldReplace].
func (f Folder) Check(papers []string) error {
	_, err := f.check(papers)
	return err
}

func (f Folder) check(papers []string) (manifest, error) {
	var m manifest
	data, err := textfile.Bytes(filepath.Join(f.Dir, manifestName), maxFileBytes)
	isOurs := err == nil && json.Unmarshal(data, &m) == nil && m.Files != nil
	if f.Force {
		return m, nil
	}
	entries, _ := os.ReadDir(f.Dir) // a missing folder is an empty one
	for _, e := range entries {
		path := filepath.Join(f.Dir, e.Name())
		if e.Name() == manifestName && isOurs || !mayWrite(strings.ToLower(e.Name()), papers) {
			continue
		}
		if !slices.Contains(m.Files[e.Name()], checksumOf(path)) {
			return m, fmt.Errorf("%s is not as an earlier report wrote it, so %w", path, scenario.ErrWouldReplace)
		}
	}
	for _, name := range m.Papers {
		if !slices.Contains(papers, name) && safefile.IsStored(filepath.Join(f.Dir, claimsName)) {
			return m, fmt.Errorf("%s holds the verdicts on %s, which this report would drop, so %w", f.Dir, name, scenario.ErrWouldReplace)
		}
	}
	return m, nil
}

// mayWrite reports whether a report on the papers could have a file of this name.
func mayWrite(name string, papers []string) bool {
	paper, _, _ := strings.Cut(name, "-")
	return slices.Contains([]string{Index, claimsName, manifestName}, name) ||
		slices.Contains(papers, paper) && slices.Contains([]string{".csv", ".svg", ".pdf"}, filepath.Ext(name))
}

func checksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// checksumOf returns "" for anything but a readable file.
func checksumOf(path string) string {
	if !safefile.IsStored(path) {
		return ""
	}
	data, err := textfile.Bytes(path, maxFileBytes)
	if err != nil {
		return ""
	}
	return checksum(data)
}

// Write fills a folder that exists, after checking it again. Everything is drawn before the first
// file is touched, each file appears whole, and the page comes last.
func (f Folder) Write(r *Report) error {
	files, err := r.files()
	if err != nil {
		return err
	}
	m := manifest{Files: map[string][]string{}}
	for _, p := range r.Papers {
		m.Papers = append(m.Papers, p.Name)
	}
	old, err := f.check(m.Papers)
	if err != nil {
		return err
	}
	for name, sums := range old.Files {
		if sum := checksumOf(filepath.Join(f.Dir, name)); slices.Contains(sums, sum) {
			m.Files[name] = []string{sum}
		}
	}
	for _, file := range files {
		m.Files[file.name] = slices.Compact(append(m.Files[file.name], checksum(file.data)))
	}
	text, err := json.MarshalIndent(m, "", " ")
	if err != nil {
		return err
	}
	for _, file := range slices.Insert(files, 0, file{manifestName, text}) {
		if err := safefile.WriteBytes(filepath.Join(f.Dir, file.name), file.data); err != nil {
			return err
		}
	}
	return nil
}
