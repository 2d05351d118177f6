package svg

import (
	"cmp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
	"github.com/throngsim/throng/floorplan/planfile/internal/xmltree"
)

// A stencil is a clipping path or a mask: the last of its fills over a point says whether that shows.
type stencil struct {
	fills []drawing.Fill
	shows []bool
}

func (s stencil) showsAt(w *drawing.Work, p r2.Vec) bool {
	for i, f := range slices.Backward(s.fills) {
		if f.Covers(w, p) {
			return s.shows[i]
		}
	}
	return false
}

func (s stencil) rings() (all [][]r2.Vec) {
	for _, f := range s.fills {
		all = append(all, f.Rings...)
	}
	return all
}

// referenced returns the element that a value such as "url(#a)" names, or nil.
func (r *reader) referenced(value string) *xmltree.Element {
	reference, _, _ := strings.Cut(strings.TrimPrefix(value, "url("), ")")
	return r.target(strings.Trim(reference, ` "'`))
}

// marksInside returns what the children of a clipping path, mask or pattern would paint.
func (r *reader) marksInside(e *xmltree.Element, c scope) []mark {
	outer := r.marks
	r.marks = nil
	c = scope{transform: c.transform, viewport: c.viewport, style: initialStyle, depth: c.depth, isClip: e.Name == "clipPath"}
	c.style.variables = r.rootVariables
	r.Fail(r.enter(e, &c, properties{e, r.declarations(e)}))
	for _, child := range e.Children {
		r.Fail(r.visit(child, c))
	}
	inside := slices.DeleteFunc(r.marks, func(m mark) bool { return m.hidden })
	r.marks = outer
	return inside
}

// clipMarks cuts the marks from an index on down to what a clipping path or a mask lets show.
func (r *reader) clipMarks(first int, property, value string, c scope) {
	if value == "" || value == "none" || first == len(r.marks) {
		return
	}
	e := r.referenced(value)
	if e == nil || e.Name != "clipPath" && e.Name != "mask" {
		r.Warn("%s is ignored, since %.30q is no clipping path or mask of this file", property, value)
		return
	}
	if cmp.Or(e.Attr("clipPathUnits"), e.Attr("maskContentUnits")) == "objectBoundingBox" {
		var all []r2.Vec
		for _, m := range r.marks[first:] {
			all = append(all, m.bounds().Vertices()...)
		}
		box := drawing.Bounds(c.transform.Inverse().Move(all))
		c.transform = c.transform.After(drawing.Translation(box.Min.X, box.Min.Y)).After(drawing.Scaling(box.Size().X, box.Size().Y))
	}
	s := r.stencilOf(e, c)
	for i := first; i < len(r.marks) && r.Spend(1) == nil; i++ {
		r.clipMark(&r.marks[i], s)
	}
	r.marks = r.marks[:first+len(slices.DeleteFunc(r.marks[first:], func(m mark) bool { return len(m.lines) == 0 }))]
}

func (r *reader) stencilOf(e *xmltree.Element, c scope) (s stencil) {
	byAlpha := e.Name == "clipPath" || properties{e, r.declarations(e)}.get("mask-type") == "alpha"
	for _, m := range r.marksInside(e, c) {
		shows := byAlpha || m.colour.brightness()*m.colour.alpha >= 0.5
		if shows || m.colour.alpha >= 0.5 {
			s.fills, s.shows = append(s.fills, m.paintedArea()), append(s.shows, shows)
		}
	}
	return s
}

func (r *reader) clipMark(m *mark, s stencil) {
	box, rings := drawing.Grown(m.bounds(), -r.tolerance/100), s.rings()
	meets := false
	for _, ring := range rings {
		r.Charge(len(ring))
		for i, p := range ring {
			edge := drawing.Bounds([]r2.Vec{p, ring[(i+1)%len(ring)]})
			meets = meets || edge.Max.X >= box.Min.X-m.width && edge.Min.X <= box.Max.X+m.width && edge.Max.Y >= box.Min.Y-m.width && edge.Min.Y <= box.Max.Y+m.width
		}
	}
	switch {
	case !meets && s.showsAt(&r.Work, box.Center()):
	case !meets:
		m.lines = nil
	case m.width > 0:
		m.lines = r.partsWhere(*m, rings, func(middle, aside r2.Vec) bool {
			return s.showsAt(&r.Work, r2.Add(middle, aside)) || s.showsAt(&r.Work, r2.Sub(middle, aside))
		})
	default:
		whole := m.fill()
		shown := drawing.Divide(&r.Work, drawing.Outlines(slices.Concat(whole.Rings, rings))).Where(func(c drawing.Cell) bool {
			return whole.Covers(&r.Work, c.Inside) && s.showsAt(&r.Work, c.Inside)
		})
		m.lines, m.evenOdd = nil, false
		for _, ring := range shown.Rings {
			m.lines = append(m.lines, drawing.Line{Points: ring, Closed: true})
		}
	}
}

// partsWhere cuts a stroke wherever its middle or a side crosses some rings, and returns the parts
// that pass a test. That is given a point on the stroke's middle, and the way to just within its side.
func (r *reader) partsWhere(m mark, rings [][]r2.Vec, test func(middle, aside r2.Vec) bool) (parts []drawing.Line) {
	const justWithin = 0.45
	for _, l := range m.lines {
		path, first := l.Path(), len(parts)
		whole, joined := true, false
		for i := 1; i < len(path) && r.Spend(1) == nil; i++ {
			a, b := path[i-1], path[i]
			aside := r2.Scale(justWithin*m.width, drawing.Left(r2.Unit(r2.Sub(b, a))))
			cuts := r.cuts(a, b, aside, rings)
			for k := 1; k < len(cuts); k++ {
				kept := test(drawing.Between(a, b, (cuts[k-1]+cuts[k])/2), aside)
				if kept && !joined {
					parts = append(parts, drawing.Line{Points: []r2.Vec{drawing.Between(a, b, cuts[k-1])}})
				}
				if last := len(parts) - 1; kept {
					parts[last].Points = append(parts[last].Points, drawing.Between(a, b, cuts[k]))
				}
				whole, joined = whole && kept, kept
			}
		}
		if whole {
			parts = append(parts[:first], l)
		}
	}
	return parts
}

func (r *reader) cuts(a, b, aside r2.Vec, rings [][]r2.Vec) []float64 {
	cuts := []float64{0, 1}
	for _, ring := range rings {
		r.Charge(len(ring))
		for i, p := range ring {
			for _, shift := range [3]r2.Vec{{}, aside, r2.Scale(-1, aside)} {
				if share, ok := drawing.Crossing(r2.Add(a, shift), r2.Add(b, shift), p, ring[(i+1)%len(ring)]); ok {
					cuts = append(cuts, share)
				}
			}
		}
	}
	slices.Sort(cuts)
	return slices.CompactFunc(cuts, func(a, b float64) bool { return a == b })
}
