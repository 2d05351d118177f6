package endtoend

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/throngsim/throng/app/internal/window/xtest"
	"github.com/throngsim/throng/internal/sim/scenario"
)

func TestClicksInTheRealWindowChangeTheRun(t *testing.T) {
	display, dir := xtest.Open(t, "1440x900"), t.TempDir()
	path := filepath.Join(dir, "hall.toml")
	text := "tick_seconds = 0.1\nplan.source = 'conference'\ncrowd = [{count = 500}]\nupdates = {algorithms = ['rr', 'prr'], viewpoint = [117, 76]}\n"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd, env := self(t, "throng", dir, "hall.toml")
	display.Start(cmd, env...)
	display.AwaitTitle("^hall.toml")

	display.Do("mousemove 100 140 click 1")                                                   // the first scheduler's tick box
	display.Do("mousemove 520 316 mousedown 1 mousemove 600 320 mousemove 690 326 mouseup 1") // the star, eastwards
	var now *scenario.Scenario
	display.Await("both changes in the saved file", func() bool {
		display.Do("key ctrl+s")
		saved, err := scenario.Read(scenario.Builtin(), path)
		if err != nil {
			t.Fatal(err)
		}
		now = saved
		for _, e := range saved.Events {
			if now, err = now.With(e.Changes...); err != nil {
				t.Fatal(err)
			}
		}
		return now.Updates.Viewpoint.X > 180
	})
	if !slices.Equal(now.Updates.Algorithms, []string{"prr"}) {
		t.Errorf("the schedulers are %v", now.Updates.Algorithms)
	}
}
