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

const patience = time.Minute

// A Display is an X server that lasts as long as a test.
type Display struct {
	t    testing.TB
	name string
	env  []string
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
	return &Display{t, name, append(os.Environ(), "DISPLAY="+name)}
}

// Start runs a command on the display until the test ends.
func (d *Display) Start(cmd *exec.Cmd, env ...string) {
	d.t.Helper()
	cmd.Env, cmd.Stderr = slices.Concat(d.env, env), os.Stderr
	if err := cmd.Start(); err != nil {
		d.t.Fatal(err)
	}
	d.t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
}

// Do runs xdotool with the words of a command line.
func (d *Display) Do(words string) {
	d.t.Helper()
	if out, err := d.xdotool(strings.Fields(words)...); err != nil {
		d.t.Fatalf("xdotool %s: %v: %s", words, err, out)
	}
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
	for deadline := time.Now().Add(patience); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (d *Display) xdotool(args ...string) ([]byte, error) {
	cmd := exec.Command("xdotool", args...)
	cmd.Env = d.env
	return cmd.CombinedOutput()
}
