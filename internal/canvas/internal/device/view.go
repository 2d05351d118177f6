// Package device holds what the back ends share in turning marks into pixels, so that they agree:
// snapping, clipping, the coverage of polygons and glyphs, and a cache of drawn tiles.
package device

import (
	"image"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
)

// Far bounds the coordinates that are drawn. It keeps them well inside an int32.
const Far = 1e9

// A View maps logical coordinates to device pixels and holds the clip.
// Embedding one gives a back end the Size, Scale and Clip methods of a Canvas.
type View struct {
	// Visible is the clip in device pixels.
	Visible image.Rectangle

	size  r2.Vec
	scale float64
	clip  canvas.Rect
	limit image.Rectangle
}

// NewView returns an unclipped view of so many device pixels. A scale that is not positive counts as 1.
func NewView(pixels image.Point, scale float64) View {
	if !(scale > 0 && scale < Far) {
		scale = 1
	}
	size := r2.Vec{X: float64(pixels.X) / scale, Y: float64(pixels.Y) / scale}
	all := image.Rectangle{Max: pixels}
	return View{Visible: all, size: size, scale: scale, clip: canvas.Rect{W: size.X, H: size.Y}, limit: all}
}

// Size is the drawing area in logical pixels.
func (v *View) Size() r2.Vec { return v.size }

// Scale is the number of device pixels in a logical one.
func (v *View) Scale() float64 { return v.scale }

// Clip confines later marks to r, and returns the clip before it.
func (v *View) Clip(r canvas.Rect) canvas.Rect {
	old := v.clip
	v.clip, v.Visible = r, v.Snap(r).Intersect(v.limit)
	return old
}

// Within returns a view clipped to r, whose later clips cannot reach outside limit.
func (v *View) Within(r canvas.Rect, limit image.Rectangle) View {
	inner := *v
	inner.limit = limit
	inner.Clip(r)
	return inner
}

// Cacheable reports whether a layer covering these pixels is small enough to keep whole.
func (v *View) Cacheable(area image.Rectangle) bool {
	return area.Dx() <= v.limit.Dx() && area.Dy() <= v.limit.Dy()
}

// Snap returns the device pixels of r, with each edge moved to the nearest boundary.
func (v *View) Snap(r canvas.Rect) image.Rectangle {
	if r.Empty() || !Finite(r.X+r.Y+r.W+r.H) {
		return image.Rectangle{}
	}
	return image.Rect(v.round(r.X), v.round(r.Y), v.round(r.Right()), v.round(r.Bottom()))
}

func (v *View) round(x float64) int { return int(math.Floor(min(max(x*v.scale, -Far), Far) + 0.5)) }

// Finite reports whether x is neither infinite nor NaN.
func Finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
