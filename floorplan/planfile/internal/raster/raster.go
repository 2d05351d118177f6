// Package raster reads a picture as a plan in which dark is wall.
package raster

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
	"github.com/throngsim/throng/floorplan/planfile/internal/grid"
	"github.com/throngsim/throng/internal/picture"
)

// Settings say which pixels are wall and how closely their outline is followed.
type Settings struct {
	// Threshold is the darkness, from 0 to 1, at which a pixel becomes wall.
	Threshold  float64
	Invert     bool
	SimplifyPx float64
}

// Read reads a picture as it would look on white paper.
func Read(ctx context.Context, data []byte, s Settings) (drawing.Drawing, error) {
	d := drawing.Drawing{Unit: "px"}
	img, err := picture.DecodeContext(ctx, data)
	if err != nil {
		return d, err
	}
	var free [256]bool
	for grey := range free {
		free[grey] = (float64(255-grey)/255 < s.Threshold) != s.Invert
	}
	d.Plan.Shapes, err = Trace(ctx, img, s.SimplifyPx, func(c color.RGBA64) bool { return free[greyOnWhite(c)] })
	return d, err
}

func greyOnWhite(c color.RGBA64) uint8 {
	luma := (299*uint32(c.R) + 587*uint32(c.G) + 114*uint32(c.B) + 500) / 1000
	return uint8(min((luma+0xffff-uint32(c.A)+0x80)/0x101, 0xff))
}

// Trace returns the shapes of the pixels that are free, in pixels from the top left.
func Trace(ctx context.Context, img image.Image, simplifyPx float64, isFree func(color.RGBA64) bool) ([]floorplan.Shape, error) {
	pixels, ok := img.(image.RGBA64Image)
	if !ok {
		return nil, errors.New("the picture's colour model is not supported")
	}
	bounds := img.Bounds()
	cells, err := grid.New(bounds.Dx(), bounds.Dy())
	if err != nil {
		return nil, err
	}
	for y := range cells.Height {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for x := range cells.Width {
			cells.Free[y*cells.Width+x] = isFree(pixels.RGBA64At(bounds.Min.X+x, bounds.Min.Y+y))
		}
	}
	shapes, err := cells.Shapes(ctx, simplifyPx)
	switch {
	case errors.Is(err, grid.ErrNoFloor):
		err = fmt.Errorf("%w; try another threshold, or invert", err)
	case errors.Is(err, drawing.ErrTooDetailed):
		err = fmt.Errorf("%w; remove the picture's speckle or make it smaller", err)
	}
	return shapes, err
}
