// Package ros reads the occupancy maps of ROS's map server: a YAML file that describes a picture.
package ros

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
	"github.com/throngsim/throng/floorplan/planfile/internal/raster"
	"github.com/throngsim/throng/internal/picture"
	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/internal/textfile"
)

// FreeThreshold is ROS's default for the occupancy below which a cell is free.
const FreeThreshold = 0.196

// unknownGrey is the shade in which ROS saves cells that were never seen.
const unknownGrey = 205

// Read reads a map whose picture is named relative to dir. A threshold above 0 replaces the map's
// free_thresh, and inverting reverses its negate.
func Read(ctx context.Context, text, dir string, s raster.Settings) (drawing.Drawing, error) {
	d := drawing.Drawing{Unit: "m"}
	m, err := parseMetadata(text, &d)
	if err != nil {
		return d, err
	}
	if s.Threshold > 0 {
		m.free = s.Threshold
	}
	m.negate = m.negate != s.Invert
	path := drawing.Beside(dir, m.image)
	if _, err := os.Stat(path); err != nil { // maps are saved with the path that they had on the robot
		if near := filepath.Join(dir, filepath.Base(path)); safefile.IsStored(near) {
			d.Warn("its image is not at %.80q, so the one of that name beside it is used", m.image)
			path = near
		}
	}
	d.Linked = []string{path}
	img, err := readPicture(ctx, path)
	if err != nil {
		return d, fmt.Errorf("its image, %w", err)
	}
	c := classifier{metadata: m}
	if d.Plan.Shapes, err = raster.Trace(ctx, img, s.SimplifyPx, c.isFree); err != nil {
		return d, err
	}
	c.report(&d)

	// The origin is the picture's bottom-left corner, and y points up.
	toWorld := drawing.Translation(m.x, m.y).After(drawing.Rotation(m.yaw)).
		After(drawing.Scaling(m.resolution, -m.resolution)).After(drawing.Translation(0, -float64(img.Bounds().Dy())))
	for _, shape := range d.Plan.Shapes {
		toWorld.Move(shape.Points)
	}
	d.Plan.YUp = true
	return d, nil
}

func readPicture(ctx context.Context, path string) (image.Image, error) {
	data, err := textfile.Bytes(path, picture.MaxBytes)
	if err != nil {
		return nil, err
	}
	img, err := picture.DecodeContext(ctx, data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return img, nil
}

// A classifier sorts pixels into free and not, and counts those that deserve a warning.
type classifier struct {
	metadata
	freeGrey, graded, transparent int
}

func (c *classifier) isFree(pixel color.RGBA64) bool {
	if pixel.A != 0xffff {
		c.transparent++
		return false
	}
	grey := (float64(pixel.R) + float64(pixel.G) + float64(pixel.B)) / (3 * 0x101)
	occupancy := (255 - grey) / 255
	if c.mode == "raw" {
		occupancy = math.Round(grey) / 100
	} else if c.negate {
		occupancy = grey / 255
	}
	free := occupancy < c.free && occupancy <= c.occupied
	switch {
	case free && grey == unknownGrey:
		c.freeGrey++
	case !free && c.mode != "trinary" && occupancy <= c.occupied:
		c.graded++
	}
	return free
}

func (c *classifier) report(d *drawing.Drawing) {
	if c.freeGrey > 0 {
		d.Warn("a free_thresh of %g makes floor of %d grey pixels that usually mean unknown; set threshold to %g to leave them out", c.free, c.freeGrey, FreeThreshold)
	}
	if c.graded > 0 {
		d.Warn("%d partly occupied pixels are taken as wall; raise threshold to walk on them", c.graded)
	}
	if c.transparent > 0 {
		d.Warn("%d transparent pixels mean unknown, and are not floor", c.transparent)
	}
}
