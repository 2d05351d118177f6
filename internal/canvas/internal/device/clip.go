package device

import (
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
)

func inside(p r2.Vec, b *r2.Box) bool {
	return p.X >= b.Min.X && p.X <= b.Max.X && p.Y >= b.Min.Y && p.Y <= b.Max.Y
}

// A side is one edge of a box: the half-plane of points that are not beyond it.
type side struct {
	level     bool
	at, inner float64 // inner is +1 where the box lies towards larger coordinates, else -1
}

func sidesOf(b r2.Box) [4]side {
	return [4]side{{false, b.Min.X, 1}, {false, b.Max.X, -1}, {true, b.Min.Y, 1}, {true, b.Max.Y, -1}}
}

func (s side) depth(p r2.Vec) float64 {
	if s.level {
		return (p.Y - s.at) * s.inner
	}
	return (p.X - s.at) * s.inner
}

// crossing returns where the line from a point within the side to one beyond it meets the edge.
func (s side) crossing(within, beyond r2.Vec) r2.Vec {
	t := s.depth(within) / (s.depth(within) - s.depth(beyond))
	if s.level {
		return r2.Vec{X: within.X + t*(beyond.X-within.X), Y: s.at}
	}
	return r2.Vec{X: s.at, Y: within.Y + t*(beyond.Y-within.Y)}
}

// ClipSegment returns the part of s inside b, and reports whether there is any.
func ClipSegment(s canvas.Segment, b r2.Box) (canvas.Segment, bool) {
	for _, edge := range sidesOf(b) {
		switch from, to := edge.depth(s.From) >= 0, edge.depth(s.To) >= 0; {
		case !from && !to:
			return s, false
		case !from:
			s.From = edge.crossing(s.To, s.From)
		case !to:
			s.To = edge.crossing(s.From, s.To)
		}
	}
	b = r2.Box{Min: r2.Sub(b.Min, r2.Vec{X: 1, Y: 1}), Max: r2.Add(b.Max, r2.Vec{X: 1, Y: 1})} // room for rounding
	return s, inside(s.From, &b) && inside(s.To, &b)
}

// A Clipper cuts polygons to a box. Its zero value is ready.
type Clipper struct{ kept, spare []r2.Vec }

// Polygon scales a polygon and returns the part inside b, which is valid until the next call.
// A polygon with a corner that is not finite gives nothing.
func (c *Clipper) Polygon(polygon []r2.Vec, scale float64, b r2.Box) []r2.Vec {
	const largest = 1e150 // differences of such coordinates cannot overflow
	everywhere := r2.Box{Min: r2.Vec{X: -largest, Y: -largest}, Max: r2.Vec{X: largest, Y: largest}}
	c.kept = c.kept[:0]
	whole := true
	for _, p := range polygon {
		p = r2.Scale(scale, p)
		if !inside(p, &b) {
			whole = false
			if !inside(p, &everywhere) {
				return nil
			}
		}
		c.kept = append(c.kept, p)
	}
	if !whole {
		for _, edge := range sidesOf(b) {
			c.cut(edge)
		}
	}
	return c.kept
}

// cut is one pass of the Sutherland-Hodgman method.
func (c *Clipper) cut(edge side) {
	out := c.spare[:0]
	for i, p := range c.kept {
		next := c.kept[(i+1)%len(c.kept)]
		switch here, there := edge.depth(p) >= 0, edge.depth(next) >= 0; {
		case here && there:
			out = append(out, p)
		case here:
			out = append(out, p, edge.crossing(p, next))
		case there:
			out = append(out, edge.crossing(next, p))
		}
	}
	c.kept, c.spare = out, c.kept
}
