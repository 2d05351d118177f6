package svg

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

// A role is what a mark becomes in the plan.
type role uint8

const (
	wall  = role(drawing.Wall)
	floor = role(drawing.Floor)
	// eraser is light paint, which hides the walls beneath it.
	eraser = floor + 1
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

// listMarks counts each mark in its groups, and in its colour.
func (r *reader) listMarks() {
	for i := range r.marks {
		m := &r.marks[i]
		m.layers = append(slices.Clip(m.layers), r.layer(m.colour.Hex(), "colour"))
		for _, layer := range m.layers {
			r.Layers[layer].Count++
		}
	}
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
	r.listMarks()
	defer r.finishLayers()
	if len(r.Walls) == 0 {
		r.findLettering()
		r.chooseByDarkness()
	}
	if err := r.chooseByName(); err != nil {
		return err
	}
	r.override()
	return r.Overrides.Check(&r.Drawing)
}

// override applies the user's changes, lists the parts, and opens the doors among the walls that
// the user did not name one by one.
func (r *reader) override() {
	const leastWidths = 20 // in the radius of a swing
	var strokes []drawing.Stroke
	var jambs []r2.Vec
	for i := range r.marks {
		m := &r.marks[i]
		part := drawing.Part{Name: drawing.PartName(i), Layer: r.Layers[m.layers[max(len(m.layers)-2, 0)]].Name}
		names := []string{part.Name}
		for _, layer := range slices.Backward(m.layers) {
			names = append(names, r.Layers[layer].Name)
		}
		if given, ok := r.Overrides.Role(names...); ok {
			m.role = role(given)
		}
		_, alone := r.Overrides.Role(part.Name)
		for _, l := range m.lines {
			l.Closed = l.Closed || m.width == 0
			part.Paths = append(part.Paths, l.Path())
			if m.role == wall && m.width == 0 {
				jambs = append(jambs, l.Points...)
			}
		}
		if m.role == wall && m.width > 0 && len(r.Walls) == 0 && !alone {
			strokes = append(strokes, drawing.Stroke{Lines: &m.lines, LeastRadius: leastWidths * m.width, MostRadius: math.Inf(1)})
		}
		r.Parts = append(r.Parts, part)
	}
	r.OpenDoors(&r.Work, strokes, jambs)
	for i, m := range r.marks {
		if m.role != eraser && len(m.lines) > 0 {
			r.Parts[i].Role = drawing.Role(m.role)
		}
	}
}

func (r *reader) chooseByName() error {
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
		case m.isText:
			r.Warn("skipped a small fill that looks like lettering or a symbol")
		case m.patterned && (!r.isDark(*m) || !r.isNarrow(*m)):
			r.Warn("skipped a pattern that is too light or too broad for a hatched wall")
		case r.isDark(*m):
			m.role = wall
		case m.colour.alpha >= nearlyOpaque && (m.width == 0 && len(r.Floors) == 0 || m.width > 0 && r.darkness(*m) < nearlyPaper):
			m.role = eraser
		default:
			r.Warn("skipped a stroke or fill too light for a wall")
		}
	}
}

// isNarrow reports whether a fill is shaped more like walls than like a room.
func (r *reader) isNarrow(m mark) bool {
	const widestShare = 0.15 // of the page's shorter side
	area, perimeter := 0.0, 0.0
	for _, shape := range m.fill().Shapes(&r.Work, floorplan.Obstacle) {
		area += math.Abs(drawing.Area(shape.Points))
		for _, hole := range shape.Holes {
			area -= math.Abs(drawing.Area(hole))
		}
	}
	for _, outline := range drawing.Outlines(m.fill().Rings) {
		perimeter += drawing.Length(outline)
	}
	return 2*area/perimeter < widestShare*min(r.page.Size().X, r.page.Size().Y)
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
		if given, ok := r.Overrides.Role(l.Name); ok {
			l.Wall, l.Floor = given == drawing.Wall, given == drawing.Floor
		}
		if l.Kind == "colour" {
			colours = append(colours, l)
		} else if l.Count > 0 {
			groups = append(groups, l)
		}
	}
	r.Layers = slices.Concat(groups, colours)
}
