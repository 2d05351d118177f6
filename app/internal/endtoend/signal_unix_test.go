//go:build unix

package endtoend

import (
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"github.com/throngsim/throng/internal/fixture"
)

// startWriting starts a command, and returns once it has begun a file in its folder.
func startWriting(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Process.Kill() })
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if entries, _ := os.ReadDir(cmd.Dir); len(entries) > 0 {
			if info, err := entries[0].Info(); err == nil && info.Size() > 0 {
				return
			}
		}
	}
	t.Fatal("no file was begun")
}

func TestASignalLeavesNoPartialFile(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGHUP, syscall.SIGTERM, syscall.SIGINT} {
		cmd, env := self(t, "throng", t.TempDir(), "run", "prr-1", "--ticks", "1000000000", "--csv", "ticks.csv")
		cmd.Env = env
		startWriting(t, cmd)
		if err := cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		_ = cmd.Wait()
		if left, _ := os.ReadDir(cmd.Dir); len(left) > 0 || cmd.ProcessState.ExitCode() != 1 {
			t.Errorf("%v: %v, leaving %v", signal, cmd.ProcessState, left)
		}
	}
}

func TestARunUnderNohupOutlivesItsTerminal(t *testing.T) {
	plain, env := self(t, "throng", t.TempDir(), "run", "prr-1", "--ticks", "1500", "--csv", "ticks.csv")
	cmd := exec.Command(fixture.Program(t, "nohup"), plain.Args...)
	cmd.Dir, cmd.Env = plain.Dir, env
	startWriting(t, cmd)
	if err := cmd.Process.Signal(syscall.SIGHUP); err != nil {
		t.Fatal(err)
	}
	err := cmd.Wait()
	if left, _ := os.ReadDir(cmd.Dir); err != nil || len(left) != 1 || left[0].Name() != "ticks.csv" {
		t.Errorf("%v, leaving %v", err, left)
	}
}
