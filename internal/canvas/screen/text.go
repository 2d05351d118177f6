package screen

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/internal/device"
)

// atlasSide holds the widest glyph at [device.MaxTextPixels].
const atlasSide = 2048

// An atlas packs glyphs into one image, row by row.
type atlas struct {
	image     *ebiten.Image
	glyphs    map[device.Stamp]glyph
	next      image.Point
	rowHeight int
}

type glyph struct {
	bounds image.Rectangle // about the stamp's origin
	stored image.Point     // in the atlas
}

// Text implements [canvas.Canvas].
func (c *Canvas) Text(text string, at r2.Vec, f canvas.Font, align canvas.Align, colour canvas.Colour) {
	var inked image.Rectangle
	c.glyphs.setColour(colour)
	for stamp, origin := range c.Stamps(text, at, f, align) {
		g, known := c.atlas.glyphs[stamp]
		if !known {
			g = c.storeGlyph(stamp)
		}
		c.glyphs.rectangle(g.bounds.Add(origin), float32(g.stored.X), float32(g.stored.Y))
		inked = inked.Union(g.bounds.Add(origin))
	}
	c.waitingText = append(c.waitingText, inked)
}

func (c *Canvas) storeGlyph(stamp device.Stamp) glyph {
	a, mask := &c.atlas, c.filler.Glyph(stamp)
	if a.image == nil {
		a.image = ebiten.NewImageWithOptions(image.Rect(0, 0, atlasSide, atlasSide), &ebiten.NewImageOptions{Unmanaged: true})
		a.glyphs = map[device.Stamp]glyph{}
	}
	size := mask.Rect.Size()
	if a.next.X+size.X > atlasSide {
		a.next, a.rowHeight = image.Pt(0, a.next.Y+a.rowHeight), 0
	}
	if a.next.Y+size.Y > atlasSide { // full: draw what still needs it, and start again
		c.flush()
		clear(a.glyphs)
		a.next, a.rowHeight = image.Point{}, 0
	}
	g := glyph{mask.Rect, a.next}
	write(a.image, a.next, c.whiten(mask))
	a.glyphs[stamp] = g
	a.next.X, a.rowHeight = a.next.X+size.X, max(a.rowHeight, size.Y)
	return g
}
