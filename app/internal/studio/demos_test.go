package studio

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/throngsim/throng/app/internal/demo"
	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/desk/desktest"
	"github.com/throngsim/throng/assets"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/sim/scenario"
)

func checked(script *demo.Script, err error) (demo.Checked, error) {
	if err != nil {
		return demo.Checked{}, err
	}
	return script.Check(context.Background(), scenario.Builtin())
}

// The demos' expectations hold their captions to what the run shows.
func TestDemosDoWhatTheirCaptionsSay(t *testing.T) {
	for _, name := range assets.Demos.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			script, err := checked(demo.Open(name))
			if err != nil {
				t.Fatal(err)
			}
			film, frames := NewFilm(".gif", 1280, 720, 1), 0
			err = Rehearse(t.Context(), scenario.Builtin(), script, film, func(d *desk.Desk, _ *recorder.Canvas) {
				if frames++; len(d.Kit.Toasts()) > 0 && !t.Failed() {
					t.Errorf("frame %d shows a toast: %q", frames, d.Kit.Toasts())
				}
			})
			if err != nil {
				t.Fatal(err)
			}
			if want := film.Frames(script.Length); frames != want {
				t.Errorf("it took %d frames, but its length is %d", frames, want)
			}
		})
	}
}

// smallScript returns a script whose first line opens desktest.SmallWorld, from a file that lies in dir.
func smallScript(t *testing.T, lines string) (script demo.Checked, dir string, err error) {
	t.Helper()
	dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "small world.toml"), []byte(desktest.SmallWorld), 0o600); err != nil {
		t.Fatal(err)
	}
	script, err = checked(demo.Parse("test", dir, "open \"small world.toml\"\n"+strings.ReplaceAll(lines, "; ", "\n")+"\nwait 1"))
	return script, dir, err
}

func rehearseSmall(t *testing.T, lines string, fps int) (dir string, err error) {
	t.Helper()
	script, dir, err := smallScript(t, lines)
	if err != nil {
		return dir, err
	}
	film := NewFilm(".gif", 1280, 720, 1)
	film.FramesPerSecond = fps
	return dir, Rehearse(t.Context(), scenario.Builtin(), script, film, nil)
}

func TestScriptsWorkTheInterface(t *testing.T) {
	for _, lines := range []string{
		"play 2s; pause; expect tick >= 19; expect tick <= 21; seek 7; expect tick = 7; expect text rewound",
		"speed 10; play 1s; expect tick > 80",
		"click updates.per_tick/value; type 17; key enter; expect updates.per_tick = 17",
		"set updates.per_tick = 0; play 1s; expect updates.rr.sent_per_tick = 0",
		"double-click error/title; expect no widget server; key escape; expect widget server",
		"click \"overlay/Room names\"; expect text West; overlay room-names off; expect no text West",
		"overlay room-names on; camera 25,5 35,15; expect no text West; camera fit 0; expect text West",
		"overlay room-names on; point server@35,10; wheel 12; expect no text West",
		"drag server@10,10 server@30,10; play 0.5; expect text viewpoint changed",
		"pause; click server@avatar=95; expect text Avatar 95",
		"present on; expect no widget updates.per_tick; click views/Voice; expect widget network; key f5; expect widget voice.range",
		"caption <b> & \"so\" # on; expect text <b> & \"so\" # on; caption; expect no text <b>",
	} {
		for _, fps := range []int{demo.MinFramesPerSecond, 30} {
			if _, err := rehearseSmall(t, lines, fps); err != nil {
				t.Errorf("%s, at %d frames a second: %v", lines, fps, err)
			}
		}
	}
}

func TestAScriptsFaultNamesItsLine(t *testing.T) {
	for line, want := range map[string]string{
		"view servres":                    "no view called",
		"overlay fog on":                  "no overlay called",
		"set updates.per_tik=4":           "per_tick",
		"set updates.per_tick=-4":         "per_tick",
		"set seed=4":                      "give it to open",
		"open missing.toml":               "missing.toml",
		"click views/Voise":               `"views/Voice"`,
		"click error@1,1":                 "not a panel with a map",
		"click server@900,0":              "does not show the point",
		"expect tick < 1":                 "but it is",
		"expect updates.rr.eror > 0":      "no value",
		"expect text Nothing of the sort": "does not show it",
		"expect no widget server":         "shows it",
	} {
		_, err := rehearseSmall(t, "wait 0.5; # a comment; "+line, 10)
		if fault := new(demo.Error); !errors.As(err, &fault) || fault.Line != 4 || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want line 4 and %q", line, err, want)
		}
	}
}

func TestADemoSavesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	dir, err := rehearseSmall(t, "set updates.per_tick=9; key ctrl+s; expect text Not saved; key s; key f9; expect no widget clip", 10)
	if text, _ := os.ReadFile(filepath.Join(dir, "small world.toml")); err != nil || string(text) != desktest.SmallWorld {
		t.Errorf("got %v, and the file holds %s", err, text)
	}
	if left, _ := os.ReadDir("."); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}

func TestADemoInTheWindowLeavesTheUsersRunAlone(t *testing.T) {
	s := sit(t, 1280, 720)
	script, _, err := smallScript(t, "caption Watch this; set updates.per_tick=1; view voice; play 2s")
	if err != nil {
		t.Fatal(err)
	}
	captioned := func() bool { _, ok := s.Screen.Find("Watch this"); return ok }
	for _, escape := range []bool{true, false} {
		s.studio.PlayDemo(script)
		s.Until("the caption", captioned)
		if escape {
			s.Press("escape")
		} else {
			s.Until("the end", func() bool { s.Wait(100 * time.Millisecond); return !captioned() })
		}
		if captioned() || !s.Sees("server") || s.Now().Tick != 1 || s.Desk.Player().Settings().Updates.PerTick != 5 {
			t.Errorf("with Escape %v, the user's own run is not back as it was", escape)
		}
	}
}
