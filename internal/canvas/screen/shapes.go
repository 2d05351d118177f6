package screen

import (
	"image"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
)

// Software OpenGL pays far more for a triangle than for a few wasted pixels, so a small mark is one
// triangle about it. A large one follows its outline. Sizes are in device pixels.
const (
	smallRadius = 7
	shortLine   = 24
	wideHole    = 20
)

// largeBlock is the area from which an opaque rectangle is worth a draw call of its own.
const largeBlock = 128 * 128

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
	c.cover(b.Rectangle)
	halfX := float32(b.Dx()) / 2
	halfY := float32(b.Dy()) / 2
	corner := float32(b.Radius)
	c.shapes.setColour(colour)
	c.shapes.setForm(halfX-corner, halfY-corner, corner, float32(b.Stroke))
	var hole image.Rectangle // what the shape shader need not paint
	if !b.Filled() {
		hole = b.Inset(b.Rim())
	} else if colour.A == 0xff {
		hole = c.block(image.Rectangle{b.Min.Add(image.Pt(0, b.Rim())), b.Max.Sub(image.Pt(0, b.Rim()))}, colour)
	}
	if hole.Empty() {
		hole = image.Rectangle{b.Min, b.Min}
	}
	for _, part := range around(b.Rectangle, hole) {
		part = part.Intersect(c.Visible)
		c.shapes.rectangle(part, float32(part.Min.X-b.Min.X)-halfX, float32(part.Min.Y-b.Min.Y)-halfY)
	}
}

// block paints an opaque area with the cheapest shader if it is large, and returns what it painted.
func (c *Canvas) block(area image.Rectangle, colour canvas.Colour) image.Rectangle {
	area = area.Intersect(c.Visible)
	if area.Dx()*area.Dy() < largeBlock {
		return image.Rectangle{}
	}
	c.flush()
	c.scene.hide(area)
	p := c.scene.next(solidShader(), nil)
	p.setColour(colour)
	p.opaque, p.blocks = true, append(p.blocks, area)
	return area
}

// Dots implements [canvas.Canvas].
func (c *Canvas) Dots(dots []canvas.Circle, colour canvas.Colour) {
	if c.spray(dots, colour) {
		return
	}
	c.shapes.setColour(colour)
	for _, dot := range dots {
		if x, y, radius, shows := c.Disc(dot, 0); shows {
			c.circle(float32(x), float32(y), float32(radius), float32(2*radius))
		}
	}
}

// Rings implements [canvas.Canvas].
func (c *Canvas) Rings(rings []canvas.Circle, width float64, colour canvas.Colour) {
	c.shapes.setColour(colour)
	for _, ring := range rings {
		if x, y, radius, shows := c.Disc(ring, width); shows && width > 0 {
			c.circle(float32(x), float32(y), float32(radius), float32(width*c.Scale()))
		}
	}
}

// makeRoom prepares for a mark that reaches so far each way from x, y.
func (c *Canvas) makeRoom(x, y, reachX, reachY float32) {
	if len(c.waitingText) > 0 {
		c.cover(image.Rect(int(x-reachX)-1, int(y-reachY)-1, int(x+reachX)+1, int(y+reachY)+1))
	}
	if len(c.shapes.vertices) >= batchVertices {
		c.flush()
	}
}

func (c *Canvas) circle(x, y, radius, stroke float32) {
	r, hole := radius+0.5, radius-stroke-0.5
	c.makeRoom(x, y, r, r)
	c.shapes.setForm(0, 0, radius, stroke)
	switch {
	case r <= smallRadius:
		const root3 = 1.7320508
		corners := c.shapes.add(3)
		c.shapes.place(&corners[0], x, y-2*r, 0, -2*r)
		c.shapes.place(&corners[1], x+root3*r, y+r, root3*r, r)
		c.shapes.place(&corners[2], x-root3*r, y+r, -root3*r, r)
		c.shapes.trim(3, c.Visible)
	case hole < wideHole:
		left, top := max(x-r, float32(c.Visible.Min.X)), max(y-r, float32(c.Visible.Min.Y))
		right, bottom := min(x+r, float32(c.Visible.Max.X)), min(y+r, float32(c.Visible.Max.Y))
		corners := c.shapes.add(4)
		c.shapes.place(&corners[0], left, top, left-x, top-y)
		c.shapes.place(&corners[1], right, top, right-x, top-y)
		c.shapes.place(&corners[2], right, bottom, right-x, bottom-y)
		c.shapes.place(&corners[3], left, bottom, left-x, bottom-y)
	default:
		c.band(x, y, hole, r)
	}
}

