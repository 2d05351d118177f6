package files_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/ui/uitest"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// A clerk works a whole desk, with a folder for files.
type clerk struct {
	*uitest.User
	desk   *desk.Desk
	canvas *recorder.Canvas // the last frame
	folder string
}

func start(t *testing.T) *clerk {
	c := &clerk{folder: t.TempDir(), desk: desk.New(t.Context(), scenario.Builtin())}
	c.desk.Synchronous = true
	c.desk.Files.UseLibrary(filepath.Join(c.folder, "library"))
	t.Cleanup(c.desk.Close)
	c.User = &uitest.User{T: t, Kit: &c.desk.Kit, Frame: func(in ui.Input) {
		c.canvas = recorder.New(1024, 640)
		c.desk.Frame(in, c.canvas)
	}}
	c.Press("ctrl+n")
	c.awaitTitle("Untitled - ")
	return c
}

func (c *clerk) awaitTitle(prefix string) {
	c.T.Helper()
	c.Until("the title "+prefix, func() bool { return strings.HasPrefix(c.desk.Files.Title(), prefix) })
}

func (c *clerk) await(id string) {
	c.T.Helper()
	c.Until(id, func() bool { return c.Sees(id) })
}

func (c *clerk) awaitToast(part string) {
	c.T.Helper()
	c.Until("a toast with "+part, func() bool {
		return slices.ContainsFunc(c.Kit.Toasts(), func(text string) bool { return strings.Contains(text, part) })
	})
}

func (c *clerk) write(name, text string) string {
	path := filepath.Join(c.folder, name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		c.T.Fatal(err)
	}
	return path
}

func (c *clerk) drop(path string) {
	c.Input.Dropped = []string{path}
	c.Send()
}

func (c *clerk) answerChooser(name string) {
	c.await("file/name")
	c.Type(filepath.Join(c.folder, name))
	c.Press("enter")
}

func (c *clerk) addPillar() {
	c.Press("p")
	c.ClickAt(c.desk.Stage.Locate("plan", r2.Vec{X: 4, Y: 4}))
}

func (c *clerk) shapes() []floorplan.Shape { return c.desk.Player().Status().Now.World.Plan.Shapes }

func TestSaveThenOpenIsExact(t *testing.T) {
	c, r := start(t), rand.New(rand.NewPCG(1, 2))
	c.Input.Mods = ui.Ctrl
	point := func() r2.Vec { return c.desk.Stage.Locate("plan", r2.Vec{X: 30 * r.Float64(), Y: 20 * r.Float64()}) }
	for _, tool := range "rrgwwoddpprw" {
		c.Press(ui.Key(tool))
		c.Drag(point(), point())
	}
	drawn := c.shapes()
	c.Press("ctrl+s")
	c.answerChooser("café")
	c.awaitTitle("café.toml - ")
	c.Send()
	if slices.ContainsFunc(c.canvas.Texts, func(t recorder.Text) bool { return t.Text == "Untitled" }) {
		t.Error("the top bar still calls the saved scenario Untitled")
	}
	c.Press("ctrl+n")
	c.awaitTitle("Untitled - ")
	c.Click("files")
	c.Click("files/café.toml")
	if c.awaitTitle("café.toml - "); len(drawn) < 8 || !reflect.DeepEqual(c.shapes(), drawn) {
		t.Errorf("opened %v, want %v", c.shapes(), drawn)
	}
}

func TestUnsavedWorkIsNeverDiscardedUnasked(t *testing.T) {
	for name, leave := range map[string]func(*clerk){
		"new":   func(c *clerk) { c.Press("ctrl+n") },
		"open":  func(c *clerk) { c.drop(c.write("other.toml", "[[crowd]]\ncount = 5")) },
		"close": func(c *clerk) { c.desk.Files.AskToQuit() },
	} {
		t.Run(name, func(t *testing.T) {
			c := start(t)
			gone := func() bool { return c.desk.Files.Quitting() || len(c.shapes()) != 2 }
			c.addPillar()
			c.Press("home") // a restart does not make it saved
			c.awaitTitle("Untitled* - ")
			for _, backOut := range [][]string{{"unsaved/Cancel"}, {"unsaved/Save", "file/Cancel"}} {
				leave(c)
				for _, id := range backOut {
					c.await(id)
					c.Click(id)
				}
				if gone() || c.Sees("unsaved") {
					t.Fatalf("after %v the work is gone, or the question is back", backOut)
				}
			}
			leave(c)
			c.await("unsaved")
			c.Press("enter")
			c.answerChooser("kept")
			c.Until("leaving", gone)
			if s, err := scenario.Read(scenario.Builtin(), filepath.Join(c.folder, "kept.toml")); err != nil || len(s.Plan.Shapes) != 2 {
				t.Errorf("the saved file lacks the pillar: %v", err)
			}
			c.desk.Close()
			if left, _ := filepath.Glob(filepath.Join(c.folder, "library", "unsaved", "*")); len(left) > 0 {
				t.Errorf("autosaves were left: %v", left)
			}
		})
	}
}

func TestAFailedSaveKeepsTheWorkAndTheFile(t *testing.T) {
	const newer = "format = 99\n"
	c := start(t)
	path := c.write("newer.toml", newer)
	c.addPillar()
	c.desk.Files.AskToQuit()
	c.await("unsaved")
	c.Press("enter")
	c.answerChooser("newer.toml")
	c.await("file/replace")
	c.Press("enter")
	c.awaitToast("Not saved")
	if text, _ := os.ReadFile(path); string(text) != newer || c.desk.Files.Quitting() || !strings.Contains(c.desk.Files.Title(), "*") {
		t.Errorf("the file holds %q; quitting: %v; title: %s", text, c.desk.Files.Quitting(), c.desk.Files.Title())
	}
}

func TestABadFileLeavesThePlanOpen(t *testing.T) {
	c := start(t)
	before := c.desk.Player()
	for name, text := range map[string]string{
		"empty.toml": "", "newer.toml": "format = 99", "cut.png": "\x89PNG\r\n\x1a\n", "text.jpg": "hello", "cut.wkt": "POLYGON((0 0, 1", "notes.doc": "\x00\x01",
	} {
		c.drop(c.write(name, text))
		c.Until("a message about "+name, func() bool { // in a toast, or in the preview if its options might help
			var shown strings.Builder
			for _, line := range c.canvas.Texts {
				shown.WriteString(line.Text)
			}
			return strings.Contains(shown.String(), name+":")
		})
		if c.Press("enter", "escape"); c.desk.Player() != before || c.desk.Busy() {
			t.Errorf("%s replaced the plan", name)
		}
	}
}

func TestImportTakesThePreviewsOptions(t *testing.T) {
	c := start(t)
	c.drop(c.write("yard.wkt", "POLYGON((0 0, 10 0, 10 10, 0 10, 0 0))"))
	c.await("import/scale/value")
	c.Click("import/scale/value")
	c.Type("2")
	c.Press("enter")
	c.Until("the preview", func() bool { return !c.desk.Busy() })
	c.Click("import/Import")
	if c.awaitTitle("yard.wkt - "); c.desk.Player().Status().Now.World.Mesh.Area() != 400 {
		t.Errorf("imported %v", c.shapes())
	}
}
