package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/throngsim/throng/"

var libraries = []string{"sched", "balance", "assign", "floorplan"}

// layerOf names the part of the architecture that a package belongs to.
func layerOf(dir string) string {
	top, rest, _ := strings.Cut(dir, "/")
	if top != "internal" {
		return top
	}
	if second, _, _ := strings.Cut(rest, "/"); second == "sim" || second == "canvas" || second == "study" {
		return second
	}
	return "helper"
}

// mayImport lists, for each layer, the others that it may use.
var mayImport = map[string][]string{
	".":         {"app"},
	"app":       append([]string{"study", "render", "canvas", "sim", "assets", "helper"}, libraries...),
	"study":     append([]string{"render", "canvas", "sim", "assets", "helper"}, libraries...),
	"render":    append([]string{"canvas", "sim", "helper"}, libraries...),
	"canvas":    {"helper"},
	"sim":       append([]string{"assets", "helper"}, libraries...),
	"sched":     {"helper"},
	"balance":   {"helper"},
	"assign":    {"helper"},
	"floorplan": {"helper"},
	"assets":    {},
	"helper":    {},
}

func TestImportsFollowTheArchitecture(t *testing.T) {
	files := 0
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		files++
		dir := path.Dir(filepath.ToSlash(name))
		if _, known := mayImport[layerOf(dir)]; !known {
			t.Errorf("%s is in a top-level folder that the architecture does not have", name)
		}
		for _, spec := range file.Imports {
			if imported := strings.Trim(spec.Path.Value, `"`); !allowed(dir, imported) {
				t.Errorf("%s may not import %s", name, imported)
			}
		}
		return nil
	})
	if err != nil || files < 100 {
		t.Errorf("read %d files: %v", files, err)
	}
}

// updatesParts lists, for each part of the Updates question, the other parts that it may use.
var updatesParts = map[string][]string{
	"wire":     {},
	"interest": {},
	"sender":   {"interest", "wire"},
	"link":     {},
	"display":  {"wire"},
	"meter":    {"interest", "display", "wire"},
}

func allowed(dir, imported string) bool {
	const parts = "internal/sim/updates/"
	if other, ok := strings.CutPrefix(imported, module+parts); ok && strings.HasPrefix(dir, parts) {
		return slices.Contains(updatesParts[path.Base(dir)], other)
	}
	if strings.Contains(imported, "/ebiten") {
		return dir == "internal/canvas/screen" || strings.HasPrefix(dir, "app/internal/window")
	}
	other, ours := strings.CutPrefix(imported, module)
	if !ours {
		return imported != "C"
	}
	from, to := layerOf(dir), layerOf(other)
	return from == to && from != "helper" || slices.Contains(mayImport[from], to)
}
