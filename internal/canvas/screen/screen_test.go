package screen

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/internal/sample"
	"github.com/throngsim/throng/internal/canvas/raster"
	"github.com/throngsim/throng/internal/fixture"
)

// A stage is a window that draws one frame for each job that it is sent.
type stage struct {
	jobs    chan func(*ebiten.Image)
	stopped chan struct{}
}

var window = stage{make(chan func(*ebiten.Image)), make(chan struct{})}

func (s stage) Layout(w, h int) (int, int) { return w, h }

func (s stage) Update() error {
	select {
	case <-s.stopped:
		return ebiten.Termination
	default:
		return nil
	}
}

func (s stage) Draw(frame *ebiten.Image) {
	select {
	case job := <-s.jobs:
		job(frame)
	case <-s.stopped:
	}
}

// TestMain gives Ebitengine the main goroutine, which it must have.
func TestMain(m *testing.M) {
	if os.Getenv("DISPLAY") == "" {
		os.Exit(m.Run())
	}
	status := 0
	go func() {
		status = m.Run()
		close(window.stopped)
	}()
	ebiten.SetWindowSize(1440, 900)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	if err := ebiten.RunGame(window); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(status)
}

func inFrame(tb testing.TB, job func(*ebiten.Image)) {
	tb.Helper()
	if os.Getenv("DISPLAY") == "" {
		fixture.Skip(tb, "there is no X display; run under xvfb-run")
	}
	done := make(chan struct{})
	window.jobs <- func(frame *ebiten.Image) { job(frame); close(done) }
	<-done
}

// checkAgainstRaster draws one frame with both back ends and compares every channel.
func checkAgainstRaster(t *testing.T, c *Canvas, scale float64, draw func(canvas.Canvas)) {
	t.Helper()
	want := raster.New(int(sample.Width*scale), int(sample.Height*scale), scale)
	draw(want)
	got := image.NewRGBA(want.Image().Rect)
	inFrame(t, func(*ebiten.Image) {
		frame := ebiten.NewImage(got.Rect.Dx(), got.Rect.Dy())
		defer frame.Deallocate()
		c.Begin(frame.Bounds().Size(), scale)
		draw(c)
		c.End()
		c.Show(frame)
		frame.ReadPixels(got.Pix)
	})
	const rounding = 8
	for i, value := range want.Image().Pix {
		if max(value, got.Pix[i])-min(value, got.Pix[i]) > rounding {
			x, y := i%got.Stride/4, i/got.Stride
			t.Fatalf("at scale %g pixel %d,%d is %v, want %v", scale, x, y, got.At(x, y), want.Image().At(x, y))
		}
	}
}

func TestMatchesRasterAtEveryScale(t *testing.T) {
	c := New()
	for _, scale := range []float64{1, 1, 1.25, 2} { // the second frame comes from the caches
		checkAgainstRaster(t, c, scale, sample.Everything)
	}
	checkAgainstRaster(t, c, 1, sample.NewCrowd(1000).Draw)
}

func TestCachesSurviveOverflowAndNonsense(t *testing.T) {
	checkAgainstRaster(t, New(), 1, func(c canvas.Canvas) {
		sample.Nonsense(c)
		sample.Everything(c)
		for i := range 300 {
			x, colour := float64(i), canvas.Colour{R: uint8(i), G: 200, A: 255}
			c.Fill([][]r2.Vec{{{X: x}, {X: x + 9, Y: 5 + x/20}, {X: x, Y: 20}}}, colour)
			if i%5 == 0 {
				c.Text("W", r2.Vec{X: x, Y: 200}, canvas.Font{Size: 400 + x}, canvas.Left, colour)
			}
		}
	})
}

func TestCoveredBackgroundsAndClippedMarksMatchRaster(t *testing.T) {
	c := New()
	for seed := range uint64(8) {
		checkAgainstRaster(t, c, 1+float64(seed/4), func(c canvas.Canvas) {
			r := rand.New(rand.NewPCG(seed, 0))
			place := func() canvas.Rect {
				return canvas.Rect{X: float64(r.IntN(sample.Width) - 100), Y: float64(r.IntN(sample.Height) - 100), W: float64(100 + r.IntN(300)), H: 200}
			}
			for i := range uint64(20) {
				box, clip, colour := place(), place(), canvas.Colour{R: uint8(r.Int()), G: uint8(r.Int()), A: 255 - 100*uint8(i%3/2)}
				c.Layer(seed<<8|i, clip, func(c canvas.Canvas) { c.Box(clip, float64(i%2*9), colour) })
				all := c.Clip(clip)
				colour.B = 255
				c.Box(box, float64(i%4*5), colour)
				corner := r2.Vec{X: clip.X + 1.3, Y: clip.Y + 2.1}
				c.Rings([]canvas.Circle{{Centre: corner, Radius: 4}, {Centre: corner, Radius: 90}}, 2, untinted)
				c.Lines([]canvas.Segment{{From: r2.Sub(corner, r2.Vec{X: 5, Y: 9}), To: box.Centre()}}, 3, untinted)
				c.Text("cut short", corner, canvas.Font{Size: 20}, canvas.Centre, untinted)
				c.Clip(all)
			}
		})
	}
}

