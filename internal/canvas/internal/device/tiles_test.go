package device

import (
	"image"
	"testing"
)

func TestTilesKeepWhatIsInUseWithinTheirBudget(t *testing.T) {
	canvasSize, held := image.Pt(320, 320), 0
	tiles := Tiles[int, image.Point]{Release: func(room image.Point) { held -= room.X * room.Y }}
	create := func(room image.Point) image.Point { held += room.X * room.Y; return room }
	for frame := range 1000 {
		if _, drawn := tiles.Get(-1, image.Pt(100, 100), canvasSize, create); drawn != (frame > 0) {
			t.Fatalf("frame %d: the steady tile's drawn is %v", frame, drawn)
		}
		size := image.Pt(1+frame*7%320, 1+frame*13%320)
		if room, drawn := tiles.Get(frame, size, canvasSize, create); drawn || room.X < size.X || room.Y < size.Y {
			t.Fatalf("frame %d: a new tile of %v got %v, drawn %v", frame, size, room, drawn)
		}
		if held > (canvasesOfTiles+1)*canvasSize.X*canvasSize.Y {
			t.Fatalf("frame %d: %d pixels are held", frame, held)
		}
	}
	if tiles.Forget(); held != 0 {
		t.Errorf("%d pixels were never released", held)
	}
}
