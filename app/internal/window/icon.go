package window

import (
	"image"
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/raster"
	"github.com/throngsim/throng/render/theme"
)

// icon draws a ring of avatars about a viewpoint.
func icon(pixels int) image.Image {
	const side, avatars = 32, 6
	t, c := theme.Dark(), raster.New(pixels, pixels, float64(pixels)/side)
	centre := canvas.Bounds(c).Centre()
	c.Box(canvas.Bounds(c), 7, t.Surface)
	c.Dots([]canvas.Circle{{Centre: centre, Radius: 3}}, t.Map.Viewpoint)
	for i := range avatars {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / avatars)
		c.Dots([]canvas.Circle{{Centre: r2.Add(centre, r2.Vec{X: 9.5 * sin, Y: -9.5 * cos}), Radius: 3.6}}, t.Algorithm(i%3))
	}
	return c.Image()
}
