package svg

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
	"github.com/throngsim/throng/floorplan/planfile/internal/xmltree"
)

// A scope is what an element takes from those around it.
type scope struct {
	transform drawing.Transform
	viewport  r2.Vec
	style     style
	groups    []int            // the layers of the groups around it
	names     []string         // the names that the user gave which pick it
	use       *xmltree.Element // the <use> that refers straight to it
	depth     int
}

// A mark is the fill or the stroke of one element.
type mark struct {
	lines   []line
	colour  colour
	layers  []int
	names   []string
	hidden  bool
	evenOdd bool    // of a fill
	edged   bool    // of a fill: its element has a stroke too
	width   float64 // of a stroke; 0 for a fill
	dashed  bool
	role    role
}

var (
	shapeElements = []string{"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
	groupElements = []string{"svg", "g", "a", "switch", "use", "symbol"}
	// unpaintedElements draw nothing where they stand.
	unpaintedElements = []string{
		"defs", "style", "title", "desc", "metadata", "script", "view", "linearGradient", "radialGradient",
		"pattern", "clipPath", "mask", "marker", "filter",
	}
)

func (r *reader) visit(e *xmltree.Element, c scope) error {
	if err := r.charge(e); err != nil {
		return err
	}
	isForeign := e.Space != "" && e.Space != "http://www.w3.org/2000/svg"
	if e.Parent != nil && isForeign && e.Space != e.Parent.Space || slices.Contains(unpaintedElements, e.Name) || e.Name == "symbol" && c.use == nil {
		return nil
	}
	isShape := slices.Contains(shapeElements, e.Name)
	if !isShape && !slices.Contains(groupElements, e.Name) {
		r.Warn("skipped <%.30s>", e.Name)
		return nil
	}
	err := r.enter(e, &c)
	if err == nil && isShape {
		err = r.addMarks(e, c)
	}
	if err != nil {
		return fmt.Errorf("line %d: <%s>: %w", e.Line, e.Name, err)
	}
	if isShape {
		return nil
	}
	return r.visitContents(e, c)
}

func (r *reader) charge(e *xmltree.Element) error {
	count, bytes := e.Attributes()
	return r.spend(100 + 20*count + bytes + 20*len(e.Attr("class")))
}

// enter applies an element's style, transform and names to the scope.
func (r *reader) enter(e *xmltree.Element, c *scope) error {
	c.depth++
	if c.depth > drawing.MaxNesting {
		return fmt.Errorf("it refers to itself, or nests deeper than the limit of %d", drawing.MaxNesting)
	}
	p := properties{e, r.declarations(e)}
	for _, effect := range []string{"clip-path", "mask", "marker", "marker-start", "marker-mid", "marker-end", "transform-origin"} {
		if cmp.Or(p.get(effect), "none") != "none" {
			r.Warn("%s is ignored", effect)
		}
	}
	own, err := parseTransform(p.get("transform"))
	if err != nil {
		return err
	}
	use := c.use
	c.style = c.style.with(p)
	c.transform = c.transform.After(own)
	c.use = nil
	r.name(e, c)
	switch {
	case e.Name == "use":
		m := measurer{e: e, viewport: c.viewport}
		c.transform = c.transform.After(drawing.Translation(m.x("x"), m.y("y")))
		return m.err
	case e.Name == "symbol", e.Name == "svg" && c.depth > 1:
		return c.enterViewport(e, use)
	}
	return r.spend(0)
}

// name lists a group as a layer, and notes which of the user's names pick the element.
func (r *reader) name(e *xmltree.Element, c *scope) {
	label := cmp.Or(e.Attr("label"), e.Attr("data-name"), e.Attr("id"))
	if label != "" && (e.Name == "g" || e.Name == "a") {
		if i := r.layer(label, "group"); !slices.Contains(c.groups, i) {
			c.groups = append(slices.Clip(c.groups), i)
		}
	}
	own := append(strings.Fields(e.Attr("class")), label, e.Attr("id"))
	for _, name := range slices.Concat(r.Walls, r.Floors) {
		if name != "" && drawing.Named(own, name) && !slices.Contains(c.names, name) {
			c.names = append(slices.Clip(c.names), name)
		}
	}
}

func (r *reader) visitContents(e *xmltree.Element, c scope) error {
	children := e.Children
	switch e.Name {
	case "use":
		target := r.target(e.Attr("href"))
		if target == nil {
			r.Warn("skipped a <use> of %.40q, which is not in this file", e.Attr("href"))
			return nil
		}
		children, c.use = []*xmltree.Element{target}, e
	case "switch":
		r.work += len(children)
		i := slices.IndexFunc(children, func(child *xmltree.Element) bool {
			return child.Attr("requiredExtensions") == "" && (slices.Contains(shapeElements, child.Name) || slices.Contains(groupElements, child.Name) || child.Name == "text")
		})
		children = children[max(i, 0) : i+1]
	}
	for _, child := range children {
		if err := r.visit(child, c); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) addMarks(e *xmltree.Element, c scope) error {
	scale, s := stretch(c.transform), c.style
	m := measurer{e: e, viewport: c.viewport}
	p := pen{transform: c.transform, tolerance: r.tolerance / scale, points: r.points}
	width := m.diagonal("stroke-width", s.strokeWidth) * scale
	if err := cmp.Or(p.draw(&m), m.err, r.spend(len(s.strokeWidth)+len(s.dashes)+10*len(c.groups))); err != nil {
		return err
	}
	r.points = p.points
	if r.points > drawing.MaxPoints {
		return drawing.ErrTooDetailed
	}
	for _, l := range p.lines {
		if err := drawing.CheckPoints(l.points); err != nil {
			return err
		}
	}

	fill := mark{lines: p.lines, names: c.names, hidden: s.hidden()}
	stroke := fill
	stroke.colour, stroke.width = r.colourOf(s.stroke, s.strokeOpacity, s), width
	stroke.dashed = strings.ContainsAny(s.dashes, "123456789")
	fill.colour, fill.evenOdd = r.colourOf(s.fill, s.fillOpacity, s), s.fillRule == "evenodd"
	fill.edged = stroke.colour.alpha > 0 && width > 0 && len(p.lines) > 0
	if fill.colour.alpha > 0 && slices.ContainsFunc(p.lines, line.hasArea) {
		r.addMark(fill, c.groups)
	}
	if fill.edged {
		r.addMark(stroke, c.groups)
	}
	return nil
}

func (l line) hasArea() bool { return len(l.points) >= 3 }
