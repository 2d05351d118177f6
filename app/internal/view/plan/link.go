package plan

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/editor"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/world"
)

// A link keeps the editor's document and the run's settings alike. It is part of the view.
type link struct {
	settings *scenario.Scenario // as last seen
	mesh     *floorplan.Mesh
	agreed   editor.Document // what the run has, or is about to have, pins included
	version  int             // of the editor's document when it was last sent
	pins     pins
}

// pins hold a home and a viewpoint that the user did not choose. The run would choose them afresh
// for each plan, so they would jump about as rooms are drawn. The editor does not see them.
type pins struct {
	plan            floorplan.Plan // before the first edit; it needs no pins
	home, viewpoint *r2.Vec
}

func (p *pins) place(s *view.Stage, plan floorplan.Plan) {
	*p = pins{plan, new(middleOf(s.Now.World.Mesh, s.Now.World.Home)), standingViewpoint(s.Now)}
}

// standingViewpoint returns where the first client stands, or nil if there is none or it follows an avatar.
func standingViewpoint(now *sim.Snapshot) *r2.Vec {
	if now.Updates == nil || len(now.Updates.Viewpoints) == 0 || now.Scenario.Updates == nil || now.Scenario.Updates.Follows() {
		return nil
	}
	return new(now.Updates.Viewpoints[0])
}

func (p pins) addedTo(d editor.Document) editor.Document {
	if !editor.SamePlan(d.Plan, p.plan) {
		d.Home = cmp.Or(d.Home, p.home)
		d.Viewpoint = cmp.Or(d.Viewpoint, p.viewpoint)
	}
	return d
}

func (p pins) takenFrom(d editor.Document) editor.Document {
	if reflect.DeepEqual(d.Home, p.home) {
		d.Home = nil
	}
	if reflect.DeepEqual(d.Viewpoint, p.viewpoint) {
		d.Viewpoint = nil
	}
	return d
}

// receive takes in changes made elsewhere: in another view, by a rewind, or by a refused edit.
func (v *View) receive(s *view.Stage) {
	l, settings := &v.link, s.Player.Settings()
	v.unit = s.Now.Unit
	if settings == l.settings && s.Now.World.Mesh == l.mesh {
		return
	}
	l.settings, l.mesh = settings, s.Now.World.Mesh
	running := documentOf(settings, s.Now.World.Plan)
	switch d := l.pins.takenFrom(running); {
	case v.editor == nil:
		v.editor = editor.New(d)
	case running.Equal(l.agreed):
		return
	case editor.SamePlan(d.Plan, l.agreed.Plan): // a step of its own, or undoing a wall would also undo a slider
		v.editor.Change("settings", func(now *editor.Document) {
			d.Plan = now.Plan // which is not sent while it has no floor
			*now = d
		})
	default:
		v.editor.Adopt(d)
	}
	l.agreed, l.version = running, v.editor.Version()
}

// documentOf reads the settings. A plan that they name, and do not hold, is the one on show.
func documentOf(s *scenario.Scenario, shown floorplan.Plan) editor.Document {
	d := editor.Document{Plan: shown, HotPoints: s.HotPoints}
	if p := s.Plan; p != nil {
		d.Home = p.Home
		if len(p.Shapes) > 0 && p.Scale == 0 {
			d.Plan = floorplan.Plan{Shapes: p.Shapes, YUp: p.YUp}
		}
		if p.Background != nil {
			d.Picture = editor.Picture(*p.Background)
		}
	}
	if s.Updates != nil {
		d.Viewpoint = s.Updates.Viewpoint
	}
	if s.Trace == nil {
		d.Groups = s.Crowd
	}
	return d
}

func hasFloor(p floorplan.Plan) bool {
	return slices.ContainsFunc(p.Shapes, func(s floorplan.Shape) bool { return s.Kind == floorplan.Floor || s.Kind == floorplan.Room })
}

// send gives the run whatever has been edited.
func (v *View) send(s *view.Stage) {
	l, d := &v.link, v.editor.Document()
	if l.version == v.editor.Version() || !hasFloor(d.Plan) {
		return
	}
	l.version = v.editor.Version()
	if l.pins.home == nil && !editor.SamePlan(d.Plan, l.agreed.Plan) {
		l.pins.place(s, l.agreed.Plan)
	}
	d = l.pins.addedTo(d)
	now := s.Player.Settings()
	if now.Updates == nil || d.Viewpoint != nil && !d.Walkable(*d.Viewpoint) { // the run chooses one while ours is built over
		d.Viewpoint = nil
	}
	crowd := crowdChanges(l.agreed, d)
	if changes := append(groundChanges(l.agreed, d, now, v.unit), crowd...); len(changes) > 0 {
		if err := s.Player.Change(changes...); err != nil {
			s.UI.Toast(ui.Failure, err.Error())
			v.editor.Adopt(l.pins.takenFrom(l.agreed))
			return
		}
	}
	l.agreed = d
	if len(crowd) > 0 {
		showCrowd(s)
	}
}

// showCrowd runs one tick while paused, since a change to the crowd takes effect as a tick begins.
func showCrowd(s *view.Stage) {
	if !s.Player.Playing() {
		s.Player.Seek(int(math.Ceil(s.Player.Playhead())) + 1)
	}
}

func groundChanges(was, d editor.Document, now *scenario.Scenario, unit string) (changes []scenario.Change) {
	homeMoved := !reflect.DeepEqual(d.Home, was.Home)
	if !editor.SamePlan(d.Plan, was.Plan) || now.Plan == nil && (homeMoved || d.Picture != was.Picture) {
		changes = scenario.Drawn(d.Plan, unit)
	}
	if homeMoved {
		changes = append(changes, optional("plan.home", d.Home))
	}
	if d.Picture != was.Picture {
		background := new(scenario.Background(d.Picture))
		if d.Picture.Source == "" {
			background = nil
		}
		changes = append(changes, optional("plan.background", background))
	}
	if now.Updates != nil && !reflect.DeepEqual(d.Viewpoint, was.Viewpoint) {
		changes = append(changes, optional("updates.viewpoint", d.Viewpoint))
	}
	return changes
}

// crowdChanges names a new start area by its own key, and for anything else replaces the groups whole.
func crowdChanges(was, d editor.Document) (changes []scenario.Change) {
	if !slices.Equal(d.HotPoints, was.HotPoints) {
		changes = append(changes, scenario.Set("hot_points", d.HotPoints))
	}
	onlyAreas := slices.EqualFunc(was.Groups, d.Groups, func(a, b world.Group) bool {
		a.Area = b.Area
		return editor.SameGroup(a, b)
	})
	if !onlyAreas {
		return append(changes, scenario.Set("crowd", d.Groups))
	}
	for i, g := range d.Groups {
		if !slices.Equal(g.Area, was.Groups[i].Area) {
			changes = append(changes, scenario.Set(fmt.Sprintf("crowd.%d.area", i), g.Area))
		}
	}
	return changes
}

func optional[T any](key string, value *T) scenario.Change {
	if value == nil {
		return scenario.Change{Key: key, Value: param.Text("none")}
	}
	return scenario.Set(key, *value)
}
