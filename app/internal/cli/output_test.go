package cli

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throngsim/throng/internal/fixture"
	"github.com/throngsim/throng/internal/sim/scenario"
)

const (
	smallRun = "ticks = 2\nwarmup_ticks = 0\n[[crowd]]\ncount = 20\nspeed = [1, 1]\n[updates]\nper_tick = 2\n"
	room     = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40"><rect x="5" y="5" width="10" height="10"/></svg>`
)

// inUsersFolder makes the working folder one that holds a user's files.
func inUsersFolder(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"match.csv":   "id,time_s,x,y\na,0,1,1\na,1,2,1\nb,0,5,5\nb,2,5,7\n",
		"level.svg":   room,
		"later.svg":   room,
		"mine.toml":   smallRun + "[plan]\nsource = 'level.svg'\n[[event]]\ntick = 2\nplan.source = 'later.svg'\n",
		"chain.toml":  smallRun + "[plan]\nsource = 'mine.toml'\n",
		"replay.toml": "[trace]\nsource = 'match.csv'\n[updates]\n",
		"voice.toml":  smallRun + "[plan]\nsource = 'level.svg'\n[voice]\nupload_cut = 0\n[voice.network]\nmatrix = 'delays.csv'\nsites = 2\n",
		"delays.csv":  ",a,b,c\na,0,10,20\nb,10,0,15\nc,20,15,0\n",
		"robot.yaml":  "image: robot.pgm\nresolution: 10\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n",
		"robot.pgm":   "P2 2 2 255 254 254 254 0\n",
		"script.gif":  "open mine.toml\nplay 0.2s\n",
		"notes.txt":   smallRun,
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func folderContents(t *testing.T) map[string]string {
	t.Helper()
	contents := map[string]string{}
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var data []byte
			data, err = os.ReadFile(path)
			contents[path] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return contents
}

// refused runs a command line that must be refused with a message, and must change no file.
func refused(t *testing.T, line, want string) {
	t.Helper()
	before := folderContents(t)
	o := invokeIn(t.Context(), strings.Fields(line)...)
	if o.status != BadInput || !strings.Contains(o.stderr, want) || o.stdout != "" {
		t.Errorf("throng %s: %+v, want status 2 and %q", line, o, want)
	}
	if !maps.Equal(before, folderContents(t)) {
		t.Fatalf("throng %s changed a file", line)
	}
}

func TestNoCommandWritesOverWhatItReads(t *testing.T) {
	inUsersFolder(t)
	for _, line := range []string{
		"run match.csv --export-trace match.csv",
		"run match.csv --csv ./match.csv",
		"run replay.toml --csv match.csv",
		"run notes.txt --csv notes.txt",
		"run voice.toml --csv delays.csv",
		"run robot.yaml --csv robot.pgm",
		"run prr-1 --set plan.source=level.svg --csv level.svg",
		"shot level.svg -o level.svg",
		"shot mine.toml -o level.svg",
		"shot mine.toml -o later.svg",
		"shot chain.toml -o level.svg",
		"lp voice.toml -o delays.csv",
		"budget mine.toml --p99-error 1 -o level.svg",
		"record script.gif -o script.gif",
		"plan import mine.toml -o mine.toml",
	} {
		refused(t, line, "cannot be an output too")
		refused(t, line+" --force", "cannot be an output too")
	}
}

func TestALinkIsTheFileThatItLeadsTo(t *testing.T) {
	inUsersFolder(t)
	for name, err := range map[string]error{
		"soft.csv": os.Symlink("match.csv", "soft.csv"),
		"hard.csv": os.Link("match.csv", "hard.csv"),
		"here":     os.Symlink(".", "here"),
		"out.csv":  os.Symlink("chain.toml", "out.csv"),
	} {
		if err != nil {
			fixture.Skip(t, fmt.Sprintf("the link %s cannot be made here: %v", name, err))
		}
	}
	refused(t, "run match.csv --csv soft.csv", "is the input match.csv")
	refused(t, "run soft.csv --csv match.csv", "is the input soft.csv")
	refused(t, "run match.csv --csv hard.csv", "is the input match.csv")
	refused(t, "run match.csv --csv here/match.csv", "is the input match.csv")
	refused(t, "run match.csv --csv new.csv --export-trace here/new.csv", "two outputs")
	refused(t, "run match.csv --csv out.csv", "named like a scenario")
}

func TestOutputsSpareAUsersOwnWork(t *testing.T) {
	inUsersFolder(t)
	refused(t, "run match.csv --csv both.csv --export-trace both.csv", "two outputs")
	refused(t, "run match.csv --csv both.csv --export-trace BOTH.csv", "two outputs")
	refused(t, "run match.csv --csv mine.toml --force", "named like a scenario")
	refused(t, "run match.csv --csv new.TOML", "named like a scenario")
	refused(t, "lp voice.toml -o new.toml", "named like a scenario")
	refused(t, "run match.csv --csv notes.txt", "is a scenario, so it was left as it is; choose another name, or pass --force")
	refused(t, "plan import robot.yaml -o mine.toml", "--force")

	succeed(t, "run", "match.csv", "--csv", "notes.txt", "--force")
	succeed(t, "plan", "import", "robot.yaml", "-o", "mine.toml", "--force")
	if now := folderContents(t); !strings.HasPrefix(now["notes.txt"], "tick,") || !strings.Contains(now["mine.toml"], "shape") {
		t.Errorf("--force left %q and %q", now["notes.txt"], now["mine.toml"])
	}
}

func TestEarlierResultsMayBeReplaced(t *testing.T) {
	inUsersFolder(t)
	for range 2 {
		succeed(t, "run", "mine.toml", "--csv", "ticks.csv", "--export-trace", "moves.csv")
		succeed(t, "shot", "mine.toml", "-o", "window.png")
		succeed(t, "plan", "import", "level.svg", "-o", "imported.toml") // the second time, it changes nothing
	}
	succeed(t, "run", "mine.toml", "--csv", os.DevNull, "--export-trace", os.DevNull)
}

func TestShotRefusesWhatRunRefuses(t *testing.T) {
	inUsersFolder(t)
	if err := os.Remove("later.svg"); err != nil {
		t.Fatal(err)
	}
	refused(t, "run mine.toml", "later.svg")
	refused(t, "shot mine.toml --tick 1 -o out.png", "later.svg")
	refused(t, "shot mine.toml --tick 2 -o out.png", "later.svg")

	const overBudget = "asc-25 --set voice.upload_cut=0.999"
	refused(t, "run "+overBudget, "upload_cut")
	refused(t, "shot "+overBudget+" -o out.png", "upload_cut")
}

func TestASeedIsAny64BitInteger(t *testing.T) {
	inUsersFolder(t)
	type result struct {
		Seed   uint64
		Digest string
	}
	digests := map[string]bool{}
	for text, want := range map[string]uint64{
		"1798554000123456789": 1798554000123456789, "1798554000123456790": 1798554000123456790,
		"18446744073709551615": 1<<64 - 1, "-2": 1<<64 - 2, "0": 0,
	} {
		flag := decoded[result](t, "run", "notes.txt", "--seed", text)
		s, err := scenario.Open(scenario.Builtin(), "notes.txt", scenario.Set("seed", want))
		if err != nil {
			t.Fatal(err)
		}
		if err := s.Save("saved.toml"); err != nil {
			t.Fatal(err)
		}
		key, saved := decoded[result](t, "run", "notes.txt", "--set", "seed="+text), decoded[result](t, "run", "saved.toml")
		if flag.Seed != want || key != flag || saved != flag || digests[flag.Digest] {
			t.Errorf("seed %s: %v by flag, %v by key, %v when saved", text, flag, key, saved)
		}
		digests[flag.Digest] = true
	}
	refused(t, "run notes.txt --seed 18446744073709551616", "seed")
	refused(t, "run notes.txt --seed 1.5", "seed")
}