// compass holds evenly spaced directions, with the first again at the end.
var compass = func() (directions [33]struct{ x, y float32 }) {
	for i := range directions {
		sin, cos := math.Sincos(float64(i%32) * math.Pi / 16)
		directions[i].x, directions[i].y = float32(cos), float32(sin)
	}
	return directions
}()

// band covers a large ring with quadrilaterals between a polygon inside it and one outside.
func (c *Canvas) band(x, y, inner, outer float32) {
	step := 1
	if outer < 8*wideHole {
		step = 4 // an octagon wastes few pixels at this size
	}
	outer /= float32(math.Cos(float64(step) * math.Pi / 32))
	for i := step; i < len(compass); i += step {
		a, b := compass[i-step], compass[i]
		corners := c.shapes.add(4)
		c.shapes.place(&corners[0], x+a.x*inner, y+a.y*inner, a.x*inner, a.y*inner)
		c.shapes.place(&corners[1], x+a.x*outer, y+a.y*outer, a.x*outer, a.y*outer)
		c.shapes.place(&corners[2], x+b.x*outer, y+b.y*outer, b.x*outer, b.y*outer)
		c.shapes.place(&corners[3], x+b.x*inner, y+b.y*inner, b.x*inner, b.y*inner)
		c.shapes.trim(4, c.Visible)
	}
}

// Lines implements [canvas.Canvas].
func (c *Canvas) Lines(lines []canvas.Segment, width float64, colour canvas.Colour) {
	pen, draws := c.Pen(width)
	if !draws {
		return
	}
	c.shapes.setColour(colour)
	for _, line := range lines {
		if s, shows := pen.Place(line, true); shows {
			c.capsule(s, float32(pen.Width))
		}
	}
}

// Polyline implements [canvas.Canvas].
func (c *Canvas) Polyline(points []r2.Vec, width float64, colour canvas.Colour) {
	if pen, draws := c.Pen(width); draws {
		c.shapes.setColour(colour)
		for s := range pen.Path(points, colour) {
			c.capsule(s, float32(pen.Width))
		}
	}
}

func (c *Canvas) capsule(s canvas.Segment, width float32) {
	halfX, halfY := (s.To.X-s.From.X)/2, (s.To.Y-s.From.Y)/2
	x := float32(s.From.X + halfX)
	y := float32(s.From.Y + halfY)
	half := float32(math.Sqrt(halfX*halfX + halfY*halfY))
	cos, sin := float32(1), float32(0)
	if half > 1e-6 {
		cos, sin = float32(halfX)/half, float32(halfY)/half
	}
	v := width/2 + 0.5
	u := half + v
	c.makeRoom(x, y, float32(math.Abs(halfX))+v, float32(math.Abs(halfY))+v)
	c.shapes.setForm(half, 0, width/2, width)
	ux := u * cos
	uy := u * sin
	vx := -v * sin
	vy := v * cos
	if 2*half <= shortLine {
		corners := c.shapes.add(3)
		c.shapes.place(&corners[0], x-ux-2*vx, y-uy-2*vy, -u, -2*v)
		c.shapes.place(&corners[1], x+3*ux, y+3*uy, 3*u, 0)
		c.shapes.place(&corners[2], x-ux+2*vx, y-uy+2*vy, -u, 2*v)
		c.shapes.trim(3, c.Visible)
		return
	}
	corners := c.shapes.add(4)
	c.shapes.place(&corners[0], x-ux-vx, y-uy-vy, -u, -v)
	c.shapes.place(&corners[1], x+ux-vx, y+uy-vy, u, -v)
	c.shapes.place(&corners[2], x+ux+vx, y+uy+vy, u, v)
	c.shapes.place(&corners[3], x-ux+vx, y-uy+vy, -u, v)
	c.shapes.trim(4, c.Visible)
}
