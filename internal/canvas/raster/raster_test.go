package raster

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/internal/sample"
)

var white = canvas.Colour{R: 255, G: 255, B: 255, A: 255}

// checkAgainstSampling compares a mark with its slow twin: a count of the points in each pixel that it holds.
func checkAgainstSampling(t *testing.T, name string, c *Canvas, holds func(r2.Vec) bool) {
	t.Helper()
	const grid, tolerance = 8, 0.16
	for y := range c.image.Rect.Dy() {
		for x := range c.image.Rect.Dx() {
			want := 0.0
			for i := range grid * grid {
				p := r2.Vec{X: float64(x) + (float64(i%grid)+0.5)/grid, Y: float64(y) + (float64(i/grid)+0.5)/grid}
				if holds(r2.Scale(1/c.Scale(), p)) {
					want += 1.0 / (grid * grid)
				}
			}
			if got := float64(c.image.RGBAAt(x, y).A) / 255; math.Abs(got-want) > tolerance {
				t.Fatalf("%s: pixel %d,%d is covered %.2f, want %.2f", name, x, y, got, want)
			}
		}
	}
	c.Clear(canvas.Colour{})
}

func TestMarksCoverWhatTheyShould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	point := func() r2.Vec { return r2.Vec{X: 40*random.Float64() - 8, Y: 40*random.Float64() - 8} }
	for range 40 {
		c := New(32, 32, 1+random.Float64())
		a, b, d := point(), point(), point()
		radius, width := 2+12*random.Float64(), 1.2+2*random.Float64()

		c.Dots([]canvas.Circle{{Centre: a, Radius: radius}}, white)
		checkAgainstSampling(t, "dot", c, func(p r2.Vec) bool { return r2.Norm(r2.Sub(p, a)) < radius })

		c.Rings([]canvas.Circle{{Centre: a, Radius: radius}}, width, white)
		checkAgainstSampling(t, "ring", c, func(p r2.Vec) bool { return math.Abs(r2.Norm(r2.Sub(p, a))-radius) < width/2 })

		c.Lines([]canvas.Segment{{From: a, To: b}}, width, white)
		checkAgainstSampling(t, "line", c, func(p r2.Vec) bool {
			along := r2.Sub(b, a)
			share := min(max(r2.Dot(r2.Sub(p, a), along)/r2.Norm2(along), 0), 1)
			return r2.Norm(r2.Sub(p, r2.Add(a, r2.Scale(share, along)))) < width/2
		})

		middle := r2.Scale(0.5, r2.Add(b, d)) // two halves, whose shared edge must not show
		c.Fill([][]r2.Vec{{a, b, middle}, {a, middle, d}}, white)
		checkAgainstSampling(t, "fill", c, func(p r2.Vec) bool {
			left := func(from, to r2.Vec) bool { return r2.Cross(r2.Sub(to, from), r2.Sub(p, from)) > 0 }
			return left(a, b) == left(b, d) && left(b, d) == left(d, a)
		})
	}
}

func TestBoxesCoverWhatTheyShould(t *testing.T) {
	r := canvas.Rect{X: -2, Y: 3, W: 17, H: 11}
	within := func(p r2.Vec, inset, radius float64) bool {
		core := r.Inset(inset+radius, inset+radius)
		return math.Hypot(max(core.X-p.X, p.X-core.Right(), 0), max(core.Y-p.Y, p.Y-core.Bottom(), 0)) <= radius
	}
	for _, radius := range []float64{0, 1, 3.3, 5.5} {
		c := New(36, 32, 2)
		c.Box(r, radius, white)
		checkAgainstSampling(t, "box", c, func(p r2.Vec) bool { return within(p, 0, radius) })
		c.Border(r, radius, 1.5, white)
		checkAgainstSampling(t, "border", c, func(p r2.Vec) bool { return within(p, 0, radius) && !within(p, 1.5, max(radius-1.5, 0)) })
	}
}

func TestTextStaysInItsBounds(t *testing.T) {
	for _, f := range []canvas.Font{{Size: 13}, {Size: 20, Bold: true, Turned: true}} {
		for _, align := range []canvas.Align{canvas.Left, canvas.Centre, canvas.Right} {
			c, at := New(400, 400, 2), r2.Vec{X: 100, Y: 100}
			c.Text("HALT", at, f, align, white)
			var inked image.Rectangle
			for i := range 400 * 400 {
				if c.image.Pix[4*i+3] > 0 {
					inked = inked.Union(image.Rect(i%400, i/400, i%400+1, i/400+1))
				}
			}
			if bounds := c.Snap(canvas.TextBounds("HALT", at, f, align)); !inked.In(bounds.Inset(-1)) || !bounds.Inset(8).In(inked) {
				t.Errorf("%+v aligned %d inks %v, but its bounds are %v", f, align, inked, bounds)
			}
		}
	}
}

