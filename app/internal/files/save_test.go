package files_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const yard = "POLYGON((0 0, 10 0, 10 10, 0 10, 0 0))"

func (c *clerk) holds(path, part string) bool {
	text, _ := os.ReadFile(path)
	return strings.Contains(string(text), part)
}

func TestSaveNeverReplacesAFileThatTheScenarioReads(t *testing.T) {
	const level = `plan.shape = [{kind = "room", points = [[0, 0], [9, 0], [9, 9]]}] # mine`
	c := start(t)
	plan, drawing := c.write("level.toml", level), c.write("yard.wkt", yard)
	if err := os.Link(drawing, filepath.Join(c.folder, "link.toml")); err != nil {
		t.Skip("no links here:", err)
	}
	for source, target := range map[string]string{"level.toml": "level.toml", "yard.wkt": "link.toml"} {
		c.drop(c.write("on-"+target, "plan.source = '"+source+"'"))
		c.awaitTitle("on-" + target)
		c.Press("ctrl+shift+s")
		c.answerChooser(target)
		c.await("file/replace")
		c.Click("file/replace/Replace")
		c.awaitToast(target + " is ")
	}
	if !c.holds(plan, "# mine") || !c.holds(drawing, yard) {
		t.Error("an input was replaced")
	}
}

func TestSaveAsksBeforeItReplacesAnotherProgramsEdit(t *testing.T) {
	c := start(t)
	path := c.write("mine.toml", "seed = 5\nplan.source = 'office'\ncrowd = [{count = 5}]")
	c.drop(path)
	c.awaitTitle("mine.toml")
	for range 2 { // our own saves are no conflict
		c.Press("ctrl+s")
		c.Until("the save", func() bool { return !c.desk.Busy() })
	}
	if c.Sees("conflict") || !c.holds(path, "format") {
		t.Fatalf("it was not saved: %q", c.Kit.Toasts())
	}
	c.write("mine.toml", "seed = 6 # by hand")
	for _, answer := range []string{"Cancel", "Replace"} {
		c.Press("ctrl+s")
		c.await("conflict")
		c.Click("conflict/" + answer)
		c.Until("the save", func() bool { return !c.desk.Busy() })
		if kept := c.holds(path, "by hand"); kept != (answer == "Cancel") {
			t.Errorf("after %s, the edit is kept: %v", answer, kept)
		}
	}
}

func TestFilesDroppedTogetherOpenTogether(t *testing.T) {
	c := start(t)
	picture := c.write("map.pgm", "P5 40 40 255\n"+strings.Repeat("\xfe", 40*40))
	sidecar := c.write("map.yaml", "image: map.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n")
	c.Input.Dropped = []string{picture, sidecar}
	c.await("import/Import")
	c.Until("the preview", func() bool { return !c.desk.Busy() })
	c.Click("import/Import")
	c.awaitTitle("map.yaml")
	if area := c.desk.Player().Status().Now.World.Mesh.Area(); area < 390 || area > 401 {
		t.Errorf("40 × 40 pixels of 0.5 m cover %g", area)
	}
}
