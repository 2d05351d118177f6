package endtoend

import (
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// TestTheReadmesCommandsWork runs each in turn, in one empty folder and with no display.
func TestTheReadmesCommandsWork(t *testing.T) {
	readme, err := os.ReadFile("../../../README.md")
	if err != nil {
		t.Fatal(err)
	}
	commands := regexp.MustCompile(`(?m)^(?:go run \.|throng)( [^#\r\n]*)?(?:#.*)?\r?$`).FindAllStringSubmatch(string(readme), -1)
	if len(commands) < 5 {
		t.Fatalf("found only %d commands", len(commands))
	}
	dir := t.TempDir()
	for _, command := range commands {
		args := strings.Fields(command[1])
		cmd, env := self(t, "throng", dir, args...)
		if len(args) == 0 && runtime.GOOS != "linux" { // elsewhere there is always a display
			continue
		}
		cmd.Env = slices.Concat(os.Environ(), env, []string{"DISPLAY=", "WAYLAND_DISPLAY="})
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("%s: %v\n%s", command[0], err, out)
		}
		if i := slices.Index(args, "-o"); i >= 0 {
			if _, err := os.Stat(dir + "/" + args[i+1]); err != nil {
				t.Errorf("%s: %v", command[0], err)
			}
		}
	}
}
