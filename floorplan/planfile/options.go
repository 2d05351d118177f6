package planfile

import (
	"errors"
	"fmt"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

// Options adjust how a file is read. The zero value gives each format's defaults.
type Options struct {
	Scale     float64  `key:"scale" label:"Scale" range:"0..1e9" slider:"0.001..100 log" group:"Import" help:"Multiplies every length, so for a picture it is the metres in a pixel; 0 keeps the source's own lengths."`
	Threshold float64  `key:"threshold" label:"Threshold" unit:"share" range:"0..1" slider:"0..1" group:"Import" help:"How dark a pixel or an SVG colour must be to make a wall; 0 takes the format's default."`
	Invert    bool     `key:"invert" label:"Light is wall" group:"Import" help:"Swaps dark and light, for plans drawn in white on black."`
	Simplify  *float64 `key:"simplify" label:"Simplify" unit:"px" range:"0..20" slider:"0..4" group:"Import" auto:"1" help:"How far a picture's walls may move when their stair-steps are straightened; 0 keeps every pixel."`
	Walls     []string `key:"walls" help:"The layers, or an SVG's groups, ids and colours, that are walls."`
	Floors    []string `key:"floors" help:"The layers, or an SVG's groups, ids and colours, that are floor; the whole page if left out."`

	AsWall    []string `key:"as_wall" items:"100000" help:"Layers, or single lines such as \"line 12\", that are walls whatever else is chosen. The import preview writes these."`
	AsFloor   []string `key:"as_floor" items:"100000" help:"Layers or single lines that are floor whatever else is chosen."`
	AsNothing []string `key:"as_nothing" items:"100000" help:"Layers or single lines that are left out whatever else is chosen."`
	CloseGaps float64  `key:"close_gaps" label:"Close gaps up to" unit:"length" range:"0..1e12" slider:"0.001..100 log" group:"Import" help:"Joins walls that come this near each other, in the plan's unit after scale."`

	TileShapes bool      `key:"tile_shapes" label:"Tiles' own shapes" group:"Import" help:"Takes a Tiled tile's own collision shapes in place of the whole tile."`
	Upright    bool      `key:"upright" label:"Upright" group:"Import" help:"Turns a JPEG as its orientation tag says, as viewers do."`
	Overview   string    `key:"overview" path:"true" help:"The overview file that places a radar picture in its game's world, or \"none\". If left out, one of the picture's name beside it is used, unless threshold or invert is set."`
	Up         *string   `key:"up" choices:"y|z" auto:"y" help:"An OBJ's vertical axis."`
	Heights    []float64 `key:"heights" help:"The lowest and highest of an OBJ's floors that are kept, in the file's units; all if left out."`
}

const (
	maxScale          = 1e9
	defaultSimplifyPx = 1.0
	maxSimplifyPx     = 20
)

// Validate reports an option that is out of range.
func (o Options) Validate() error {
	for _, v := range []struct {
		key         string
		value, most float64
	}{{"scale", o.Scale, maxScale}, {"threshold", o.Threshold, 1}, {"simplify", o.simplifyPx(), maxSimplifyPx}, {"close_gaps", o.CloseGaps, floorplan.MaxCoordinate}} {
		if inRange := v.value >= 0 && v.value <= v.most; !inRange {
			return fmt.Errorf("%s is %g, but must be from 0 to %g", v.key, v.value, v.most)
		}
	}
	if h := o.Heights; len(h) != 0 && (len(h) != 2 || !(h[0] <= h[1])) {
		return errors.New("heights must be the lowest and the highest, such as [0, 3]")
	}
	if o.Up != nil && *o.Up != "y" && *o.Up != "z" {
		return fmt.Errorf("up is %q, but must be y or z", *o.Up)
	}
	return nil
}

func (o Options) overrides() drawing.Overrides {
	return drawing.NewOverrides(o.AsWall, o.AsFloor, o.AsNothing)
}

func (o Options) simplifyPx() float64 {
	if o.Simplify == nil {
		return defaultSimplifyPx
	}
	return *o.Simplify
}

// given lists the keys of the options that are not at their defaults.
func (o Options) given() []string {
	var keys []string
	add := func(key string, set bool) {
		if set {
			keys = append(keys, key)
		}
	}
	add("scale", o.Scale != 0)
	add("threshold", o.Threshold != 0)
	add("invert", o.Invert)
	add("simplify", o.Simplify != nil)
	add("walls", len(o.Walls) > 0)
	add("floors", len(o.Floors) > 0)
	add("as_wall", len(o.AsWall) > 0)
	add("as_floor", len(o.AsFloor) > 0)
	add("as_nothing", len(o.AsNothing) > 0)
	add("tile_shapes", o.TileShapes)
	add("upright", o.Upright)
	add("overview", o.Overview != "")
	add("up", o.Up != nil)
	add("heights", len(o.Heights) > 0)
	return keys
}
