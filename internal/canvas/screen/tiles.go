package screen

import (
	"encoding/binary"
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/raster"
)

var untinted = canvas.Colour{R: 0xff, G: 0xff, B: 0xff, A: 0xff}

// A tileKey names the content of a tile, wherever it is shown.
type tileKey struct {
	polygons uint64 // a hash
	sheet    int

	picture *canvas.Picture
	version uint64
	place   image.Rectangle // of the whole picture, about the tile's top left
}

// Fill implements [canvas.Canvas].
func (c *Canvas) Fill(polygons [][]r2.Vec, colour canvas.Colour) {
	area := c.Extent(polygons)
	if area.Empty() {
		return
	}
	tile, drawn := c.tiles.Get(tileKey{polygons: c.hash(polygons, area.Min)}, area.Size(), c.pixels, newTile)
	if !drawn {
		write(tile, image.Point{}, c.whiten(c.filler.Mask(polygons, c.Scale(), area)))
	}
	c.show(tile, area, colour, false)
}

// hash is FNV-1a over the corners' places about origin, to a small fraction of a pixel.
func (c *Canvas) hash(polygons [][]r2.Vec, origin image.Point) uint64 {
	sum := uint64(14695981039346656037)
	add := func(word uint64) { sum = (sum ^ word ^ word>>32) * 1099511628211 }
	for _, polygon := range polygons {
		add(uint64(len(polygon)))
		for _, p := range polygon {
			add(math.Float64bits(math.Floor(64 * (p.X*c.Scale() - float64(origin.X)))))
			add(math.Float64bits(math.Floor(64 * (p.Y*c.Scale() - float64(origin.Y)))))
		}
	}
	return sum
}

// Picture implements [canvas.Canvas]. Only the visible part is uploaded, so the picture may be larger
// than any texture.
func (c *Canvas) Picture(p *canvas.Picture, r canvas.Rect, opacity float64) {
	whole := c.Snap(r)
	area := whole.Intersect(c.Visible)
	if p == nil || p.Image == nil || area.Empty() || !(opacity > 0) {
		return
	}
	key := tileKey{picture: p, version: p.Version, place: whole.Sub(area.Min)}
	tile, drawn := c.tiles.Get(key, area.Size(), c.pixels, newTile)
	if !drawn {
		pixels := c.staging(area)
		clear(pixels.Pix)
		raster.Stretch(&pixels, area, p.Image, whole, 1)
		write(tile, image.Point{}, pixels)
	}
	c.show(tile, area, canvas.Fade(untinted, opacity), false)
}

// A layer is the image kept of one.
type layer struct {
	*ebiten.Image
	opaque bool
}

// Layer implements [canvas.Canvas].
func (c *Canvas) Layer(key uint64, r canvas.Rect, draw func(canvas.Canvas)) {
	area := c.Snap(r)
	if !area.Overlaps(c.Visible) {
		return
	}
	if c.scene != &c.frame || !c.Cacheable(area) {
		c.divert(c.scene, r, area.Intersect(c.Visible), draw)
		return
	}
	kept, drawn := c.layers.Get(key, area.Size(), c.pixels, newLayer)
	if !drawn {
		c.layer.reset(area.Min)
		c.divert(&c.layer, r, area, draw)
		kept.opaque = c.layer.finish() == area.Dx()*area.Dy()
		if !kept.opaque {
			kept.Clear()
		}
		c.layer.play(kept)
	}
	c.show(kept.Image, area, untinted, kept.opaque)
}

// divert runs draw on a scene, clipped to r and confined to limit.
func (c *Canvas) divert(to *scene, r canvas.Rect, limit image.Rectangle, draw func(canvas.Canvas)) {
	c.flush()
	view, from := c.View, c.scene
	defer func() {
		c.flush()
		c.View, c.scene = view, from
	}()
	c.View, c.scene = view.Within(r, limit), to
	draw(c)
}

// show draws a tile over area.
func (c *Canvas) show(tile *ebiten.Image, area image.Rectangle, tint canvas.Colour, opaque bool) {
	c.flush()
	part := area.Intersect(c.Visible)
	if opaque {
		c.scene.hide(part)
	}
	p := c.scene.next(textureShader(), tile)
	p.opaque = opaque
	p.setColour(tint)
	p.rectangle(part, float32(part.Min.X-area.Min.X), float32(part.Min.Y-area.Min.Y))
}

func newTile(size image.Point) *ebiten.Image { return ebiten.NewImage(size.X, size.Y) }

func newLayer(size image.Point) *layer { return &layer{Image: newUnmanaged(size)} }

func newUnmanaged(size image.Point) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

// staging returns pixels to fill and then write. They are valid until the next call.
func (c *Canvas) staging(area image.Rectangle) image.RGBA {
	pixels := reuse(c.upload, area)
	c.upload = pixels.Pix
	return pixels
}

// reuse returns an image in the given memory if that is large enough, with whatever it held.
func reuse(memory []byte, area image.Rectangle) image.RGBA {
	n := 4 * area.Dx() * area.Dy()
	return image.RGBA{Pix: slices.Grow(memory[:0], n)[:n], Stride: 4 * area.Dx(), Rect: area}
}

// whiten returns a mask as white pixels, ready to be tinted.
func (c *Canvas) whiten(mask *image.Alpha) image.RGBA {
	pixels := c.staging(mask.Rect)
	for i, alpha := range mask.Pix {
		binary.LittleEndian.PutUint32(pixels.Pix[4*i:], uint32(alpha)*0x01010101)
	}
	return pixels
}

func write(to *ebiten.Image, at image.Point, pixels image.RGBA) {
	if pixels.Rect.Empty() {
		return
	}
	part := to.RecyclableSubImage(image.Rectangle{Min: at, Max: at.Add(pixels.Rect.Size())})
	part.WritePixels(pixels.Pix)
	part.Recycle()
}
