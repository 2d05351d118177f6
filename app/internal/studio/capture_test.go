package studio

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/desk/desktest"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/canvas/export"
	"github.com/throngsim/throng/internal/canvas/raster"
	"github.com/throngsim/throng/internal/fixture"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// A sitter is a user at a whole window that has the small world open.
type sitter struct {
	*desktest.User
	studio *Studio
}

func sit(t *testing.T, width, height float64) *sitter {
	t.Helper()
	s := New(t.Context(), scenario.Builtin())
	u := desktest.Sit(t, s.Desk, width, height)
	t.Cleanup(s.Close)
	u.Window = s.Frame
	u.Start(desktest.Small(t))
	return &sitter{u, s}
}

// A photographer is a sitter whose captures go to an empty folder.
type photographer struct {
	*sitter
	folder string
}

func photograph(t *testing.T) photographer {
	t.Helper()
	p := photographer{sit(t, 1024, 640), t.TempDir()}
	p.studio.Folder = p.folder
	return p
}

func (p photographer) finish() {
	p.Until("the work in the background", func() bool { return !p.studio.busy() })
}

func (p photographer) files() (names []string) {
	p.finish()
	entries, _ := os.ReadDir(p.folder)
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}

// saved returns the file that a toast has announced.
func (p photographer) saved(name string) []byte {
	p.T.Helper()
	p.finish()
	path := filepath.Join(p.folder, name)
	data, err := os.ReadFile(path)
	if err != nil || !p.Toasted(path) {
		p.T.Fatalf("%v; the folder holds %q, and the toasts are %q", err, p.files(), p.Kit.Toasts())
	}
	return data
}

func (s *sitter) set(c scenario.Change) {
	s.Desk.Stage.Change(c)
	s.Send()
}

func TestScreenshotsOverwriteNothingAndHaveTheSizeAskedFor(t *testing.T) {
	p := photograph(t)
	p.Input.Keys = []ui.Key{"s"}
	p.Wait(time.Millisecond)
	p.Press("s")
	p.Click("error/save")
	p.Click("error/save/Other size or folder")
	p.Enter("picture/width", "901")
	p.Enter("picture/height", "333")
	p.Click("picture/Save")
	for name, want := range map[string][2]int{
		"throng-small-updates-1.png": {1024, 640}, "throng-small-updates-1-2.png": {1024, 640}, "throng-small-error-1.png": {901, 333},
	} {
		if c, err := png.DecodeConfig(bytes.NewReader(p.saved(name))); err != nil || [2]int{c.Width, c.Height} != want {
			t.Errorf("%s is %d × %d: %v", name, c.Width, c.Height, err)
		}
	}
}

func TestOpeningAScreenshotRestoresItsMoment(t *testing.T) {
	p := photograph(t)
	p.GoTo(10)
	p.set(scenario.Set("crowd.0.count", 60))
	p.GoTo(25)
	p.set(scenario.Set("updates.viewpoint", r2.Vec{X: 30, Y: 5})) // while paused, so no tick has run with it
	p.Click("overlay/Mesh")
	p.Input.Pointer, p.Input.Wheel = p.Find("client-1/map"), r2.Vec{Y: 2}
	p.Send()
	p.Desk.Stage.Avatar = 95
	p.Press("t", "s")
	first := p.saved("throng-small-updates-25.png")

	other := photograph(t)
	other.Press("3")
	other.Input.Dropped = []string{filepath.Join(p.folder, "throng-small-updates-25.png")}
	other.Until("the moment", func() bool { return other.Now().Tick == 25 })
	if other.Now().Digest != p.Now().Digest || other.Desk.Player().Playing() {
		t.Error("it is another run, or is not paused")
	}
	other.Press("s")
	if !bytes.Equal(other.saved("throng-small-updates-25.png"), first) {
		t.Error("a screenshot of the restored moment is not the same file")
	}
}

func TestAScreenshotsLookMayBeNonsense(t *testing.T) {
	p := photograph(t)
	look := `{"view": "fog", "theme": 4, "camera": [0, 0, 1e308, 0], "avatar": 1000000, "client": 77, "enlarged": "x", "picks": {"client-1": "y"}}`
	payload, err := p.Desk.Player().Record().Payload("", scenario.Moment{Tick: 4, Early: 9, Look: []byte(look)})
	path := filepath.Join(p.folder, "odd.png")
	if err = errors.Join(err, export.Write(path, export.Page{Width: 1, Height: 1, Payload: payload}, func(canvas.Canvas) {})); err != nil {
		t.Fatal(err)
	}
	p.Input.Dropped = []string{path}
	p.Until("the moment", func() bool { return p.Now().Tick == 4 })
	if !p.Sees("server") || len(p.Kit.Toasts()) > 0 {
		t.Errorf("the view is lost: %q", p.Kit.Toasts())
	}
}

