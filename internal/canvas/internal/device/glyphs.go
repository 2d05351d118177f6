package device

import (
	"image"
	"iter"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/internal/typeface"
)

const (
	// MaxTextPixels is the largest font size that is drawn, in device pixels.
	MaxTextPixels = 1000
	// phases is how many positions a glyph can take within a pixel, along its line.
	phases = 4
)

// A Stamp is a glyph at one size and position within a pixel. It serves as a cache key.
type Stamp struct {
	glyph  *typeface.Glyph
	size   float32
	phase  uint16
	turned bool
}

// Stamps yields each glyph of a text that may show, with the device pixel that its mask is relative to.
// The baseline is snapped to the pixels, which keeps small text sharp.
func (v *View) Stamps(text string, at r2.Vec, f canvas.Font, align canvas.Align) iter.Seq2[Stamp, image.Point] {
	return func(yield func(Stamp, image.Point) bool) {
		size := f.Size * v.scale
		if !(size > 0 && size <= MaxTextPixels) {
			return
		}
		start, near := r2.Scale(v.scale, canvas.Baseline(text, at, f, align)), v.Around(2*size)
		for g := range typeface.Layout(text, f.Bold) {
			p := r2.Vec{X: start.X + g.X*size, Y: math.Floor(start.Y + 0.5)}
			along := &p.X
			if f.Turned {
				p, along = r2.Vec{X: math.Floor(start.X + 0.5), Y: start.Y - g.X*size}, &p.Y
			}
			if g.Rune == ' ' || !inside(p, &near) {
				continue
			}
			fine := math.Floor(*along*phases + 0.5)
			*along = math.Floor(fine / phases)
			if !yield(Stamp{g.Glyph, float32(size), uint16(fine - *along*phases), f.Turned}, image.Pt(int(p.X), int(p.Y))) {
				return
			}
		}
	}
}

// Glyph returns the coverage of a stamp. It is valid until the filler's next call.
func (f *Filler) Glyph(s Stamp) *image.Alpha {
	size, shift := float64(s.size), float64(s.phase)/phases
	contours := s.glyph.Outline(2 + int(math.Sqrt(size)/2))
	for _, contour := range contours {
		for i, p := range contour {
			contour[i] = r2.Vec{X: p.X*size + shift, Y: p.Y * size}
			if s.turned {
				contour[i] = r2.Vec{X: p.Y * size, Y: shift - p.X*size}
			}
		}
	}
	everywhere := View{scale: 1, Visible: image.Rect(-Far, -Far, Far, Far)}
	mask := f.Mask(contours, 1, everywhere.Extent(contours))
	for i, alpha := range mask.Pix {
		// Unhinted stems straddle pixels and look faint; lifting the middle tones restores their weight.
		mask.Pix[i] = alpha + uint8(int(alpha)*int(0xff-alpha)/(3*0xff))
	}
	return mask
}
