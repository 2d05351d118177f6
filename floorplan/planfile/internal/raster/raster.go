// Package raster reads a picture as a plan in which dark is wall.
package raster

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
	"github.com/throngsim/throng/floorplan/planfile/internal/grid"
)

// Settings say which pixels are wall and how closely their outline is followed.
type Settings struct {
	// Threshold is the darkness, from 0 to 1, at which a pixel becomes wall.
	Threshold  float64
	Invert     bool
	SimplifyPx float64
}

// Read reads a picture as it would look on white paper.
func Read(ctx context.Context, img image.Image, s Settings) (drawing.Drawing, error) {
	d := drawing.Drawing{Unit: "px"}
	var free [256]bool
	for grey := range free {
		free[grey] = (float64(255-grey)/255 < s.Threshold) != s.Invert
	}
	var err error
	d.Plan.Shapes, err = Trace(ctx, img, s.SimplifyPx, func(c color.RGBA64) bool { return free[greyOnWhite(c)] })
	if err == nil && !s.Invert && isInsideOut(d.Plan.Shapes, img.Bounds().Size()) {
		d.Warn("the walls are broader than the floor between them, so the plan may be inside out; if dark is floor, set invert")
	}
	return d, err
}

// isInsideOut reports whether a picture is mostly dark with only fine lines of light, or is a
// great dark shape on a light page.
func isInsideOut(shapes []floorplan.Shape, size image.Point) bool {
	page := float64(size.X * size.Y)
	var floor, outline, largestWall float64
	for _, s := range shapes {
		area := math.Abs(drawing.Area(s.Points))
		switch {
		case s.Kind == floorplan.Floor:
			floor += area
		case area < page:
			largestWall = max(largestWall, area)
			fallthrough
		default:
			floor -= area
		}
		if area < page {
			outline += drawing.Length(s.Points)
		}
	}
	const fine, mostlyDark, broad = 0.005, 0.15, 0.33
	lightPage := len(shapes) > 1 && math.Abs(drawing.Area(shapes[1].Points)) < page
	return floor < mostlyDark*page && 2*floor < fine*float64(max(size.X, size.Y))*outline ||
		lightPage && page-floor > broad*page && largestWall > 0.8*(page-floor)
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
