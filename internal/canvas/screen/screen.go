// Package screen is the window's back end, on Ebitengine. Make one [Canvas] with [New], and draw
// each frame between [Canvas.Begin] and [Canvas.End].
//
// Dots, rings, lines and boxes are triangles that share one shader. Glyphs come from an atlas.
// Fills, pictures and layers are drawn once into tiles, which are kept while they stay in use.
package screen

import (
	_ "embed"
	"image"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/internal/device"
)

var (
	//go:embed shape.kage
	shapeSource []byte
	//go:embed texture.kage
	textureSource []byte

	shapeShader   = compile(shapeSource)
	textureShader = compile(textureSource)
)

func compile(source []byte) func() *ebiten.Shader {
	return sync.OnceValue(func() *ebiten.Shader {
		shader, err := ebiten.NewShader(source)
		if err != nil {
			panic(err) // the source is compiled in
		}
		return shader
	})
}

// A Canvas draws to an Ebitengine image. Only the goroutine that runs the game's Draw may use it.
type Canvas struct {
	device.View
	frame  *ebiten.Image
	target *ebiten.Image // the frame, or the layer being drawn
	origin image.Point   // the device pixel at the target's top left

	// Glyphs wait until after the shapes, so that a column of labelled widgets takes two draw
	// calls. A shape that would cover waiting text sends both batches first.
	shapes, glyphs batch
	waitingText    []image.Rectangle

	atlas  atlas
	filler device.Filler
	layers device.Tiles[uint64, *ebiten.Image]
	tiles  device.Tiles[tileKey, *ebiten.Image]
	upload []byte
}

var _ canvas.Canvas = (*Canvas)(nil)

// New returns a canvas with empty caches.
func New() *Canvas {
	c := &Canvas{}
	c.layers.Release = (*ebiten.Image).Deallocate
	c.tiles.Release = (*ebiten.Image).Deallocate
	return c
}

// Begin starts a frame on the whole of an image that has scale pixels to a logical one.
// It does not clear the image.
func (c *Canvas) Begin(frame *ebiten.Image, scale float64) {
	if scale != c.Scale() {
		c.layers.Forget()
	}
	c.View = device.NewView(frame.Bounds().Size(), scale)
	c.frame, c.target, c.origin = frame, frame, image.Point{}
}

// End finishes the frame.
func (c *Canvas) End() { c.flush() }

// Clip implements [canvas.Canvas].
func (c *Canvas) Clip(r canvas.Rect) canvas.Rect {
	next := c.View
	old := next.Clip(r)
	if next.Visible != c.Visible {
		c.flush()
	}
	c.View = next
	return old
}

// flush sends all that is waiting.
func (c *Canvas) flush() {
	c.send(&c.shapes, shapeShader(), nil)
	c.send(&c.glyphs, textureShader(), c.atlas.image)
	c.waitingText = c.waitingText[:0]
}

// send draws a batch within the clip, and empties it.
func (c *Canvas) send(b *batch, shader *ebiten.Shader, texture *ebiten.Image) {
	if len(b.indices) == 0 {
		return
	}
	if c.origin != (image.Point{}) {
		b.shift(-float32(c.origin.X), -float32(c.origin.Y))
	}
	options := ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{texture}}
	clipped := c.target.RecyclableSubImage(c.Visible.Sub(c.origin))
	clipped.DrawTrianglesShader32(b.vertices, b.indices, shader, &options)
	clipped.Recycle()
	b.vertices, b.indices = b.vertices[:0], b.indices[:0]
}

// cover prepares for shapes that may paint over area.
func (c *Canvas) cover(area image.Rectangle) {
	for _, text := range c.waitingText {
		if text.Overlaps(area) {
			c.flush()
			return
		}
	}
}
