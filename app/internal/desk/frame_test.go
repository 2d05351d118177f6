package desk_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/desk/desktest"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/render"
)

func sit(t *testing.T, width, height float64) *desktest.User {
	t.Helper()
	return desktest.Open(t, desktest.Small(t), width, height)
}

func TestTheSidebarChangesTheRunningWorldAndLeavesAMark(t *testing.T) {
	s := sit(t, 1440, 900)
	s.Click("updates.per_tick/value")
	s.Press("ctrl+a")
	s.Type("40")
	s.Press("enter")
	s.Click("updates/max-weight")
	s.Click("step")
	now := s.Now()
	if now.Tick != 2 || now.Scenario.Updates.PerTick != 40 || now.Latest[sim.Updates].Row("max-weight") == nil {
		t.Errorf("tick %d, %+v", now.Tick, now.Scenario.Updates)
	}
	if _, marked := s.Screen.Find("5 to 40"); !marked {
		t.Errorf("no mark on the graph among %+v", now.Marks)
	}
	s.Click("restart")
	if now := s.Now(); now.Tick != 1 || now.Scenario.Updates.PerTick != 40 || len(now.Marks) != 0 {
		t.Errorf("after a restart: tick %d, %d updates, marks %v", now.Tick, now.Scenario.Updates.PerTick, now.Marks)
	}
}

func TestTheViewpointCanBeDraggedEvenIntoAWall(t *testing.T) {
	s := sit(t, 1440, 900)
	star, before := s.Find("server/viewpoint"), s.Now().Updates.Polygon
	s.Drag(star, r2.Add(star, r2.Vec{X: 250}))
	if u := s.Now().Updates; u.Viewpoints[0].X < 25 || slices.Equal(u.Polygon, before) {
		t.Errorf("the viewpoint is at %v", u.Viewpoints[0])
	}
	s.Drag(s.Find("client-1/viewpoint"), r2.Vec{X: 5, Y: 5})
	if _, onFloor := s.Now().World.Mesh.Locate(s.Now().Updates.Viewpoints[0]); !onFloor || len(s.Kit.Toasts()) > 0 {
		t.Errorf("at %v: %v", s.Now().Updates.Viewpoints[0], s.Kit.Toasts())
	}
}

func TestMapsShareACameraAndAClickInspects(t *testing.T) {
	s := sit(t, 1440, 900)
	r, _ := s.Kit.Where("server/map")
	w := s.Now().World
	fitted := render.Camera{}.Project(w.Mesh.Bounds(), false, r)
	s.ClickAt(fitted.Screen(w.At(95)))
	if _, told := s.Screen.Find("Avatar 95"); !told || len(s.Now().Notes[sim.Updates]) < 2 {
		t.Errorf("inspecting %d: %v", s.Desk.Stage.Avatar, s.Now().Notes[sim.Updates])
	}
	s.Press("escape")
	apart := r2.Sub(s.Find("client-2/viewpoint"), s.Find("server/viewpoint"))
	s.Drag(r.Centre(), r2.Add(r.Centre(), r2.Vec{X: 60}))
	if moved := s.Find("server/viewpoint"); moved.X < fitted.Screen(r2.Vec{X: 10}).X+50 || r2.Norm(r2.Sub(r2.Sub(s.Find("client-2/viewpoint"), moved), apart)) > 1 {
		t.Error("the maps did not pan together")
	}
	if s.Press("f"); s.Desk.Stage.Camera != (render.Camera{}) {
		t.Error("F did not fit the plan")
	}
}

func TestABadFileLeavesTheRunAsItWas(t *testing.T) {
	s := sit(t, 1440, 900)
	running := s.Desk.Player()
	running.Play()
	for want, text := range map[string]string{
		"not valid TOML": "[x", "unknown key": "sed = 1", "unknown algorithm": "updates.algorithms = ['x']", "out of range": "ticks = -1",
		"no floor": "plan.shape = []", "updates.viewpoint": "updates = {viewpoint = [-5, -5]}", "does not exist": "plan.source = 'gone.map'",
	} {
		path := filepath.Join(t.TempDir(), "bad.toml")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		tick := s.Now().Tick
		s.Frame(ui.Input{Time: s.Input.Time, Dropped: []string{path}})
		s.Until(want, func() bool {
			return slices.ContainsFunc(s.Kit.Toasts(), func(toast string) bool { return strings.Contains(toast, want) && strings.Contains(toast, path) })
		})
		if s.Wait(time.Second); s.Desk.Player() != running || s.Now().Tick <= tick {
			t.Errorf("%s: the run was disturbed", want)
		}
	}
}

func TestTheSeedFieldTakesAny64BitInteger(t *testing.T) {
	s := sit(t, 1440, 900)
	for text, want := range map[string]uint64{"1798554613123456789": 1798554613123456789, "18446744073709551615": math.MaxUint64, "-2": math.MaxUint64 - 1} {
		s.Click("seed")
		s.Press("ctrl+a")
		s.Type(text)
		s.Press("enter")
		if got := s.Now().Scenario.Seed; got != want {
			t.Errorf("%s gave the seed %d: %q", text, got, s.Kit.Toasts())
		}
	}
}
