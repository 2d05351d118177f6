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

// An atlas packs glyphs into one image, row by row. It belongs to a [Canvas], and a glyph never moves.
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
		whole := g.bounds.Add(origin)
		part := whole.Intersect(c.Visible)
		from := g.stored.Add(part.Min.Sub(whole.Min))
		c.glyphs.rectangle(part, float32(from.X), float32(from.Y))
		inked = inked.Union(part)
	}
	c.waitingText = append(c.waitingText, inked)
}

func (c *Canvas) storeGlyph(stamp device.Stamp) glyph {
	a, mask := &c.atlas, c.filler.Glyph(stamp)
	size := mask.Rect.Size()
	if a.next.X+size.X > atlasSide {
		a.next, a.rowHeight = image.Pt(0, a.next.Y+a.rowHeight), 0
	}
	if a.image == nil || a.next.Y+size.Y > atlasSide { // a full one lives on until no scene needs it
		c.flush()
		*a = atlas{image: newUnmanaged(image.Pt(atlasSide, atlasSide)), glyphs: map[device.Stamp]glyph{}}
	}
	g := glyph{mask.Rect, a.next}
	write(a.image, a.next, c.whiten(mask))
	a.glyphs[stamp] = g
	a.next.X, a.rowHeight = a.next.X+size.X, max(a.rowHeight, size.Y)
	return g
}
