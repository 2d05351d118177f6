package render

import (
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

// Project fits the camera's box, or the plan's bounds, into r.
func (c Camera) Project(bounds r2.Box, yUp bool, r canvas.Rect) Projection {
	const margin = 0.015
	whole := max(bounds.Size().X, bounds.Size().Y)
	if c.Box == (r2.Box{}) {
		pad := r2.Vec{X: margin * whole, Y: margin * whole}
		c.Box = r2.Box{Min: r2.Sub(bounds.Min, pad), Max: r2.Add(bounds.Max, pad)}
	}
	size := c.Box.Size()
	p := Projection{Rect: r, Box: c.Box, centre: c.Box.Center(), whole: whole}
	p.Scale = min(max(r.W, 1)/size.X, max(r.H, 1)/size.Y)
	if p.yScale = p.Scale; yUp {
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
