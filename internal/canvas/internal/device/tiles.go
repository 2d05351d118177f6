package device

import (
	"image"
	"slices"
)

const (
	maxTiles = 256
	// canvasesOfTiles bounds a cache's pixels as a multiple of its canvas's.
	canvasesOfTiles = 3
	// tileGrain rounds sizes up, so that a tile can be reused for one of much the same size.
	tileGrain = 32
)

// Tiles keeps the most recently used images of a back end by key and size. Its zero value is ready.
// It belongs to one canvas.
type Tiles[Key comparable, Image any] struct {
	// Release, if set, is given each image that the cache lets go.
	Release func(Image)

	tiles  []tile[Key, Image] // the least recently used first
	pixels int
	round  int // how often Hold was called
}

type tile[Key comparable, Image any] struct {
	key        Key
	size, room image.Point
	image      Image
	round      int // when it was last used
}

// Hold keeps every image that Get returns from now until the next call, even beyond the cache's bounds.
func (t *Tiles[Key, Image]) Hold() { t.round++ }

// Get returns the image kept for key and size, and whether it is already drawn. If not, it is an old
// image to be drawn over or one from create, and may be larger than size.
func (t *Tiles[Key, Image]) Get(key Key, size, canvasSize image.Point, create func(image.Point) Image) (Image, bool) {
	for i := len(t.tiles) - 1; i >= 0; i-- {
		if found := t.tiles[i]; found.key == key && found.size == size {
			found.round = t.round
			t.tiles = append(slices.Delete(t.tiles, i, i+1), found)
			return found.image, true
		}
	}
	room := size.Add(image.Pt(tileGrain-1, tileGrain-1)).Div(tileGrain).Mul(tileGrain)
	budget := canvasesOfTiles * (canvasSize.X + tileGrain) * (canvasSize.Y + tileGrain)
	for len(t.tiles) >= maxTiles || len(t.tiles) > 0 && t.pixels+room.X*room.Y > budget {
		oldest := t.tiles[0]
		if t.round > 0 && oldest.round == t.round {
			break
		}
		t.tiles = slices.Delete(t.tiles, 0, 1)
		if oldest.room == room {
			t.tiles = append(t.tiles, tile[Key, Image]{key, size, room, oldest.image, t.round})
			return oldest.image, false
		}
		t.pixels -= oldest.room.X * oldest.room.Y
		if t.Release != nil {
			t.Release(oldest.image)
		}
	}
	t.tiles = append(t.tiles, tile[Key, Image]{key, size, room, create(room), t.round})
	t.pixels += room.X * room.Y
	return t.tiles[len(t.tiles)-1].image, false
}

// Forget empties the cache.
func (t *Tiles[Key, Image]) Forget() {
	for _, old := range t.tiles {
		if t.Release != nil {
			t.Release(old.image)
		}
	}
	t.tiles, t.pixels = nil, 0
}
