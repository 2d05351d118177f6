package planfile

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
	"github.com/throngsim/throng/floorplan/planfile/internal/dxf"
	"github.com/throngsim/throng/floorplan/planfile/internal/movingai"
	"github.com/throngsim/throng/floorplan/planfile/internal/obj"
	"github.com/throngsim/throng/floorplan/planfile/internal/radar"
	"github.com/throngsim/throng/floorplan/planfile/internal/raster"
	"github.com/throngsim/throng/floorplan/planfile/internal/ros"
	"github.com/throngsim/throng/floorplan/planfile/internal/svg"
	"github.com/throngsim/throng/floorplan/planfile/internal/tiled"
	"github.com/throngsim/throng/floorplan/planfile/internal/wkt"
	"github.com/throngsim/throng/floorplan/planfile/internal/xmltree"
	"github.com/throngsim/throng/internal/picture"
)

const (
	maxTextBytes  = 32 << 20
	maxModelBytes = 128 << 20
	maxYAMLBytes  = 64 << 10

	// midGrey is the darkness at which a pixel or a colour is wall, unless the format has its own.
	midGrey = 0.5
)

type file struct {
	data []byte
	path string
}

type reader func(context.Context, file, Options) (drawing.Drawing, error)

// A format is one kind of plan file, with the keys of the [Options] that it heeds.
type format struct {
	name       string
	extensions []string
	keys       []string
	maxBytes   int64
	read       reader
}

// keys lists those that every format heeds, and some more.
func keys(more string) []string { return strings.Fields("scale close_gaps " + more) }

const (
	pictureKeys = " threshold invert simplify"
	layerKeys   = " walls floors as_wall as_floor as_nothing"
)

var formats = []format{
	{"Moving AI map", []string{".map"}, keys(""), maxTextBytes, asText(readMovingAI)},
	{"WKT", []string{".wkt"}, keys(""), maxTextBytes, asText(readWKT)},
	{"picture", []string{".png"}, keys("overview" + pictureKeys), picture.MaxBytes, readPicture(midGrey)},
	{"picture", []string{".jpg", ".jpeg"}, keys("overview upright" + pictureKeys), picture.MaxBytes, readPicture(midGrey)},
	{"PGM picture", []string{".pgm"}, keys("overview" + pictureKeys), picture.MaxBytes, readPicture(ros.FreeThreshold)},
	{"ROS map", []string{".yaml", ".yml"}, keys(pictureKeys), maxYAMLBytes, asText(readROS)},
	{"SVG drawing", []string{".svg", ".svgz"}, keys("threshold invert" + layerKeys), maxTextBytes, unpacked(asText(readSVG))},
	{"DXF drawing", []string{".dxf"}, keys(layerKeys), maxModelBytes, readDXF},
	{"Tiled map", []string{".tmx", ".tmj", ".json"}, keys("tile_shapes" + layerKeys), maxTextBytes, asText(readTiled)},
	{"OBJ model", []string{".obj"}, keys("up heights"), maxModelBytes, asText(readOBJ)},
}

// unpacked hands a reader what a file holds, if it is packed with gzip.
func unpacked(read reader) reader {
	return func(ctx context.Context, in file, o Options) (drawing.Drawing, error) {
		packed, err := gzip.NewReader(bytes.NewReader(in.data))
		if err != nil {
			return read(ctx, in, o)
		}
		if in.data, err = io.ReadAll(io.LimitReader(packed, maxTextBytes+1)); err != nil {
			return drawing.Drawing{}, errors.New("the packed file is damaged or cut short")
		}
		if len(in.data) > maxTextBytes {
			return drawing.Drawing{}, fmt.Errorf("the file unpacks to more than the limit of %d MB", maxTextBytes>>20)
		}
		return read(ctx, in, o)
	}
}

// asText hands a reader the file's decoded text and its folder.
func asText(read func(ctx context.Context, text, dir string, o Options) (drawing.Drawing, error)) reader {
	return func(ctx context.Context, in file, o Options) (drawing.Drawing, error) {
		text, err := xmltree.Decode(in.data)
		if err != nil {
			return drawing.Drawing{}, err
		}
		return read(ctx, text, filepath.Dir(in.path), o)
	}
}

