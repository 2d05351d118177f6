package svg

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
	"github.com/throngsim/throng/floorplan/planfile/internal/xmltree"
)

// A style holds the inherited properties that decide what is painted, as they were written.
type style struct {
	fill, stroke, colour       string
	fillOpacity, strokeOpacity string
	fillRule, strokeWidth      string
	dashes, visibility         string
	lineCap, clipRule          string
	// variables holds CSS's custom properties. Styles share it, so never change it in place.
	variables map[string]string
	// opacity is the product of the element's own and those of the groups around it.
	opacity float64
	// undisplayed says that the element, or a group around it, has "display: none".
	undisplayed bool
}

var initialStyle = style{fill: "black", stroke: "none", colour: "black", strokeWidth: "1", dashes: "none", opacity: 1}

// properties looks up what an element itself says of a property.
type properties struct {
	e        *xmltree.Element
	declared []declaration
}

func (p properties) get(name string) string {
	value := p.e.Attr(name)
	for _, d := range slices.Backward(p.declared) {
		if d.property == name {
			value = d.value
			break
		}
	}
	if value == "inherit" {
		return ""
	}
	return value
}

func (s style) with(w *drawing.Work, p properties) style {
	shared := true
	for _, d := range p.declared {
		if strings.HasPrefix(d.property, "--") {
			if shared {
				w.Charge(5 * len(s.variables))
				s.variables, shared = maps.Collect(maps.All(s.variables)), false
			}
			s.variables[d.property] = s.resolve(w, d.value)
		}
	}
	for _, inherited := range []struct {
		name  string
		value *string
	}{
		{"fill", &s.fill}, {"stroke", &s.stroke}, {"color", &s.colour}, {"fill-opacity", &s.fillOpacity}, {"stroke-opacity", &s.strokeOpacity},
		{"fill-rule", &s.fillRule}, {"clip-rule", &s.clipRule}, {"stroke-width", &s.strokeWidth}, {"stroke-dasharray", &s.dashes},
		{"stroke-linecap", &s.lineCap}, {"visibility", &s.visibility},
	} {
		*inherited.value = cmp.Or(s.resolve(w, p.get(inherited.name)), *inherited.value)
	}
	s.opacity *= parseOpacity(s.resolve(w, p.get("opacity")))
	s.undisplayed = s.undisplayed || p.get("display") == "none"
	return s
}

// resolve replaces each var() in a value, and takes the light one of each light-dark().
func (s style) resolve(w *drawing.Work, value string) string {
	const mostCalls = 16
	for range mostCalls {
		start := max(strings.LastIndex(value, "var("), strings.LastIndex(value, "light-dark("))
		if start < 0 || w.Spend(len(value)) != nil {
			break
		}
		name, rest, _ := strings.Cut(value[start:], "(")
		first, second, after := arguments(rest)
		if name == "var" {
			first = cmp.Or(s.variables[first], second)
		}
		value = value[:start] + first + after
	}
	return strings.TrimSpace(value)
}

// arguments splits what follows an opening bracket at its first comma and at the closing bracket.
func arguments(text string) (first, second, after string) {
	if end := indexOutsideBrackets(text, ')'); end >= 0 {
		text, after = text[:end], text[end+1:]
	}
	if comma := indexOutsideBrackets(text, ','); comma >= 0 {
		text, second = text[:comma], text[comma+1:]
	}
	return strings.TrimSpace(text), strings.TrimSpace(second), after
}

func indexOutsideBrackets(text string, wanted rune) int {
	depth := 0
	for i, c := range text {
		switch {
		case c == wanted && depth == 0:
			return i
		case c == '(':
			depth++
		case c == ')':
			depth--
		}
	}
	return -1
}

func (s style) hidden() bool {
	return s.undisplayed || s.visibility == "hidden" || s.visibility == "collapse"
}

// parseOpacity takes whatever is not a number as opaque, as viewers do.
func parseOpacity(text string) float64 {
	if text == "" {
		return 1
	}
	v, _, err := parseLength(text, 1)
	if err != nil {
		return 1
	}
	return max(0, min(v, 1))
}

// colourOf returns the colour of a fill or a stroke. It is transparent where nothing is painted.
func (r *reader) colourOf(paint, opacity string, within scope) (c colour, patterned bool) {
	s := within.style
	r.Charge(len(paint) + len(opacity) + len(s.colour))
	if strings.EqualFold(paint, "currentColor") {
		paint = s.colour
	}
	c, ok := parseColour(paint)
	if strings.HasPrefix(paint, "url(") {
		server := r.paintServer(r.referenced(paint))
		_, fallback, _ := strings.Cut(paint, ")")
		switch {
		case server == nil:
			c, ok = parseColour(strings.TrimSpace(fallback))
		case server.Name == "pattern":
			c, ok = r.patternColour(server, within), true
			patterned = true
		default:
			c, ok = r.gradientColour(server), true
		}
	}
	if !ok {
		r.Warn("skipped paint %.30q, which is no colour, gradient or pattern", paint)
		return colour{}, false
	}
	c.alpha *= parseOpacity(opacity) * s.opacity
	return c, patterned
}

// paintServer returns the gradient or pattern that holds another's contents, which may be itself, or nil.
func (r *reader) paintServer(e *xmltree.Element) *xmltree.Element {
	const mostLinks = 16
	for range mostLinks {
		if e == nil || e.Name != "pattern" && !strings.HasSuffix(e.Name, "Gradient") {
			break
		}
		if len(e.Children) > 0 {
			return e
		}
		e = r.target(e.Attr("href"))
	}
	return nil
}

// patternColour returns the darkest paint in a pattern.
func (r *reader) patternColour(e *xmltree.Element, within scope) colour {
	c, known := r.patterns[e]
	if known {
		return c
	}
	r.patterns[e] = c // for one that holds itself
	if marks := r.marksInside(e, within); len(marks) > 0 {
		c = slices.MaxFunc(marks, func(a, b mark) int { return cmp.Compare(r.darkness(a), r.darkness(b)) }).colour
	}
	r.patterns[e] = c
	return c
}

// gradientColour returns the mean of a gradient's stops.
func (r *reader) gradientColour(e *xmltree.Element) (mean colour) {
	stops := 0.0
	for _, stop := range e.Children {
		if r.charge(stop) != nil || stop.Name != "stop" {
			continue
		}
		p := properties{stop, r.declarations(stop)}
		c, _ := parseColour(cmp.Or(style{variables: r.rootVariables}.resolve(&r.Work, p.get("stop-color")), "black"))
		stops++
		mean.Color = mean.BlendRgb(c.Color, 1/stops)
		mean.alpha += (c.alpha*parseOpacity(p.get("stop-opacity")) - mean.alpha) / stops
	}
	return mean
}

// target returns the element that a reference such as "#door" names, or nil. Other files are never opened.
func (r *reader) target(reference string) *xmltree.Element {
	if id, ok := strings.CutPrefix(reference, "#"); ok {
		return r.byID[id]
	}
	return nil
}
