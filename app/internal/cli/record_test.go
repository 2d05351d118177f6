package cli

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/fixture"
)

const everyView = `open office crowd.0.count=30 crowd.1.count=10 crowd.2.count=5 warmup_ticks=2 voice.voices=8 voice.upload_cut=0
caption -i <b> & "it's" =1
play 0.4s
view servers
wait 0.4s
view voice
wait 0.4s
view plan
click plan/tool/Door
`

func TestAClipHasTheScriptedLengthSizeAndRate(t *testing.T) {
	ffprobe, script := fixture.Program(t, "ffprobe"), tempFile(t, "a.demo", everyView)
	fixture.Program(t, "ffmpeg")
	t.Setenv("DISPLAY", "")
	t.Chdir(t.TempDir())
	for name, want := range map[string]string{
		`-y <a> & "b's".mp4`: "h264,400,250,yuv420p,10/1,22 2.200000",
		"=concat:a|b.webm":   "vp9,400,250,yuv420p,10/1,22 2.200000",
		"a.GIF":              "gif,400,250,bgra,10/1,22 2.200000",
	} {
		succeed(t, "record", script, "--size", "400x250", "--fps", "10", "-o", name)
		out, err := exec.CommandContext(t.Context(), ffprobe, "-v", "error", "-count_frames", "-of", "csv=p=0", "-show_entries",
			"stream=codec_name,width,height,pix_fmt,r_frame_rate,nb_read_frames:format=duration", "file:"+name).Output()
		if got := strings.Join(strings.Fields(string(out)), " "); err != nil || got != want {
			t.Errorf("%s: got %q, want %q: %v", name, got, want, err)
		}
	}
}

func TestRecordFailsClearlyAndLeavesNothing(t *testing.T) {
	good, late := tempFile(t, "a.demo", everyView), tempFile(t, "b.demo", everyView+"click nothing\n")
	t.Setenv("PATH", t.TempDir())
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{late, "-o", "a.gif"}, BadInput, "b.demo:10: "},
		{[]string{"hall.toml", "-o", "a.gif"}, BadInput, "'open hall.toml'"},
		{[]string{"toor", "-o", "a.gif"}, BadInput, "tour"},
		{[]string{good, "-o", "a.mp4"}, BadInput, "record a .gif"},
		{[]string{good, "-o", "a.avi"}, BadInput, "must end in"},
		{[]string{good, "-o", "a.gif", "--fps", "0"}, BadInput, "at least"},
		{[]string{good, "-o", "a.gif", "--size", "99999x9"}, BadInput, "pixels a side"},
		{[]string{good, "-o", "absent/a.gif"}, Failed, "does not exist"},
	} {
		o := invokeIn(t.Context(), append([]string{"record"}, c.args...)...)
		if left, _ := os.ReadDir("."); o.status != c.status || !strings.Contains(o.stderr, c.want) || len(left) > 0 {
			t.Errorf("%v: status %d, %q, and it left %v", c.args, o.status, o.stderr, left)
		}
	}
}

func TestAFullDiskIsReported(t *testing.T) {
	if runtime.GOOS != "linux" {
		fixture.Skip(t, "it needs /dev/full")
	}
	script, dir := tempFile(t, "a.demo", everyView), t.TempDir()
	for name, args := range map[string][]string{"a.gif": {"record", script}, "a.png": {"shot", "office", "--tick", "1"}} {
		path := filepath.Join(dir, name)
		if err := os.Symlink("/dev/full", path); err != nil {
			t.Fatal(err)
		}
		o := invokeIn(t.Context(), append(args, "--size", "400x250", "-o", path)...)
		if o.status != Failed || !strings.Contains(o.stderr, name+": no space left") {
			t.Errorf("%s: status %d, %q", name, o.status, o.stderr)
		}
	}
}

func TestAScreenshotStandsForItsScenario(t *testing.T) {
	t.Chdir(t.TempDir())
	source := []string{"office", "--seed", "7", "--ticks", "12", "--set", "warmup_ticks=2", "--set", "voice=none"}
	succeed(t, append([]string{"shot", "--view", "servers", "--tick", "9", "--theme", "light", "--avatar", "3", "--overlay", "mesh", "-o", "a.png"}, source...)...)
	succeed(t, "shot", "a.png", "-o", "b.png")
	a, _ := os.ReadFile("a.png")
	if b, err := os.ReadFile("b.png"); err != nil || !bytes.Equal(a, b) {
		t.Errorf("a shot of the shot differs: %v", err)
	}
	type result struct{ Digest string }
	if decoded[result](t, "run", "a.png") != decoded[result](t, append([]string{"run"}, source...)...) {
		t.Error("it runs to another digest")
	}
	a[bytes.Index(a, []byte("iTXt"))+60] ^= 0xff
	if o := invokeIn(t.Context(), "run", tempFile(t, "c.png", string(a))); o.status != BadInput || !strings.Contains(o.stderr, "damaged") {
		t.Errorf("a damaged one gave status %d, %q", o.status, o.stderr)
	}
}

func TestAPlainPNGIsStillAPlan(t *testing.T) {
	picture := image.NewGray(image.Rect(0, 0, 40, 30))
	draw.Draw(picture, image.Rect(5, 5, 35, 25), image.NewUniform(color.White), image.Point{}, draw.Src)
	var file strings.Builder
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	if got := decoded[struct{ Area float64 }](t, "plan", "info", tempFile(t, "a.png", file.String())); got.Area != 600 {
		t.Errorf("the area is %v", got.Area)
	}
}

func TestADemoScriptOfRelease010StillPlays(t *testing.T) {
	succeed(t, "record", filepath.Join("testdata", "release-0.1.0.demo"), "--size", "640x400", "--fps", "5", "-o", filepath.Join(t.TempDir(), "a.gif"))
}
