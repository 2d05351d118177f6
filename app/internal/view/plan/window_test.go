package plan_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/window"
	"github.com/throngsim/throng/app/internal/window/xtest"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/safefile"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/world"
)

// With this set to a folder, the test program is the window under test.
const childVariable = "THRONG_TEST_WINDOW"

func TestMain(m *testing.M) {
	folder := os.Getenv(childVariable)
	if folder == "" {
		os.Exit(m.Run())
	}
	d := desk.New(context.Background(), scenario.Builtin())
	d.Files.UseLibrary(folder)
	if err := window.Run(watched{d, folder}); err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
}

// A sight is what someone looking at the window would know.
type sight struct {
	Widgets      []string
	Places       map[string]r2.Vec // the widgets' middles
	Shapes       []floorplan.Shape
	Groups       []world.Group
	HotPoints    []r2.Vec
	Tick         int
	East         []int  // the avatars beyond x = 20
	Origin, Unit r2.Vec // where (0, 0) and (1, 1) are on the screen
}

// watched is a desk that writes down each frame's sight.
type watched struct {
	*desk.Desk
	folder string
}

func (w watched) AskToClose()           { w.Files.AskToQuit() }
func (w watched) Wishes() window.Wishes { return window.Wishes{Title: w.Files.Title()} }

func (w watched) Frame(in ui.Input, c canvas.Canvas) {
	w.Desk.Frame(in, c)
	s := sight{Widgets: w.Kit.IDs(), Places: map[string]r2.Vec{}}
	for _, id := range s.Widgets {
		if r, shown := w.Kit.Where(id); shown {
			s.Places[id] = r.Centre()
		}
	}
	if slices.Contains(s.Widgets, "plan/map") {
		now := w.Player().Status().Now
		s.Shapes, s.Tick, s.East = now.World.Plan.Shapes, now.Tick, eastOf(now.World, 20)
		s.Groups, s.HotPoints = now.Scenario.Crowd, now.Scenario.HotPoints
		s.Origin, s.Unit = w.Stage.Locate("plan", r2.Vec{}), w.Stage.Locate("plan", r2.Vec{X: 1, Y: 1})
	}
	data, _ := json.Marshal(s)
	_ = safefile.WriteBytes(filepath.Join(w.folder, "sight.json"), data)
}

type visitor struct {
	*xtest.Display
	folder string
	child  *exec.Cmd
	sight
}

func (v *visitor) launch() {
	_ = os.Remove(filepath.Join(v.folder, "sight.json"))
	v.child = exec.Command(os.Args[0])
	v.Start(v.child, childVariable+"="+v.folder)
	v.AwaitTitle("^Throng$")
}

func (v *visitor) see(what string, done func() bool) {
	v.Await(what, func() bool {
		data, _ := os.ReadFile(filepath.Join(v.folder, "sight.json"))
		v.sight = sight{}
		return json.Unmarshal(data, &v.sight) == nil && done()
	})
}

func (v *visitor) seeShapes(n int) {
	v.see(fmt.Sprint(n, " shapes"), func() bool { return len(v.Shapes) == n })
}

func (v *visitor) to(x, y float64) string {
	scale := v.Unit.X - v.Origin.X
	return fmt.Sprintf(" mousemove %.0f %.0f ", v.Origin.X+x*scale, v.Origin.Y+y*scale)
}

func TestDrawingInTheRealWindow(t *testing.T) {
	folder := t.TempDir()
	v := &visitor{Display: xtest.Open(t, "1024x640"), folder: folder}
	v.launch()
	v.Do("key ctrl+n")
	v.seeShapes(1)
	v.Do("key plus plus plus ctrl+a Delete r" + v.to(4, 0) + "mousedown 1" + v.to(20, 14) + "mouseup 1")
	v.see("the first room", func() bool { return len(v.Shapes) == 1 && v.Shapes[0].Points[0].X == 4 })
	v.Do(v.to(20, 0) + "mousedown 1" + v.to(32, 14) + "mouseup 1 key d" + v.to(20, 7) + "click 1")
	v.see("avatars to pass the door", func() bool { return len(v.Shapes) == 3 && len(v.East) >= 5 })
	drawn := v.Shapes

	v.Do("key e click 1")
	v.seeShapes(2)
	stranded, since := v.East, v.Tick
	v.see("half a minute to pass", func() bool { return v.Tick > since+300 })
	if !slices.Equal(stranded, v.East) {
		t.Fatalf("with no door, the avatars beyond the wall went from %v to %v", stranded, v.East)
	}

	file := filepath.Join(folder, "two-rooms.toml")
	v.Do("key ctrl+z ctrl+s")
	v.Do("type " + file)
	v.Do("key Return")
	v.AwaitTitle("^two-rooms.toml - ")
	v.Do("key ctrl+n")
	v.seeShapes(1)
	v.Do("key ctrl+o")
	v.Do("type " + file)
	v.Do("key Return")
	if v.seeShapes(3); !reflect.DeepEqual(v.Shapes, drawn) {
		t.Fatalf("reopened %v, want %v", v.Shapes, drawn)
	}
	v.survivesAKill(t)
}

func (v *visitor) survivesAKill(t *testing.T) {
	v.Do("key p" + v.to(10, 5) + "click 1")
	v.seeShapes(4)
	drawn, edited := v.Shapes, time.Now()
	v.Await("the autosave", func() bool {
		drafts, _ := filepath.Glob(filepath.Join(v.folder, "unsaved", "*.toml"))
		return slices.ContainsFunc(drafts, func(path string) bool {
			s, err := scenario.Read(scenario.Builtin(), path)
			return err == nil && len(s.Plan.Shapes) == 4
		})
	})
	t.Logf("autosaved after %v", time.Since(edited))
	if err := v.child.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = v.child.Wait()
	v.launch()
	v.see("the offer", func() bool { return slices.Contains(v.Widgets, "recover/Recover") })
	v.Do("key Return")
	v.AwaitTitle(`^two-rooms.toml\* - `)
	if v.seeShapes(4); !reflect.DeepEqual(v.Shapes, drawn) {
		t.Errorf("recovered %v, want %v", v.Shapes, drawn)
	}
}
