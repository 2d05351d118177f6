package tiled

import (
	"cmp"
	"image"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/floorplan/planfile/internal/drawing"
)

// The bits of a tile's number that flip it.
const (
	flippedInX = 1 << (31 - iota)
	flippedInY
	transposed
)

// A look is the size of a tile's picture, and its own collision shapes if it has any.
type look struct {
	size, offset r2.Vec
	shapes       []object
	alignment    string
}

func (r *reader) tilesetOf(gid uint32) tileset {
	sets := r.doc.Tilesets // ascending by first tile
	i, _ := slices.BinarySearchFunc(sets, gid&gidMask+1, func(s tileset, gid uint32) int { return cmp.Compare(s.FirstGID, gid) })
	if i == 0 {
		return tileset{}
	}
	return sets[i-1]
}

// lookOf finds a tile in a tileset that a file in dir names.
func (r *reader) lookOf(gid uint32, set tileset, dir string) look {
	id := int(gid&gidMask - set.FirstGID)
	if set.Source != "" {
		external, err := r.load(drawing.Beside(dir, set.Source))
		if err != nil {
			r.Warn("tiles are taken to be of the grid's size, and placed by their bottom-left corners, for want of their tileset, %v", err)
		}
		set.tileStyle = external.style()
	}
	l := look{
		size:   r2.Vec{X: cmp.Or(set.TileWidth, r.doc.TileWidth), Y: cmp.Or(set.TileHeight, r.doc.TileHeight)},
		offset: set.TileOffset, alignment: set.ObjectAlignment,
	}
	if i, found := slices.BinarySearchFunc(set.Tiles, id, func(t tile, id int) int { return t.ID - id }); found {
		own := set.Tiles[i]
		l.size = r2.Vec{X: cmp.Or(own.ImageWidth, l.size.X), Y: cmp.Or(own.ImageHeight, l.size.Y)}
		l.shapes = own.ObjectGroup.Objects
	}
	if len(l.shapes) > 0 && !r.TileShapes && !r.offeredShapes {
		r.offeredShapes = true
		r.Warn("tiles that have collision shapes of their own are taken whole; set tile_shapes to take those shapes")
	}
	if !r.TileShapes {
		l.shapes = nil
	}
	return l
}

// addOddTiles paints the tiles that are larger than their cells or have shapes of their own, and
// takes the latter out of the layer's cells.
func (r *reader) addOddTiles(l *leaf, kind floorplan.Kind) error {
	var firstErr error
	looks := map[uint32]look{}
	err := l.eachTile(func(cell image.Point, gid uint32) {
		tile, known := looks[gid]
		if !known {
			tile = r.lookOf(gid, r.tilesetOf(gid), r.dir)
			looks[gid] = tile
		}
		if firstErr != nil || tile.shapes == nil && tile.size.X <= r.doc.TileWidth && tile.size.Y <= r.doc.TileHeight {
			return
		}
		if tile.shapes != nil {
			l.cells.Free[(cell.Y-l.span.Min.Y)*l.cells.Width+cell.X-l.span.Min.X] = false
		}
		flip, size := flipOf(gid, tile.size)
		corner := r2.Add(r2.Add(l.offset, tile.offset), r2.Vec{X: float64(cell.X) * r.doc.TileWidth, Y: float64(cell.Y+1)*r.doc.TileHeight - size.Y})
		firstErr = r.addTile(tile, kind, drawing.Translation(corner.X, corner.Y).After(flip))
	})
	return cmp.Or(err, firstErr)
}

// flipOf returns how a tile's bits turn it within its own box, and the size of that box.
func flipOf(gid uint32, size r2.Vec) (drawing.Transform, r2.Vec) {
	flip := drawing.Identity
	if gid&transposed != 0 {
		flip, size = drawing.Transform{B: 1, C: 1}, r2.Vec{X: size.Y, Y: size.X}
	}
	if gid&flippedInX != 0 {
		flip = drawing.Transform{A: -1, D: 1, E: size.X}.After(flip)
	}
	if gid&flippedInY != 0 {
		flip = drawing.Transform{A: 1, D: -1, F: size.Y}.After(flip)
	}
	return flip, size
}

// addTile paints a tile's shapes, or else its whole picture.
func (r *reader) addTile(tile look, kind floorplan.Kind, place drawing.Transform) error {
	if tile.shapes == nil {
		return r.add(kind, place.Move(drawing.Rectangle(0, 0, tile.size.X, tile.size.Y)))
	}
	for _, o := range tile.shapes {
		if err := r.addShape(o, kind, place, "a tileset"); err != nil {
			return err
		}
	}
	return nil
}