func TestAwkwardNamesStayText(t *testing.T) {
	const title = `-=<a href="x">&'b'`
	p := photograph(t)
	s, err := p.Desk.Player().Record().With(scenario.Set("title", title))
	if err = errors.Join(err, p.Desk.Start(s)); err != nil {
		t.Fatal(err)
	}
	p.GoTo(12)
	for _, id := range []string{"screenshot", "screenshot/SVG", "screenshot", "screenshot/PDF", "error/save", "error/save/Data as CSV"} {
		p.Click(id)
	}
	var texts []string
	for d := xml.NewDecoder(bytes.NewReader(p.saved("throng-a-href-x-b-updates-12.svg"))); ; {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if e, ok := token.(xml.StartElement); ok && (e.Name.Local == "image" || e.Name.Local == "a") {
			t.Errorf("the SVG has an element %s", e.Name.Local)
		} else if text, ok := token.(xml.CharData); ok {
			texts = append(texts, string(text))
		}
	}
	if !slices.Contains(texts, title) {
		t.Errorf("the SVG's texts are %q", texts)
	}
	if rows, err := csv.NewReader(bytes.NewReader(p.saved("throng-a-href-x-b-error-12.csv"))).ReadAll(); err != nil || len(rows) < 13 {
		t.Errorf("the data has %d rows: %v", len(rows), err)
	}
	pdftotext := exec.CommandContext(t.Context(), fixture.Program(t, "pdftotext"), "-", "-")
	pdftotext.Stdin = bytes.NewReader(p.saved("throng-a-href-x-b-updates-12.pdf"))
	if text, err := pdftotext.Output(); err != nil || !strings.Contains(string(text), title) {
		t.Errorf("the PDF's text is %q: %v", text, err)
	}
}

// openRecord opens the Record dialog for a small clip.
func (p photographer) openRecord(format string) {
	p.Click("record")
	p.finish()
	p.Click("clip/format/" + format)
	p.Enter("clip/width", "320")
	p.Enter("clip/height", "200")
}

func (p photographer) start() {
	p.Click("clip/Start")
	p.Until("the checks", func() bool { return !p.studio.clips.checking.Busy() })
}

func TestAClipFollowsSimulatedTimeOnAnyMachine(t *testing.T) {
	var clips [][]byte
	for _, frameTime := range []time.Duration{20 * time.Millisecond, 500 * time.Millisecond} {
		p := photograph(t)
		p.openRecord("GIF")
		p.start()
		p.GoTo(1)
		for _, key := range []ui.Key{"2", "f9"} {
			p.Desk.Player().Play()
			for range time.Second / frameTime {
				p.Wait(frameTime)
			}
			p.Desk.Player().Pause()
			p.Press(key)
		}
		clips = append(clips, p.saved("throng-small-updates-1.gif"))
	}
	clip, err := gif.DecodeAll(bytes.NewReader(clips[0]))
	if err != nil {
		t.Fatal(err)
	}
	if len(clip.Image) != 20 || clip.Delay[0] != 10 || !bytes.Equal(clips[0], clips[1]) {
		t.Errorf("two seconds gave %d frames of %d0 ms, or the slow machine's differ", len(clip.Image), clip.Delay[0])
	}
}

func TestAClipCanHaveACaption(t *testing.T) {
	var clips [][]byte
	for _, caption := range []string{"FGALB", "ALB"} {
		p := photograph(t)
		p.studio.clips.marked = [2]int{1, 2}
		p.openRecord("GIF")
		p.Click("clip/caption")
		p.Type(caption)
		p.start()
		clips = append(clips, p.saved("throng-small-updates-1.gif"))
	}
	if bytes.Equal(clips[0], clips[1]) {
		t.Error("two captions gave the same clip")
	}
}

func (p photographer) markTimeline(from, to float64) {
	r, _ := p.Kit.Where("timeline")
	p.Input.Mods = ui.Shift
	p.Send()
	p.Drag(r2.Vec{X: r.X + from*r.W, Y: r.Centre().Y}, r2.Vec{X: r.X + to*r.W, Y: r.Centre().Y})
	p.Input.Mods = 0
}

func TestAMarkedRangeIsRecordedOrCancelled(t *testing.T) {
	p := photograph(t)
	p.markTimeline(0.08, 0.05)
	marked := p.studio.clips.marked
	p.openRecord("GIF")
	p.start()
	clip, err := gif.DecodeAll(bytes.NewReader(p.saved(fmt.Sprintf("throng-small-updates-%d.gif", marked[0]))))
	if err != nil || len(clip.Image) != marked[1]-marked[0] || p.Now().Tick != 1 {
		t.Fatalf("ticks %v gave the wrong number of frames, or moved the playhead: %v", marked, err)
	}
	p.studio.clips.marked = [2]int{1, 30_000}
	p.openRecord("GIF")
	p.start()
	p.Until("some progress", func() bool { return p.studio.clips.rendering.SoFar().share > 0 })
	p.Click("clip/progress/cancel")
	if files := p.files(); len(files) != 1 || !p.Toasted("cancelled") {
		t.Errorf("the folder holds %q, and the toasts are %q", files, p.Kit.Toasts())
	}
}

