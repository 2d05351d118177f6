package plotting

import (
	"image"
	"image/color"
	"math"
	"testing"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/raster"
	"github.com/throngsim/throng/internal/canvas/recorder"
)

func TestShapesLandWithYPointingUp(t *testing.T) {
	c := raster.New(120, 120, 1)
	s := New(c, canvas.Rect{X: 10, Y: 10, W: 100, H: 100})
	s.Push()
	s.Translate(vg.Point{X: 50})
	s.Rotate(math.Pi / 2)
	s.Scale(2, 2)
	var disc vg.Path
	disc.Arc(vg.Point{X: 10}, 3, 0, 2*math.Pi)
	s.Fill(disc)
	s.Pop()

	var arch vg.Path
	arch.Move(vg.Point{Y: 50})
	arch.QuadTo(vg.Point{X: 20, Y: 90}, vg.Point{X: 40, Y: 50})
	arch.Close()
	s.SetLineWidth(3)
	s.Stroke(arch)

	tile := image.NewGray(image.Rect(0, 0, 1, 1))
	s.DrawImage(vg.Rectangle{Min: vg.Point{X: 90, Y: 90}, Max: vg.Point{X: 100, Y: 100}}, tile)

	for at, inked := range map[image.Point]bool{
		{60, 90}: true, {64, 90}: true, {68, 90}: false, // the disc
		{30, 40}: true, {30, 50}: false, {30, 60}: true, // the arch
		{105, 15}: true, {95, 15}: false, // the image
	} {
		if got := c.Image().RGBAAt(at.X, at.Y); (got != color.RGBA{}) != inked {
			t.Errorf("%v is %v", at, got)
		}
	}
}

func TestCentredTextIsCentredLevelOrTurned(t *testing.T) {
	for _, rotation := range []float64{0, math.Pi / 2} {
		c := recorder.New(100, 100)
		style := text.Style{XAlign: text.XCenter, YAlign: text.YCenter, Rotation: rotation}
		Restyle(&style, canvas.Font{Size: 12, Bold: true}, canvas.Colour{A: 255})
		whole := New(c, canvas.Bounds(c)).Whole()
		whole.FillText(style, vg.Point{X: 30, Y: 40}, "Σ error")
		got := c.Texts[0]
		if centre := got.Bounds().Centre(); math.Hypot(centre.X-30, centre.Y-60) > 0.01 || !got.Font.Bold || got.Font.Turned != (rotation > 0) {
			t.Errorf("rotation %g: %+v is centred on %v", rotation, got, centre)
		}
	}
}
