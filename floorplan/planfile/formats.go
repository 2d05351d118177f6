package planfile

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
	"github.com/throngsim/throng/floorplan/planfile/internal/movingai"
	"github.com/throngsim/throng/floorplan/planfile/internal/raster"
	"github.com/throngsim/throng/floorplan/planfile/internal/ros"
	"github.com/throngsim/throng/floorplan/planfile/internal/svg"
	"github.com/throngsim/throng/floorplan/planfile/internal/tiled"
	"github.com/throngsim/throng/floorplan/planfile/internal/wkt"
	"github.com/throngsim/throng/floorplan/planfile/internal/xmltree"
	"github.com/throngsim/throng/internal/picture"
)

const (
	maxTextBytes = 32 << 20
	maxYAMLBytes = 64 << 10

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

var pictureKeys = []string{"scale", "threshold", "invert", "simplify"}

var formats = []format{
	{"Moving AI map", []string{".map"}, []string{"scale"}, maxTextBytes, asText(readMovingAI)},
	{"WKT", []string{".wkt"}, []string{"scale"}, maxTextBytes, asText(readWKT)},
	{"picture", []string{".png", ".jpg", ".jpeg"}, pictureKeys, picture.MaxBytes, readPicture(midGrey)},
	{"PGM picture", []string{".pgm"}, pictureKeys, picture.MaxBytes, readPicture(ros.FreeThreshold)},
	{"ROS map", []string{".yaml", ".yml"}, pictureKeys, maxYAMLBytes, asText(readROS)},
	{"SVG drawing", []string{".svg"}, []string{"scale", "threshold", "invert", "walls", "floors"}, maxTextBytes, asText(readSVG)},
	{"Tiled map", []string{".tmx", ".tmj", ".json"}, []string{"scale", "walls", "floors"}, maxTextBytes, asText(readTiled)},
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

func readWKT(ctx context.Context, text, _ string, _ Options) (drawing.Drawing, error) {
	return wkt.Read(ctx, text)
}

func readPicture(threshold float64) reader {
	return func(ctx context.Context, in file, o Options) (drawing.Drawing, error) {
		return raster.Read(ctx, in.data, raster.Settings{Threshold: cmp.Or(o.Threshold, threshold), Invert: o.Invert, SimplifyPx: o.simplifyPx()})
	}
}

func readROS(ctx context.Context, text, dir string, o Options) (drawing.Drawing, error) {
	return ros.Read(ctx, text, dir, raster.Settings{Threshold: o.Threshold, Invert: o.Invert, SimplifyPx: o.simplifyPx()})
}

func readTiled(ctx context.Context, text, dir string, o Options) (drawing.Drawing, error) {
	return tiled.Read(ctx, text, dir, o.Walls, o.Floors)
}

func readSVG(ctx context.Context, text, _ string, o Options) (drawing.Drawing, error) {
	return svg.Read(ctx, text, svg.Settings{Threshold: cmp.Or(o.Threshold, midGrey), Invert: o.Invert, Scale: o.Scale, Walls: o.Walls, Floors: o.Floors})
}
