// Package assets holds the built-in plans, presets and demos, and what the papers published. It is
// the program's own package, and may change between releases.
package assets

import (
	"embed"
	"io/fs"
	"path"
	"strings"
)

//go:embed */*
var files embed.FS

// A Folder is one kind of asset.
type Folder string

// The folders.
const (
	Plans     Folder = "plans"
	Scenarios Folder = "scenarios"
	Demos     Folder = "demos"
	Papers    Folder = "papers" // what each paper published
)

// An Asset is a built-in text file.
type Asset struct {
	Name  string // without the extension
	About string // the comment on its first line
	Text  string
}

// All returns the folder's assets by name.
func (f Folder) All() (all []Asset) {
	entries, _ := fs.ReadDir(files, string(f)) // embedded files cannot fail to read
	for _, e := range entries {
		data, _ := files.ReadFile(path.Join(string(f), e.Name()))
		first, _, _ := strings.Cut(string(data), "\n")
		all = append(all, Asset{strings.TrimSuffix(e.Name(), path.Ext(e.Name())), strings.Trim(first, "# \r"), string(data)})
	}
	return all
}

// Names lists the folder's assets.
func (f Folder) Names() (names []string) {
	for _, a := range f.All() {
		names = append(names, a.Name)
	}
	return names
}

// Find returns the asset of that name, in any letter case.
func (f Folder) Find(name string) (Asset, bool) {
	for _, a := range f.All() {
		if strings.EqualFold(a.Name, name) {
			return a, true
		}
	}
	return Asset{}, false
}
