package servers_test

import (
	"fmt"
	"slices"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/desk"
	"github.com/throngsim/throng/app/internal/desk/desktest"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/ui/uitest"
	"github.com/throngsim/throng/internal/canvas/recorder"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/world"
)

// An operator is a user of the Servers view, on a tenth of the first FGALB case.
type operator struct {
	uitest.User
	desk *desk.Desk
	page *recorder.Canvas
}

func newOperator(t *testing.T, width, height float64, changes ...scenario.Change) *operator {
	t.Helper()
	small := []scenario.Change{scenario.Set("crowd.0.count", 600), scenario.Set("servers.capacity", 2100), scenario.Set("servers.area_of_interest", 60)}
	s, err := scenario.Open(scenario.Builtin(), "fgalb-1", append(small, changes...)...)
	if err != nil {
		t.Fatal(err)
	}
	o := &operator{desk: desk.New(t.Context(), scenario.Builtin()), page: recorder.New(width, height)}
	o.desk.Synchronous = true
	t.Cleanup(o.desk.Close)
	o.User = uitest.User{T: t, Kit: &o.desk.Kit, Frame: func(in ui.Input) { o.page.Reset(); o.desk.Frame(in, o.page) }}
	if err := o.desk.Start(s); err != nil {
		t.Fatal(err)
	}
	o.run(0)
	return o
}

func (o *operator) run(ticks int) {
	o.T.Helper()
	o.desk.Player().Settle()
	if err := o.desk.Still(o.desk.Player().Status().Now.Tick + ticks); err != nil {
		o.T.Fatal(err)
	}
	o.Send()
}

func (o *operator) reads(text string) bool { _, ok := o.page.Find(text); return ok }

func (o *operator) mustRead(texts ...string) {
	o.T.Helper()
	for _, text := range texts {
		if !o.reads(text) {
			o.T.Errorf("the window does not say %q; its toasts are %q", text, o.Kit.Toasts())
		}
	}
}

func TestACascadeIsSpeltOutWithNoTextColliding(t *testing.T) {
	for _, size := range []r2.Vec{{X: 1440, Y: 900}, {X: 1024, Y: 640}} {
		o := newOperator(t, size.X, size.Y)
		if o.reads("cascad") {
			t.Error("a cascade is reported before the rush")
		}
		o.run(30)
		o.mustRead("cascad", "ALB net", "95 %", "full server")
		if overlaps := o.page.Overlaps(); len(overlaps) > 0 {
			t.Errorf("%v: %v", size, overlaps)
		}
	}
}

func TestServersAreLostAndAddedByClicking(t *testing.T) {
	o := newOperator(t, 1440, 900)
	o.Click("processors/plot") // the middle of nine
	o.Click("servers/in-service/0")
	o.Click("processors/add")
	o.run(1)
	var lost []int
	shown := o.desk.Player().Status().Now.Servers.Rivals[0].Servers
	for n, server := range shown {
		if server.Lost {
			lost = append(lost, n)
		}
	}
	if !slices.Equal(lost, []int{0, 4}) || len(shown) != 10 {
		t.Errorf("lost %v of %d servers, want 0 and 4 of 10", lost, len(shown))
	}
	o.Click("servers/in-service/4")
	if lost := o.desk.Player().Settings().Servers.Lost; !slices.Equal(lost, []int{0}) {
		t.Errorf("lost %v after bringing 4 back", lost)
	}
}

func TestTheLastServerCannotBeLost(t *testing.T) {
	o := newOperator(t, 1440, 900, scenario.Set("servers.count", 1))
	o.Click("servers/in-service/0")
	if toasts := o.Kit.Toasts(); len(toasts) != 1 || len(o.desk.Player().Settings().Servers.Lost) > 0 {
		t.Errorf("toasts %q, want one refusal", toasts)
	}
}

func TestHotPointsAreDraggedPlacedAndRemoved(t *testing.T) {
	o := newOperator(t, 1440, 900)
	points := func() []r2.Vec { return o.desk.Player().Settings().HotPoints }
	from := o.Find("cluster-2/hot-point-0")
	o.Drag(from, r2.Add(from, r2.Vec{X: 40}))
	if p := points()[0]; p.X < 490 || p.Y < 200 || p.Y > 210 {
		t.Errorf("dragged to the right from (440, 205), it is at %v", p)
	}
	o.Click("hot-points/place")
	o.ClickAt(r2.Add(o.Find("cluster-1/map"), r2.Vec{Y: -100}))
	if o.run(1); len(points()) != 4 || o.desk.Stage.Avatar != -1 {
		t.Fatalf("placing one left %v, and selected avatar %d", points(), o.desk.Stage.Avatar)
	}
	o.Click("cluster-1/hot-point-1")
	o.Click("cluster-1/hot-point-1")
	if len(points()) != 3 || slices.Contains(points(), r2.Vec{X: 260, Y: 770}) {
		t.Errorf("a double click on the second left %v", points())
	}
	o.Click("hot-points/rush")
	if pattern := o.desk.Player().Settings().Crowd[0].Pattern; pattern != world.PatternRandom {
		t.Errorf("after ending the rush the pattern is %s", pattern)
	}
}

func TestEveryBalancerAndOverlayCanBeShown(t *testing.T) {
	o := newOperator(t, 1440, 900)
	o.Click("servers/static") // while paused, so it has no figures yet
	o.Click("overlay/Load heat map")
	o.desk.Stage.Avatar = 5
	o.run(2)
	o.Click("cluster-1/rival")
	o.Click("cluster-1/rival/Static")
	o.mustRead("Map: Static", "load under", "neighbours within 60", "On server")
	for _, name := range []string{"static", "arps", "alb", "fgalb", "lean"} {
		o.Click("servers/" + name)
	}
	o.run(1)
	o.mustRead("Tick a balancer")
}

func TestAnEmptyWorldIsShown(t *testing.T) {
	o := newOperator(t, 1024, 640, scenario.Set("crowd.0.count", 0))
	o.run(2)
	o.mustRead("0 moved")
}

func TestACascadeCanBeFoundAndSteppedThrough(t *testing.T) {
	s, err := scenario.Open(scenario.Builtin(), "classroom-servers")
	if err != nil {
		t.Fatal(err)
	}
	u := desktest.Open(t, s, 1440, 900)
	u.GoTo(25)
	u.Click("hops/find")
	hops := u.Now().Servers.Rival("alb").Hops
	if len(hops) < 10 || !u.Reads("before balancing") || !u.Sees("loads-2") {
		t.Fatalf("tick %d has %d hops", u.Now().Tick, len(hops))
	}
	for _, id := range []string{"hops/next", "hops/next", "hops/next", "hops/back"} {
		u.Click(id)
	}
	if want := fmt.Sprintf("hop 2 of %d: server %d sheds %d", len(hops), hops[1].From, len(hops[1].Moves)); !u.Reads(want) {
		t.Errorf("the window does not say %q", want)
	}
	if u.Click("step"); u.Reads("hop 2 of") {
		t.Error("the next iteration is shown a hop at a time too")
	}
}
