package drawing

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"
)

// A Layer is a part of a file that the user can choose by name.
type Layer struct {
	Name        string
	Kind        string
	Count       int
	Wall, Floor bool
}

// Named reports whether names holds name in any letter case.
func Named(names []string, name string) bool {
	return slices.ContainsFunc(names, func(n string) bool { return strings.EqualFold(n, name) })
}

// LayerNames lists the first few layers, for a message.
func (d *Drawing) LayerNames() string {
	const most = 12
	var names []string
	for _, layer := range d.Layers[:min(most, len(d.Layers))] {
		names = append(names, fmt.Sprintf("%.40q", layer.Name))
	}
	if len(d.Layers) > most {
		names = append(names, fmt.Sprintf("and %d more", len(d.Layers)-most))
	}
	return strings.Join(names, ", ")
}

// A Role is what a part of a drawing becomes in the plan.
type Role uint8

// The roles.
const (
	Nothing Role = iota
	Wall
	Floor
)

// A Part is one line or fill of a drawing, whatever it was taken as.
type Part struct {
	// Name is what [PartName] returned for it.
	Name, Layer string
	Paths       [][]r2.Vec
	Role        Role
}

// PartName returns what the settings call the part with an index.
func PartName(index int) string { return "line " + strconv.Itoa(index+1) }

// Overrides name the layers and parts whose roles the user has changed. One reading owns them.
type Overrides struct {
	roles map[string]Role
	used  map[string]bool
}

// NewOverrides takes the names that are given each role.
func NewOverrides(walls, floors, nothing []string) Overrides {
	o := Overrides{map[string]Role{}, map[string]bool{}}
	for role, names := range [...][]string{Nothing: nothing, Wall: walls, Floor: floors} {
		for _, name := range names {
			o.roles[strings.ToLower(name)] = Role(role)
		}
	}
	return o
}

// Any reports whether there are overrides.
func (o Overrides) Any() bool { return len(o.roles) > 0 }

// Role returns the role of the first of a part's names that has one.
func (o Overrides) Role(names ...string) (role Role, ok bool) {
	for _, name := range slices.Backward(names) {
		if own, given := o.roles[strings.ToLower(name)]; given {
			role, ok = own, true
			o.used[strings.ToLower(name)] = true
		}
	}
	return role, ok
}

// Check refuses a name that no part was found to have.
func (o Overrides) Check(d *Drawing) error {
	for _, name := range slices.Sorted(maps.Keys(o.roles)) {
		if !o.used[name] {
			return fmt.Errorf("no layer or line is named %.40q; the layers are %s", name, d.LayerNames())
		}
	}
	return nil
}

var wordOfName = regexp.MustCompile(`\p{Lu}+\p{Ll}*|\p{Ll}+`)

// Words returns a layer's name as words in lower case, with a space before and after each.
func Words(name string) string {
	return " " + strings.ToLower(strings.Join(wordOfName.FindAllString(name, -1), " ")) + " "
}
