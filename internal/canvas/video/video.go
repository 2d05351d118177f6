// Package video writes clips a frame at a time, never holding one in memory: GIF by itself, MP4 and
// WebM through the user's ffmpeg. A file appears only when it is whole. Start with [Start].
package video

import (
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"github.com/throngsim/throng/internal/safefile"
)

// The limits of a clip.
const (
	MaxSide            = 8192
	MaxFramesPerSecond = 240
	// MaxGIFFramesPerSecond is the most that browsers play at the right speed.
	MaxGIFFramesPerSecond = 50
	// MaxLoss is the highest [Settings.Loss].
	MaxLoss = 100
)

// Settings describe a clip.
type Settings struct {
	// Width and Height are in pixels. MP4 and WebM drop the last column or row of an odd size,
	// which players cannot show.
	Width, Height   int
	FramesPerSecond int
	// Loss makes a GIF smaller. It is how many levels of 255 a colour may be off by, in detail that is
	// moving; flat areas and whatever stands still stay true. About 30 goes unnoticed in a crowd.
	Loss int
}

// An encoder turns frames into the bytes of a file.
type encoder interface {
	frame(*image.RGBA) error
	finish() error
	// stop releases the encoder at any stage.
	stop()
}

// A Clip is a file being recorded. One goroutine uses it at a time.
type Clip struct {
	ctx     context.Context
	path    string
	size    image.Point
	file    *safefile.File
	encoder encoder
	frames  int
	err     error // why the clip has ended
}

var errEnded = errors.New("the recording has ended")

// Check reports what [Start] would refuse in a name or in settings, without touching the file.
// The error matches [ErrNoFFmpeg] when a GIF would work in its place.
func Check(ctx context.Context, path string, s Settings) error {
	if err := check(ctx, extension(path), s); err != nil {
		return fmt.Errorf("cannot record %s: %w", path, err)
	}
	return nil
}

func check(ctx context.Context, extension string, s Settings) error {
	format, external := formats[extension]
	fastest := MaxGIFFramesPerSecond
	if external {
		fastest = MaxFramesPerSecond
	}
	switch {
	case !external && extension != ".gif":
		return errors.New("a clip's name must end in .gif, .mp4 or .webm")
	case min(s.Width, s.Height) < 2 || max(s.Width, s.Height) > MaxSide:
		return fmt.Errorf("the size is %d × %d, but a clip has 2 to %d pixels a side", s.Width, s.Height, MaxSide)
	case s.FramesPerSecond < 1 || s.FramesPerSecond > fastest:
		return fmt.Errorf("the rate is %d frames a second, but a %s clip has 1 to %d", s.FramesPerSecond, extension, fastest)
	case s.Loss < 0 || s.Loss > MaxLoss:
		return fmt.Errorf("the loss is %d, but must be 0 to %d", s.Loss, MaxLoss)
	case external:
		return format.available(ctx)
	}
	return nil
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Start begins a clip in the format that the path's extension names. Defer [Clip.Discard], call
// [Clip.Frame] for each frame, and then [Clip.Finish]. Cancelling ctx makes both of those fail.
func Start(ctx context.Context, path string, s Settings) (*Clip, error) {
	if err := Check(ctx, path, s); err != nil {
		return nil, err
	}
	file, err := safefile.Create(path)
	if err != nil {
		return nil, err
	}
	c := &Clip{ctx: ctx, path: path, size: image.Pt(s.Width, s.Height), file: file}
	if format, external := formats[extension(path)]; !external {
		c.encoder = newGIF(file, s)
	} else if c.encoder, err = format.start(ctx, file.TempPath(), path, s); err != nil {
		file.Discard()
		return nil, err
	}
	return c, nil
}

// Frame adds an opaque picture of the clip's size, and does not keep it. An error ends the clip.
func (c *Clip) Frame(picture *image.RGBA) error {
	return c.attempt(func() error {
		if size := picture.Rect.Size(); size != c.size {
			return fmt.Errorf("cannot record %s: a frame is %d × %d in a clip of %d × %d", c.path, size.X, size.Y, c.size.X, c.size.Y)
		}
		c.frames++
		return c.encoder.frame(picture)
	})
}

// Finish waits for the encoder and puts the file at its path.
func (c *Clip) Finish() error {
	defer c.Discard()
	return c.attempt(func() error {
		if c.frames == 0 {
			return fmt.Errorf("cannot record %s: the clip has no frames", c.path)
		}
		if err := c.encoder.finish(); err != nil {
			return err
		}
		return c.file.Commit()
	})
}

// Discard stops recording and leaves no file. After Finish it does nothing.
func (c *Clip) Discard() { c.end(errEnded) }

// attempt takes a step unless the clip has ended, and ends it if the step fails.
func (c *Clip) attempt(step func() error) error {
	if c.err != nil {
		return c.err
	}
	err := c.ctx.Err()
	if err == nil {
		err = step()
	}
	if err == nil {
		return nil
	}
	if c.ctx.Err() != nil { // the cause of whatever else went wrong
		err = fmt.Errorf("stopped recording %s: %w", c.path, c.ctx.Err())
	}
	c.end(err)
	return err
}

func (c *Clip) end(why error) {
	if c.err == nil {
		c.err = why
		c.encoder.stop()
		c.file.Discard()
	}
}
