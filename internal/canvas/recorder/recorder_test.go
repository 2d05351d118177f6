package recorder

import (
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
)

func TestRecordingFindsCutAndCollidingText(t *testing.T) {
	c := New(200, 100)
	write := func(text string, x, y float64) {
		c.Text(text, r2.Vec{X: x, Y: y}, canvas.Font{Size: 12}, canvas.Left, canvas.Colour{})
	}
	write("Save", 10, 10)
	write("Save as", 20, 14)
	c.Layer(1, canvas.Rect{Y: 50, W: 30, H: 50}, func(inner canvas.Canvas) {
		inner.Clip(canvas.Bounds(inner))
		write("too long for the layer", 0, 60)
	})
	write("after the layer", 100, 60)

	if cut := c.CutOff(); len(cut) != 1 || cut[0].Text != "too long for the layer" {
		t.Errorf("cut off: %v", cut)
	}
	if pairs := c.Overlaps(); len(pairs) != 1 || pairs[0][1].Text != "Save as" {
		t.Errorf("overlaps: %v", pairs)
	}
	if found, ok := c.Find("Save"); !ok || found.At.X != 10 {
		t.Errorf("found %v", found)
	}
	if n := testing.AllocsPerRun(5, func() { c.Reset(); write("again", 0, 0) }); n != 0 || len(c.Texts) != 1 {
		t.Errorf("a second frame made %g allocations and holds %d texts", n, len(c.Texts))
	}
}
