package drawing

import (
	"fmt"
	"slices"
	"strings"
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
