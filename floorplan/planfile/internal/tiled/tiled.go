// Package tiled reads the orthogonal maps of the Tiled editor, as XML or JSON, in pixels.
package tiled

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"regexp"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
	"github.com/throngsim/throng/floorplan/planfile/internal/grid"
)

const (
	tileLayer   = "tilelayer"
	objectLayer = "objectgroup"
	groupLayer  = "group"

	maxLayers = 10_000
)

var errNotAMap = errors.New("this is not a Tiled map")

// Settings say which parts of a map are walls and which are floor.
type Settings struct {
	// Walls and Floors name layers or groups of layers. With neither, the walls are the layers that are named like walls.
	Walls, Floors []string
	Overrides     drawing.Overrides
	// TileShapes takes a tile's own collision shapes in place of its whole picture.
	TileShapes bool
}

// Read reads a map whose templates and tilesets are named relative to dir.
func Read(ctx context.Context, text, dir string, s Settings) (drawing.Drawing, error) {
	r := reader{ctx: ctx, Drawing: drawing.Drawing{Unit: "px"}, Settings: s, dir: dir, linked: map[string]loaded{}}
	var err error
	if r.doc, err = parse(ctx, text); err != nil {
		return r.Drawing, err
	}
	err = r.read()
	return r.Drawing, err
}

// A reader holds what one call of [Read] has learnt of a map, and what it has used of each limit.
type reader struct {
	drawing.Drawing
	Settings
	ctx           context.Context
	doc           document
	leaves        []*leaf // in step with Layers
	page          image.Rectangle
	tiles         int
	points        int
	dir           string
	linked        map[string]loaded
	linkedBytes   int64
	offeredShapes bool
}

// A leaf is a layer of tiles or objects, with what it takes from the groups around it.
type leaf struct {
	layer
	names  []string
	offset r2.Vec
	span   image.Rectangle
	cells  *grid.Grid
}

func (r *reader) read() error {
	switch doc := r.doc; {
	case doc.Orientation == "":
		return errNotAMap
	case doc.Orientation != "orthogonal":
		return fmt.Errorf("the map is %.30q, and only orthogonal maps can be read", doc.Orientation)
	case doc.TileWidth <= 0 || doc.TileHeight <= 0 || doc.Width < 0 || doc.Height < 0:
		return errors.New("the map needs a width, a height and a tile size above 0")
	}
	if err := r.flatten(r.doc.Layers, leaf{}, 0); err != nil {
		return err
	}
	if !r.doc.Infinite || r.page.Empty() {
		r.page = image.Rect(0, 0, r.doc.Width, r.doc.Height)
	}
	for _, l := range r.leaves {
		if err := cmp.Or(r.list(l), r.ctx.Err()); err != nil {
			return fmt.Errorf("layer %.40q: %w", l.Name, err)
		}
	}
	if err := r.choose(r.Walls, r.Floors); err != nil {
		return err
	}
	return r.paint(!slices.ContainsFunc(r.Layers, func(l drawing.Layer) bool { return l.Floor }))
}

