package raster

import "image"

// maxSamples bounds the samples taken each way for one pixel of a shrunken picture.
const maxSamples = 4

// Stretch lays source, smoothly stretched over place, on the part of target within area.
// The area must lie inside both target and place.
//
// By BenchmarkAgainstLibrary, x/image/draw takes eight times as long over a layer, which would add over
// a third to BenchmarkFrame, and three times as long to shrink a picture.
func Stretch(target *image.RGBA, area image.Rectangle, source *image.RGBA, place image.Rectangle, opacity float64) {
	if area.Empty() || source.Rect.Empty() || !(opacity > 0) {
		return
	}
	weight := uint64(min(opacity, 1)*full + 0.5)
	if source.Rect.Size() == place.Size() && weight == full {
		overlay(target, area, source, source.Rect.Min.Sub(place.Min))
		return
	}
	across := newAxis(source.Rect.Dx(), place.Min.X, place.Dx())
	down := newAxis(source.Rect.Dy(), place.Min.Y, place.Dy())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := target.Pix[target.PixOffset(area.Min.X, y):]
		for x := area.Min.X; x < area.Max.X; x, row = x+1, row[4:] {
			var sum uint64
			for j := range 1 << down.doublings {
				y0, y1, wy := down.sample(y, j)
				upper, lower := source.Pix[y0*source.Stride:], source.Pix[y1*source.Stride:]
				for i := range 1 << across.doublings {
					x0, x1, wx := across.sample(x, i)
					sum += mix(mix(load(upper[4*x0:]), load(upper[4*x1:]), wx), mix(load(lower[4*x0:]), load(lower[4*x1:]), wx), wy)
				}
			}
			over(row, mix(0, sum>>(across.doublings+down.doublings)&lanes, weight))
		}
	}
}

// overlay lays source on target pixel for pixel; shift leads from the target's coordinates to the source's.
func overlay(target *image.RGBA, area image.Rectangle, source *image.RGBA, shift image.Point) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		to := target.Pix[target.PixOffset(area.Min.X, y):][:4*area.Dx()]
		from := source.Pix[source.PixOffset(area.Min.X+shift.X, y+shift.Y):][:len(to)]
		for x := 0; x < len(from); x += 4 {
			start := x
			for x < len(from) && from[x+3] == 0xff {
				x += 4
			}
			if x > start {
				copy(to[start:x], from[start:x])
			}
			if x < len(from) && from[x+3] != 0 {
				over(to[x:], load(from[x:]))
			}
		}
	}
}

// An axis maps the target's pixels to the source's in one direction, with 32 bits after the point.
type axis struct {
	start, last int
	doublings   int   // a pixel takes 2 to this power samples
	step        int64 // between samples
}

func newAxis(sourceLength, start, length int) axis {
	a := axis{start: start, last: sourceLength - 1}
	for 1<<a.doublings < maxSamples && length<<a.doublings < sourceLength*2/3 {
		a.doublings++
	}
	a.step = int64(sourceLength) << 32 / int64(length<<a.doublings)
	return a
}

// sample returns the two source pixels about a target pixel's nth sample, and the second's weight.
func (a *axis) sample(pixel, n int) (first, second int, weight uint64) {
	at := max(int64((pixel-a.start)<<a.doublings+n)*a.step+a.step/2-1<<31, 0)
	first = min(int(at>>32), a.last)
	return first, min(first+1, a.last), uint64(at >> 24 & 0xff)
}
