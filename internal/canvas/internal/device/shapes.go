package device

import (
	"image"
	"iter"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
)

// Coverage returns the share of a pixel inside a stroke, when the pixel's centre lies depth inside
// the stroke's outer edge. The window's shader computes the same.
func Coverage(depth, stroke float32) float32 {
	return clamp(depth+0.5) - clamp(depth+0.5-stroke)
}

func clamp(x float32) float32 {
	if x < 0 {
		return 0
	}
	if x > 1 {
		return 1
	}
	return x
}

// A Box is a rounded rectangle in device pixels, painted from its edge inwards to a depth of Stroke.
type Box struct {
	image.Rectangle
	Radius, Stroke float64
}

// Filled reports whether the stroke leaves no hole.
func (b Box) Filled() bool { return b.Stroke == Far }

// Box snaps a rounded rectangle to the pixels, keeping at least one each way, and reports whether
// any of it shows. Edges far outside the clip are brought nearer.
func (v *View) Box(r canvas.Rect, radius, stroke float64) (Box, bool) {
	if r.Empty() || !Finite(r.X+r.Y+r.W+r.H+radius) || !(stroke > 0) {
		return Box{}, false
	}
	b := Box{Rectangle: v.Snap(r), Stroke: Far}
	b.Max = image.Pt(max(b.Max.X, b.Min.X+1), max(b.Max.Y, b.Min.Y+1))
	half := float64(min(b.Dx(), b.Dy())) / 2
	b.Radius = min(max(radius*v.scale, 0), half)
	if stroke*v.scale < half {
		b.Stroke = stroke * v.scale
	}
	b.Rectangle = b.Intersect(v.Visible.Inset(-2 * b.Rim()))
	return b, b.Overlaps(v.Visible)
}

// Rim returns how many pixels deep the corners and the stroke reach. Further in, nothing varies.
func (b Box) Rim() int {
	if b.Filled() {
		return int(math.Ceil(b.Radius))
	}
	return int(math.Ceil(max(b.Radius, b.Stroke)))
}

// Disc returns the circle in device pixels that bounds c when it is stroked so wide, and reports
// whether it reaches the clip.
func (v *View) Disc(c canvas.Circle, width float64) (x, y, radius float64, shows bool) {
	x = c.Centre.X * v.scale
	y = c.Centre.Y * v.scale
	radius = (c.Radius + width/2) * v.scale
	reach := radius + 0.5
	return x, y, radius, c.Radius >= 0 && radius > 0 && radius < Far &&
		x+reach > float64(v.Visible.Min.X) && x-reach < float64(v.Visible.Max.X) &&
		y+reach > float64(v.Visible.Min.Y) && y-reach < float64(v.Visible.Max.Y)
}

// A Pen turns segments of one width into device pixels.
type Pen struct {
	// Width is in device pixels.
	Width float64

	scale  float64
	bounds r2.Box
	phase  float64 // where in a pixel the middle of a sharp line lies
}

// Pen returns a pen for the present clip, and reports whether it can draw anything.
func (v *View) Pen(width float64) (Pen, bool) {
	p := Pen{Width: width * v.scale, scale: v.scale, bounds: v.Around(width*v.scale/2 + 1)}
	p.phase = math.Mod(max(math.Round(p.Width), 1), 2) / 2
	return p, p.Width > 0 && p.Width < Far && !v.Visible.Empty()
}

// Around returns the clip in device pixels with a margin on all sides.
func (v *View) Around(margin float64) r2.Box {
	return r2.Box{
		Min: r2.Vec{X: float64(v.Visible.Min.X) - margin, Y: float64(v.Visible.Min.Y) - margin},
		Max: r2.Vec{X: float64(v.Visible.Max.X) + margin, Y: float64(v.Visible.Max.Y) + margin},
	}
}

// Place returns the part of s near the clip, in device pixels. If sharp is set, level and upright
// lines move by under a pixel so that they do not blur.
func (p *Pen) Place(s canvas.Segment, sharp bool) (canvas.Segment, bool) {
	s = canvas.Segment{From: r2.Scale(p.scale, s.From), To: r2.Scale(p.scale, s.To)}
	if level, upright := s.From.Y == s.To.Y, s.From.X == s.To.X; sharp && level != upright {
		if level {
			s.From.Y = math.Floor(s.From.Y-p.phase+0.5) + p.phase
			s.To.Y = s.From.Y
		} else {
			s.From.X = math.Floor(s.From.X-p.phase+0.5) + p.phase
			s.To.X = s.From.X
		}
	}
	if inside(s.From, &p.bounds) && inside(s.To, &p.bounds) {
		return s, true
	}
	return ClipSegment(s, p.bounds)
}

// Path yields the visible segments of a polyline in device pixels. Where the colour is translucent,
// each starts a little after its joint, which would otherwise be painted twice.
func (p *Pen) Path(points []r2.Vec, c canvas.Colour) iter.Seq[canvas.Segment] {
	return func(yield func(canvas.Segment) bool) {
		for i := 1; i < len(points); i++ {
			s, shows := p.Place(canvas.Segment{From: points[i-1], To: points[i]}, false)
			if !shows {
				continue
			}
			if i > 1 && c.A < 0xff {
				along := r2.Sub(s.To, s.From)
				s.From = r2.Add(s.From, r2.Scale(min(p.Width*math.Pi/4/r2.Norm(along), 1), along))
			}
			if !yield(s) {
				return
			}
		}
	}
}
