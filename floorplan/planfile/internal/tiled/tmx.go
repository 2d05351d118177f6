package tiled

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
	"github.com/throngsim/throng/floorplan/planfile/internal/xmltree"
)

func parseXML(ctx context.Context, text string) (document, error) {
	root, err := xmltree.Parse(ctx, text)
	if err != nil {
		return document{}, err
	}
	var t tmx
	own := t.style(root)
	doc := document{
		Orientation: root.Attr("orientation"), ObjectAlignment: own.ObjectAlignment,
		TileWidth: own.TileWidth, TileHeight: own.TileHeight, TileOffset: own.TileOffset, Tiles: own.Tiles,
	}
	if root.Name == "map" {
		doc.Width, doc.Height = t.whole(root, "width"), t.whole(root, "height")
		doc.Infinite, doc.Layers = root.Attr("infinite") == "1", t.layers(root)
	}
	for _, e := range root.Children {
		switch e.Name {
		case "tileset":
			doc.Tileset = tileset{uint32(t.whole(e, "firstgid")), e.Attr("source"), t.style(e)}
			doc.Tilesets = append(doc.Tilesets, doc.Tileset)
		case "object":
			doc.Object = new(t.object(e))
		}
	}
	return doc, t.err
}

// A tmx converts elements, and keeps the first error that it meets.
type tmx struct {
	err     error
	corners int
}

func (t *tmx) layers(parent *xmltree.Element) []layer {
	types := map[string]string{"layer": tileLayer, objectLayer: objectLayer, groupLayer: groupLayer, "imagelayer": "imagelayer"}
	var layers []layer
	for _, e := range parent.Children {
		if types[e.Name] == "" {
			continue
		}
		l := layer{
			Type: types[e.Name], Name: e.Attr("name"), Class: e.Attr("class"),
			OffsetX: t.number(e, "offsetx"), OffsetY: t.number(e, "offsety"),
		}
		if l.Type == groupLayer {
			l.Layers = t.layers(e)
		}
		if data := e.Child("data"); data != nil {
			l.Encoding = data.Attr("encoding")
			l.Compression = data.Attr("compression")
			l.chunk = t.chunk(e, data)
			for _, c := range data.Children {
				if c.Name == "chunk" {
					l.Chunks = append(l.Chunks, t.chunk(c, c))
				}
			}
		}
		l.Objects = t.objects(e)
		layers = append(layers, l)
	}
	return layers
}

func (t *tmx) objects(parent *xmltree.Element) (all []object) {
	for _, e := range parent.Children {
		if e.Name == "object" {
			all = append(all, t.object(e))
		}
	}
	return all
}

func (t *tmx) style(set *xmltree.Element) tileStyle {
	s := tileStyle{TileWidth: t.number(set, "tilewidth"), TileHeight: t.number(set, "tileheight"), ObjectAlignment: set.Attr("objectalignment")}
	for _, e := range set.Children {
		switch e.Name {
		case "tileoffset":
			s.TileOffset = r2.Vec{X: t.number(e, "x"), Y: t.number(e, "y")}
		case "tile":
			own := tile{ID: t.whole(e, "id")}
			if picture := e.Child("image"); picture != nil {
				own.ImageWidth, own.ImageHeight = t.number(picture, "width"), t.number(picture, "height")
			}
			if shapes := e.Child(objectLayer); shapes != nil {
				own.ObjectGroup.Objects = t.objects(shapes)
			}
			s.Tiles = append(s.Tiles, own)
		}
	}
	s.Tiles.sort()
	return s
}

func (t *tmx) chunk(frame, data *xmltree.Element) chunk {
	c := chunk{t.whole(frame, "x"), t.whole(frame, "y"), t.whole(frame, "width"), t.whole(frame, "height"), tileData(data.Text)}
	var gids []string
	for _, tile := range data.Children {
		if tile.Name == "tile" {
			gids = append(gids, cmp.Or(tile.Attr("gid"), "0"))
		}
	}
	if gids != nil {
		c.Data = tileData(strings.Join(gids, ","))
	}
	return c
}

func (t *tmx) object(e *xmltree.Element) object {
	optional := func(name string) *float64 {
		if e.Attr(name) == "" {
			return nil
		}
		return new(t.number(e, name))
	}
	o := object{
		X: t.number(e, "x"), Y: t.number(e, "y"), GID: uint32(t.whole(e, "gid")), Template: e.Attr("template"),
		Width: optional("width"), Height: optional("height"), Rotation: optional("rotation"),
		Ellipse: e.Child("ellipse") != nil, Capsule: e.Child("capsule") != nil, Point: e.Child("point") != nil,
		Polygon: t.points(e.Child("polygon")), Polyline: t.points(e.Child("polyline")),
	}
	if e.Child("text") != nil {
		o.Text = &struct{}{}
	}
	return o
}

func (t *tmx) points(e *xmltree.Element) []r2.Vec {
	if e == nil {
		return nil
	}
	t.corners += strings.Count(e.Attr("points"), ",")
	if t.corners > drawing.MaxPoints {
		t.err = cmp.Or(t.err, drawing.ErrTooDetailed)
	}
	points := []r2.Vec{}
	for pair := range strings.FieldsSeq(e.Attr("points")) {
		x, y, _ := strings.Cut(pair, ",")
		if t.err != nil {
			break
		}
		points = append(points, r2.Vec{X: t.parse(e, "a point's x", x), Y: t.parse(e, "a point's y", y)})
	}
	return points
}

func (t *tmx) whole(e *xmltree.Element, name string) int {
	v := t.number(e, name)
	if v != math.Trunc(v) || math.Abs(v) > math.MaxUint32 {
		t.fail(e, name, e.Attr(name), "a whole number of 32 bits")
		return 0
	}
	return int(v)
}

func (t *tmx) number(e *xmltree.Element, name string) float64 {
	return t.parse(e, name, cmp.Or(e.Attr(name), "0"))
}

func (t *tmx) parse(e *xmltree.Element, name, text string) float64 {
	v, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
		t.fail(e, name, text, "a finite number")
		return 0
	}
	return v
}

func (t *tmx) fail(e *xmltree.Element, name, text, want string) {
	if t.err == nil {
		t.err = fmt.Errorf("line %d: %s is %.30q, but must be %s", e.Line, name, text, want)
	}
}
