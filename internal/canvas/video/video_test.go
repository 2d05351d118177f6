package video

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/internal/sample"
	"github.com/throngsim/throng/internal/canvas/raster"
	"github.com/throngsim/throng/internal/fixture"
)

var small = Settings{Width: 321, Height: 181, FramesPerSecond: 20}

func blank(s Settings) *image.RGBA { return image.NewRGBA(image.Rect(0, 0, s.Width, s.Height)) }

func record(ctx context.Context, path string, s Settings, frames int, frame func(int) *image.RGBA) error {
	clip, err := Start(ctx, path, s)
	if err != nil {
		return err
	}
	defer clip.Discard()
	for i := range frames {
		if err := clip.Frame(frame(i)); err != nil {
			return err
		}
	}
	return clip.Finish()
}

func output(t *testing.T, program, options, path string, more ...string) []byte {
	t.Helper()
	arguments := append(append(strings.Fields(options), "-i", "file:"+path), more...)
	out, err := exec.Command(fixture.Program(t, program), arguments...).Output()
	if err != nil {
		t.Fatalf("%s: %v", program, err)
	}
	return out
}

func TestPlayersFindTheSizeRateLengthAndColour(t *testing.T) {
	fixture.Program(t, "ffmpeg")
	t.Chdir(t.TempDir())
	folder, name := "-y a:b %03d", `/-i <a> & 'b' $c`
	if runtime.GOOS == "windows" { // which forbids some signs in names
		folder, name = "-y a %03d", `/-i & 'b' $c`
	}
	if err := os.Mkdir(folder, 0o755); err != nil {
		t.Fatal(err)
	}
	c, orange := raster.New(400, 200, 1), canvas.Colour{R: 230, G: 159, A: 255}
	c.Clear(orange)
	frame := c.Image().SubImage(image.Rect(9, 9, 9+small.Width, 9+small.Height)).(*image.RGBA)
	for extension, want := range map[string]string{
		".mp4": "h264,320,180,yuv420p,20/1,30 1.500000", ".webm": "vp9,320,180,yuv420p,20/1,30 1.500000", ".gif": "gif,321,181,bgra,20/1,30 1.500000",
	} {
		path := folder + name + extension
		if err := record(t.Context(), path, small, 30, func(int) *image.RGBA { return frame }); err != nil {
			t.Fatal(err)
		}
		facts := output(t, "ffprobe", "-v error -count_frames -of csv=p=0 -show_entries stream=codec_name,width,height,pix_fmt,r_frame_rate,nb_read_frames:format=duration", path)
		if got := strings.Join(strings.Fields(string(facts)), " "); got != want {
			t.Errorf("%s: got %s, want %s", extension, got, want)
		}
		pixels := output(t, "ffmpeg", "-v error", path, "-frames:v", "1", "-f", "rawvideo", "-pix_fmt", "rgb24", "-")
		last := pixels[len(pixels)-3:]
		if distance(rgb(last[0])|rgb(last[1])<<8|rgb(last[2])<<16, rgb(orange.R)|rgb(orange.G)<<8) > 16*levelDistance {
			t.Errorf("%s: orange became %v", extension, last)
		}
	}
}

// checkFailure runs a recording over an old file, which must be all that is left.
func checkFailure(t *testing.T, name, want string, attempt func(path string) error) error {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte("old"), 0o644); err != nil {
		t.Fatal(err)
	}
	err := attempt(path)
	if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), name) {
		t.Errorf("got %v, want the name %s and %q", err, name, want)
	}
	left, _ := os.ReadDir(filepath.Dir(path))
	if kept, _ := os.ReadFile(path); len(left) != 1 || string(kept) != "old" {
		t.Errorf("%s: left %v", name, left)
	}
	return err
}