func readMovingAI(ctx context.Context, text, _ string, _ Options) (drawing.Drawing, error) {
	return movingai.ReadMap(ctx, text)
}

func readWKT(ctx context.Context, text, _ string, o Options) (drawing.Drawing, error) {
	d, err := wkt.Read(ctx, text)
	var all [][]r2.Vec
	for _, s := range d.Plan.Shapes {
		all = append(all, s.Points)
	}
	const widestDegrees = 0.5
	if b := drawing.Bounds(all...); err == nil && o.Scale == 0 && r2.Norm(b.Size()) < widestDegrees && max(-b.Min.X, -b.Min.Y, b.Max.X, b.Max.Y) <= 180 {
		d.Warn("these look like degrees of longitude and latitude, which are read as metres; project them onto a plane, or for a rough answer set scale to 111000")
	}
	return d, err
}

func readPicture(threshold float64) reader {
	return func(ctx context.Context, in file, o Options) (drawing.Drawing, error) {
		img, err := picture.DecodeContext(ctx, in.data)
		if err != nil {
			return drawing.Drawing{}, err
		}
		if o.Upright {
			img = picture.Upright(img, in.data)
		}
		s := raster.Settings{Threshold: cmp.Or(o.Threshold, threshold), Invert: o.Invert, SimplifyPx: o.simplifyPx()}
		d, err := readPixels(ctx, img, in.path, s, o)
		if !o.Upright && picture.IsTurned(in.data) {
			d.Warn("viewers show this picture turned or mirrored; set upright to read it as they do")
		}
		return d, err
	}
}

// readPixels reads a picture as a radar if it has an overview, and otherwise as a drawing on paper.
func readPixels(ctx context.Context, img image.Image, path string, s raster.Settings, o Options) (d drawing.Drawing, err error) {
	byDarkness := o.Invert || o.Threshold != 0
	named := o.Overview
	if named == "" && !byDarkness {
		named = radar.Beside(path)
	}
	if named == "" || strings.EqualFold(named, "none") {
		return raster.Read(ctx, img, s)
	}
	overview, err := radar.Read(named)
	switch {
	case err != nil:
		err = fmt.Errorf("its overview, %w", err)
	case byDarkness:
		d, err = raster.Read(ctx, img, s)
	default:
		d.Plan.Shapes, err = raster.Trace(ctx, img, s.SimplifyPx, radar.IsFloor(img))
	}
	if o.Overview == "" {
		d.Warn("read as a radar, placed by %s: all that is painted is floor; invert reads it as a plain picture whose dark parts are floor", filepath.Base(named))
	}
	d.Linked = []string{named}
	overview.Place(&d, img.Bounds().Size())
	return d, err
}

func readDXF(ctx context.Context, in file, o Options) (drawing.Drawing, error) {
	return dxf.Read(ctx, in.data, dxf.Settings{Scale: o.Scale, Walls: o.Walls, Floors: o.Floors, Overrides: o.overrides()})
}

func readOBJ(ctx context.Context, text, _ string, o Options) (drawing.Drawing, error) {
	return obj.Read(ctx, text, obj.Settings{ZUp: o.Up != nil && *o.Up == "z", Heights: o.Heights, Scale: o.Scale})
}

func readROS(ctx context.Context, text, dir string, o Options) (drawing.Drawing, error) {
	return ros.Read(ctx, text, dir, raster.Settings{Threshold: o.Threshold, Invert: o.Invert, SimplifyPx: o.simplifyPx()})
}

func readTiled(ctx context.Context, text, dir string, o Options) (drawing.Drawing, error) {
	return tiled.Read(ctx, text, dir, tiled.Settings{Walls: o.Walls, Floors: o.Floors, Overrides: o.overrides(), TileShapes: o.TileShapes})
}

func readSVG(ctx context.Context, text, _ string, o Options) (drawing.Drawing, error) {
	return svg.Read(ctx, text, svg.Settings{
		Threshold: cmp.Or(o.Threshold, midGrey), Invert: o.Invert, Scale: o.Scale,
		Walls: o.Walls, Floors: o.Floors, Overrides: o.overrides(),
	})
}
