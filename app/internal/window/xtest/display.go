// Package xtest runs a program on a private X server and works it with xdotool.
package xtest

import (
	"bufio"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/throngsim/throng/internal/fixture"
)

const timeLimit = time.Minute

// A Display is an X server that lasts as long as a test.
type Display struct {
	t    testing.TB
	name string
	env  []string

	ask, answers *os.File // pipes to and from the program that was last started
}

// Open starts a server with a screen such as "1440x900", or skips the test if Xvfb or xdotool is missing.
func Open(t testing.TB, size string) *Display {
	t.Helper()
	fixture.Program(t, "xdotool")
	server := exec.Command(fixture.Program(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", size+"x24")
	out, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	name := ":" + strings.TrimSpace(number)
	return &Display{t: t, name: name, env: append(os.Environ(), "DISPLAY="+name, "XDG_CURRENT_DESKTOP=", "WAYLAND_DISPLAY=")}
}

// Start runs the test program again on the display, until the test ends.
func (d *Display) Start(cmd *exec.Cmd, env ...string) {
	d.t.Helper()
	asked, ask := d.pipe()
	answers, answer := d.pipe()
	d.ask = ask
	d.answers = answers
	cmd.ExtraFiles = []*os.File{asked, answer}
	defer answer.Close() // so that reading ends when the program does
	cmd.Env = slices.Concat(d.env, env, []string{paceVariable + "=1"})
	cmd.Stderr = os.Stderr
	if err := cmd.Start(); err != nil {
		d.t.Fatal(err)
	}
	d.t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
}

// Command returns a command that runs another program on the display, or skips the test if that is missing.
func (d *Display) Command(program string, args ...string) *exec.Cmd {
	d.t.Helper()
	cmd := exec.CommandContext(d.t.Context(), fixture.Program(d.t, program), args...)
	cmd.Env = d.env
	return cmd
}

var verbs = strings.Fields("mousemove mousedown mouseup click key keydown keyup type")

// Do takes the steps of an xdotool command line one by one, and lets the window see each.
func (d *Display) Do(words string) {
	d.t.Helper()
	var steps []string
	verb := ""
	for word := range strings.FieldsSeq(words) {
		switch {
		case slices.Contains(verbs, word) || verb == "":
			verb = word
			steps = append(steps, word)
		case verb == "key" && steps[len(steps)-1] != verb:
			steps = append(steps, "key "+word)
		default:
			steps[len(steps)-1] += " " + word
		}
	}
	for _, step := range steps {
		d.DoAtOnce(step)
	}
}

// DoAtOnce runs a whole xdotool command line, and then waits for the window to see it.
func (d *Display) DoAtOnce(words string) {
	d.t.Helper()
	if out, err := d.xdotool(strings.Fields(words)...); err != nil {
		d.t.Fatalf("xdotool %s: %v: %s", words, err, out)
	}
	d.awaitFrame()
}

// Type types text, spaces included, and then waits for the window to see it.
func (d *Display) Type(text string) {
	d.t.Helper()
	if out, err := d.xdotool("type", text); err != nil {
		d.t.Fatalf("xdotool type %s: %v: %s", text, err, out)
	}
	d.awaitFrame()
}

// AwaitTitle waits for a window whose title matches a regular expression, and gives it the keyboard.
func (d *Display) AwaitTitle(pattern string) {
	d.t.Helper()
	d.Await("the title "+pattern, func() bool {
		_, err := d.xdotool("search", "--onlyvisible", "--name", pattern, "windowfocus")
		return err == nil
	})
}

// Picture returns the screen as a PNG, or skips the test if ffmpeg is missing.
func (d *Display) Picture() []byte {
	d.t.Helper()
	cmd := exec.Command(fixture.Program(d.t, "ffmpeg"), strings.Fields("-f x11grab -draw_mouse 0 -i "+d.name+" -frames:v 1 -c:v png -f image2pipe -")...)
	picture, err := cmd.Output()
	if err != nil {
		d.t.Fatalf("ffmpeg could not read the screen: %v", err)
	}
	return picture
}

// Await waits until done is true.
func (d *Display) Await(what string, done func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(timeLimit); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (d *Display) xdotool(args ...string) ([]byte, error) {
	return d.Command("xdotool", args...).CombinedOutput()
}