func TestTroubleIsSaidBeforeRecordingStarts(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	p := photograph(t)
	p.Press("f9")
	p.finish()
	if _, ok := p.Screen.Find("need ffmpeg"); !ok || p.studio.clips.form.extension() != ".gif" {
		t.Error("the missing ffmpeg is not mentioned, or GIF is not offered")
	}
	p.Enter("clip/folder", filepath.Join(p.folder, "absent"))
	p.start()
	if !strings.Contains(p.studio.clips.form.problem, "does not exist") || p.studio.clips.recording != nil {
		t.Error("it records to a folder that is not there")
	}
	p.Press("escape", "s")
	if p.finish(); !p.Toasted("does not exist") {
		t.Errorf("the screenshot's toasts are %q", p.Kit.Toasts())
	}
}

func TestADyingEncoderLeavesNoFileAndTheRunGoesOn(t *testing.T) {
	fixture.DyingFFmpeg(t, 1, "No space left on device")
	p := photograph(t)
	p.markTimeline(0.05, 0.1)
	p.openRecord("MP4")
	p.start()
	if files := p.files(); len(files) > 0 || !p.Toasted("No space left") {
		t.Errorf("the folder holds %q, and the toasts are %q", files, p.Kit.Toasts())
	}
	p.Press("space")
	p.Until("the run to go on", func() bool { return p.Now().Tick > 5 })
}

func TestTheWindowDoesNotChangeTheDigest(t *testing.T) {
	s := sit(t, 1440, 900)
	s.Click("overlay/Bounding volumes") // before the inspector takes the sidebar's place
	s.Desk.Synchronous, s.Desk.Stage.Avatar = false, 3
	s.Press("space")
	for i, key := range []ui.Key{"2", "3", "4", "1"} {
		s.Press(key)
		s.Until("ten more ticks", func() bool { return s.Now().Tick > 10*(i+1) })
	}
	alone, err := scenario.Parse(scenario.Builtin(), "small", "", fmt.Sprint("ticks = ", s.Now().Tick, desktest.SmallWorld))
	if err != nil {
		t.Fatal(err)
	}
	if run, err := sim.Complete(t.Context(), alone); err != nil || run.Digest() != s.Now().Digest {
		t.Errorf("the digests differ: %v", err)
	}
}

func TestPresentationModeIsLargerAndStillTidy(t *testing.T) {
	s := sit(t, 1920, 1080)
	before, _ := s.Screen.Find("Overall error")
	s.Press("f5")
	if after, _ := s.Screen.Find("Overall error"); after.Font.Size < 1.5*before.Font.Size || s.Sees("updates.per_tick") || !s.Desk.Stage.Presenting {
		t.Errorf("the title went from %v to %v, or the sidebar stayed", before.Font.Size, after.Font.Size)
	}
	for _, name := range []string{"Plan", "Voice", "Servers", "Updates"} {
		s.ClickAt(r2.Scale(s.Desk.Magnification(), s.Find("views/"+name)))
		if s.Desk.Stage.View != strings.ToLower(name) || len(s.Screen.Overlaps()) > 0 {
			t.Errorf("%s is not on show, or has overlaps: %v", name, s.Screen.Overlaps())
		}
	}
	if s.Press("escape"); s.Desk.Stage.Presenting {
		t.Error("Escape did not leave")
	}
}

// A screenshot goes by way of a twin and a tape, and a clip does not.
func TestAScreenshotMatchesTheFrameInEveryView(t *testing.T) {
	p := photograph(t)
	p.GoTo(12)
	for i, name := range []string{"updates", "servers", "voice", "plan"} {
		p.Input.Pointer = desk.NoInput.Pointer
		p.Wait(time.Minute) // for the toasts to go
		p.Press(ui.Key(fmt.Sprint(i + 1)))
		frame := raster.New(1024, 640, 1)
		p.Desk.Frame(p.Input, frame)
		p.Press("s")
		picture, err := png.Decode(bytes.NewReader(p.saved("throng-small-" + name + "-12.png")))
		if err != nil || !bytes.Equal(picture.(*image.RGBA).Pix, frame.Image().Pix) {
			t.Errorf("%s differs: %v", name, err)
		}
	}
}

func TestNoCaptureReplacesAFile(t *testing.T) {
	const mine = "seed = 3\n"
	p := photograph(t)
	taken := []string{"throng-small-updates-1.png", "throng-small-updates-1.gif", "throng-small-error-1.csv"}
	for _, name := range taken {
		if err := os.WriteFile(filepath.Join(p.folder, name), []byte(mine), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	p.Press("s")
	p.Click("error/save")
	p.Click("error/save/Data as CSV")
	p.studio.clips.marked = [2]int{1, 2}
	p.openRecord("GIF")
	p.start()
	if files := p.files(); len(files) != 2*len(taken) {
		t.Errorf("the folder holds %q", files)
	}
	for _, name := range taken {
		if text, _ := os.ReadFile(filepath.Join(p.folder, name)); string(text) != mine {
			t.Errorf("%s was replaced", name)
		}
	}
}
