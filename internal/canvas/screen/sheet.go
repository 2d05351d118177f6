package screen

import (
	"encoding/binary"
	"image"
	"math"
	"slices"

	"github.com/throngsim/throng/internal/canvas"
)

const (
	// Only dots with a radius in this range, in device pixels, go on a sheet.
	leastSpeck, largestSpeck = 0.5, 3
	// pixelsPerSpeck is how many pixels of a sheet cost as much to upload and show as one triangle.
	pixelsPerSpeck = 128
	fewestSpecks   = 256
)

// A sheet is a clear image on which a swarm of tiny dots is painted by the processor. That takes
// little longer than making their triangles, and leaves the driver one rectangle to draw.
type sheet struct {
	image.RGBA
	inked  image.Rectangle
	number int // within the frame
}

// spray paints the dots on the sheet if that pays, and reports whether it did.
func (c *Canvas) spray(dots []canvas.Circle, colour canvas.Colour) bool {
	s := &c.sheet
	open := !s.inked.Empty() && s.Rect == c.Visible && len(c.shapes.indices)+len(c.glyphs.indices) == 0
	if !open && len(dots) < max(c.Visible.Dx()*c.Visible.Dy()/pixelsPerSpeck, fewestSpecks) {
		return false
	}
	least, largest := leastSpeck/c.Scale(), largestSpeck/c.Scale()
	if slices.ContainsFunc(dots, func(dot canvas.Circle) bool { return dot.Radius < least || dot.Radius > largest }) {
		return false
	}
	if !open {
		c.flush()
		s.RGBA = reuse(s.Pix, c.Visible)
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

// A pixel's channels are spread over the 16-bit lanes of a uint64, so that one multiplication scales them all.
const lanes, halfLanes = 0x00ff_00ff_00ff_00ff, 0x0080_0080_0080_0080

func spread(pixel uint32) uint64 { return (uint64(pixel) | uint64(pixel)<<24) & lanes }

// speck paints one dot, whose opacity runs from 0 to 256. It visits a square whose side depends only
// on the radius, because loops of a steady length are much quicker than tight ones.
func (s *sheet) speck(x, y, radius float32, ink uint64, opacity int32) {
	side, left, top := int(2*radius)+2, int(x-radius), int(y-radius)
	right, bottom := min(left+side, s.Rect.Max.X), min(top+side, s.Rect.Max.Y)
	if left, top = max(left, s.Rect.Min.X), max(top, s.Rect.Min.Y); left >= right || top >= bottom {
		return
	}
	if left < s.inked.Min.X || top < s.inked.Min.Y || right > s.inked.Max.X || bottom > s.inked.Max.Y {
		s.inked = s.inked.Union(image.Rect(left, top, right, bottom))
	}
	// Lengths are multiplied by the opacity, so that a pixel's depth in the dot is its weight.
	step := float32(opacity)
	reach, firstX, dy := (radius+0.5)*step+0.5, (float32(left)+0.5-x)*step, (float32(top)+0.5-y)*step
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
	if s.inked.Empty() {
		return
	}
	s.number++
	tile, _ := c.tiles.Get(tileKey{sheet: s.number}, s.Rect.Size(), c.pixels, newUnmanaged)
	write(tile, image.Point{}, s.RGBA)
	from := s.inked.Min.Sub(s.Rect.Min)
	p := c.scene.next(textureShader(), tile)
	p.setColour(untinted)
	p.rectangle(s.inked, float32(from.X), float32(from.Y))
	s.inked = image.Rectangle{}
}
