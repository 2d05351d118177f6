package endtoend

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/throngsim/throng/app/internal/window/xtest"
)

// differing returns the share of pixels that differ by more than anti-aliasing explains.
func differing(t *testing.T, a, b []byte) float64 {
	t.Helper()
	const tolerance = 48 << 8
	decode := func(data []byte) image.Image {
		picture, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		return picture
	}
	p, q, count := decode(a), decode(b), 0
	size := p.Bounds().Size()
	for y := range size.Y {
		for x := range size.X {
			r1, g1, b1, _ := p.At(x, y).RGBA()
			r2, g2, b2, _ := q.At(x, y).RGBA()
			if max(max(r1, r2)-min(r1, r2), max(g1, g2)-min(g1, g2), max(b1, b2)-min(b1, b2)) > tolerance {
				count++
			}
		}
	}
	return float64(count) / float64(size.X*size.Y)
}

func TestTheRealWindowMatchesShotInEveryView(t *testing.T) {
	display, dir := xtest.Open(t, "1024x640"), t.TempDir()
	shot := func(name string, args ...string) []byte {
		cmd, env := self(t, "throng", dir, append([]string{"shot", "--size", "1024x640", "-o", name}, args...)...)
		cmd.Env = env // with no display
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		data, _ := os.ReadFile(filepath.Join(dir, name))
		return data
	}
	shot("shot.png", "--tick", "30", "--set", "crowd.0.count=500", "--set", "voice.voices=60")
	cmd, env := self(t, "throng", dir, "shot.png")
	display.Start(cmd, env...)
	display.AwaitTitle("^Conference")
	display.Do("mousemove 217 525 click 1 mousemove 2 2") // turn down the lessons
	for _, view := range [][2]string{{"1", "updates"}, {"2", "servers"}, {"3", "voice"}, {"4", "plan"}} {
		want, share := shot("view.png", "shot.png", "--view", view[1]), 0.0
		display.Do("key " + view[0])
		display.Await("the "+view[1]+" view to match", func() bool {
			share = differing(t, want, display.Picture())
			return share < 1e-4
		})
		t.Logf("%s: %.4f %% of the pixels differ", view[1], 100*share)
	}
	display.Do("key s")
	display.Await("the screenshot", func() bool {
		_, err := os.Stat(filepath.Join(dir, "throng-conference-centre-plan-30.png"))
		return err == nil
	})
}
