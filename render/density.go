package render

import (
	"image"
	"math"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim"
)

// A density is a crowd drawn as a picture, with a cell for each logical pixel. It is redrawn only
// when the tick, the camera or the colours change, so it does not glide between ticks.
type density struct {
	of      *sim.Snapshot
	key     fingerprint
	cells   []cell
	picture canvas.Picture
}

// A cell sums the inks that fall in it, weighted by their opacity and area.
type cell struct{ r, g, b, weight float32 }

func (m *Map) density(inks []Ink, class func(avatar int) int) {
	const sample = 997
	if m.densities == nil {
		m.densities = map[string]*density{}
	}
	if m.densities[m.id] == nil {
		m.densities[m.id] = new(density)
	}
	d, w, key := m.densities[m.id], m.Now.World, m.fingerprint()
	for _, ink := range inks {
		key = key.withColours(ink.Colour)
	}
	for i := 0; i < len(w.Life); i += len(w.Life)/sample + 1 { // notices a change in what the classes mean
		if w.Present(i) {
			key = key.with(float64(class(i)))
		}
	}
	if d.of != m.Now || d.key != key {
		d.of, d.key = m.Now, key
		d.resize(int(math.Ceil(m.Rect.W)), int(math.Ceil(m.Rect.H)))
		d.count(m, inks, class)
		d.shade()
	}
	size := d.picture.Image.Rect.Size()
	m.Canvas.Picture(&d.picture, canvas.Rect{X: m.Rect.X, Y: m.Rect.Y, W: float64(size.X), H: float64(size.Y)}, 1)
}

func (d *density) resize(width, height int) {
	if bounds := image.Rect(0, 0, width, height); d.picture.Image == nil || d.picture.Image.Rect != bounds {
		d.picture.Image, d.cells = image.NewRGBA(bounds), make([]cell, width*height)
	}
	clear(d.cells)
	d.picture.Version++
}

// count takes every so many avatars of a crowd so large that more would change no pixel.
func (d *density) count(m *Map, inks []Ink, class func(avatar int) int) {
	const mostCounted = 500_000
	drops := make([]cell, len(inks))
	for k, ink := range inks {
		c := ink.Colour
		weight := float32(float64(c.A) / math.MaxUint8 * ink.size() * ink.size())
		drops[k] = cell{weight * float32(c.R), weight * float32(c.G), weight * float32(c.B), weight}
	}
	w, size := m.Now.World, d.picture.Image.Rect.Size()
	corner := m.Screen(w.Origin)
	x0, y0, xScale, yScale := float32(corner.X-m.Rect.X), float32(corner.Y-m.Rect.Y), float32(m.Scale), float32(m.yScale)
	for i, stride := 0, (m.avatarsInSight()-1)/mostCounted+1; i < len(w.Position); i += stride {
		x, y := x0+w.Position[i].X*xScale, y0+w.Position[i].Y*yScale
		if w.Life[i] == 0 || !(x >= 0 && y >= 0 && x < float32(size.X) && y < float32(size.Y)) {
			continue
		}
		if k := class(i); k >= 0 {
			c, drop := &d.cells[int(y)*size.X+int(x)], &drops[k]
			c.r, c.g, c.b, c.weight = c.r+drop.r, c.g+drop.g, c.b+drop.b, c.weight+drop.weight
		}
	}
}

// shade gives each cell its mean colour, half opaque where it is as full as the average one in use.
func (d *density) shade() {
	var total, used float32
	for _, c := range d.cells {
		if c.weight > 0 {
			total, used = total+c.weight, used+1
		}
	}
	usual, pixels := total/max(used, 1), d.picture.Image.Pix
	for i, c := range d.cells {
		share := 1 / max(c.weight+usual, 1e-6)
		p := pixels[4*i : 4*i+4]
		p[0], p[1], p[2], p[3] = uint8(c.r*share), uint8(c.g*share), uint8(c.b*share), uint8(c.weight*share*math.MaxUint8)
	}
}
