package desk

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/ui/uitest"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/render"
)

// smallWorld asks all three questions of a few avatars in two rooms.
const smallWorld = `
tick_seconds = 0.1
warmup_ticks = 2
plan.shape = [
  {kind = "room", points = [[0, 0], [20, 0], [20, 20], [0, 20]], label = "West"},
  {kind = "room", points = [[20, 0], [40, 0], [40, 20], [20, 20]]},
  {kind = "door", points = [[20, 8], [20, 12]], depth = 0.2},
]
crowd = [{count = 90}, {count = 10, speed = [4, 6]}]
updates = {per_tick = 5, culling = true, viewpoint = [10, 10]}
servers = {count = 3, period_seconds = 0.5}
voice = {voices = 12, range = 15, upload_cut = 0, network = {model = "cities", sites = 4}}
`

// A sitter is a user at a desk that has smallWorld open.
type sitter struct {
	*uitest.User
	desk   *Desk
	screen *recorder.Canvas
}

func sit(t *testing.T, width, height float64) *sitter {
	t.Helper()
	s := &sitter{desk: New(scenario.Builtin()), screen: recorder.New(width, height)}
	t.Cleanup(s.desk.Close)
	s.desk.Patient = true
	s.User = &uitest.User{T: t, Kit: &s.desk.Kit, Frame: func(in ui.Input) {
		s.screen.Reset()
		s.desk.Frame(in, s.screen)
	}}
	world, err := scenario.Parse(s.desk.catalog, "small", "", smallWorld)
	if err == nil {
		err = s.desk.Start(t.Context(), world)
	}
	if err != nil {
		t.Fatal(err)
	}
	s.Send()
	return s
}

func (s *sitter) now() *sim.Snapshot { return s.desk.Player().Status().Now }

// openDialogs are the buttons that end in an ellipsis by design.
var openDialogs = []string{"Find a budget…", "Advise a period…"}

func TestNoTextIsCutOffOrCollides(t *testing.T) {
	for _, size := range []r2.Vec{{X: 1024, Y: 640}, {X: 1280, Y: 720}, {X: 1440, Y: 900}, {X: 1100, Y: 1400}, {X: 2560, Y: 1440}} {
		s := sit(t, size.X, size.Y)
		if err := s.desk.Still(40); err != nil {
			t.Fatal(err)
		}
		for _, avatar := range []int{-1, 3} {
			for _, key := range []ui.Key{"1", "2", "3", "4"} {
				s.desk.Look().Avatar = avatar
				s.Press(key)
				for _, text := range s.screen.CutOff() {
					if scrolls := text.At.X < 248 || avatar >= 0 && text.At.X > size.X-262; !scrolls {
						t.Errorf("%v, view %s: %q is cut off", size, key, text.Text)
					}
				}
				for _, pair := range s.screen.Overlaps() {
					if len(pair[0].Text) > 2 && len(pair[1].Text) > 2 { // numbered badges on a map may meet
						t.Errorf("%v, view %s: %q runs into %q", size, key, pair[0].Text, pair[1].Text)
					}
				}
				for _, text := range s.screen.Texts {
					if strings.HasSuffix(text.Text, "…") && !slices.Contains(openDialogs, text.Text) {
						t.Errorf("%v, view %s: %q is shortened", size, key, text.Text)
					}
				}
			}
		}
	}
}

func TestTheSidebarChangesTheRunningWorldAndLeavesAMark(t *testing.T) {
	s := sit(t, 1440, 900)
	s.Click("updates.per_tick/value")
	s.Press("ctrl+a")
	s.Type("40")
	s.Press("enter")
	s.Click("updates/max-weight")
	s.Click("step")
	now := s.now()
	if now.Tick != 2 || now.Scenario.Updates.PerTick != 40 || now.Latest[sim.Updates].Row("max-weight") == nil {
		t.Errorf("tick %d, %+v", now.Tick, now.Scenario.Updates)
	}
	if _, marked := s.screen.Find("5 to 40"); !marked {
		t.Errorf("no mark on the graph among %+v", now.Marks)
	}
	s.Click("restart")
	if now := s.now(); now.Tick != 1 || now.Scenario.Updates.PerTick != 40 || len(now.Marks) != 0 {
		t.Errorf("after a restart: tick %d, %d updates, marks %v", now.Tick, now.Scenario.Updates.PerTick, now.Marks)
	}
}

func TestTheViewpointCanBeDraggedEvenIntoAWall(t *testing.T) {
	s := sit(t, 1440, 900)
	star, before := s.Find("server/viewpoint"), s.now().Updates.Polygon
	s.Drag(star, r2.Add(star, r2.Vec{X: 250}))
	if u := s.now().Updates; u.Viewpoints[0].X < 25 || slices.Equal(u.Polygon, before) {
		t.Errorf("the viewpoint is at %v", u.Viewpoints[0])
	}
	s.Drag(s.Find("client-1/viewpoint"), r2.Vec{X: 5, Y: 5})
	if _, onFloor := s.now().World.Mesh.Locate(s.now().Updates.Viewpoints[0]); !onFloor || len(s.Kit.Toasts()) > 0 {
		t.Errorf("at %v: %v", s.now().Updates.Viewpoints[0], s.Kit.Toasts())
	}
}

func TestMapsShareACameraAndAClickInspects(t *testing.T) {
	s := sit(t, 1440, 900)
	r, _ := s.Kit.Where("server/map")
	w := s.now().World
	fitted := render.Camera{}.Project(w.Mesh.Bounds(), false, r)
	s.ClickAt(fitted.Screen(w.At(95)))
	if _, told := s.screen.Find("Avatar 95"); !told || len(s.now().Notes[sim.Updates]) < 2 {
		t.Errorf("inspecting %d: %v", s.desk.Look().Avatar, s.now().Notes[sim.Updates])
	}
	s.Press("escape")
	apart := r2.Sub(s.Find("client-2/viewpoint"), s.Find("server/viewpoint"))
	s.Drag(r.Centre(), r2.Add(r.Centre(), r2.Vec{X: 60}))
	if moved := s.Find("server/viewpoint"); moved.X < fitted.Screen(r2.Vec{X: 10}).X+50 || r2.Norm(r2.Sub(r2.Sub(s.Find("client-2/viewpoint"), moved), apart)) > 1 {
		t.Error("the maps did not pan together")
	}
	if s.Press("f"); s.desk.Look().Camera != (render.Camera{}) {
		t.Error("F did not fit the plan")
	}
}

func TestABadFileLeavesTheRunAsItWas(t *testing.T) {
	s := sit(t, 1440, 900)
	running := s.desk.Player()
	running.Play()
	for want, text := range map[string]string{
		"not valid TOML": "[x", "unknown key": "sed = 1", "unknown algorithm": "updates.algorithms = ['x']", "out of range": "ticks = -1",
		"no floor": "plan.shape = []", "updates.viewpoint": "updates = {viewpoint = [-5, -5]}", "does not exist": "plan.source = 'gone.map'",
	} {
		path := filepath.Join(t.TempDir(), "bad.toml")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		tick := s.now().Tick
		s.Frame(ui.Input{Time: s.Input.Time, Dropped: []string{path}})
		s.Until(want, func() bool {
			return slices.ContainsFunc(s.Kit.Toasts(), func(toast string) bool { return strings.Contains(toast, want) && strings.Contains(toast, path) })
		})
		if s.Wait(time.Second); s.desk.Player() != running || s.now().Tick <= tick {
			t.Errorf("%s: the run was disturbed", want)
		}
	}
}
