package screen

import (
	"encoding/binary"
	"image"
	"math"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/internal/device"
)

const (
	// Only dots with a radius in this range, in device pixels, go on a sheet.
	leastSpeck, largestSpeck = 0.5, 3
	// pixelsPerSpeck is how many pixels of a sheet cost as much to upload and show as one triangle.
	pixelsPerSpeck = 128
	fewestSpecks   = 256
	// sheetMargin leaves room for the stragglers of a crowd's later colours.
	sheetMargin = 12
	// densestSheet is the largest display scale that uses sheets. Their cost grows as its square, and that of triangles does not.
	densestSheet = 1.5
)

// A sheet is a clear image on which a swarm of tiny dots is painted by the processor. That takes
// little longer than making their triangles, and leaves the driver one rectangle to draw.
// It belongs to a [Canvas].
type sheet struct {
	image.RGBA // empty when none is in use
	clip       image.Rectangle
	number     int // within the frame
}

// spray paints the dots on the sheet if that pays, and reports whether it did.
func (c *Canvas) spray(dots []canvas.Circle, colour canvas.Colour) bool {
	s := &c.sheet
	open := !s.Rect.Empty() && s.clip == c.Visible && len(c.shapes.indices)+len(c.glyphs.indices) == 0
	if c.Scale() > densestSheet || !open && len(dots) < fewestSpecks {
		return false
	}
	area := c.swarm(dots)
	if area.Empty() {
		return false
	}
	if !open || !area.In(s.Rect) {
		if len(dots) < max(area.Dx()*area.Dy()/pixelsPerSpeck, fewestSpecks) {
			return false
		}
		c.flush()
		s.RGBA, s.clip = reuse(s.Pix, area.Inset(-sheetMargin).Intersect(c.Visible)), c.Visible
		clear(s.Pix) // which also brings it into the processor's cache
	}
	ink := spread(uint32(colour.R) | uint32(colour.G)<<8 | uint32(colour.B)<<16 | 0xff<<24)
	opacity := int32(colour.A) + int32(colour.A>>7)
	for _, dot := range dots {
		if x, y, radius, shows := c.Disc(dot, 0); shows {
			s.speck(float32(x), float32(y), float32(radius), ink, opacity)
		}
	}
	return true
}

// swarm returns the visible pixels that the dots span, or none unless all are specks.
func (c *Canvas) swarm(dots []canvas.Circle) image.Rectangle {
	least, largest := leastSpeck/c.Scale(), largestSpeck/c.Scale()
	var left, top, right, bottom int32 = math.MaxInt32, math.MaxInt32, math.MinInt32, math.MinInt32
	for _, dot := range dots {
		x, y := dot.Centre.X*c.Scale(), dot.Centre.Y*c.Scale()
		if !(dot.Radius >= least && dot.Radius <= largest && math.Abs(x)+math.Abs(y) < device.Far) {
			return image.Rectangle{}
		}
		left = min(left, int32(x))
		top = min(top, int32(y))
		right = max(right, int32(x))
		bottom = max(bottom, int32(y))
	}
	if left > right {
		return image.Rectangle{}
	}
	return image.Rect(int(left), int(top), int(right), int(bottom)).Inset(-largestSpeck - 2).Intersect(c.Visible)
}

// A pixel's channels are spread over the 16-bit lanes of a uint64, so that one multiplication scales them all.
const lanes, halfLanes = 0x00ff_00ff_00ff_00ff, 0x0080_0080_0080_0080

func spread(pixel uint32) uint64 { return (uint64(pixel) | uint64(pixel)<<24) & lanes }

// speck paints one dot, whose opacity runs from 0 to 256. It visits a square whose side depends only
// on the radius, because loops of a steady length are much quicker than tight ones.
func (s *sheet) speck(x, y, radius float32, ink uint64, opacity int32) {
	side := int(2*radius) + 2
	left := int(x - radius)
	top := int(y - radius)
	right, bottom := min(left+side, s.Rect.Max.X), min(top+side, s.Rect.Max.Y)
	left, top = max(left, s.Rect.Min.X), max(top, s.Rect.Min.Y)
	if left >= right || top >= bottom {
		return
	}
	// Lengths are multiplied by the opacity, so that a pixel's depth in the dot is its weight.
	step := float32(opacity)
	reach := (radius+0.5)*step + 0.5
	firstX := (float32(left) + 0.5 - x) * step
	dy := (float32(top) + 0.5 - y) * step
	for row := top; row < bottom; row++ {
		dx, pixels := firstX, s.Pix[s.PixOffset(left, row):][:4*(right-left)]
		for i := 0; i < len(pixels)-3; i += 4 {
			weight := uint64(min(max(int32(reach-float32(math.Sqrt(float64(dx*dx+dy*dy)))), 0), opacity))
			pixel := pixels[i : i+4 : i+4]
			mixed := (spread(binary.LittleEndian.Uint32(pixel))*(256-weight) + ink*weight + halfLanes) >> 8 & lanes
			binary.LittleEndian.PutUint32(pixel, uint32(mixed|mixed>>24))
			dx += step
		}
		dy += step
	}
}

// takeSheet adds what is on the sheet to the scene.
func (c *Canvas) takeSheet() {
	s := &c.sheet
	if s.Rect.Empty() {
		return
	}
	s.number++
	tile, _ := c.tiles.Get(tileKey{sheet: s.number}, s.clip.Size(), c.pixels, newUnmanaged)
	write(tile, image.Point{}, s.RGBA)
	p := c.scene.next(textureShader(), tile)
	p.setColour(untinted)
	p.rectangle(s.Rect, 0, 0)
	s.Rect = image.Rectangle{}
}
