// Package sample holds the scenes with which the back ends are tested against each other.
package sample

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
)

// Caption is drawn by [Everything]; it holds what markup and fonts get wrong.
const Caption = `<a & "b"> (it's\) =Σδ √µ 4.1× −3° → café…`

// The logical size of [Everything].
const (
	Width  = 400
	Height = 300
)

var (
	ground = canvas.Colour{R: 14, G: 17, B: 22, A: 255}
	panel  = canvas.Colour{R: 23, G: 28, B: 35, A: 255}
	floor  = canvas.Colour{R: 36, G: 46, B: 60, A: 255}
	grey   = canvas.Colour{R: 135, G: 145, B: 160, A: 255}
	white  = canvas.Colour{R: 230, G: 235, B: 242, A: 255}
	blue   = canvas.Colour{R: 86, G: 180, B: 233, A: 255}
	orange = canvas.Colour{R: 230, G: 159, A: 255}
)

func at(x, y float64) r2.Vec { return r2.Vec{X: x, Y: y} }

func circle(x, y, radius float64) canvas.Circle {
	return canvas.Circle{Centre: at(x, y), Radius: radius}
}

func star(centre r2.Vec, points int, inner, outer float64) []r2.Vec {
	corners := make([]r2.Vec, 2*points)
	for i := range corners {
		sin, cos := math.Sincos(float64(i) * math.Pi / float64(points))
		corners[i] = r2.Add(centre, r2.Scale([2]float64{outer, inner}[i%2], at(sin, -cos)))
	}
	return corners
}

// Everything uses each of a canvas's methods.
func Everything(c canvas.Canvas) {
	c.Box(canvas.Bounds(c), 0, ground)
	c.Box(canvas.Rect{X: 8, Y: 8, W: 384, H: 60}, 8, panel)
	c.Border(canvas.Rect{X: 8, Y: 8, W: 384, H: 60}, 8, 1, grey)
	c.Text(Caption, at(20, 26), canvas.Font{Size: 13}, canvas.Left, white)
	c.Text("Priority round-robin", at(200, 50), canvas.Font{Size: 14, Bold: true}, canvas.Centre, blue)
	c.Text("18,040", at(380, 50), canvas.Font{Size: 11}, canvas.Right, grey)
	c.Text("hidden", at(345, 26), canvas.Font{Size: 12}, canvas.Left, white)
	c.Box(canvas.Rect{X: 340, Y: 16, W: 44, H: 20}, 10, orange)
	c.Text("error (m)", at(12, 130), canvas.Font{Size: 12, Turned: true}, canvas.Centre, white)
	for i := range 10 {
		x := float64(i)
		c.Dots([]canvas.Circle{circle(30+x*18.3, 86, 0.6+0.7*x)}, blue)
		c.Rings([]canvas.Circle{circle(30+x*x*2+x*8, 130, 1+x*x/3)}, 1, canvas.Fade(orange, 0.7))
		c.Lines([]canvas.Segment{{From: at(250+x*12, 80), To: at(252+x*14, 84+x*2)}}, 0.5+x/3, white)
	}
	c.Polyline([]r2.Vec{at(310, 160), at(330, 120), at(350, 150), at(390, 130)}, 2, blue)
	c.Fill([][]r2.Vec{star(at(50, 175), 5, 7, 16)}, white)
	c.Fill([][]r2.Vec{{at(80, 165), at(150, 160), at(140, 190)}, {at(80, 165), at(140, 190), at(85, 188)}}, canvas.Fade(blue, 0.6))
	c.Picture(gradient(), canvas.Rect{X: 170, Y: 166, W: 120, H: 24}, 0.8)
	for _, x := range []float64{8, 138} {
		c.Layer(7, canvas.Rect{X: x, Y: 200, W: 120, H: 90}, func(c canvas.Canvas) {
			c.Fill([][]r2.Vec{star(at(x+60, 245), 9, 30, 70)}, floor)
			c.Rings([]canvas.Circle{circle(x+100, 280, 50)}, 3, canvas.Fade(blue, 0.5))
			c.Text("layer", at(x+60, 245), canvas.Font{Size: 12}, canvas.Centre, white)
		})
	}
	outer := c.Clip(canvas.Rect{X: 270, Y: 200, W: 120, H: 90})
	c.Box(canvas.Rect{X: -1e7, Y: 220, W: 2e7, H: 1e7}, 4, floor)
	c.Lines([]canvas.Segment{{From: at(330-1e8, 245-1e8), To: at(330+1e8, 245+1e8)}}, 2, orange)
	c.Rings([]canvas.Circle{circle(330, 1260, 1000)}, 2, white)
	c.Dots([]canvas.Circle{circle(390, 200, 30)}, blue)
	c.Clip(outer)
}

var swatch = canvas.Picture{Image: image.NewRGBA(image.Rect(0, 0, 60, 12))}

func gradient() *canvas.Picture {
	for y := range 12 {
		for x := range 60 {
			swatch.Image.Set(x, y, color.NRGBA{R: uint8(4 * x), G: 140, B: uint8(20 * y), A: uint8(255 - 2*x)})
		}
	}
	return &swatch
}

// Nonsense draws marks whose numbers are missing, infinite, huge, tiny or negative.
func Nonsense(c canvas.Canvas) {
	numbers := []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300, -1e300, 1e12, -5e8, 1e-300, 0, -3, 7.5, 20, 31, 55}
	random := rand.New(rand.NewPCG(1, 2))
	n := func() float64 { return numbers[max(random.IntN(len(numbers)), random.IntN(len(numbers)))] }
	rect := func() canvas.Rect { return canvas.Rect{X: n(), Y: n(), W: n(), H: n()} }
	for i := range 1000 {
		points := []r2.Vec{at(n(), n()), at(n(), n()), at(n(), n())}
		c.Clip([2]canvas.Rect{canvas.Bounds(c), rect()}[i%2])
		c.Box(rect(), n(), blue)
		c.Border(rect(), n(), n(), blue)
		c.Dots([]canvas.Circle{circle(n(), n(), n())}, blue)
		c.Rings([]canvas.Circle{circle(n(), n(), n())}, n(), blue)
		c.Lines([]canvas.Segment{{From: points[0], To: points[1]}}, n(), blue)
		c.Polyline(points[:i%4], n(), canvas.Fade(blue, 0.5))
		c.Fill([][]r2.Vec{points, points[:i%3]}, blue)
		c.Text("a\x00\xff\U000E0001\uffff", points[0], canvas.Font{Size: n(), Turned: i%3 == 0}, canvas.Right, blue)
		c.Picture([]*canvas.Picture{nil, {}, {Image: &image.RGBA{}}, &swatch}[random.IntN(4)], rect(), n())
		c.Layer(uint64(i), rect(), func(c canvas.Canvas) {
			c.Layer(0, rect(), func(c canvas.Canvas) { c.Box(rect(), 0, blue) })
		})
	}
	c.Clip(canvas.Bounds(c))
}
