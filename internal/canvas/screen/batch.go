package screen

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/throngsim/throng/internal/canvas"
)

// batchVertices is how many vertices are handed over at a time: few enough to stay in the
// processor's cache while Ebitengine copies them. It joins successive batches into one draw call.
const batchVertices = 1024

// A batch is triangles that wait to be drawn with one shader. It belongs to a [Canvas].
type batch struct {
	vertices []ebiten.Vertex
	indices  []uint32
	// The colour, premultiplied, and the form of the next corners.
	red, green, blue, alpha      float32
	coreX, coreY, radius, stroke float32
}

func (b *batch) empty() { b.vertices, b.indices = b.vertices[:0], b.indices[:0] }

func (b *batch) setColour(c canvas.Colour) {
	alpha := float32(c.A) / 0xff
	share := alpha / 0xff
	b.red = float32(c.R) * share
	b.green = float32(c.G) * share
	b.blue = float32(c.B) * share
	b.alpha = alpha
}

// setForm describes a rounded rectangle to the shape shader.
func (b *batch) setForm(coreX, coreY, radius, stroke float32) {
	b.coreX = coreX
	b.coreY = coreY
	b.radius = radius
	b.stroke = stroke
}

// add makes room for a triangle or a quadrilateral, whose corners the caller then places in order.
func (b *batch) add(corners int) []ebiten.Vertex {
	n := len(b.vertices)
	first := uint32(n)
	b.indices = append(b.indices, first, first+1, first+2)
	if corners == 4 {
		b.indices = append(b.indices, first, first+2, first+3)
	}
	b.vertices = slices.Grow(b.vertices, corners)[:n+corners]
	return b.vertices[n:]
}

// place puts a corner at x, y on the target, where the shader sees it as u, v.
func (b *batch) place(corner *ebiten.Vertex, x, y, u, v float32) {
	corner.DstX = x
	corner.DstY = y
	corner.SrcX = u
	corner.SrcY = v
	corner.ColorR = b.red
	corner.ColorG = b.green
	corner.ColorB = b.blue
	corner.ColorA = b.alpha
	corner.Custom0 = b.coreX
	corner.Custom1 = b.coreY
	corner.Custom2 = b.radius
	corner.Custom3 = b.stroke
}

// rectangle adds r, whose top left the shader sees as u, v.
func (b *batch) rectangle(r image.Rectangle, u, v float32) {
	if r.Empty() {
		return
	}
	x := float32(r.Min.X)
	y := float32(r.Min.Y)
	w := float32(r.Dx())
	h := float32(r.Dy())
	corners := b.add(4)
	b.place(&corners[0], x, y, u, v)
	b.place(&corners[1], x+w, y, u+w, v)
	b.place(&corners[2], x+w, y+h, u+w, v+h)
	b.place(&corners[3], x, y+h, u, v+h)
}

func (b *batch) shift(dx, dy float32) {
	for i := range b.vertices {
		b.vertices[i].DstX += dx
		b.vertices[i].DstY += dy
	}
}
