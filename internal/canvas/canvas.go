// Package canvas is the one drawing interface of the program. Panels, charts and widgets draw to a
// [Canvas]; the sub-packages implement it for the window, images, vector files and tests.
//
// Coordinates are logical pixels with y pointing down. Calls take many marks of one colour at a
// time, because that is what every back end draws quickly. A back end keeps no slice that it is given.
// Marks may lie far outside the canvas; those with a coordinate that is not finite are left out.
package canvas

import (
	"image"
	"image/color"

	"gonum.org/v1/gonum/spatial/r2"
)

// A Canvas draws anti-aliased marks, each over those before it.
type Canvas interface {
	// Size is the drawing area in logical pixels.
	Size() r2.Vec
	// Scale is the number of device pixels in a logical one.
	Scale() float64
	// Clip confines later marks to r. It replaces the clip before it, and returns that one.
	Clip(r Rect) Rect

	// Box fills a rectangle with rounded corners.
	Box(r Rect, radius float64, c Colour)
	// Border strokes a rounded rectangle just inside r.
	Border(r Rect, radius, width float64, c Colour)
	// Dots fills circles.
	Dots(dots []Circle, c Colour)
	// Rings strokes circles.
	Rings(rings []Circle, width float64, c Colour)
	// Lines strokes separate segments with round ends.
	Lines(lines []Segment, width float64, c Colour)
	// Polyline strokes a path through the points.
	Polyline(points []r2.Vec, width float64, c Colour)
	// Fill paints the union of the polygons by the non-zero rule, with no seam where they share an edge.
	// Neighbours must wind the same way; a polygon that winds the other way cuts a hole.
	Fill(polygons [][]r2.Vec, c Colour)
	// Text draws one line. at.Y is the middle of its capital letters; align places it about at.X.
	Text(text string, at r2.Vec, f Font, align Align, c Colour)
	// Picture stretches p over r.
	Picture(p *Picture, r Rect, opacity float64)

	// Layer draws whatever draw does, clipped to r. A back end may keep the result and show it
	// again, anywhere, while the key, the size of r and the scale stay the same. Coordinates inside
	// are the same as outside, and no clip set inside reaches beyond r.
	Layer(key uint64, r Rect, draw func(Canvas))
}

// Colour is not premultiplied.
type Colour = color.NRGBA

// Fade returns c with its opacity multiplied by share.
func Fade(c Colour, share float64) Colour {
	c.A = uint8(float64(c.A)*min(max(share, 0), 1) + 0.5)
	return c
}

// A Circle is a dot or a ring.
type Circle struct {
	Centre r2.Vec
	Radius float64
}

// A Segment is a straight line.
type Segment struct{ From, To r2.Vec }

// A Font is a size in logical pixels and a weight.
type Font struct {
	Size float64
	Bold bool
	// Turned text reads upwards: it is rotated a quarter turn about its anchor.
	Turned bool
}

// Align says which part of a text stands at its anchor.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Centre
	Right
)

// A Picture is an image that back ends may cache. Whoever changes its pixels raises Version.
type Picture struct {
	Image   *image.RGBA
	Version uint64
}
