package planfile

import "fmt"

// Options adjust how a file is read. The zero value gives each format's defaults.
type Options struct {
	Scale     float64  `key:"scale" label:"Scale" range:"0..1e9" slider:"0.001..100 log" group:"Import" help:"Multiplies every length, so for a picture it is the metres in a pixel; 0 keeps the source's own lengths."`
	Threshold float64  `key:"threshold" label:"Threshold" unit:"share" range:"0..1" slider:"0..1" group:"Import" help:"How dark a pixel or an SVG colour must be to make a wall; 0 takes the format's default."`
	Invert    bool     `key:"invert" label:"Light is wall" group:"Import" help:"Swaps dark and light, for plans drawn in white on black."`
	Simplify  *float64 `key:"simplify" label:"Simplify" unit:"px" range:"0..20" slider:"0..4" group:"Import" auto:"1" help:"How far a picture's walls may move when their stair-steps are straightened; 0 keeps every pixel."`
	Walls     []string `key:"walls" help:"The Tiled layers, or the SVG groups, layers, ids and colours, that are walls."`
	Floors    []string `key:"floors" help:"The Tiled layers, or the SVG groups, layers, ids and colours, that are floor; the whole page if left out."`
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
	}{{"scale", o.Scale, maxScale}, {"threshold", o.Threshold, 1}, {"simplify", o.simplifyPx(), maxSimplifyPx}} {
		if inRange := v.value >= 0 && v.value <= v.most; !inRange {
			return fmt.Errorf("%s is %g, but must be from 0 to %g", v.key, v.value, v.most)
		}
	}
	return nil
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
	return keys
}
