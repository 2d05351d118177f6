package window_test

import (
	"fmt"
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
	if os.Getenv(childVariable) == "" {
		os.Exit(m.Run())
	}
	if err := window.Run(&sluggard{}); err != nil {
		fmt.Println(err)
	}
}

// A sluggard prints its input, at five frames a second.
type sluggard struct {
	buttons ui.Buttons
	quit    bool
}

func (s *sluggard) Frame(in ui.Input, _ canvas.Canvas) {
	if in.Buttons != s.buttons {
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
	}
	s.buttons, s.quit = in.Buttons, s.quit || slices.Contains(in.Keys, "ctrl+q")
}

func (s *sluggard) NeedsFrame(time.Duration) bool { return false }
func (s *sluggard) AskToClose()                   {}

func (s *sluggard) Wishes() window.Wishes {
	time.Sleep(200 * time.Millisecond)
	return window.Wishes{Title: "Sluggard", Quit: s.quit}
}

func TestASlowWindowLosesNoInput(t *testing.T) {
	display, child := xtest.Open(t, "1024x640"), exec.Command(os.Args[0])
	out, err := child.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	display.Start(child, childVariable+"=1")
	defer time.AfterFunc(2*time.Minute, func() { _ = child.Process.Kill() }).Stop()
	display.AwaitTitle("Sluggard")
	display.Do("mousemove 10 20 key r mousedown 1 mousemove 300 200 mouseup 1 key d mousemove 50 60 click 3 click 4 mousemove 0 0")
	display.Do("key --delay 0 ctrl+z ctrl+z ctrl+shift+z BackSpace BackSpace A question Return ctrl+q")
	got, _ := io.ReadAll(out)
	want := `"r"r 1@10,20 0@300,200 "d"d 2@50,60 0@50,60 wheel+1 ctrl+z ctrl+z ctrl+shift+z backspace backspace "A"a "?"? enter ctrl+q`
	if strings.TrimSpace(string(got)) != want {
		t.Errorf("the window heard\n%s\nwant\n%s", got, want)
	}
}
