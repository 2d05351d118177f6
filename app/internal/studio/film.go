package studio

import (
	"context"
	"image"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/job"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/raster"
	"github.com/throngsim/throng/internal/canvas/video"
)

// A Film is the form of a clip.
type Film struct {
	video.Settings
	// Scale is the clip's pixels to a logical one.
	Scale float64
	// Panels, if there are any, are filmed in place of the whole window.
	Panels []string
}

// Size is that of a frame in logical pixels.
func (f Film) Size() r2.Vec {
	return r2.Vec{X: float64(f.Width) / f.Scale, Y: float64(f.Height) / f.Scale}
}

// NewFilm returns the usual form for a format, given as a file's extension in lower case.
func NewFilm(extension string, width, height int, scale float64) Film {
	f := Film{Settings: video.Settings{Width: width, Height: height, FramesPerSecond: 30}, Scale: scale}
	if extension == ".gif" { // which is far larger for each frame, and counts time in hundredths of a second
		f.FramesPerSecond, f.Loss = 10, 30
	}
	return f
}

// Time is when a frame is shown. It depends on no clock, so a slow machine makes the same clip.
func (f Film) Time(frame int) time.Duration {
	return time.Duration(frame) * time.Second / time.Duration(f.FramesPerSecond)
}

// Frames is how many it takes to fill a length of time.
func (f Film) Frames(length time.Duration) int {
	return max(int((length*time.Duration(f.FramesPerSecond)+time.Second-1)/time.Second), 1)
}

// Write streams so many frames to a file, which appears only if all goes well. Each is encoded
// while the next is drawn.
func (f Film) Write(ctx context.Context, path string, frames int, draw func(frame int, c canvas.Canvas) error) error {
	clip, err := video.Start(ctx, path, f.Settings)
	if err != nil {
		return err
	}
	defer clip.Discard()
	c := raster.New(f.Width, f.Height, f.Scale)
	held := image.NewRGBA(c.Image().Rect)
	encoded := func() error { return nil }
	defer func() { _ = encoded() }() // before the clip is discarded, even after a panic
	for frame := range frames {
		drawErr := draw(frame, c)
		if err := encoded(); err != nil {
			return err
		}
		if drawErr != nil {
			return drawErr
		}
		copy(held.Pix, c.Image().Pix)
		encoding := job.Go(ctx, func(context.Context, func(struct{})) (struct{}, error) { return struct{}{}, clip.Frame(held) })
		encoded = func() error { return encoding.Wait().Err }
	}
	if err := encoded(); err != nil {
		return err
	}
	return clip.Finish()
}
