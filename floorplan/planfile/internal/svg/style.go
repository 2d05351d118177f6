package svg

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throngsim/throng/floorplan/planfile/internal/xmltree"
)

// A style holds the inherited properties that decide what is painted, as they were written.
type style struct {
	fill, stroke, colour       string
	fillOpacity, strokeOpacity string
	fillRule, strokeWidth      string
	dashes, visibility         string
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

func (s style) with(p properties) style {
	return style{
		fill: cmp.Or(p.get("fill"), s.fill), stroke: cmp.Or(p.get("stroke"), s.stroke), colour: cmp.Or(p.get("color"), s.colour),
		fillOpacity: cmp.Or(p.get("fill-opacity"), s.fillOpacity), strokeOpacity: cmp.Or(p.get("stroke-opacity"), s.strokeOpacity),
		fillRule: cmp.Or(p.get("fill-rule"), s.fillRule), strokeWidth: cmp.Or(p.get("stroke-width"), s.strokeWidth),
		dashes: cmp.Or(p.get("stroke-dasharray"), s.dashes), visibility: cmp.Or(p.get("visibility"), s.visibility),
		opacity: s.opacity * parseOpacity(p.get("opacity")), undisplayed: s.undisplayed || p.get("display") == "none",
	}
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
func (r *reader) colourOf(paint, opacity string, s style) colour {
	r.work += len(paint) + len(opacity) + len(s.colour)
	if strings.EqualFold(paint, "currentColor") {
		paint = s.colour
	}
	c, ok := parseColour(paint)
	if reference, isURL := strings.CutPrefix(paint, "url("); isURL {
		reference, fallback, _ := strings.Cut(reference, ")")
		c, ok = r.gradientColour(strings.Trim(reference, ` "'`))
		if !ok {
			c, ok = parseColour(strings.TrimSpace(fallback))
		}
	}
	if !ok {
		r.Warn("skipped paint %.30q, which is neither a colour nor a gradient", paint)
		return colour{}
	}
	c.alpha *= parseOpacity(opacity) * s.opacity
	return c
}

// gradientColour returns the mean of a gradient's stops, which it may borrow from another gradient.
func (r *reader) gradientColour(reference string) (colour, bool) {
	const mostLinks = 16
	for range mostLinks {
		e := r.target(reference)
		if e == nil || !strings.HasSuffix(e.Name, "Gradient") {
			break
		}
		var mean colour
		stops := 0.0
		for _, stop := range e.Children {
			if r.charge(stop) != nil || stop.Name != "stop" {
				continue
			}
			p := properties{stop, r.declarations(stop)}
			c, _ := parseColour(cmp.Or(p.get("stop-color"), "black"))
			stops++
			mean.Color = mean.BlendRgb(c.Color, 1/stops)
			mean.alpha += (c.alpha*parseOpacity(p.get("stop-opacity")) - mean.alpha) / stops
		}
		if stops > 0 {
			return mean, true
		}
		reference = e.Attr("href")
	}
	return colour{}, false
}

// target returns the element that a reference such as "#door" names, or nil. Other files are never opened.
func (r *reader) target(reference string) *xmltree.Element {
	if id, ok := strings.CutPrefix(reference, "#"); ok {
		return r.byID[id]
	}
	return nil
}
