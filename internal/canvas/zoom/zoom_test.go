package zoom_test

import (
	"bytes"
	"testing"

	"github.com/throngsim/throng/internal/canvas/internal/sample"
	"github.com/throngsim/throng/internal/canvas/raster"
	"github.com/throngsim/throng/internal/canvas/zoom"
)

func TestZoomingIsDrawingAtAHigherScale(t *testing.T) {
	want, got := raster.New(1280, 960, 2), raster.New(1280, 960, 1)
	sample.Everything(want)
	sample.Everything(&zoom.Canvas{Under: got, By: 2})
	if !bytes.Equal(got.Image().Pix, want.Image().Pix) {
		t.Error("the pictures differ")
	}
}
