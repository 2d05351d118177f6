package device

import (
	"image"
	"image/draw"
	"slices"

	"golang.org/x/image/vector"
	"gonum.org/v1/gonum/spatial/r2"
)

// A Filler finds how much of each pixel some polygons cover. Edges that two polygons share cancel
// and leave no seam. Its zero value is ready. It belongs to one canvas, and keeps only buffers.
type Filler struct {
	clipper    Clipper
	rasterizer vector.Rasterizer
	mask       image.Alpha
}

// Extent returns the visible device pixels that the polygons may touch.
func (v *View) Extent(polygons [][]r2.Vec) image.Rectangle {
	left, top := Far, Far
	right, bottom := -Far, -Far
	for _, polygon := range polygons {
		for _, p := range polygon { // comparisons, unlike min and max, pass over NaN
			if p.X < left {
				left = p.X
			}
			if p.X > right {
				right = p.X
			}
			if p.Y < top {
				top = p.Y
			}
			if p.Y > bottom {
				bottom = p.Y
			}
		}
	}
	return image.Rectangle{
		Min: image.Pt(v.round(left)-1, v.round(top)-1),
		Max: image.Pt(v.round(right)+1, v.round(bottom)+1),
	}.Intersect(v.Visible)
}

// Mask returns the coverage of the scaled polygons over area. It is valid until the next call.
func (f *Filler) Mask(polygons [][]r2.Vec, scale float64, area image.Rectangle) *image.Alpha {
	w, h := area.Dx(), area.Dy()
	f.mask = image.Alpha{Pix: slices.Grow(f.mask.Pix[:0], w*h)[:w*h], Stride: w}
	f.rasterizer.Reset(w, h)
	f.rasterizer.DrawOp = draw.Src
	bounds := (&View{Visible: area}).Around(0)
	for _, polygon := range polygons {
		for i, p := range f.clipper.Polygon(polygon, scale, bounds) {
			x, y := float32(p.X-bounds.Min.X), float32(p.Y-bounds.Min.Y)
			if i == 0 {
				f.rasterizer.MoveTo(x, y)
			}
			f.rasterizer.LineTo(x, y)
		}
		f.rasterizer.ClosePath()
	}
	f.mask.Rect = area.Sub(area.Min) // the rasterizer's quick way needs a mask at the origin
	f.rasterizer.Draw(&f.mask, f.mask.Rect, image.Opaque, image.Point{})
	f.mask.Rect = area
	return &f.mask
}
