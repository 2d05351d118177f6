// Package export saves a drawing as PNG, SVG or PDF, whole or not at all. Start with [Write].
package export

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/raster"
	"github.com/throngsim/throng/internal/canvas/vector"
	"github.com/throngsim/throng/internal/pngtext"
	"github.com/throngsim/throng/internal/safefile"
)

// The limits of a page, in device pixels. The largest takes 400 MB to draw.
const (
	MaxSide   = 16384
	MaxPixels = 100_000_000
)

// A Page says how large a drawing is.
type Page struct {
	// Width and Height are in a PNG's pixels.
	Width, Height int
	// Scale is those pixels to a logical one; 0 means 1. Vector files take the logical size.
	Scale float64
	// Payload is text that a PNG carries for [pngtext.Read]. The other formats drop it.
	Payload string
}

// Canvas returns the size and scale of the canvas that a file of that name is drawn on.
func (p Page) Canvas(name string) (size r2.Vec, scale float64) {
	scale = cmp.Or(p.Scale, 1)
	size = r2.Vec{X: float64(p.Width) / scale, Y: float64(p.Height) / scale}
	if extension(name) == ".png" {
		return size, scale
	}
	return r2.Vec{X: math.Ceil(size.X - 1e-9), Y: math.Ceil(size.Y - 1e-9)}, vector.Scale
}

// Write draws to a file in the format that its extension names. What is not drawn on is transparent.
func Write(path string, page Page, draw func(canvas.Canvas)) error {
	if err := Check(path, page); err != nil {
		return err
	}
	return safefile.Write(path, func(w io.Writer) error { return Encode(w, path, page, draw) })
}

// Encode is [Write] to a stream. The name only chooses the format, and may be just ".svg".
func Encode(w io.Writer, name string, page Page, draw func(canvas.Canvas)) error {
	if err := Check(name, page); err != nil {
		return err
	}
	size, scale := page.Canvas(name)
	switch extension(name) {
	case ".svg":
		return vector.SVG(w, int(size.X), int(size.Y), draw)
	case ".pdf":
		return vector.PDF(w, int(size.X), int(size.Y), draw)
	}
	c := raster.New(page.Width, page.Height, scale)
	draw(c)
	return pngtext.Encode(w, c.Image(), page.Payload)
}

// Check reports what [Write] would refuse in a name or a page, for callers with slow work to do first.
func Check(path string, page Page) error {
	switch extension(path) {
	case ".png", ".svg", ".pdf":
	default:
		return fmt.Errorf("cannot write %s: a picture's name must end in .png, .svg or .pdf", path)
	}
	if w, h := page.Width, page.Height; min(w, h) < 1 || max(w, h) > MaxSide || w*h > MaxPixels || !(page.Scale >= 0) {
		return fmt.Errorf("cannot write %s at %d × %d: a picture has 1 to %d pixels a side and at most %d million in all",
			path, w, h, MaxSide, MaxPixels/1_000_000)
	}
	if len(page.Payload) > pngtext.MaxBytes {
		return fmt.Errorf("cannot write %s: %w", path, pngtext.ErrTooLong)
	}
	return nil
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }
