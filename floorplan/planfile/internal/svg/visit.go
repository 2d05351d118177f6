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
	isText    bool // it is within lettering
	isClip    bool // it is within a clipping path, where only geometry counts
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
	p, first := properties{e, r.declarations(e)}, len(r.marks)
	err := r.enter(e, &c, p)
	if err == nil && isShape {
		err = r.addMarks(e, c, p)
	}
	if err != nil {
		return fmt.Errorf("line %d: <%s>: %w", e.Line, e.Name, err)
	}
	if !isShape {
		err = r.visitContents(e, c)
	}
	if err == nil {
		r.clipMarks(first, "clip-path", p.get("clip-path"), c)
		r.clipMarks(first, "mask", p.get("mask"), c)
	}
	return err
}

func (r *reader) charge(e *xmltree.Element) error {
	count, bytes := e.Attributes()
	return r.Spend(100 + 20*count + bytes + 20*len(e.Attr("class")))
}

// enter applies an element's style, transform and names to the scope.
func (r *reader) enter(e *xmltree.Element, c *scope, p properties) error {
	c.depth++
	if c.depth > drawing.MaxNesting {
		return fmt.Errorf("it refers to itself, or nests deeper than the limit of %d", drawing.MaxNesting)
	}
	for _, effect := range []string{"marker", "marker-start", "marker-mid", "marker-end"} {
		if cmp.Or(p.get(effect), "none") != "none" {
			r.Warn("%s is ignored", effect)
		}
	}
	use := c.use
	c.style = c.style.with(&r.Work, p)
	if e.Parent == nil {
		r.rootVariables = c.style.variables
	}
	c.transform = c.transform.After(r.ownTransform(e, *c, p))
	c.use = nil
	c.isText = c.isText || namesText(e.Attr("id"))
	r.name(e, c)
	switch {
	case e.Name == "use":
		m := measurer{e: e, viewport: c.viewport}
		c.transform = c.transform.After(drawing.Translation(m.x("x"), m.y("y")))
		r.forgive(e, m.err)
	case e.Name == "symbol", e.Name == "svg" && c.depth > 1:
		r.forgive(e, c.enterViewport(e, use))
	}
	return r.Spend(0)
}

// forgive warns of a bad value, past which a viewer too would carry on.
func (r *reader) forgive(e *xmltree.Element, err error) {
	if err != nil {
		r.Warn("line %d: <%s>: %v; it is drawn as a viewer would draw it", e.Line, e.Name, err)
	}
}

// ownTransform returns an element's transform, about its transform-origin.
func (r *reader) ownTransform(e *xmltree.Element, c scope, p properties) drawing.Transform {
	own, err := parseTransform(p.get("transform"))
	if err != nil || own == drawing.Identity {
		r.forgive(e, err)
		return drawing.Identity
	}
	box := r2.Box{Max: c.viewport}
	if kind := p.get("transform-box"); kind != "" && kind != "view-box" {
		box = r.ownBounds(e, c)
	}
	words := strings.Fields(p.get("transform-origin"))
	if len(words) == 1 {
		words = append(words, "center")
	}
	origin := box.Min
	if len(words) >= 2 {
		if words[0] == "top" || words[0] == "bottom" || words[1] == "left" || words[1] == "right" {
			words[0], words[1] = words[1], words[0]
		}
		m := measurer{e: e}
		origin.X += m.parse("transform-origin", originWords.Replace(words[0]), box.Size().X)
		origin.Y += m.parse("transform-origin", originWords.Replace(words[1]), box.Size().Y)
		r.forgive(e, m.err)
	}
	return drawing.Translation(origin.X, origin.Y).After(own).After(drawing.Translation(-origin.X, -origin.Y))
}

var originWords = strings.NewReplacer("left", "0", "top", "0", "center", "50%", "right", "100%", "bottom", "100%")

