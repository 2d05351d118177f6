// Package screen is the window's back end, on Ebitengine. Make one [Canvas] with [New], draw
// each frame between [Canvas.Begin] and [Canvas.End], and put it on an image with [Canvas.Show].
//
// Dots, rings, lines and boxes are triangles that share one shader, apart from swarms of tiny
// dots, which are painted on a sheet. Glyphs come from an atlas.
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
	//go:embed solid.kage
	solidSource []byte

	shapeShader   = compile(shapeSource)
	textureShader = compile(textureSource)
	solidShader   = compile(solidSource)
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

// A Canvas draws with Ebitengine. Only the goroutine that runs the game's Draw may use it.
type Canvas struct {
	device.View
	pixels       image.Point
	frame, layer scene
	scene        *scene // the one being drawn

	// Glyphs wait until after the shapes, so that a column of labelled widgets takes two draw
	// calls. A shape that would cover waiting text sends both batches first.
	shapes, glyphs batch
	waitingText    []image.Rectangle
	sheet          sheet // lies beneath both

	atlas  atlas
	filler device.Filler
	layers device.Tiles[uint64, *layer]
	tiles  device.Tiles[tileKey, *ebiten.Image]
	upload []byte
}

var _ canvas.Canvas = (*Canvas)(nil)

// New returns a canvas with empty caches.
func New() *Canvas {
	c := &Canvas{}
	c.layers.Release = (*layer).Deallocate
	c.tiles.Release = (*ebiten.Image).Deallocate
	return c
}

// Begin starts a frame of so many device pixels, with scale of them to a logical one.
func (c *Canvas) Begin(pixels image.Point, scale float64) {
	if scale != c.Scale() {
		c.layers.Forget()
	}
	c.layers.Hold()
	c.tiles.Hold()
	c.sheet.number = 0
	c.View = device.NewView(pixels, scale)
	c.pixels = pixels
	c.scene = &c.frame
	c.frame.reset(image.Point{})
}

// End finishes the frame, and reports whether anything was drawn in it.
func (c *Canvas) End() bool {
	c.flush()
	c.frame.finish()
	return len(c.frame.passes) > 0
}

// Show draws the last finished frame over what the target holds. It may be called any number of times.
func (c *Canvas) Show(target Target) { c.frame.play(target) }

// flush adds all that is waiting to the scene.
func (c *Canvas) flush() {
	c.takeSheet()
	c.scene.take(&c.shapes, shapeShader(), nil)
	c.scene.take(&c.glyphs, textureShader(), c.atlas.image)
	c.waitingText = c.waitingText[:0]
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