func (r *reader) flatten(layers []layer, group leaf, depth int) error {
	if depth > drawing.MaxNesting {
		return fmt.Errorf("groups nest deeper than the limit of %d", drawing.MaxNesting)
	}
	for _, source := range layers {
		l := leaf{layer: source, names: append(slices.Clip(group.names), source.Name, source.Class)}
		l.offset = r2.Add(group.offset, r2.Vec{X: l.OffsetX, Y: l.OffsetY})
		var err error
		switch l.Type {
		case groupLayer:
			err = r.flatten(l.Layers, l, depth+1)
		case tileLayer, objectLayer:
			err = r.admit(&l)
		default:
			r.Warn("skipped layer %.40q, which holds neither tiles nor objects", l.Name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// admit counts a layer against the limits before any data is unpacked.
func (r *reader) admit(l *leaf) error {
	span, tiles, err := l.extent()
	r.tiles += max(tiles, span.Dx()*span.Dy())
	if err == nil && r.tiles > maxTiles {
		err = errTooManyTiles
	}
	if err != nil {
		return fmt.Errorf("layer %.40q: %w", l.Name, err)
	}
	if len(r.leaves) == maxLayers {
		return fmt.Errorf("the map has more than the limit of %d layers", maxLayers)
	}
	l.span = span
	r.page = r.page.Union(span)
	r.leaves = append(r.leaves, l)
	return nil
}

func (r *reader) list(l *leaf) (err error) {
	listed := drawing.Layer{Name: l.Name, Kind: "object layer", Count: len(l.Objects)}
	if l.Type == tileLayer {
		listed.Kind = "tile layer"
	}
	if !l.span.Empty() {
		l.cells, listed.Count, err = l.occupied(l.span)
	}
	r.Layers = append(r.Layers, listed)
	return err
}

var (
	collisionName = regexp.MustCompile(`colli[sd]|obstacle|blocked|blocking|solid`)
	wallName      = regexp.MustCompile(`walls? `)
	negatedName   = regexp.MustCompile(` (no|non|not|un|without) ?(colli|obstacle|block|solid|wall)`)
)

func (l *leaf) isNamedLike(pattern *regexp.Regexp) bool {
	like := func(p *regexp.Regexp) bool {
		return slices.ContainsFunc(l.names, func(name string) bool { return p.MatchString(drawing.Words(name)) })
	}
	return like(pattern) && !like(negatedName)
}

func (r *reader) choose(walls, floors []string) error {
	for _, name := range slices.Concat(walls, floors) {
		if !slices.ContainsFunc(r.leaves, func(l *leaf) bool { return drawing.Named(l.names, name) }) {
			return fmt.Errorf("no layer is named %.40q; the layers are %s", name, r.LayerNames())
		}
	}
	// Where a map says what collides, a layer named for walls is only their picture.
	usual := wallName
	if slices.ContainsFunc(r.leaves, func(l *leaf) bool { return l.isNamedLike(collisionName) }) {
		usual = collisionName
	}
	taken := false
	for i, l := range r.leaves {
		among := func(names []string) bool {
			return slices.ContainsFunc(names, func(name string) bool { return drawing.Named(l.names, name) })
		}
		listed := &r.Layers[i]
		listed.Floor = among(floors)
		listed.Wall = among(walls) || len(walls) == 0 && !listed.Floor && l.isNamedLike(usual)
		if role, ok := r.Overrides.Role(l.Name); ok {
			listed.Wall, listed.Floor = role == drawing.Wall, role == drawing.Floor
		}
		taken = taken || listed.Wall || listed.Floor
	}
	if len(r.leaves) == 0 {
		return errors.New("the map has no layer of tiles or objects")
	}
	if err := r.Overrides.Check(&r.Drawing); err != nil {
		return err
	}
	if !taken {
		return fmt.Errorf("no layer is named like walls or collision; set walls or floors to some of %s", r.LayerNames())
	}
	for _, listed := range r.Layers {
		if !listed.Wall && !listed.Floor {
			r.Warn("skipped layer %.40q, which is not among the walls or floors", listed.Name)
		}
	}
	return nil
}

func (r *reader) paint(wholePage bool) error {
	for _, kind := range []floorplan.Kind{floorplan.Floor, floorplan.Obstacle} {
		for i, l := range r.leaves {
			if chosen := kind == floorplan.Floor && r.Layers[i].Floor || kind == floorplan.Obstacle && r.Layers[i].Wall; !chosen {
				continue
			}
			if err := errors.Join(r.addTiles(l, kind), r.addObjects(l, kind)); err != nil {
				return err
			}
		}
	}
	if wholePage {
		r.layPage()
	}
	return nil
}

// layPage puts a floor beneath everything. That of an infinite map reaches a tile beyond any object outside it.
func (r *reader) layPage() {
	tile := r2.Vec{X: r.doc.TileWidth, Y: r.doc.TileHeight}
	corners := drawing.Scaling(tile.X, tile.Y).Move(drawing.Rectangle(float64(r.page.Min.X), float64(r.page.Min.Y), float64(r.page.Dx()), float64(r.page.Dy())))
	page := drawing.Bounds(corners)
	for _, s := range r.Plan.Shapes {
		if box := drawing.Bounds(s.Points); r.doc.Infinite && (!page.Contains(box.Min) || !page.Contains(box.Max)) {
			corners = append(corners, r2.Sub(box.Min, tile), r2.Add(box.Max, tile))
		}
	}
	if page = drawing.Bounds(corners); !page.Empty() {
		r.Plan.Shapes = slices.Insert(r.Plan.Shapes, 0, floorplan.Shape{Kind: floorplan.Floor, Points: page.Vertices()})
	}
}

// addTiles paints a layer's tiles, and leaves what lies between them as it was.
func (r *reader) addTiles(l *leaf, kind floorplan.Kind) error {
	if l.cells == nil {
		return nil
	}
	if err := r.addOddTiles(l, kind); err != nil {
		return err
	}
	patches, err := l.cells.Patches(r.ctx)
	if err != nil {
		return err
	}
	place := drawing.Translation(l.offset.X, l.offset.Y).After(drawing.Scaling(r.doc.TileWidth, r.doc.TileHeight)).
		After(drawing.Translation(float64(l.span.Min.X), float64(l.span.Min.Y)))
	for _, rings := range patches {
		for _, ring := range rings {
			place.Move(ring)
		}
		if err := r.add(kind, rings[0], rings[1:]...); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) add(kind floorplan.Kind, points []r2.Vec, holes ...[]r2.Vec) error {
	shape := floorplan.Shape{Kind: kind, Points: points}
	r.points += len(points)
	for _, hole := range holes {
		shape.Holes, r.points = append(shape.Holes, hole), r.points+len(hole)
	}
	if r.points > drawing.MaxPoints {
		return drawing.ErrTooDetailed
	}
	r.Plan.Shapes = append(r.Plan.Shapes, shape)
	return nil
}