// ownBounds returns the box around an element, before its transform.
func (r *reader) ownBounds(e *xmltree.Element, c scope) r2.Box {
	p := pen{transform: drawing.Identity, tolerance: r.tolerance / stretch(c.transform)}
	_ = p.draw(&measurer{e: e, viewport: c.viewport}) // it is reported when it is drawn
	outer := r.marks
	r.marks = []mark{{lines: p.lines}}
	c.transform, c.isClip = drawing.Identity, true
	r.Fail(r.visitContents(e, c))
	var all mark
	for _, m := range r.marks {
		all.lines = append(all.lines, m.lines...)
	}
	r.marks = outer
	if all.lines == nil {
		return r2.Box{}
	}
	return all.bounds()
}

// name lists a group as a layer, and notes which of the user's names pick the element.
func (r *reader) name(e *xmltree.Element, c *scope) {
	label := cmp.Or(e.Attr("label"), e.Attr("layername"), e.Attr("data-name"), e.Attr("id"))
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
		r.Charge(len(children))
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

func (r *reader) addMarks(e *xmltree.Element, c scope, own properties) error {
	scale, s := stretch(c.transform), c.style
	m := measurer{e: e, viewport: c.viewport}
	p := pen{transform: c.transform, tolerance: r.tolerance / scale, points: r.points}
	r.forgive(e, p.draw(&m))
	if own.get("vector-effect") == "non-scaling-stroke" {
		scale = r.pixel
	}
	m.err = nil
	width := m.diagonal("stroke-width", s.strokeWidth) * scale
	if m.err != nil {
		r.forgive(e, m.err)
		width = scale
	}
	r.points = p.points
	if r.points > drawing.MaxPoints {
		return drawing.ErrTooDetailed
	}
	for _, l := range p.lines {
		if err := drawing.CheckPoints(l.Points); err != nil {
			return err
		}
	}
	if err := drawing.CheckPoints([]r2.Vec{{X: width}}); err != nil && len(p.lines) > 0 {
		return err
	}

	fill := mark{lines: p.lines, layers: c.groups, names: c.names, hidden: s.hidden(), isText: c.isText}
	stroke := fill
	stroke.colour, _ = r.colourOf(s.stroke, s.strokeOpacity, c)
	stroke.width, stroke.capped = width, s.lineCap == "round" || s.lineCap == "square"
	stroke.dashed = isDashed(s.dashes, stroke, scale)
	fill.colour, fill.patterned = r.colourOf(s.fill, s.fillOpacity, c)
	fill.evenOdd = s.fillRule == "evenodd"
	fill.edged = stroke.colour.alpha > 0 && width > 0 && len(p.lines) > 0 && !c.isClip
	if c.isClip {
		fill.colour.alpha, fill.evenOdd = 1, s.clipRule == "evenodd"
	}
	if fill.colour.alpha > 0 && slices.ContainsFunc(p.lines, drawing.Line.HasArea) {
		r.marks = append(r.marks, fill)
	}
	if fill.edged {
		r.marks = append(r.marks, stroke)
	}
	return r.Spend(len(s.strokeWidth) + len(s.dashes) + 10*len(c.groups))
}

// isDashed reports whether a stroke's dashes leave gaps that show. Scale is that of their lengths.
func isDashed(dashes string, m mark, scale float64) bool {
	var lengths []float64
	for word := range strings.FieldsFuncSeq(dashes, func(c rune) bool { return c == ',' || c == ' ' }) {
		length, _, err := parseLength(word, 100)
		if err != nil || length < 0 {
			return false
		}
		lengths = append(lengths, length*scale)
	}
	if len(lengths) == 0 || !slices.ContainsFunc(m.lines, func(l drawing.Line) bool { return drawing.Length(l.Path()) > lengths[0] }) {
		return false
	}
	for i := 1; i < 2*len(lengths); i += 2 {
		if gap := lengths[i%len(lengths)]; gap > 0 && !(m.capped && gap <= m.width) {
			return true
		}
	}
	return false
}
