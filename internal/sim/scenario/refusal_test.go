package scenario

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/param"
)

func TestTooManyValuesAreRefusedBeforeMemoryIsTaken(t *testing.T) {
	for _, piece := range []string{"1,", "a.", "[[crowd]]\n", "a=1\n"} {
		text := strings.Repeat(piece, param.MaxValues+1)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Parse(Builtin(), "big", "", text)
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), "more values") || taken > 1<<20 {
			t.Errorf("%q: %v, after taking %d bytes", piece, err, taken)
		}
	}
}

func TestOnlyAShapesListsMayBeVeryLong(t *testing.T) {
	ones := strings.Repeat("1,", param.MaxItems) + "1"
	for _, text := range []string{"servers.sizes = [" + ones + "]", `servers.sizes = "` + ones + `,1"`, strings.Repeat("[[crowd]]\n", param.MaxItems+1)} {
		if _, err := Parse(Builtin(), "long", "", text); err == nil || !strings.Contains(err.Error(), "more items") {
			t.Errorf("%.20s: %v", text, err)
		}
	}
	if _, err := Parse(Builtin(), "long", "", `plan.shape = [{kind = "wall", points = [`+strings.Repeat("[1, 2],", param.MaxItems+1)+"]}]"); err != nil {
		t.Error(err)
	}
}

func TestWhatCouldNotBeOpenedAgainIsNotSaved(t *testing.T) {
	path := write(t, t.TempDir(), "kept.toml", "seed = 2")
	long, wordy, busy := New(Builtin()), New(Builtin()), New(Builtin())
	long.Title, wordy.Title = strings.Repeat("a", MaxFileBytes), strings.Repeat(",", param.MaxValues)
	busy.Events = slices.Repeat(Events{{Tick: 1, Changes: []Change{Set("title", "a")}}}, MaxEvents+1)
	for _, s := range []*Scenario{long, wordy, busy} {
		err := s.Save(path)
		if text, _ := os.ReadFile(filepath.Clean(path)); err == nil || string(text) != "seed = 2" {
			t.Errorf("%v, leaving %.20q", err, text)
		}
	}
}

func TestAWordProcessorsCharactersAreNamed(t *testing.T) {
	for line, want := range map[string]string{"seed =\u00a01": "special space", "seed\u00a0= 1": "special space", "title = “a”": "curly", "seed = −1": "U+2212"} {
		if _, err := Parse(Builtin(), "typed", "", "ticks = 1\n"+line); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "typed:2:") {
			t.Errorf("%s: %v", line, err)
		}
	}
}
