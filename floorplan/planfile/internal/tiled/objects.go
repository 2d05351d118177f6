package tiled

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
	"github.com/throngsim/throng/internal/textfile"
)

// addObjects paints a layer's closed objects as kind, and the polylines of a wall layer as walls.
func (r *reader) addObjects(l *leaf, kind floorplan.Kind) error {
	for _, o := range l.Objects {
		set, dir := r.tilesetOf(o.GID), r.dir
		if o.Template != "" {
			path := drawing.Beside(r.dir, o.Template)
			template, err := r.load(path)
			if err != nil || template.Object == nil {
				r.Warn("skipped an object in %.40q: its template, %v", l.Name, cmp.Or(err, fmt.Errorf("%s, holds no object", path)))
				continue
			}
			if o.GID == 0 {
				set, dir = template.Tileset, filepath.Dir(path)
			}
			o = o.inherit(*template.Object)
		}
		place := drawing.Translation(l.offset.X, l.offset.Y)
		var err error
		if o.GID != 0 {
			err = r.addTileObject(o, r.lookOf(o.GID, set, dir), kind, place)
		} else {
			err = r.addShape(o, kind, place, l.Name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// frame returns where an object's own position and rotation put it.
func (o object) frame() drawing.Transform {
	return drawing.Translation(o.X, o.Y).After(drawing.Rotation(orZero(o.Rotation) * math.Pi / 180))
}

func (r *reader) addShape(o object, kind floorplan.Kind, place drawing.Transform, within string) error {
	points, paint := o.outline(), kind
	if o.Polyline != nil {
		paint = floorplan.Wall
	}
	isWall := paint == floorplan.Wall && kind == floorplan.Obstacle && len(points) > 1
	if !isWall && (paint == floorplan.Wall || len(points) < 3) {
		r.Warn("skipped an object in %.40q that has no area, such as a point or text", within)
		return nil
	}
	return r.add(paint, place.After(o.frame()).Move(points))
}

// addTileObject stretches a tile to the object's size, if it has one of its own.
func (r *reader) addTileObject(o object, tile look, kind floorplan.Kind, place drawing.Transform) error {
	width, height := cmp.Or(orZero(o.Width), tile.size.X), cmp.Or(orZero(o.Height), tile.size.Y)
	at := anchor(tile.alignment)
	flip, _ := flipOf(o.GID&^transposed, tile.size)
	return r.addTile(tile, kind, place.After(o.frame()).After(drawing.Translation(-at.X*width, -at.Y*height)).
		After(drawing.Scaling(width/tile.size.X, height/tile.size.Y)).After(drawing.Translation(tile.offset.X, tile.offset.Y)).After(flip))
}

func (o object) inherit(template object) object {
	o.Width, o.Height = cmp.Or(o.Width, template.Width), cmp.Or(o.Height, template.Height)
	o.Rotation, o.GID = cmp.Or(o.Rotation, template.Rotation), cmp.Or(o.GID, template.GID)
	if !o.Ellipse && !o.Capsule && !o.Point && o.Polygon == nil && o.Polyline == nil && o.Text == nil {
		o.Ellipse = template.Ellipse
		o.Capsule = template.Capsule
		o.Point = template.Point
		o.Polygon = template.Polygon
		o.Polyline = template.Polyline
		o.Text = template.Text
	}
	return o
}

func orZero(v *float64) float64 { return *cmp.Or(v, new(0.0)) }

// outline returns an object's points about its own position, before it is turned.
func (o object) outline() []r2.Vec {
	width, height := orZero(o.Width), orZero(o.Height)
	switch {
	case o.Polygon != nil || o.Polyline != nil:
		return slices.Concat(o.Polygon, o.Polyline)
	case o.Point || o.Text != nil || width == 0 || height == 0:
		return nil
	case o.Ellipse:
		return rounded(width, height, width/2, height/2)
	case o.Capsule:
		radius := min(width, height) / 2
		return rounded(width, height, radius, radius)
	}
	return drawing.Rectangle(0, 0, width, height)
}

// rounded returns a rectangle whose corners are quarters of an ellipse.
func rounded(width, height, radiusX, radiusY float64) []r2.Vec {
	const stepsPerCorner = 8
	centres := drawing.Rectangle(radiusX, radiusY, width-2*radiusX, height-2*radiusY)
	var ring []r2.Vec
	for corner, centre := range centres {
		for step := range stepsPerCorner + 1 {
			sin, cos := math.Sincos((float64(corner+2) + float64(step)/stepsPerCorner) * math.Pi / 2)
			ring = append(ring, r2.Vec{X: centre.X + radiusX*cos, Y: centre.Y + radiusY*sin})
		}
	}
	return slices.Compact(ring)
}

// anchor returns where a tile object's position lies within it, as shares of its size.
func anchor(alignment string) r2.Vec {
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
	}
	share := func(low, high string) float64 {
		switch {
		case strings.Contains(alignment, low):
			return 0
		case strings.Contains(alignment, high):
			return 1
		}
		return 0.5
	}
	return r2.Vec{X: share("left", "right"), Y: share("top", "bottom")}
}

// maxLinkedBytes bounds a map's templates and tilesets together.
const maxLinkedBytes = 32 << 20

type loaded struct {
	doc document
	err error
}

// load reads a template or a tileset, once.
func (r *reader) load(path string) (document, error) {
	if l, ok := r.linked[path]; ok {
		return l.doc, l.err
	}
	r.Linked = append(r.Linked, path)
	var l loaded
	var text string
	if text, l.err = textfile.Read(path, maxLinkedBytes-r.linkedBytes); l.err == nil {
		r.linkedBytes += int64(len(text))
		if l.doc, l.err = parse(r.ctx, text); l.err != nil {
			l.err = fmt.Errorf("%s: %w", path, l.err)
		}
	}
	r.linked[path] = l
	return l.doc, l.err
}
