package ui

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/throngsim/throng/internal/human"
)

// A Filter picks files by their extensions, such as ".png", in any letter case. With none it picks all.
type Filter struct {
	Name       string
	Extensions []string
}

func (f Filter) accepts(name string) bool {
	return len(f.Extensions) == 0 || slices.Contains(f.Extensions, strings.ToLower(filepath.Ext(name)))
}

// A visit is what was found at a path.
type visit struct {
	path           string
	exists, folder bool
	entries        []entry
	drives         []string
}

type entry struct {
	name   string
	folder bool
	bytes  int64
}

func (e entry) option() Option {
	if e.folder {
		return Option{Text: e.name, Icon: IconFolder}
	}
	return Option{Text: e.name, Icon: IconFile, Note: human.Bytes(e.bytes)}
}

// inspect may wait long on a slow disk, so it runs off the drawing goroutine.
// A path that does not exist is no error if its folder does.
func inspect(ctx context.Context, path string, filter Filter) (visit, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		_, err = os.Stat(filepath.Dir(path))
		return visit{path: path}, err
	}
	if err != nil || !info.IsDir() {
		return visit{path: path, exists: true}, err
	}
	v := visit{path: path, exists: true, folder: true}
	all, err := os.ReadDir(path)
	for _, e := range all {
		if ctx.Err() != nil {
			return v, ctx.Err()
		}
		if strings.HasPrefix(e.Name(), ".") {
			continue
		}
		// Stat follows links; a broken one is left out.
		if info, err := os.Stat(filepath.Join(path, e.Name())); err == nil && (info.IsDir() || filter.accepts(e.Name())) {
			v.entries = append(v.entries, entry{e.Name(), info.IsDir(), info.Size()})
		}
	}
	slices.SortStableFunc(v.entries, foldersFirst)
	return v, err
}

func foldersFirst(a, b entry) int {
	switch {
	case a.folder == b.folder:
		return cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name))
	case a.folder:
		return -1
	}
	return 1
}

// resolve reads a typed path, which may be quoted, start with ~, or be relative to the folder.
func resolve(folder, typed string) string {
	typed = strings.Trim(strings.TrimSpace(typed), `"`)
	if home, err := os.UserHomeDir(); err == nil && (typed == "~" || strings.HasPrefix(filepath.ToSlash(typed), "~/")) {
		return filepath.Join(home, typed[1:])
	}
	if typed != "" && typed == filepath.VolumeName(typed) { // "D:" means the top of that drive
		typed += string(filepath.Separator)
	}
	if filepath.IsAbs(typed) {
		return filepath.Clean(typed)
	}
	return filepath.Join(folder, typed)
}
