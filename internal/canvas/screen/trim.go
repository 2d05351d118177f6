package screen

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// trim cuts the last shape, which has so many corners, to the clip. Clipping triangles here spares a
// draw call for each clip, and the final screen cannot be clipped in any other way.
func (b *batch) trim(corners int, clip image.Rectangle) {
	first := len(b.vertices) - corners
	left := float32(clip.Min.X)
	top := float32(clip.Min.Y)
	right := float32(clip.Max.X)
	bottom := float32(clip.Max.Y)
	for i := first; i < len(b.vertices); i++ {
		if v := &b.vertices[i]; v.DstX < left || v.DstX > right || v.DstY < top || v.DstY > bottom {
			b.indices = b.indices[:len(b.indices)-3*(corners-2)]
			b.cut(first, 1, 0, left)
			b.cut(first, -1, 0, -right)
			b.cut(first, 0, 1, top)
			b.cut(first, 0, -1, -bottom)
			for k := first + 2; k < len(b.vertices); k++ {
				b.indices = append(b.indices, uint32(first), uint32(k-1), uint32(k))
			}
			return
		}
	}
}

// cut keeps, of the convex polygon from vertex first on, the part where x·byX + y·byY is at least least.
func (b *batch) cut(first int, byX, byY, least float32) {
	depth := func(v *ebiten.Vertex) float64 { return float64(v.DstX*byX+v.DstY*byY) - float64(least) }
	polygon := b.vertices[first:]
	for i := range polygon {
		from, to := &polygon[i], &polygon[(i+1)%len(polygon)]
		here, there := depth(from), depth(to)
		if here >= 0 {
			b.vertices = append(b.vertices, *from)
		}
		if (here >= 0) != (there >= 0) {
			b.vertices = append(b.vertices, between(from, to, here/(here-there)))
		}
	}
	b.vertices = append(b.vertices[:first], b.vertices[first+len(polygon):]...)
}

func between(from, to *ebiten.Vertex, share float64) ebiten.Vertex {
	mix := func(a, b float32) float32 { return float32(float64(a) + share*(float64(b)-float64(a))) }
	v := *from
	v.DstX, v.DstY = mix(from.DstX, to.DstX), mix(from.DstY, to.DstY)
	v.SrcX, v.SrcY = mix(from.SrcX, to.SrcX), mix(from.SrcY, to.SrcY)
	return v
}
