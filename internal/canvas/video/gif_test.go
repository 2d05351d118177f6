package video

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	stdgif "image/gif"
	"io"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/throngsim/throng/internal/canvas/internal/sample"
	"github.com/throngsim/throng/internal/canvas/raster"
)

// playBack encodes frames, decodes them with the standard library, and gives check each as a viewer shows it.
func playBack(t *testing.T, s Settings, frames []*image.RGBA, check func(i int, shown *image.RGBA)) (size, hundredths int) {
	t.Helper()
	var file bytes.Buffer
	g := newGIF(&file, s)
	for _, frame := range frames {
		if err := g.frame(frame); err != nil {
			t.Fatal(err)
		}
	}
	if err := g.finish(); err != nil {
		t.Fatal(err)
	}
	size = file.Len()
	clip, err := stdgif.DecodeAll(&file)
	if err != nil || len(clip.Image) != len(frames) {
		t.Fatalf("cannot read back %d frames: %v", len(frames), err)
	}
	shown := image.NewRGBA(image.Rect(0, 0, s.Width, s.Height))
	for i, frame := range clip.Image {
		draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
		check(i, shown)
		hundredths += clip.Delay[i]
	}
	return size, hundredths
}

func TestFewColoursComeBackExactly(t *testing.T) {
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 0))
		s := Settings{Width: 2 + random.IntN(120), Height: 2 + random.IntN(90), FramesPerSecond: 30}
		colours := 1 + random.IntN(1+random.IntN(255))
		frames := make([]*image.RGBA, 3)
		for i := range frames {
			frames[i] = image.NewRGBA(image.Rect(0, 0, s.Width, s.Height))
			for p := range s.Width * s.Height {
				c := random.IntN(colours)
				frames[i].SetRGBA(p%s.Width, p/s.Width, color.RGBA{uint8(c % 16 * 16), uint8(c / 16 * 16), 0, 255})
			}
		}
		frames = append(frames, frames[2], frames[2], frames[0])
		_, hundredths := playBack(t, s, frames, func(i int, shown *image.RGBA) {
			if !bytes.Equal(shown.Pix, frames[i].Pix) {
				t.Fatalf("seed %d: frame %d differs", seed, i)
			}
		})
		if hundredths != 20 {
			t.Fatalf("six frames at 30 a second last %d hundredths", hundredths)
		}
	}
}

func TestLossShrinksTheFileAndLeavesNoTrails(t *testing.T) {
	const moving, still = 8, 3
	s, crowd := Settings{Width: 480, Height: 270, FramesPerSecond: 10}, sample.NewCrowd(400)
	var frames []*image.RGBA
	for i := range moving + still {
		if i < moving {
			crowd.Step()
		}
		c := raster.New(s.Width, s.Height, 0.5)
		crowd.Draw(c)
		frames = append(frames, c.Image())
	}
	sizes := map[int]int{}
	for _, s.Loss = range []int{0, 30} {
		sizes[s.Loss], _ = playBack(t, s, frames, func(i int, shown *image.RGBA) {
			limit := 16 + 2.2*float64(s.Loss) // the palette's own error, and all of the loss in one channel
			if i == len(frames)-1 {
				limit = 6 // the width of a palette cell, and a difference that is unseen
			}
			for j, want := range frames[i].Pix {
				if off := math.Abs(float64(shown.Pix[j]) - float64(want)); off > limit {
					t.Fatalf("loss %d, frame %d: a channel is off by %g", s.Loss, i, off)
				}
			}
		})
	}
	if sizes[30] > sizes[0]*3/4 {
		t.Errorf("sizes by loss: %v", sizes)
	}
}

func TestGIFReportsAFailedWrite(t *testing.T) {
	reader, closed := io.Pipe()
	_ = reader.Close()
	if err := newGIF(closed, small).frame(blank(small)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkGIFSize compares the lossy packer with compress/lzw, which packs the same frames exactly.
func BenchmarkGIFSize(b *testing.B) {
	s := Settings{Width: 960, Height: 540, FramesPerSecond: 10}
	for b.Loop() {
		var lossy, exact, library bytes.Buffer
		clips := []*gif{newGIF(&exact, s), newGIF(&lossy, s)}
		clips[1].settings.Loss = 30
		c, crowd := raster.New(s.Width, s.Height, 1), sample.NewCrowd(3000)
		for range 10 {
			crowd.Step()
			crowd.Draw(c)
			if err := errors.Join(clips[0].frame(c.Image()), clips[1].frame(c.Image())); err != nil {
				b.Fatal(err)
			}
		}
		_ = clips[0].finish() // a Buffer cannot fail
		decoded, err := stdgif.DecodeAll(&exact)
		if err != nil {
			b.Fatal(err)
		}
		_ = stdgif.EncodeAll(&library, decoded)
		b.ReportMetric(float64(library.Len())/float64(lossy.Len()), "library/ours")
	}
}
