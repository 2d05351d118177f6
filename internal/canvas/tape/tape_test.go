package tape_test

import (
	"bytes"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/internal/sample"
	"github.com/throngsim/throng/internal/canvas/raster"
	"github.com/throngsim/throng/internal/canvas/tape"
)

func TestPlayingIsDrawing(t *testing.T) {
	draw := func(c canvas.Canvas) {
		sample.Everything(c)
		dots := []canvas.Circle{{Centre: r2.Vec{X: 50, Y: 50}, Radius: 20}}
		c.Dots(dots, canvas.Colour{R: 255, A: 255})
		dots[0].Radius = 40 // as callers reuse their slices
	}
	want, got := raster.New(960, 720, 1.5), raster.New(960, 720, 1.5)
	marks := tape.New(got.Size(), got.Scale())
	draw(want)
	draw(marks)
	if marks.Play(got); !bytes.Equal(got.Image().Pix, want.Image().Pix) {
		t.Error("the pictures differ")
	}
}
