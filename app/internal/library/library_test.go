package library

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestRecentFilesAreLatestFirstAndFew(t *testing.T) {
	dir := t.TempDir()
	l := Open(filepath.Join(dir, "new"))
	name := func(i int) string { return filepath.Join(dir, fmt.Sprint("plan ", i)) }
	for _, i := range []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 5} {
		if err := l.Remember(name(i)); err != nil {
			t.Fatal(err)
		}
	}
	if got := l.Recent(); len(got) != maxRecent || got[0] != name(5) || got[1] != name(11) || got[9] != name(2) {
		t.Errorf("got %q", got)
	}
}

func TestADraftIsOfferedOnlyOnceItsProgramHasGone(t *testing.T) {
	l := Open(t.TempDir())
	a := l.Autosaver()
	a.Keep("hall.toml", func() string { return "seed = 1" })
	a.Keep("hall.toml", func() string { return "seed = 2" })
	a.Flush()
	if _, offered := l.Abandoned(1000); offered || a.Err() != nil {
		t.Fatalf("offered while held: %v; error: %v", offered, a.Err())
	}
	a.Close()
	d, offered := l.Abandoned(1000)
	if !offered || d.File != "hall.toml" || !strings.HasSuffix(d.Text, "\nseed = 2") {
		t.Fatalf("offered: %v, %+v", offered, d)
	}
	if err := d.Discard(); err != nil {
		t.Fatal(err)
	}
	if _, offered := l.Abandoned(1000); offered {
		t.Error("offered after being discarded")
	}
}

func TestClearLeavesNothing(t *testing.T) {
	a := Open(t.TempDir()).Autosaver()
	a.Keep("", func() string { return "seed = 1" })
	a.Flush()
	a.Clear()
	a.Flush()
	if left, err := os.ReadDir(filepath.Dir(a.path)); err != nil || len(left) > 0 {
		t.Errorf("left %v, %v", left, err)
	}
}

func TestAFailedAutosaveIsReported(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	a := Open(file).Autosaver()
	a.Keep("", func() string { return "" })
	a.Flush()
	if a.Err() == nil {
		t.Error("no error")
	}
}

func TestWorkIsWrittenUnaskedAndAPanicIsReported(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := Open(t.TempDir()).Autosaver()
		defer a.Close()
		for _, text := range []func() string{func() string { return "seed = 1" }, func() string { panic("oops") }} {
			a.Keep("", text)
			time.Sleep(AutosaveDelay)
			synctest.Wait()
		}
		kept, _ := os.ReadFile(a.Path())
		if !strings.HasSuffix(string(kept), "seed = 1") || !strings.Contains(fmt.Sprint(a.Err()), "oops") {
			t.Errorf("kept %q, with the error %v", kept, a.Err())
		}
	})
}
