package device

import (
	"image"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// A Filler finds how much of each pixel some polygons cover. Every edge adds the signed area to its
// right, so edges that two polygons share cancel and leave no seam. Its zero value is ready.
type Filler struct {
	clipper Clipper
	changes []float32 // the change in coverage from the pixel to the left; all zero between calls
	mask    image.Alpha
}

// Extent returns the visible device pixels that the polygons may touch.
func (v *View) Extent(polygons [][]r2.Vec) image.Rectangle {
	left, top, right, bottom := Far, Far, -Far, -Far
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
	f.changes = slices.Grow(f.changes[:0], (w+2)*h)[:(w+2)*h]
	f.mask = image.Alpha{Pix: slices.Grow(f.mask.Pix[:0], w*h)[:w*h], Stride: w, Rect: area}
	bounds := (&View{Visible: area}).Around(0)
	for _, polygon := range polygons {
		corners := f.clipper.Polygon(polygon, scale, bounds)
		for i, p := range corners {
			f.addEdge(r2.Sub(p, bounds.Min), r2.Sub(corners[(i+1)%len(corners)], bounds.Min))
		}
	}
	for y := range h {
		changes, row := f.changes[y*(w+2):][:w+2], f.mask.Pix[y*w:][:w]
		var sum float32
		var alpha uint8
		for x := range row {
			if changes[x] != 0 {
				sum += changes[x]
				alpha = uint8(clamp(max(sum, -sum))*0xff + 0.5)
			}
			row[x] = alpha
		}
		clear(changes)
	}
	return &f.mask
}

func (f *Filler) addEdge(a, b r2.Vec) {
	sign := 1.0
	if a.Y > b.Y {
		a, b, sign = b, a, -1
	}
	if b.Y-a.Y < 1e-9 {
		return
	}
	w, h := f.mask.Rect.Dx(), f.mask.Rect.Dy()
	slope := (b.X - a.X) / (b.Y - a.Y)
	across := func(y float64) float64 { return min(max(a.X+(y-a.Y)*slope, 0), float64(w)) }
	for y := max(int(a.Y), 0); y < h && float64(y) < b.Y; y++ {
		top, bottom := max(float64(y), a.Y), min(float64(y+1), b.Y)
		x0, x1 := across(top), across(bottom)
		addCrossing(f.changes[y*(w+2):], min(x0, x1), max(x0, x1), sign*(bottom-top))
	}
}

// addCrossing adds an edge that falls by height within one row, between left and right.
func addCrossing(row []float32, left, right, height float64) {
	for x := math.Floor(left); ; x++ {
		from, to := max(left, x), min(right, x+1)
		part := height
		if right > left {
			part *= (to - from) / (right - left)
		}
		beyond := part * ((from+to)/2 - x)
		row[int(x)] += float32(part - beyond)
		row[int(x)+1] += float32(beyond)
		if to >= right {
			return
		}
	}
}
