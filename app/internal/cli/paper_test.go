package cli

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/sim"
)

func TestPaperWritesThePageThatItPrints(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "folder")
	printed := succeed(t, "paper", "fgalb", "--seeds", "1", "--set", "ticks=20", "-o", dir)
	page, err := os.ReadFile(filepath.Join(dir, "index.html"))
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{sim.Version, "seed 1, ticks=20", "holds however it is read", "fgalb-3", "FGALB saturates at iteration", "within a tenth"} {
		if !strings.Contains(printed, text) || !strings.Contains(string(page), text) {
			t.Errorf("the terminal or the page lacks %q", text)
		}
	}
}

func TestPaperRefusesBadInputBeforeItRuns(t *testing.T) {
	dir, file := filepath.Join(t.TempDir(), "out"), tempFile(t, "taken", "")
	for want, args := range map[string][]string{
		"choose from prr, fgalb, asc": {"paper", "fgalbb", "-o", dir},
		"not 0":                       {"paper", "--seeds", "0", "-o", dir},
		"not 1001":                    {"paper", "--seeds", "1001", "-o", dir},
		"no option \"x\"":             {"paper", "--set", "reading.loads=x", "-o", dir},
		"write KEY=VALUE":             {"paper", "--set", "ticks", "-o", dir},
		"cannot make the folder":      {"paper", "-o", file},
	} {
		if o := invokeIn(t.Context(), args...); o.status != BadInput || !strings.Contains(o.stderr, want) {
			t.Errorf("%v: got %+v, want %q", args, o, want)
		}
	}
	if _, err := os.Stat(dir); err == nil {
		t.Error("a refused command made its folder")
	}
}

func TestAnInterruptedPaperLeavesNoFile(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	dir := t.TempDir()
	o := invokeIn(ctx, "paper", "-o", dir)
	if left, err := os.ReadDir(dir); o.status != Failed || len(left) > 0 || err != nil {
		t.Errorf("got %+v, and left %v: %v", o, left, err)
	}
}
