package svg

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
	"github.com/throngsim/throng/floorplan/planfile/internal/xmltree"
)

const (
	metresPerPx = 0.0254 / pxPerInch
	// curveTolerance is how far a flattened curve may stray, as a share of the page's diagonal.
	curveTolerance = 1.0 / 4000
)

// openPage sets the plan's unit and extent from the root element, and returns the outermost scope.
func (r *reader) openPage(root *xmltree.Element) (scope, error) {
	c := scope{transform: drawing.Identity, style: initialStyle}
	box, hasBox, err := viewBox(root)
	if err != nil {
		return c, err
	}
	size, onPaper, err := pageSize(root)
	if err != nil {
		return c, err
	}
	r.Unit = "px"
	r.tolerance, r.pixel = 0.1, 1
	r.page = r2.Box{Max: size}
	c.viewport = size
	if hasBox {
		c.viewport = box.Size()
		shape := c.viewport.X / c.viewport.Y
		size = r2.Vec{X: cmp.Or(size.X, size.Y*shape), Y: cmp.Or(size.Y, size.X/shape)}
		r.page = box
		if size.X > 0 {
			c.transform = fit(box, size, root.Attr("preserveAspectRatio"))
			shown := drawing.Bounds(c.transform.Move(box.Vertices()))
			r.page = r2.NewBox(max(shown.Min.X, 0), max(shown.Min.Y, 0), min(shown.Max.X, size.X), min(shown.Max.Y, size.Y))
		}
	}
	if onPaper {
		r.pixel = metresPerPx
		r.Unit, c.transform = "m", drawing.Scaling(metresPerPx, metresPerPx).After(c.transform)
		r.page = r2.Box{Min: r2.Scale(metresPerPx, r.page.Min), Max: r2.Scale(metresPerPx, r.page.Max)}
	}
	r.hasPage = !r.page.Empty()
	if r.hasPage {
		r.tolerance = curveTolerance * r2.Norm(r.page.Size())
	}
	const largestPaperMetres = 1.5
	if size := r.page.Size(); onPaper && r.Scale == 0 && max(size.X, size.Y) < largestPaperMetres {
		r.Warn("the page is only %.3g × %.3g m; if it is drawn at 1:100, say, set scale to 100", size.X, size.Y)
	}
	return c, nil
}

// settlePage takes the page from the shapes if the drawing states none.
func (r *reader) settlePage() {
	if r.hasPage || len(r.marks) == 0 {
		return
	}
	r.Warn("the drawing states no size, so the page is the rectangle around its shapes")
	var corners []r2.Vec
	for _, m := range r.marks {
		corners = append(corners, m.bounds().Vertices()...)
	}
	r.page = drawing.Bounds(corners)
}

// pageSize returns the root's width and height in pixels, each 0 where it depends on the viewer.
func pageSize(root *xmltree.Element) (size r2.Vec, onPaper bool, err error) {
	var sides [2]float64
	for i, name := range []string{"width", "height"} {
		if text := root.Attr(name); text != "" && text != "auto" {
			px, unit, err := parseLength(text, 0)
			if err != nil || px < 0 {
				return size, false, fmt.Errorf("%s is %.30q, which is not a size", name, text)
			}
			sides[i], onPaper = px, onPaper || paperPx[unit] > 0 && px > 0
		}
	}
	return r2.Vec{X: sides[0], Y: sides[1]}, onPaper, nil
}

func viewBox(e *xmltree.Element) (box r2.Box, found bool, err error) {
	s := scanner{rest: e.Attr("viewBox")}
	if !s.more() {
		return box, false, nil
	}
	box.Min = s.point()
	box.Max = r2.Add(box.Min, s.point())
	if s.more() || s.err != nil || box.Empty() {
		return box, false, fmt.Errorf("viewBox is %.40q, but must be x, y, and a width and height above 0", e.Attr("viewBox"))
	}
	return box, true, nil
}

// fit maps a viewBox onto a viewport at the origin, as preserveAspectRatio asks.
func fit(box r2.Box, viewport r2.Vec, aspect string) drawing.Transform {
	x, y := viewport.X/box.Size().X, viewport.Y/box.Size().Y
	if !strings.Contains(aspect, "none") {
		pick := math.Min
		if strings.Contains(aspect, "slice") {
			pick = math.Max
		}
		x = pick(x, y)
		y = x
	}
	align := func(axis string, spare float64) float64 {
		switch {
		case strings.Contains(aspect, axis+"Min"):
			return 0
		case strings.Contains(aspect, axis+"Max"):
			return spare
		}
		return spare / 2
	}
	return drawing.Transform{
		A: x, E: align("x", viewport.X-x*box.Size().X) - x*box.Min.X,
		D: y, F: align("Y", viewport.Y-y*box.Size().Y) - y*box.Min.Y,
	}
}

// enterViewport moves into an inner <svg> or a <symbol>. A <use> that refers to it may give its size.
func (c *scope) enterViewport(e, use *xmltree.Element) error {
	m := measurer{e: e, viewport: c.viewport}
	side := func(name string, whole float64) float64 {
		text := e.Attr(name)
		if use != nil {
			text = cmp.Or(use.Attr(name), text)
		}
		if text == "" || text == "auto" {
			return whole
		}
		return m.parse(name, text, whole)
	}
	c.viewport = r2.Vec{X: side("width", c.viewport.X), Y: side("height", c.viewport.Y)}
	c.transform = c.transform.After(drawing.Translation(m.x("x"), m.y("y")))
	box, hasBox, err := viewBox(e)
	if hasBox {
		c.transform, c.viewport = c.transform.After(fit(box, c.viewport, e.Attr("preserveAspectRatio"))), box.Size()
	}
	return cmp.Or(m.err, err)
}

// A measurer reads an element's lengths, and keeps its first error.
type measurer struct {
	e        *xmltree.Element
	viewport r2.Vec
	err      error
}

func (m *measurer) x(name string) float64 { return m.parse(name, m.e.Attr(name), m.viewport.X) }
func (m *measurer) y(name string) float64 { return m.parse(name, m.e.Attr(name), m.viewport.Y) }

func (m *measurer) point(x, y string) r2.Vec { return r2.Vec{X: m.x(x), Y: m.y(y)} }

// diagonal reads a length that lies along neither axis.
func (m *measurer) diagonal(name, text string) float64 {
	return m.parse(name, text, r2.Norm(m.viewport)/math.Sqrt2)
}

func (m *measurer) parse(name, text string, whole float64) float64 {
	if text == "" || text == "auto" {
		return 0
	}
	px, _, err := parseLength(text, whole)
	if err != nil && m.err == nil {
		m.err = fmt.Errorf("%s: %w", name, err)
	}
	return px
}