func TestClipChangesNothingInsideAndHidesAllElse(t *testing.T) {
	whole, clipped := New(sample.Width, sample.Height, 1), New(sample.Width, sample.Height, 1)
	sample.Everything(whole)
	window := canvas.Rect{X: 31, Y: 20, W: 200, H: 230}
	clipped.Layer(1, window, sample.Everything)
	for y := range sample.Height {
		for x := range sample.Width {
			got, want := clipped.image.RGBAAt(x, y), whole.image.RGBAAt(x, y)
			if !image.Pt(x, y).In(whole.Snap(window)) {
				want.G, want.A = 0, 0
			}
			if got.A != want.A || math.Abs(float64(got.G)-float64(want.G)) > 3 {
				t.Fatalf("pixel %d,%d is %v, want %v", x, y, got, want)
			}
		}
	}
}

func TestLayerIsDrawnOncePerKeyAndSize(t *testing.T) {
	c, draws := New(40, 40, 1), 0
	show := func(key uint64, r canvas.Rect) {
		c.Layer(key, r, func(c canvas.Canvas) { draws++; c.Box(r, 0, white) })
	}
	show(1, canvas.Rect{W: 10, H: 10})
	show(1, canvas.Rect{X: 20, Y: 20, W: 10, H: 10})
	if draws != 1 || c.image.RGBAAt(25, 25).A != 255 || c.image.RGBAAt(15, 15).A != 0 {
		t.Errorf("a moved layer was drawn %d times or in the wrong place", draws)
	}
	show(2, canvas.Rect{W: 10, H: 10})
	show(1, canvas.Rect{W: 11, H: 10})
	if draws != 3 {
		t.Errorf("%d draws, want 3", draws)
	}
}

func TestShrunkenPictureIsAveraged(t *testing.T) {
	stripes := image.NewRGBA(image.Rect(5, 5, 45, 45))
	copy(stripes.Pix, bytes.Repeat([]byte{255, 255, 255, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255}, 400))
	c := New(10, 10, 1)
	c.Picture(&canvas.Picture{Image: stripes}, canvas.Bounds(c), 1)
	if got := c.image.RGBAAt(4, 4); got.A != 255 || got.R < 60 || got.R > 68 {
		t.Errorf("a quarter white became %v", got)
	}
}

func TestNonsenseLeavesTheCanvasUsable(t *testing.T) {
	used, fresh := New(64, 64, 1.5), New(64, 64, 1.5)
	sample.Nonsense(used)
	sample.Everything(used)
	sample.Everything(fresh)
	if !bytes.Equal(used.image.Pix, fresh.image.Pix) {
		t.Error("the next frame differs")
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	c, crowd := New(640, 360, 1), sample.NewCrowd(100)
	if n := testing.AllocsPerRun(3, func() { crowd.Step(); crowd.Draw(c) }); n != 0 {
		t.Errorf("%g allocations", n)
	}
}

// BenchmarkFrame draws 30,000 marks at 720p.
func BenchmarkFrame(b *testing.B) {
	c, crowd := New(1280, 720, 1), sample.NewCrowd(10000)
	for b.Loop() {
		crowd.Draw(c)
	}
}

// A plan's floor is filled as thousands of triangles, on small panels and large.
func TestAFanOfTrianglesShowsNoSeam(t *testing.T) {
	for _, size := range []int{200, 500, 900} {
		random, side := rand.New(rand.NewPCG(2, 2)), float64(size)
		hub := r2.Vec{X: side * random.Float64(), Y: side * random.Float64()}
		rim := func(i int) r2.Vec {
			sin, cos := math.Sincos(float64(i%301) * 2 * math.Pi / 301)
			return r2.Vec{X: side/2 + side*cos, Y: side/2 + side*sin}
		}
		var fan [][]r2.Vec
		for i := range 301 {
			fan = append(fan, []r2.Vec{hub, rim(i), rim(i + 1)})
		}
		c := New(size, size, 1)
		c.Fill(fan, white)
		if least := slices.Min(c.image.Pix); least < 250 {
			t.Errorf("at %d pixels, one is covered only %d in 255", size, least)
		}
	}
}