func TestSwarmsOfSpecksMatchRaster(t *testing.T) {
	c := New()
	for seed, scale := range []float64{1, 1, 1.25, densestSheet} {
		checkAgainstRaster(t, c, scale, func(c canvas.Canvas) {
			r, specks := rand.New(rand.NewPCG(uint64(seed), 0)), make([]canvas.Circle, 2000)
			c.Box(canvas.Bounds(c), 0, canvas.Colour{B: 90, A: 255})
			for i := range 8 {
				for k := range specks {
					specks[k] = canvas.Circle{Centre: r2.Vec{X: float64(130+i*9)*r.Float64() - 9, Y: 300*r.Float64() - 9}, Radius: 0.5 + r.Float64()}
				}
				if i == 7 {
					specks[0].Radius, specks[1].Centre.X = math.NaN(), math.Inf(1)
				}
				c.Clip(canvas.Rect{X: float64(i / 3 * 40), W: 200, H: 250})
				colour := canvas.Colour{R: uint8(r.Int()), G: uint8(r.Int()), B: 200, A: uint8(255 - 25*i)}
				if c.Dots(specks, colour); i%4 == 1 {
					c.Rings(specks[:50], 1, colour)
					c.Box(canvas.Rect{X: float64(20 * i), W: 30, H: 99}, 0, colour)
				}
			}
		})
		if c.sheet.number == 0 {
			t.Errorf("at scale %g no sheet was used", scale)
		}
	}
}

func TestChangedPictureIsShownAgain(t *testing.T) {
	c, p := New(), &canvas.Picture{Image: image.NewRGBA(image.Rect(0, 0, 40000, 1))} // wider than any texture
	for _, shade := range []byte{100, 200} {
		copy(p.Image.Pix, slices.Repeat([]byte{shade}, len(p.Image.Pix)))
		p.Version++
		checkAgainstRaster(t, c, 1, func(c canvas.Canvas) { c.Picture(p, canvas.Bounds(c), 1) })
	}
}

// BenchmarkFrame times whole frames of a 1440 × 900 window, alternating runs of empty ones with runs
// of 10,000 avatars. Building is the part spent in this package and in handing over to Ebitengine.
func BenchmarkFrame(b *testing.B) {
	for _, marks := range []int{30000, 50000} {
		b.Run(fmt.Sprint(marks, "-marks"), func(b *testing.B) {
			c, crowd := New(), sample.NewCrowd(10000)
			crowd.Lines = marks == 50000
			var empty, full, building []time.Duration
			for b.Loop() {
				empty = append(empty, timeFrames(b, func(*ebiten.Image) {}))
				full = append(full, timeFrames(b, func(frame *ebiten.Image) {
					start := time.Now()
					c.Begin(frame.Bounds().Size(), 1)
					crowd.Draw(c)
					c.End()
					c.Show(frame)
					building = append(building, time.Since(start))
				}))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(medianMs(empty), "empty-ms")
			b.ReportMetric(medianMs(full), "frame-ms")
			b.ReportMetric(medianMs(full)/medianMs(empty), "times-empty")
			b.ReportMetric(medianMs(building), "building-ms")
		})
	}
}

// timeFrames returns the time from one frame to the next, once the pipeline is full.
func timeFrames(b *testing.B, draw func(*ebiten.Image)) time.Duration {
	const settling, timed = 2, 4
	for range settling {
		inFrame(b, draw)
	}
	start := time.Now()
	for range timed {
		inFrame(b, draw)
	}
	return time.Since(start) / timed
}

func medianMs(times []time.Duration) float64 {
	slices.Sort(times)
	return 1000 * times[len(times)/2].Seconds()
}

// BenchmarkSteadyAllocations counts what a whole frame allocates, Ebitengine and this harness included.
func BenchmarkSteadyAllocations(b *testing.B) {
	c, crowd := New(), sample.NewCrowd(10000)
	draw := func(frame *ebiten.Image) {
		c.Begin(frame.Bounds().Size(), 1)
		crowd.Draw(c)
		c.End()
		c.Show(frame)
	}
	timeFrames(b, draw)
	b.ReportAllocs()
	for b.Loop() {
		inFrame(b, draw)
	}
}
