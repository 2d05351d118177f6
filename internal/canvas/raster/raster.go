// Package raster is the software back end: it draws into an image, with no display. Start with [New].
package raster

import (
	"image"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/internal/device"
)

// maxGlyphBytes bounds the glyph cache, which starts afresh when it is full.
const maxGlyphBytes = 16 << 20

// A Canvas draws into an image. Keep one for all the frames of a clip, as it caches glyphs and layers.
// One goroutine uses it at a time.
type Canvas struct {
	device.View
	image  *image.RGBA
	target *image.RGBA // the image, or the layer being drawn

	filler     device.Filler
	glyphs     map[device.Stamp]*image.Alpha
	glyphBytes int
	layers     device.Tiles[uint64, *image.RGBA]
}

var _ canvas.Canvas = (*Canvas)(nil)

// New returns a transparent canvas of width by height device pixels, with scale of them to a logical pixel.
func New(width, height int, scale float64) *Canvas {
	size := image.Pt(max(width, 0), max(height, 0))
	pixels := image.NewRGBA(image.Rectangle{Max: size})
	return &Canvas{
		View:   device.NewView(size, scale),
		image:  pixels,
		target: pixels,
		glyphs: map[device.Stamp]*image.Alpha{},
	}
}

// Image returns the canvas's own pixels.
func (c *Canvas) Image() *image.RGBA { return c.image }

// Clear starts a frame: it lifts the clip and sets every pixel to the colour.
func (c *Canvas) Clear(colour canvas.Colour) {
	c.Clip(canvas.Bounds(c))
	set(c.image.Pix, inkOf(colour).premultiplied())
}

// Fill implements [canvas.Canvas].
func (c *Canvas) Fill(polygons [][]r2.Vec, colour canvas.Colour) {
	if area := c.Extent(polygons); !area.Empty() {
		c.stamp(c.filler.Mask(polygons, c.Scale(), area), image.Point{}, inkOf(colour))
	}
}

// Text implements [canvas.Canvas].
func (c *Canvas) Text(text string, at r2.Vec, f canvas.Font, align canvas.Align, colour canvas.Colour) {
	for stamp, origin := range c.Stamps(text, at, f, align) {
		c.stamp(c.glyph(stamp), origin, inkOf(colour))
	}
}

func (c *Canvas) glyph(stamp device.Stamp) *image.Alpha {
	if mask, ok := c.glyphs[stamp]; ok {
		return mask
	}
	if c.glyphBytes > maxGlyphBytes {
		clear(c.glyphs)
		c.glyphBytes = 0
	}
	mask := *c.filler.Glyph(stamp)
	mask.Pix = slices.Clone(mask.Pix)
	c.glyphs[stamp] = &mask
	c.glyphBytes += len(mask.Pix)
	return &mask
}

// stamp paints through a mask that is shifted by origin.
func (c *Canvas) stamp(mask *image.Alpha, origin image.Point, k ink) {
	area := mask.Rect.Add(origin).Intersect(c.Visible)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := c.row(y, area.Min.X, area.Max.X)
		for x, alpha := range mask.Pix[mask.PixOffset(area.Min.X-origin.X, y-origin.Y):][:area.Dx()] {
			if alpha != 0 {
				k.blend(row[4*x:], k.opacity*(uint64(alpha)+uint64(alpha>>7))>>8)
			}
		}
	}
}

// row returns the target's pixels from left up to right.
func (c *Canvas) row(y, left, right int) []byte {
	start := c.target.PixOffset(left, y)
	return c.target.Pix[start : start+4*(right-left)]
}

// Picture implements [canvas.Canvas].
func (c *Canvas) Picture(p *canvas.Picture, r canvas.Rect, opacity float64) {
	if place := c.Snap(r); p != nil && p.Image != nil {
		Stretch(c.target, place.Intersect(c.Visible), p.Image, place, opacity)
	}
}

// Layer implements [canvas.Canvas].
func (c *Canvas) Layer(key uint64, r canvas.Rect, draw func(canvas.Canvas)) {
	area := c.Snap(r)
	shown, outer := area.Intersect(c.Visible), c.View
	if shown.Empty() {
		return
	}
	if c.target != c.image || !c.Cacheable(area) {
		c.View = outer.Within(r, shown)
		defer func() { c.View = outer }()
		draw(c)
		return
	}
	layer, drawn := c.layers.Get(key, area.Size(), c.image.Rect.Size(), newLayer)
	layer.Rect = area
	if !drawn {
		c.drawLayer(layer, r, draw)
	}
	Stretch(c.target, shown, layer, area, 1)
}

func newLayer(size image.Point) *image.RGBA { return image.NewRGBA(image.Rectangle{Max: size}) }

func (c *Canvas) drawLayer(layer *image.RGBA, r canvas.Rect, draw func(canvas.Canvas)) {
	outer := c.View
	defer func() { c.View, c.target = outer, c.image }()
	c.View, c.target = outer.Within(r, layer.Rect), layer
	clear(layer.Pix)
	draw(c)
}