func blanks(t *testing.T, s Settings, frames int) func(string) error {
	return func(path string) error {
		return record(t.Context(), path, s, frames, func(int) *image.RGBA { return blank(small) })
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	_ = checkFailure(t, "a.avi", ".gif, .mp4 or .webm", blanks(t, small, 1))
	_ = checkFailure(t, "a.gif", "no frames", blanks(t, small, 0))
	for want, s := range map[string]Settings{
		"pixels a side": {Width: 1 << 30, Height: 9, FramesPerSecond: 1},
		"1 to 50":       {Width: 9, Height: 9, FramesPerSecond: 60},
		"the loss":      {Width: 9, Height: 9, FramesPerSecond: 1, Loss: -1},
		"a frame is":    {Width: 9, Height: 9, FramesPerSecond: 1},
	} {
		_ = checkFailure(t, "a.gif", want, blanks(t, s, 1))
	}
}

func TestMissingEncoderIsFoundBeforeTheFirstFrame(t *testing.T) {
	fixture.DyingFFmpeg(t, 0, "")
	lacking := checkFailure(t, "a.webm", "libvpx-vp9", blanks(t, small, 0))
	t.Setenv("PATH", t.TempDir())
	absent := checkFailure(t, "a.mp4", "record a .gif", blanks(t, small, 0))
	if !errors.Is(lacking, ErrNoFFmpeg) || !errors.Is(absent, ErrNoFFmpeg) {
		t.Errorf("got %v and %v", lacking, absent)
	}
}

func TestDyingEncoderLeavesNoFile(t *testing.T) {
	for want, ending := range map[string]struct {
		status  int
		message string
	}{
		"No space left":         {0, "No space left on device"},
		"exit status 3":         {3, ""},
		"before the last frame": {0, ""},
	} {
		t.Run(want, func(t *testing.T) {
			fixture.DyingFFmpeg(t, ending.status, ending.message)
			_ = checkFailure(t, "a.mp4", want, blanks(t, small, 50))
		})
	}
	t.Run("out of room", func(t *testing.T) {
		if runtime.GOOS == "windows" {
			t.Skip("Windows has no limit on the size of a process's files")
		}
		dir := t.TempDir()
		script := fmt.Sprintf("#!/bin/sh\ntrap '' XFSZ; ulimit -f 1; exec %q \"$@\"\n", fixture.Program(t, "ffmpeg"))
		if err := os.WriteFile(filepath.Join(dir, "ffmpeg"), []byte(script), 0o755); err != nil {
			t.Fatal(err)
		}
		t.Setenv("PATH", dir)
		_ = checkFailure(t, "a.mp4", "File too large", blanks(t, small, 50))
	})
}

func TestCancellingLeavesNoFile(t *testing.T) {
	for _, name := range []string{"a.gif", "a.mp4"} {
		if name != "a.gif" {
			fixture.Program(t, "ffmpeg")
		}
		ctx, cancel := context.WithCancel(t.Context())
		err := checkFailure(t, name, "stopped recording", func(path string) error {
			return record(ctx, path, small, 9, func(i int) *image.RGBA {
				if i == 5 {
					cancel()
				}
				return blank(small)
			})
		})
		cancel()
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}

// BenchmarkClip draws and encodes two seconds of 30,000 moving marks at 720p and 30 frames a second.
func BenchmarkClip(b *testing.B) {
	const seconds = 2
	s := Settings{Width: 1280, Height: 720, FramesPerSecond: 30, Loss: 30}
	for _, name := range []string{"clip.gif", "clip.mp4", "clip.webm"} {
		b.Run(name, func(b *testing.B) {
			path, c, crowd := filepath.Join(b.TempDir(), name), raster.New(s.Width, s.Height, 1), sample.NewCrowd(10000)
			if err := Check(b.Context(), path, s); err != nil {
				fixture.Skip(b, err.Error())
			}
			for b.Loop() {
				if err := record(b.Context(), path, s, seconds*s.FramesPerSecond, func(int) *image.RGBA {
					crowd.Step()
					crowd.Draw(c)
					return c.Image()
				}); err != nil {
					b.Fatal(err)
				}
			}
			file, err := os.Stat(path)
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/seconds, "times-length")
			b.ReportMetric(float64(file.Size())/1e6/seconds, "MB/clip-second")
		})
	}
}
