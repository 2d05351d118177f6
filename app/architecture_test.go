package app_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// eachSource calls visit with each file of the window that is no test, and its package's path below app/internal.
func eachSource(t *testing.T, visit func(dir string, file *ast.File)) {
	t.Helper()
	files := 0
	err := filepath.WalkDir("internal", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err == nil {
			files++
			visit(strings.TrimPrefix(path.Dir(filepath.ToSlash(name)), "internal/"), file)
		}
		return err
	})
	if err != nil || files < 50 {
		t.Fatalf("read %d files: %v", files, err)
	}
}

func TestTheWindowsPackagesKeepTheirPlaces(t *testing.T) {
	// These may import only those that come later. The views stand where "view/" does, so none may import another.
	order := []string{"cli", "studio", "demo", "desk", "view/", "view", "files", "player", "job"}
	place := func(dir string) int {
		if strings.HasPrefix(dir, "view/") {
			dir = "view/"
		}
		return slices.Index(order, dir)
	}
	eachSource(t, func(dir string, file *ast.File) {
		for _, spec := range file.Imports {
			_, imported, _ := strings.Cut(strings.Trim(spec.Path.Value, `"`), "/app/internal/")
			if place(imported) >= 0 && place(imported) <= place(dir) {
				t.Errorf("%s may not import %s", dir, imported)
			}
		}
		ast.Inspect(file, func(n ast.Node) bool {
			switch n.(type) {
			case *ast.GoStmt:
				if place(dir) > 0 && dir != "job" {
					t.Errorf("%s starts a goroutine; use job", dir)
				}
			case *ast.TypeAssertExpr:
				if dir == "desk" || dir == "studio" || dir == "demo" {
					t.Errorf("%s asserts a type; add what it needs to view.View", dir)
				}
			}
			return true
		})
	})
}

func TestNoTypeHasTooManyMethods(t *testing.T) {
	const most = 48
	methods := map[string]int{}
	eachSource(t, func(dir string, file *ast.File) {
		for _, declaration := range file.Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok && f.Recv != nil {
				ast.Inspect(f.Recv.List[0].Type, func(n ast.Node) bool {
					if name, ok := n.(*ast.Ident); ok {
						methods[dir+"."+name.Name]++
					}
					return true
				})
			}
		}
	})
	for name, count := range methods {
		if count > most {
			t.Errorf("%s has %d methods", name, count)
		}
	}
}
