package app

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/throngsim/throng/internal/fixture"
)

// asProgram, in the environment, makes the test's own executable act as throng.
const asProgram = "THRONG_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		Main()
	}
	os.Exit(m.Run())
}

func command(t *testing.T, dir, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), asProgram+"=1")
	return cmd
}

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	text, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v\n%s", cmd.Args, err, text)
	}
	return string(text)
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// aSweep returns the program, the arguments of a sweep of 24 runs but for its folder, and a folder that has it done.
func aSweep(t *testing.T) (program string, args []string, plain string) {
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	path := file(t, "small.toml", "ticks = 300\n[[crowd]]\ncount = 500\n[updates]\nalgorithms = ['rr', 'wheel']")
	args, plain = []string{"sweep", path, "--vary", "updates.per_tick=10,20,40", "--seeds", "8", "-o"}, t.TempDir()
	output(t, command(t, "", program, append(args, plain)...))
	return program, slices.Clip(args), plain
}

func sameOutputs(t *testing.T, a, b string) {
	t.Helper()
	for _, name := range []string{"results.csv", "summary.csv", "differences.csv", "figure-updates.svg", "figure-updates.png"} {
		if !bytes.Equal(read(t, a, name), read(t, b, name)) {
			t.Errorf("%s differs from the plain sweep's", name)
		}
	}
}

func TestAKilledSweepResumes(t *testing.T) {
	program, args, plain := aSweep(t)
	dir := t.TempDir()
	finished := func() []string {
		paths, _ := filepath.Glob(filepath.Join(dir, "runs", "*.json"))
		return paths
	}
	victim := command(t, "", program, append(args, dir)...)
	victim.Env = append(victim.Env, "GOMAXPROCS=1")
	if err := victim.Start(); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); len(finished()) < 2 && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	_ = victim.Process.Kill()
	_ = victim.Wait()
	before := map[string]os.FileInfo{}
	for _, path := range finished() {
		before[path], _ = os.Stat(path)
	}
	if t.Logf("killed after %d of 24 runs", len(before)); len(before) < 2 {
		t.Fatal("the sweep never got going")
	}
	output(t, command(t, "", program, append(args, dir)...))
	for path, old := range before {
		if now, err := os.Stat(path); err != nil || !now.ModTime().Equal(old.ModTime()) {
			t.Errorf("%s was made again", path)
		}
	}
	sameOutputs(t, plain, dir)
}

func TestShardsUnderGNUParallel(t *testing.T) {
	parallel := fixture.Program(t, "parallel")
	program, args, plain := aSweep(t)
	dir := filepath.Join(t.TempDir(), "shared")
	shards := command(t, "", parallel, slices.Concat([]string{"--jobs", "5", "--quote", program}, args, []string{dir}, strings.Fields("--shard {}/5 ::: 1 2 3 4 5"))...)
	shards.Env = append(shards.Env, "PARALLEL_HOME="+t.TempDir())
	output(t, shards)
	if merged := output(t, command(t, "", program, append(args, dir)...)); !strings.Contains(merged, "0 runs done now and 24 before") {
		t.Error(merged)
	}
	sameOutputs(t, plain, dir)
}

// TestTheManualsExample follows docs/extending.md in a module of its own, with no network.
func TestTheManualsExample(t *testing.T) {
	goTool, dir := fixture.Program(t, "go"), t.TempDir()
	root, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	page := strings.ReplaceAll(string(read(t, root, "docs", "extending.md")), "\r\n", "\n")
	files := map[string]string{"go.sum": string(read(t, root, "go.sum"))}
	for _, block := range regexp.MustCompile("(?s)\n`([a-z_.]+)`:\n\n```(?:go)?\n(.*?)```").FindAllStringSubmatch(page, -1) {
		files[block[1]] = strings.Replace(block[2], "=> ../throng", "=> "+strconv.Quote(filepath.ToSlash(root)), 1)
	}
	// This stands in for 'go mod tidy', which would fetch what our dependencies' own tests import.
	_, required, _ := strings.Cut(string(read(t, root, "go.mod")), "\nrequire")
	files["go.mod"] += "\nrequire" + required
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, args := range [][]string{{"test"}, {"build", "-buildvcs=false", "-o", "picky.exe"}} {
		cmd := command(t, dir, goTool, args...)
		cmd.Env = append(cmd.Env, "GOPROXY=off", "GOWORK=off")
		if text := output(t, cmd); strings.Contains(text, "no test") {
			t.Error(text)
		}
	}
	lines := regexp.MustCompile(`(?m)^\./picky (.*)$`).FindAllStringSubmatch(page, -1)
	for _, line := range lines {
		if text := output(t, command(t, dir, filepath.Join(dir, "picky.exe"), strings.Fields(line[1])...)); !strings.Contains(text, "picky") {
			t.Errorf("%s:\n%s", line[0], text)
		}
	}
	if !bytes.Contains(read(t, dir, "slack", "results.csv"), []byte(",20,2,updates,picky,")) {
		t.Error("the sweep has no row for the new scheduler")
	}
}

func TestALibraryBringsInNoGraphics(t *testing.T) {
	const module = "github.com/throngsim/throng/"
	unwanted := regexp.MustCompile(`ebiten|^image|/image|/plot|font|` + module + `(app|render|internal/(sim|canvas))`)
	for _, library := range []string{"sched", "balance", "assign", "floorplan"} {
		imports := strings.Fields(output(t, command(t, "", fixture.Program(t, "go"), "list", "-deps", module+library)))
		if i := slices.IndexFunc(imports, unwanted.MatchString); i >= 0 {
			t.Errorf("%s brings in %s", library, imports[i])
		} else if !slices.Contains(imports, module+library) {
			t.Errorf("go list gave %q", imports)
		}
	}
}
