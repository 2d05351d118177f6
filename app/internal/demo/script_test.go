package demo

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/throngsim/throng/assets"
)

const sample = `# A sample
open prr-1 seed=2
caption Über # not a comment
set updates.per_tick=5
play 2.5s
click "overlay/Room names"
camera 0,0 10,10 500ms
`

func TestUntidyScriptsReadTheSame(t *testing.T) {
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(sample)) {
		wide = binary.LittleEndian.AppendUint16(wide, unit)
	}
	for name, text := range map[string]string{
		"plain":       sample,
		"CRLF":        strings.ReplaceAll(sample, "\n", "\r\n"),
		"CR":          strings.ReplaceAll(sample, "\n", "\r"),
		"BOM":         "\ufeff" + sample,
		"UTF-16":      string(wide),
		"Latin-1":     strings.ReplaceAll(sample, "Ü", "\xdc"),
		"no last end": strings.TrimSpace(sample),
		"spaced":      strings.NewReplacer("\n", " \t\n\n  ", "=", " = ", "play ", "PLAY\u00a0").Replace(sample),
		"typeset":     strings.NewReplacer(`"o`, "“o", `s"`, "s” # why", "2.5s", "2.5").Replace(sample),
	} {
		path := filepath.Join(t.TempDir(), "a.demo")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if s, err := Open(path); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if len(s.steps) != 6 || s.Length != 4*time.Second {
			t.Errorf("%s: %d steps take %v", name, len(s.steps), s.Length)
		}
	}
}

func TestAFaultNamesItsLineAndCause(t *testing.T) {
	for line, want := range map[string]string{
		"ply 2s":                              "the nearest is play",
		"wait":                                "missing",
		"wait -1s":                            "not a time",
		"wait NaN":                            "not a time",
		"wait 2h":                             "not a time",
		"wait 60m":                            "at most 60 minutes",
		"wait 1s 2s":                          "more than it takes",
		"speed Inf":                           "not a number",
		"seek 1.5":                            "whole number",
		"seek 1e300":                          "not a number",
		"camera 1,1 1,5":                      "nothing to show",
		"camera 1 2":                          "not a point",
		"click \"a b":                         "not closed",
		"click a@120%":                        "from 0 to 100",
		"click a@NaN,1":                       "not a number",
		"key hyper+x":                         "not a key",
		"overlay mesh":                        "missing",
		"set =4":                              "key is missing",
		"expect tick ~ 4":                     "not one of",
		"expect no tick = 4":                  "only text or widget",
		"caption " + strings.Repeat("é", 161): "limit is 160",
	} {
		_, err := Parse("a.demo", "", "\nplay 1s\n"+line)
		if err == nil || !strings.HasPrefix(err.Error(), "a.demo:3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want line 3 and %q", line, err, want)
		}
	}
}

func TestEmptyAndOverlongScriptsAreRefused(t *testing.T) {
	for _, text := range []string{"", "# nothing\nview plan", "wait 1\n" + strings.Repeat("play\n", MaxSteps), "wait 1\n" + strings.Repeat("open a\n", MaxOpens)} {
		if _, err := Parse("a.demo", "", text); err == nil {
			t.Errorf("%.30q was taken", text)
		}
	}
}

func TestEveryCommandIsDocumented(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/recording.md")
	if err != nil {
		t.Fatal(err)
	}
	for verb := range commands {
		if !strings.Contains(string(manual), "`"+verb+" ") && !strings.Contains(string(manual), "`"+verb+"`") {
			t.Errorf("docs/recording.md lacks %s", verb)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	for _, a := range assets.Demos.All() {
		f.Add(a.Text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Parse("a.demo", "", text)
		var fault *Error
		switch {
		case err == nil && (s.Length <= 0 || s.Length > MaxLength):
			t.Errorf("it lasts %v", s.Length)
		case err != nil && (!errors.As(err, &fault) || fault.Line < 1 || fault.Line > strings.Count(text, "\n")+1):
			t.Errorf("no line of the script is blamed: %v", err)
		}
	})
}
