package screen

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// A Target is an Ebitengine image or its final screen.
type Target interface {
	DrawTrianglesShader32([]ebiten.Vertex, []uint32, *ebiten.Shader, *ebiten.DrawTrianglesShaderOptions)
}

// A scene is the draw calls of a frame or a layer. They wait until it is complete, because software
// OpenGL pays for every pixel, and only then is it known which parts of the backgrounds show.
// It belongs to a [Canvas], and lasts until the next frame begins, so that it can be shown again.
type scene struct {
	origin image.Point // the device pixel at the target's top left
	passes []pass
	spare  []image.Rectangle
}

// A pass is one draw call.
type pass struct {
	batch
	shader  *ebiten.Shader
	texture *ebiten.Image
	// An opaque pass is drawn without blending.
	opaque bool
	// blocks are what is still uncovered of a solid rectangle, in the batch's colour.
	blocks []image.Rectangle
}

func (s *scene) reset(origin image.Point) { s.origin, s.passes = origin, s.passes[:0] }

// next adds an empty pass, with the memory of one from an earlier frame.
func (s *scene) next(shader *ebiten.Shader, texture *ebiten.Image) *pass {
	n := len(s.passes)
	if n == cap(s.passes) {
		s.passes = append(s.passes, pass{})
	}
	s.passes = s.passes[:n+1]
	p := &s.passes[n]
	p.empty()
	p.shader = shader
	p.texture = texture
	p.opaque = false
	p.blocks = p.blocks[:0]
	return p
}

// take moves the triangles of b, if it has any, into a pass.
func (s *scene) take(b *batch, shader *ebiten.Shader, texture *ebiten.Image) {
	if len(b.indices) > 0 {
		p := s.next(shader, texture)
		p.vertices, b.vertices = b.vertices, p.vertices
		p.indices, b.indices = b.indices, p.indices
	}
}

// hide cuts an area that is about to be painted opaque out of the blocks beneath it.
func (s *scene) hide(area image.Rectangle) {
	for i := range s.passes {
		p := &s.passes[i]
		s.spare = append(s.spare[:0], p.blocks...)
		p.blocks = p.blocks[:0]
		for _, block := range s.spare {
			if !block.Overlaps(area) {
				p.blocks = append(p.blocks, block)
				continue
			}
			for _, part := range around(block, block.Intersect(area)) {
				if !part.Empty() {
					p.blocks = append(p.blocks, part)
				}
			}
		}
	}
}

// around cuts what lies in r but outside a hole within it into four rectangles, which may be empty.
func around(r, hole image.Rectangle) [4]image.Rectangle {
	return [4]image.Rectangle{
		image.Rect(r.Min.X, r.Min.Y, r.Max.X, hole.Min.Y),
		image.Rect(r.Min.X, hole.Min.Y, hole.Min.X, hole.Max.Y),
		image.Rect(hole.Max.X, hole.Min.Y, r.Max.X, hole.Max.Y),
		image.Rect(r.Min.X, hole.Max.Y, r.Max.X, r.Max.Y),
	}
}

// finish makes the scene ready to play, and returns how many pixels its blocks cover.
func (s *scene) finish() (solid int) {
	for i := range s.passes {
		p := &s.passes[i]
		for _, block := range p.blocks {
			p.rectangle(block, 0, 0)
			solid += block.Dx() * block.Dy()
		}
		if s.origin != (image.Point{}) {
			p.shift(-float32(s.origin.X), -float32(s.origin.Y))
		}
	}
	return solid
}

func (s *scene) play(target Target) {
	options := new(ebiten.DrawTrianglesShaderOptions)
	for i := range s.passes {
		p := &s.passes[i]
		options.Images[0], options.Blend = p.texture, ebiten.BlendSourceOver
		if p.opaque {
			options.Blend = ebiten.BlendCopy
		}
		if len(p.indices) > 0 {
			target.DrawTrianglesShader32(p.vertices, p.indices, p.shader, options)
		}
	}
}
