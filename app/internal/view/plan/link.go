package plan

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/editor"
	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/floorplan"
	"github.com/throngsim/throng/internal/param"
	"github.com/throngsim/throng/internal/sim/scenario"
)

// A link keeps the editor's document and the run's settings alike.
type link struct {
	settings *scenario.Scenario // as last seen
	mesh     *floorplan.Mesh
	agreed   editor.Document // what the run has, or is about to have
	version  int             // of the editor's document when it was last sent
	// pinned is a home that the user did not choose. Without it the crowd's home would be the
	// largest region, and so would change when a larger room is drawn.
	pinned *r2.Vec
}

// receive takes in changes made elsewhere: in another view, by a rewind, or by a refused edit.
func (v *View) receive(s *view.Stage) {
	l := &v.link
	settings := s.Player.Settings()
	w := s.Now.World
	v.unit = s.Now.Unit
	if settings == l.settings && w.Mesh == l.mesh {
		return
	}
	l.settings, l.mesh = settings, w.Mesh
	d := documentOf(settings, w.Plan)
	if reflect.DeepEqual(d.Home, l.pinned) {
		d.Home = nil
	}
	switch {
	case v.editor == nil:
		v.editor = editor.New(d)
	case d.Equal(l.agreed):
		return
	default:
		v.editor.Adopt(d)
	}
	l.agreed, l.version = d, v.editor.Version()
}

// documentOf reads the settings. A plan that they name, and do not hold, is the one on show.
func documentOf(s *scenario.Scenario, shown floorplan.Plan) editor.Document {
	d := editor.Document{Plan: shown}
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
	for _, group := range s.Crowd {
		d.Starts = append(d.Starts, group.Area)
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
	var err error
	if settings := s.Player.Settings(); d.Home == nil && settings.Plan != nil && settings.Plan.Home == nil && !editor.SamePlan(d.Plan, l.agreed.Plan) {
		l.pinned = new(middleOf(s.Now.World.Mesh, s.Now.World.Home))
		err = s.Player.Change(scenario.Set("plan.home", *l.pinned))
	}
	if changes := l.changesTo(d, s.Player.Settings(), v.unit); err == nil && len(changes) > 0 {
		err = s.Player.Change(changes...)
	}
	if err != nil {
		s.UI.Toast(ui.Failure, err.Error())
		d = l.agreed
		v.editor.Adopt(d)
	}
	l.agreed = d
}

func (l *link) changesTo(d editor.Document, now *scenario.Scenario, unit string) (changes []scenario.Change) {
	was := l.agreed
	homeMoved := !reflect.DeepEqual(d.Home, was.Home)
	if !editor.SamePlan(d.Plan, was.Plan) || now.Plan == nil && (homeMoved || d.Picture != was.Picture) {
		changes = scenario.Drawn(d.Plan, unit)
	}
	if homeMoved {
		changes = append(changes, optional("plan.home", cmp.Or(d.Home, l.pinned)))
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
	for i := range min(len(d.Starts), len(was.Starts)) {
		if !slices.Equal(d.Starts[i], was.Starts[i]) {
			changes = append(changes, scenario.Set(fmt.Sprintf("crowd.%d.area", i), d.Starts[i]))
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
