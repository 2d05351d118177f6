package video

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// ErrNoFFmpeg reports that there is no ffmpeg able to write the format.
var ErrNoFFmpeg = errors.New("MP4 and WebM need ffmpeg")

const (
	// listTimeout bounds the wait for ffmpeg's list of encoders.
	listTimeout = 20 * time.Second
	// pipeDelay bounds the wait for the pipes of a process that has ended.
	pipeDelay = time.Second
	// stderrBytes bounds what is kept of ffmpeg's error output.
	stderrBytes = 400
)

type format struct{ codec, options string }

var formats = map[string]format{
	".mp4":  {"libx264", "-preset veryfast -crf 20 -movflags +faststart -f mp4"},
	".webm": {"libvpx-vp9", "-deadline realtime -cpu-used 7 -row-mt 1 -crf 30 -b:v 0 -f webm"},
}

// toPlayable makes the size even and converts to the colours that every player takes, saying which they are.
const toPlayable = "-vf crop=trunc(iw/2)*2:trunc(ih/2)*2:0:0,scale=out_color_matrix=bt709:out_range=tv,format=yuv420p" +
	" -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv"

func command(ctx context.Context, arguments ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "ffmpeg", arguments...)
	cmd.WaitDelay = pipeDelay
	cmd.SysProcAttr = noConsole
	return cmd
}

func (f format) available(ctx context.Context) error {
	bounded, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	encoders, err := command(bounded, "-hide_banner", "-encoders").Output()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return fmt.Errorf("%w, which is not on the PATH; install it, or record a .gif", ErrNoFFmpeg)
	case err != nil:
		return fmt.Errorf("%w, which does not run (%w); record a .gif", ErrNoFFmpeg, err)
	case !bytes.Contains(encoders, []byte(" "+f.codec+" ")):
		return fmt.Errorf("%w with the %s encoder, which this one lacks; record a .gif", ErrNoFFmpeg, f.codec)
	}
	return nil
}

// An ffmpeg is a running process that reads raw frames. It belongs to one clip, and so to one goroutine.
type ffmpeg struct {
	process    *exec.Cmd
	frames     io.WriteCloser
	stderr     firstBytes
	temp, path string
}

// start has ffmpeg write to temp, which is to become path.
func (f format) start(ctx context.Context, temp, path string, s Settings) (encoder, error) {
	e := &ffmpeg{temp: temp, path: path}
	e.process = command(ctx, slices.Concat(
		strings.Fields("-hide_banner -loglevel error -xerror -y -f rawvideo -pixel_format rgba"),
		[]string{"-video_size", fmt.Sprintf("%dx%d", s.Width, s.Height), "-framerate", strconv.Itoa(s.FramesPerSecond), "-i", "pipe:0"},
		strings.Fields(toPlayable+" -c:v "+f.codec+" "+f.options),
		[]string{"file:" + temp}, // the prefix keeps a name from being read as an option or an address
	)...)
	e.process.Stderr = &e.stderr
	var err error
	if e.frames, err = e.process.StdinPipe(); err == nil {
		err = e.process.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot record %s: %w", path, err)
	}
	return e, nil
}

func (e *ffmpeg) frame(picture *image.RGBA) error {
	rows, length := picture.Rect.Dy(), 4*picture.Rect.Dx()
	if length == picture.Stride {
		rows, length = 1, rows*length
	}
	for y := range rows {
		if _, err := e.frames.Write(picture.Pix[y*picture.Stride:][:length]); err != nil {
			return cmp.Or(e.finish(), fmt.Errorf("cannot record %s: ffmpeg stopped before the last frame", e.path))
		}
	}
	return nil
}

// finish takes any message for a failure, since some versions exit with success on a full disk.
func (e *ffmpeg) finish() error {
	_ = e.frames.Close() // Wait gives the verdict
	err := e.process.Wait()
	message, _, _ := strings.Cut(strings.TrimSpace(string(e.stderr)), "\n")
	switch {
	case message != "":
		return fmt.Errorf("cannot record %s: ffmpeg failed: %s", e.path, strings.ReplaceAll(message, "file:"+e.temp, e.path))
	case err != nil:
		return fmt.Errorf("cannot record %s: ffmpeg failed: %w", e.path, err)
	}
	return nil
}

func (e *ffmpeg) stop() {
	_ = e.process.Process.Kill() // both fail harmlessly if it has finished
	_ = e.process.Wait()
}

// firstBytes keeps the start of what is written to it.
type firstBytes []byte

func (b *firstBytes) Write(p []byte) (int, error) {
	*b = append(*b, p[:min(len(p), stderrBytes-len(*b))]...)
	return len(p), nil
}
