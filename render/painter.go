// Package render says what things look like. It draws snapshots to a Canvas, and knows nothing of
// input or of the window. Start at [Painter] and [Map].
//
// It works on the program's internal types, so it is the program's own, and may change between releases.
package render

import (
	"math"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/human"
	"github.com/throngsim/throng/internal/rng"
	"github.com/throngsim/throng/render/theme"
)

// A Painter holds the buffers that drawing reuses from frame to frame. Set Canvas and Theme
// before each frame; the zero value is otherwise ready.
type Painter struct {
	Canvas canvas.Canvas
	Theme  *theme.Theme

	batches   [][]canvas.Circle
	lines     []canvas.Segment
	outline   outline
	densities map[string]*density
}

// batch returns n empty lists of circles.
func (p *Painter) batch(n int) [][]canvas.Circle {
	for len(p.batches) < n {
		p.batches = append(p.batches, nil)
	}
	for i := range n {
		p.batches[i] = p.batches[i][:0]
	}
	return p.batches[:n]
}

// Unit returns a declared unit as people read it, given the plan's unit of length.
func Unit(declared, length string) string { return strings.ReplaceAll(declared, "length", length) }

// Quantity writes a value in a declared unit.
func Quantity(value float64, declared, length string) string {
	if declared == "share" {
		return human.Percent(value)
	}
	return human.WithUnit(human.Number(value), Unit(declared, length))
}

// A fingerprint sums up what a cached layer depends on.
type fingerprint uint64

func (f fingerprint) with(numbers ...float64) fingerprint {
	for _, n := range numbers {
		f = fingerprint(rng.Mix(uint64(f)^math.Float64bits(n)) + 1)
	}
	return f
}

func (f fingerprint) withPoints(points []r2.Vec) fingerprint {
	for _, p := range points {
		f = f.with(p.X, p.Y)
	}
	return f
}

func (f fingerprint) withColours(colours ...canvas.Colour) fingerprint {
	for _, c := range colours {
		f = f.with(float64(uint32(c.R)<<24 | uint32(c.G)<<16 | uint32(c.B)<<8 | uint32(c.A)))
	}
	return f
}

func (f fingerprint) withFlags(flags ...bool) fingerprint {
	for _, on := range flags {
		if f = f.with(0); on {
			f = f.with(1)
		}
	}
	return f
}
