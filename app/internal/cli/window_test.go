package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throngsim/throng/app/internal/studio"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/sim/scenario"
)

func TestACrashSavesTheWorkAndSaysWhere(t *testing.T) {
	w, folder := studio.New(t.Context(), scenario.Builtin()), t.TempDir()
	d := w.Desk
	defer d.Close()
	d.Files.UseLibrary(folder)
	s, err := scenario.Open(scenario.Builtin(), tempFile(t, "mine.toml", "seed = 77"))
	if err == nil {
		err = d.Start(s)
	}
	if err != nil {
		t.Fatal(err)
	}
	p := &program{Studio: w, ctx: t.Context(), opened: true}
	p.Frame(ui.Input{}, nil) // no canvas, so drawing panics
	drafts, _ := filepath.Glob(filepath.Join(folder, "unsaved", "*.toml"))
	if p.crash == nil || !p.Wishes().Quit || len(drafts) != 1 || !strings.Contains(p.crash.Error(), drafts[0]) {
		t.Fatalf("%v; drafts %v", p.crash, drafts)
	}
	if saved, err := scenario.Read(s.Catalog, drafts[0]); err != nil || saved.Seed != 77 {
		t.Errorf("the draft: %v", err)
	}
	if report, _ := os.ReadFile(filepath.Join(folder, "crashes.txt")); !strings.Contains(string(report), "desk.(*Desk).Frame") {
		t.Errorf("the report has no stack:\n%s", report)
	}
}
