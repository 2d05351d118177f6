package window_test

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/window"
	"github.com/throngsim/throng/app/internal/window/xtest"
	"github.com/throngsim/throng/internal/canvas"
)

const childVariable = "THRONG_TEST_WINDOW"

func TestMain(m *testing.M) {
	delay, err := time.ParseDuration(os.Getenv(childVariable))
	if err != nil {
		os.Exit(m.Run())
	}
	if err := window.Run(&echo{delay: delay}); err != nil {
		fmt.Println(err)
	}
}

// An echo prints its input. It draws only when it has some.
type echo struct {
	delay   time.Duration // of each frame
	buttons ui.Buttons
	quit    bool
}

func (e *echo) Frame(in ui.Input, c canvas.Canvas) {
	c.Box(canvas.Bounds(c), 0, canvas.Colour{G: 200, A: 255})
	if in.Buttons != e.buttons {
		fmt.Printf("%d@%v,%v ", in.Buttons, in.Pointer.X, in.Pointer.Y)
	}
	if in.Wheel.Y != 0 {
		fmt.Printf("wheel%+g ", in.Wheel.Y)
	}
	if in.Text != "" {
		fmt.Printf("%q", in.Text)
	}
	for _, key := range in.Keys {
		fmt.Print(key, " ")
		if key == "ctrl+v" {
			text, err := in.Clipboard.Read()
			fmt.Printf("%q %v %v ", text, err, in.Clipboard.Write(text+text))
		}
	}
	e.buttons = in.Buttons
	e.quit = e.quit || slices.Contains(in.Keys, "f10")
}

func (e *echo) NeedsFrame(time.Duration) bool { return false }
func (e *echo) AskToClose()                   {}

func (e *echo) Wishes() window.Wishes {
	time.Sleep(e.delay)
	return window.Wishes{Title: "Echo", Quit: e.quit}
}

// startEcho opens an echo. The function that it returns closes it, and checks all that it heard.
func startEcho(t *testing.T, display *xtest.Display, delay time.Duration) func(want string) {
	child := exec.Command(os.Args[0])
	out, err := child.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	display.Start(child, childVariable+"="+delay.String())
	display.AwaitTitle("Echo")
	return func(want string) {
		t.Helper()
		defer time.AfterFunc(time.Minute, func() { _ = child.Process.Kill() }).Stop()
		display.Do("key F10")
		got, _ := io.ReadAll(out)
		if string(got) != want+" f10 " {
			t.Errorf("the window heard\n%s\nwant\n%s", got, want)
		}
	}
}

func run(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	if err := cmd.Run(); err != nil {
		t.Fatalf("%s: %v", cmd.Args, err)
	}
}

func TestClicksAndTapsBetweenTwoFramesRegister(t *testing.T) {
	display := xtest.Open(t, "1024x640")
	heard := startEcho(t, display, 100*time.Millisecond)
	display.Do("mousemove 10 20 mousedown 1 mousemove 300 200 mouseup 1 mousemove 50 60 click 3 click 4")
	display.Do("key ctrl+shift+z BackSpace")
	display.DoAtOnce("key --delay 1 r A question Return")
	heard(`1@10,20 0@300,200 2@50,60 0@50,60 wheel+1 ctrl+shift+z backspace "r"r "A"a "?"? enter`)
}

func TestShortcutsInARealLayout(t *testing.T) {
	// The numbers are the keys that an American keyboard has for R, W, Z, 1 and 2. Key 37 is Ctrl.
	for layout, want := range map[string]string{
		"ru": `"к"r ctrl+w ctrl+z "1"1 "2"2`,
		"fr": `"r"r ctrl+z ctrl+w "&"1 "é"2`,
	} {
		t.Run(layout, func(t *testing.T) {
			display := xtest.Open(t, "1024x640")
			run(t, display.Command("setxkbmap", layout))
			heard := startEcho(t, display, 0)
			display.Do("key 27 37+25 37+52 10 11")
			heard(want)
		})
	}
}

func TestTheClipboardIsSharedWithOtherPrograms(t *testing.T) {
	display := xtest.Open(t, "1024x640")
	holds := func(want string) {
		display.Await("the clipboard to hold "+want, func() bool {
			text, _ := display.Command("xclip", "-out", "-selection", "clipboard").Output()
			return string(text) == want
		})
	}
	other := display.Command("xclip", "-in", "-selection", "clipboard")
	other.Stdin = strings.NewReader("大広間")
	run(t, other)
	holds("大広間")
	heard := startEcho(t, display, 0)
	display.Do("key ctrl+v")
	holds("大広間大広間")
	heard(`ctrl+v "大広間" <nil> <nil>`)
}

func TestAStillWindowIsRepaintedAfterBeingCovered(t *testing.T) {
	display := xtest.Open(t, "1024x640")
	startEcho(t, display, 0)
	isGreen := func() bool {
		picture, err := png.Decode(bytes.NewReader(display.Picture()))
		return err == nil && color.RGBAModel.Convert(picture.At(5, 100)) == color.RGBA{G: 200, A: 255}
	}
	display.Await("the first frame", isGreen)
	cover := display.Command("xlogo", "-geometry", "300x300+0+0")
	if err := cover.Start(); err != nil {
		t.Fatal(err)
	}
	display.Await("the cover", func() bool { return !isGreen() })
	_ = cover.Process.Kill()
	_ = cover.Wait()
	display.Await("the repainting", isGreen)
}
