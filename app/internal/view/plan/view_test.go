package plan_test

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/editor"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/ui/uitest"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/world"
)

// An author works a whole desk, in the smallest window.
type author struct {
	*uitest.User
	desk   *desk.Desk
	canvas *recorder.Canvas
}

// newPlan starts with the one room of a new plan, which is 20 by 15 m.
func newPlan(t testing.TB) *author {
	a := &author{desk: desk.New(t.Context(), scenario.Builtin()), canvas: recorder.New(1024, 640)}
	t.Cleanup(a.desk.Close)
	a.desk.Synchronous = true
	a.User = &uitest.User{T: t, Kit: &a.desk.Kit, Frame: func(in ui.Input) {
		a.canvas.Reset()
		a.desk.Frame(in, a.canvas)
	}}
	a.Press("ctrl+n")
	a.Until("the new plan", func() bool { return a.Sees("plan/map") })
	return a
}

func (a *author) at(x, y float64) r2.Vec { return a.desk.Stage.Locate("plan", r2.Vec{X: x, Y: y}) }

func (a *author) world() *world.Snapshot { return a.desk.Player().Status().Now.World }

func (a *author) walk(seconds int) {
	for range 2 * seconds {
		a.Wait(time.Second / 2)
	}
}

// eastOf lists the avatars beyond a line.
func eastOf(w *world.Snapshot, x float64) (avatars []int) {
	for i := range w.Life {
		if w.Present(i) && w.At(i).X > x {
			avatars = append(avatars, i)
		}
	}
	return avatars
}

func TestTheCrowdUsesADoorWhileItIsThere(t *testing.T) {
	a := newPlan(t)
	a.Press("r")
	a.Drag(a.at(20, -4), a.at(40, 20)) // larger than the crowd's own
	if a.walk(5); len(eastOf(a.world(), 20)) > 0 || a.world().Mesh.Area() != 780 {
		t.Fatalf("with no door, %v are in the new room; the floor is %v m²", eastOf(a.world(), 20), a.world().Mesh.Area())
	}
	a.Press("d")
	a.ClickAt(a.at(20, 7))
	a.walk(20)
	a.Press("e")
	a.ClickAt(a.at(20, 7))
	through := eastOf(a.world(), 20)
	if a.walk(20); len(through) == 0 || !slices.Equal(through, eastOf(a.world(), 20)) {
		t.Errorf("%v came through the door, and after it went %v are there", through, eastOf(a.world(), 20))
	}
	a.Press("v")
	a.Click("plan/home/0")
	if a.walk(1); len(eastOf(a.world(), 20)) != a.world().Count {
		t.Errorf("only %d of %d moved home", len(eastOf(a.world(), 20)), a.world().Count)
	}
	a.Press("ctrl+z", "ctrl+z", "ctrl+z", "ctrl+z")
	if a.walk(1); len(a.world().Plan.Shapes) != 1 || len(eastOf(a.world(), 20)) > 0 || len(a.Kit.Toasts()) > 0 {
		t.Errorf("undoing everything left %v; toasts: %q", a.world().Plan.Shapes, a.Kit.Toasts())
	}
}

func TestAvatarsStepOutOfANewObstacle(t *testing.T) {
	a := newPlan(t)
	a.Press("space", "o")
	a.Drag(a.at(5, -2), a.at(22, 17))
	if caught := eastOf(a.world(), 5); len(caught) > 0 || len(a.Kit.Toasts()) > 0 {
		t.Errorf("%v are inside it; toasts: %q", caught, a.Kit.Toasts())
	}
}

func TestAPlanCanBeClearedAndBegunAgain(t *testing.T) {
	a := newPlan(t)
	a.Press("ctrl+a", "delete")
	if a.desk.View().Unfinished() == "" {
		t.Error("an empty plan counts as finished")
	}
	a.Press("r")
	a.Drag(a.at(25, 0), a.at(35, 10))
	if a.walk(1); len(eastOf(a.world(), 25)) != a.world().Count {
		t.Errorf("the crowd did not move in; toasts: %q", a.Kit.Toasts())
	}
}

