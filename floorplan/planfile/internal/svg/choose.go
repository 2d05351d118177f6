package svg

import (
	"fmt"
	"slices"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

// A role is what a mark becomes in the plan.
type role uint8

const (
	ignored role = iota
	wall
	floor
	// eraser is light paint, which hides the walls beneath it.
	eraser
)

type layerKey struct{ name, kind string }

// layer returns the index of a group or a colour among the layers, adding it if it is new.
func (r *reader) layer(name, kind string) int {
	i, ok := r.listed[layerKey{name, kind}]
	if !ok {
		i = len(r.Layers)
		r.listed[layerKey{name, kind}], r.Layers = i, append(r.Layers, drawing.Layer{Name: name, Kind: kind})
	}
	return i
}

func (r *reader) addMark(m mark, groups []int) {
	m.layers = append(slices.Clip(groups), r.layer(m.colour.Hex(), "colour"))
	for _, i := range m.layers {
		r.Layers[i].Count++
	}
	r.marks = append(r.marks, m)
}

// darkness is how far a mark stands out from the paper, which is white unless inverted.
func (r *reader) darkness(m mark) float64 {
	if r.Invert {
		return m.colour.brightness() * m.colour.alpha
	}
	return (1 - m.colour.brightness()) * m.colour.alpha
}

func (r *reader) isDark(m mark) bool { return r.darkness(m) >= r.Threshold }

// choose gives each mark its role, and records it in the layers.
func (r *reader) choose() error {
	defer r.finishLayers()
	if len(r.Walls) == 0 {
		r.chooseByDarkness()
		r.openDoors()
	}
	for _, name := range r.Floors {
		picked, err := r.pick(name)
		if err != nil {
			return err
		}
		// A dark stroke around a filled floor stays a wall.
		hasFill := slices.ContainsFunc(picked, func(m *mark) bool { return m.width == 0 })
		for _, m := range picked {
			if m.width == 0 || !hasFill {
				m.role = floor
			}
		}
	}
	for _, name := range r.Walls {
		picked, err := r.pick(name)
		if err != nil {
			return err
		}
		// Where a group has dark marks, its light ones only colour the rooms between them.
		_, isColour := parseColour(name)
		hasDark := slices.ContainsFunc(picked, func(m *mark) bool { return r.isDark(*m) })
		for _, m := range picked {
			if isColour || r.isDark(*m) || !hasDark && !m.edged {
				m.role = wall
			}
		}
	}
	return nil
}

func (r *reader) chooseByDarkness() {
	const nearlyPaper, nearlyOpaque = 0.05, 0.9
	for i := range r.marks {
		m := &r.marks[i]
		switch {
		case m.hidden:
			r.Warn("skipped a hidden shape")
		case m.dashed:
			r.Warn("skipped a dashed line")
		case r.isDark(*m):
			m.role = wall
		case m.colour.alpha >= nearlyOpaque && (m.width == 0 && len(r.Floors) == 0 || m.width > 0 && r.darkness(*m) < nearlyPaper):
			m.role = eraser
		default:
			r.Warn("skipped a stroke or fill too light for a wall")
		}
	}
}

// pick returns the marks of a group, class, id or colour. Hidden marks count only if there are no others.
func (r *reader) pick(name string) ([]*mark, error) {
	colourLayer := -1
	if c, ok := parseColour(name); ok {
		if i, used := r.listed[layerKey{c.Hex(), "colour"}]; used && c.alpha > 0 {
			colourLayer = i
		}
	}
	var shown, hidden []*mark
	for i := range r.marks {
		switch m := &r.marks[i]; {
		case !slices.Contains(m.names, name) && !slices.Contains(m.layers, colourLayer):
		case m.hidden:
			hidden = append(hidden, m)
		default:
			shown = append(shown, m)
		}
	}
	switch {
	case shown == nil && hidden == nil:
		return nil, fmt.Errorf("no group, layer, class, id or colour is named %.40q; there are %s", name, r.LayerNames())
	case shown == nil:
		return hidden, nil
	case hidden != nil:
		r.Warn("skipped the hidden shapes of %.40q", name)
	}
	return shown, nil
}

// finishLayers says which layers were taken, and lists the groups before the colours.
func (r *reader) finishLayers() {
	for _, m := range r.marks {
		for _, i := range m.layers {
			r.Layers[i].Wall = r.Layers[i].Wall || m.role == wall && len(r.Walls) == 0 && r.Layers[i].Kind == "colour"
		}
	}
	var groups, colours []drawing.Layer
	for _, l := range r.Layers {
		named := func(names []string) bool {
			return drawing.Named(names, l.Name) || slices.ContainsFunc(names, func(name string) bool {
				c, ok := parseColour(name)
				return ok && c.Hex() == l.Name
			})
		}
		l.Wall, l.Floor = l.Wall || named(r.Walls), named(r.Floors)
		if l.Kind == "colour" {
			colours = append(colours, l)
		} else if l.Count > 0 {
			groups = append(groups, l)
		}
	}
	r.Layers = slices.Concat(groups, colours)
}
