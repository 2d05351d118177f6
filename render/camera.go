package render

import (
	"encoding/json"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
)

// A Camera is the part of the world that maps show. Every map fits the same part into its own
// rectangle. The zero Camera shows the whole plan.
type Camera struct{ Box r2.Box }

// A Projection places the world in a rectangle of the canvas.
type Projection struct {
	Rect canvas.Rect
	// Scale is logical pixels in a unit of the world.
	Scale float64
	// Box is what the camera asked for; the rectangle may show more along one side.
	Box r2.Box

	centre r2.Vec
	yScale float64
	whole  float64 // the larger side of the plan
}

// Shown returns the part of the world that the camera asks for, given the plan's bounds.
func (c Camera) Shown(bounds r2.Box) r2.Box {
	const margin = 0.015
	if c.Box != (r2.Box{}) {
		return c.Box
	}
	pad := margin * max(bounds.Size().X, bounds.Size().Y)
	return r2.NewBox(bounds.Min.X-pad, bounds.Min.Y-pad, bounds.Max.X+pad, bounds.Max.Y+pad)
}

// Project fits the camera's box, or the plan's bounds, into r.
func (c Camera) Project(bounds r2.Box, yUp bool, r canvas.Rect) Projection {
	box := c.Shown(bounds)
	size := box.Size()
	p := Projection{Rect: r, Box: box, centre: box.Center(), whole: max(bounds.Size().X, bounds.Size().Y)}
	p.Scale = min(max(r.W, 1)/size.X, max(r.H, 1)/size.Y)
	p.yScale = p.Scale
	if yUp {
		p.yScale = -p.Scale
	}
	return p
}

// Screen returns where a point of the world is drawn.
func (p *Projection) Screen(at r2.Vec) r2.Vec {
	return r2.Vec{X: p.Rect.X + p.Rect.W/2 + (at.X-p.centre.X)*p.Scale, Y: p.Rect.Y + p.Rect.H/2 + (at.Y-p.centre.Y)*p.yScale}
}

// World returns the point of the world under a point of the canvas.
func (p *Projection) World(at r2.Vec) r2.Vec {
	from := r2.Sub(at, p.Rect.Centre())
	return r2.Vec{X: p.centre.X + from.X/p.Scale, Y: p.centre.Y + from.Y/p.yScale}
}

// Path returns where the points are drawn.
func (p *Projection) Path(points []r2.Vec) []r2.Vec {
	path := make([]r2.Vec, len(points))
	for i, at := range points {
		path[i] = p.Screen(at)
	}
	return path
}

// Shows reports whether a point of the canvas is within reach of the rectangle.
func (p *Projection) Shows(at r2.Vec, reach float64) bool {
	r := &p.Rect
	return at.X >= r.X-reach && at.X <= r.X+r.W+reach && at.Y >= r.Y-reach && at.Y <= r.Y+r.H+reach
}

// Panned returns the camera after the picture is dragged by so many pixels.
func (p *Projection) Panned(by r2.Vec) Camera {
	return Camera{p.Box.Add(r2.Vec{X: -by.X / p.Scale, Y: -by.Y / p.yScale})}
}

// Zoomed returns the camera after the picture grows by a factor about a point of the canvas.
func (p *Projection) Zoomed(about r2.Vec, factor float64) Camera {
	const closest, furthest = 1e-4, 50 // the side shown, as a multiple of the plan's
	side := max(p.Box.Size().X, p.Box.Size().Y)
	shrink := min(max(side/factor, min(closest*p.whole, side)), max(furthest*p.whole, side)) / side
	fixed := p.World(about)
	towards := func(corner r2.Vec) r2.Vec { return r2.Add(fixed, r2.Scale(shrink, r2.Sub(corner, fixed))) }
	return Camera{r2.Box{Min: towards(p.Box.Min), Max: towards(p.Box.Max)}}
}

func (p *Projection) fingerprint() fingerprint {
	return fingerprint(0).with(p.centre.X, p.centre.Y, p.yScale, p.Rect.W, p.Rect.H)
}

// MarshalJSON writes the box as its two corners, in four numbers.
func (c Camera) MarshalJSON() ([]byte, error) {
	return json.Marshal([4]float64{c.Box.Min.X, c.Box.Min.Y, c.Box.Max.X, c.Box.Max.Y})
}

// UnmarshalJSON takes a box that is too small or too far off to draw for the whole plan.
func (c *Camera) UnmarshalJSON(text []byte) error {
	const smallest, furthest = 1e-9, 1e15
	var n [4]float64
	err := json.Unmarshal(text, &n)
	c.Box = r2.NewBox(n[0], n[1], n[2], n[3])
	if size := c.Box.Size(); min(size.X, size.Y) <= smallest || max(r2.Norm(c.Box.Min), r2.Norm(c.Box.Max)) >= furthest {
		*c = Camera{}
	}
	return err
}

// Holds reports whether all of a rectangle of the canvas lies on the map.
func (p *Projection) Holds(r canvas.Rect) bool {
	return r.X >= p.Rect.X && r.Y >= p.Rect.Y && r.Right() <= p.Rect.Right() && r.Bottom() <= p.Rect.Bottom()
}