func TestMarkersReachTheScenarioAndUndo(t *testing.T) {
	a := newPlan(t)
	a.Press("i")
	a.ClickAt(a.at(3, 4))
	a.Press("c")
	a.Drag(a.at(2, 2), a.at(8, 6))
	s := a.desk.Player().Settings()
	if r2.Norm(r2.Sub(*s.Updates.Viewpoint, r2.Vec{X: 3, Y: 4})) > 0.1 || !slices.Equal(s.Crowd[0].Area, []r2.Vec{{X: 2, Y: 2}, {X: 8, Y: 6}}) {
		t.Errorf("viewpoint %v, start area %v", s.Updates.Viewpoint, s.Crowd[0].Area)
	}
	a.Press("ctrl+z", "ctrl+z")
	if s := a.desk.Player().Settings(); s.Updates.Viewpoint != nil || len(s.Crowd[0].Area) > 0 {
		t.Errorf("after undo: viewpoint %v, start area %v; toasts: %q", s.Updates.Viewpoint, s.Crowd[0].Area, a.Kit.Toasts())
	}
}

func TestTracingAPicture(t *testing.T) {
	var data bytes.Buffer
	path := filepath.Join(t.TempDir(), "scan.png")
	if err := png.Encode(&data, image.NewGray(image.Rect(0, 0, 200, 100))); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
	a := newPlan(t)
	a.Click("plan/picture")
	a.Type(path)
	a.Press("enter")
	a.Until("the picture", func() bool { return a.canvas.Marks.Pictures > 0 })
	a.Drag(a.at(0, 5), a.at(10, 5))
	a.Type("30")
	a.Press("enter")
	if b := a.desk.Player().Settings().Plan.Background; b == nil || b.Source != path || math.Abs(b.Scale-0.3) > 1e-6 {
		t.Fatalf("the background is %+v, want 0.3 m a pixel", b)
	}
	a.Click("plan/picture/remove")
	if b := a.desk.Player().Settings().Plan.Background; b != nil || a.canvas.Marks.Pictures > 0 {
		t.Errorf("after removal the background is %+v; toasts: %q", b, a.Kit.Toasts())
	}
}

func TestEveryHintFitsTheSmallestWindow(t *testing.T) {
	a := newPlan(t)
	check := func() {
		for _, text := range a.canvas.Texts {
			if strings.HasSuffix(text.Text, "…") {
				t.Errorf("%q is cut short", text.Text)
			}
		}
	}
	for _, key := range "ruagwldopeicbhmv" {
		a.Press(ui.Key(key))
		check()
	}
	a.ClickAt(a.at(5, 0))
	check()
}

func TestRandomDrawingKeepsTheRunInStep(t *testing.T) {
	keys := []ui.Key{"v", "v", "r", "g", "w", "d", "o", "p", "e", "i", "c", "h", "enter", "delete", "ctrl+z", "ctrl+y", "ctrl+d", "left", "[",
		"u", "a", "l", "b", "x", "y", "z", "ctrl+c", "ctrl+x", "ctrl+v", "ctrl+a", "alt+h", "ctrl+shift+up"}
	for seed := range uint64(6) {
		a, r := newPlan(t), rand.New(rand.NewPCG(seed, 0))
		start := a.world().Plan
		point := func() r2.Vec { return a.at(30*r.Float64()-5, 25*r.Float64()-5) }
		for range 200 {
			switch r.IntN(3) {
			case 0:
				a.Press(keys[r.IntN(len(keys))])
			case 1:
				a.ClickAt(point())
			default:
				a.Drag(point(), point())
			}
			if err := a.desk.Player().Status().Err; err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			w := a.world()
			for i := range w.Life {
				if near, _ := w.Mesh.Nearest(w.At(i), -1); w.Present(i) && r2.Norm(r2.Sub(near, w.At(i))) > 1e-3 {
					t.Fatalf("seed %d: avatar %d is off the floor at %v", seed, i, w.At(i))
				}
			}
		}
		drawn := a.world().Plan
		a.Press(slices.Repeat([]ui.Key{"ctrl+z"}, 200)...)
		if editor.SamePlan(drawn, start) || !editor.SamePlan(a.world().Plan, start) {
			t.Errorf("seed %d: undoing %d shapes left %v; toasts: %q", seed, len(drawn.Shapes), a.world().Plan.Shapes, a.Kit.Toasts())
		}
	}
}
