package raster

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/internal/device"
)

// Box implements [canvas.Canvas].
func (c *Canvas) Box(r canvas.Rect, radius float64, colour canvas.Colour) {
	c.Border(r, radius, math.Inf(1), colour)
}

// Border implements [canvas.Canvas].
func (c *Canvas) Border(r canvas.Rect, radius, width float64, colour canvas.Colour) {
	b, shows := c.View.Box(r, radius, width)
	if !shows {
		return
	}
	k, area := inkOf(colour), b.Intersect(c.Visible)
	left := min(max(b.Min.X+b.Rim(), area.Min.X), area.Max.X)
	right := max(min(b.Max.X-b.Rim(), area.Max.X), left)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for _, rim := range [2][2]int{{area.Min.X, left}, {right, area.Max.X}} {
			for x := rim[0]; x < rim[1]; x++ {
				k.blend(c.row(y, x, x+1), k.weight(boxCoverage(&b, x, y)))
			}
		}
		k.span(c.row(y, left, right), boxCoverage(&b, left, y))
	}
}

func boxCoverage(b *device.Box, x, y int) float32 {
	inX := float64(min(x-b.Min.X, b.Max.X-1-x)) + 0.5
	inY := float64(min(y-b.Min.Y, b.Max.Y-1-y)) + 0.5
	depth := min(inX, inY)
	if dx, dy := b.Radius-inX, b.Radius-inY; dx > 0 && dy > 0 {
		depth = b.Radius - math.Sqrt(dx*dx+dy*dy)
	}
	return device.Coverage(float32(depth), float32(b.Stroke))
}

// Dots implements [canvas.Canvas].
func (c *Canvas) Dots(dots []canvas.Circle, colour canvas.Colour) {
	k := inkOf(colour)
	for _, dot := range dots {
		if x, y, radius, shows := c.Disc(dot, 0); shows {
			c.circle(x, y, radius, 2*radius, k)
		}
	}
}

// Rings implements [canvas.Canvas].
func (c *Canvas) Rings(rings []canvas.Circle, width float64, colour canvas.Colour) {
	k := inkOf(colour)
	for _, ring := range rings {
		if x, y, radius, shows := c.Disc(ring, width); shows && width > 0 {
			c.circle(x, y, radius, width*c.Scale(), k)
		}
	}
}

// circle paints a disc from its edge inwards to a depth of stroke, passing over the hole in each row.
func (c *Canvas) circle(cx, cy, radius, stroke float64, k ink) {
	reach, hole := radius+0.5, radius-stroke-0.5
	top, bottom := centres(cy-reach, cy+reach, c.Visible.Min.Y, c.Visible.Max.Y)
	for y := top; y < bottom; y++ {
		dy := float64(y) + 0.5 - cy
		half := math.Sqrt(math.Abs(reach*reach - dy*dy))
		left, right := centres(cx-half, cx+half, c.Visible.Min.X, c.Visible.Max.X)
		holeLeft, holeRight := right, right
		if hole > 1 && math.Abs(dy) < hole {
			half = math.Sqrt(hole*hole - dy*dy)
			holeLeft, holeRight = centres(cx-half, cx+half, left, right)
		}
		row := c.row(y, left, right)
		for x := left; x < right; x++ {
			if x == holeLeft {
				x = holeRight
				if x == right {
					break
				}
			}
			dx := float64(x) + 0.5 - cx
			k.blend(row[4*(x-left):], k.weight(device.Coverage(float32(radius-math.Sqrt(dx*dx+dy*dy)), float32(stroke))))
		}
	}
}

// centres returns the run of pixels within [lowest, end) whose centres lie between from and to.
func centres(from, to float64, lowest, end int) (first, last int) {
	first = min(max(int(math.Floor(from+0.5)), lowest), end)
	return first, max(min(int(math.Floor(to+0.5)), end), first)
}

// Lines implements [canvas.Canvas].
func (c *Canvas) Lines(lines []canvas.Segment, width float64, colour canvas.Colour) {
	pen, draws := c.Pen(width)
	if !draws {
		return
	}
	k := inkOf(colour)
	for _, line := range lines {
		if s, shows := pen.Place(line, true); shows {
			c.capsule(s, pen.Width, k)
		}
	}
}

// Polyline implements [canvas.Canvas].
func (c *Canvas) Polyline(points []r2.Vec, width float64, colour canvas.Colour) {
	if pen, draws := c.Pen(width); draws {
		for s := range pen.Path(points, colour) {
			c.capsule(s, pen.Width, inkOf(colour))
		}
	}
}

// capsule paints a segment with round ends, visiting in each row only the band about its line.
func (c *Canvas) capsule(s canvas.Segment, width float64, k ink) {
	along, reach := r2.Sub(s.To, s.From), width/2+0.5
	length := math.Sqrt(r2.Norm2(along))
	unit := r2.Vec{X: 1}
	if length > 1e-9 {
		unit = r2.Scale(1/length, along)
	}
	top, bottom := centres(min(s.From.Y, s.To.Y)-reach, max(s.From.Y, s.To.Y)+reach, c.Visible.Min.Y, c.Visible.Max.Y)
	first, last := centres(min(s.From.X, s.To.X)-reach, max(s.From.X, s.To.X)+reach, c.Visible.Min.X, c.Visible.Max.X)
	slope, band := 0.0, device.Far
	if math.Abs(unit.Y) > 1e-3 {
		slope, band = unit.X/unit.Y, reach/math.Abs(unit.Y)
	}
	for y := top; y < bottom; y++ {
		dy := float64(y) + 0.5 - s.From.Y
		left, right := centres(s.From.X+dy*slope-band, s.From.X+dy*slope+band, first, last)
		dx := float64(left) + 0.5 - s.From.X
		ahead, aside := dx*unit.X+dy*unit.Y, dy*unit.X-dx*unit.Y
		for row := c.row(y, left, right); len(row) >= 4; row = row[4:] {
			distance := math.Abs(aside)
			if beyond := math.Abs(ahead-length/2) - length/2; beyond > 0 {
				distance = math.Sqrt(beyond*beyond + aside*aside)
			}
			k.blend(row, k.weight(device.Coverage(float32(width/2-distance), float32(width))))
			ahead, aside = ahead+unit.X, aside-unit.Y
		}
	}
}
