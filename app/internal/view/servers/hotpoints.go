package servers

import (
	"slices"
	"strconv"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/throngsim/throng/app/internal/ui"
	"github.com/throngsim/throng/app/internal/view"
	"github.com/throngsim/throng/internal/canvas"
	"github.com/throngsim/throng/internal/sim/scenario"
	"github.com/throngsim/throng/internal/sim/world"
	"github.com/throngsim/throng/render"
	"github.com/throngsim/throng/render/theme"
)

// hotPoints lets the user place, drag and remove the points that draw the crowd.
type hotPoints struct {
	placing bool // the next click on a map places one
}

// list returns the points as the user has set them, or the usual ones. A trace has none.
func (*hotPoints) list(s *view.Stage) []r2.Vec {
	switch now := s.Settings(); {
	case now.Trace != nil:
		return nil
	case len(now.HotPoints) > 0:
		return slices.Clone(now.HotPoints)
	}
	return slices.Clone(s.Now.World.HotPoints)
}

func (*hotPoints) colour(s *view.Stage) canvas.Colour {
	if s.Now.World.HotPointsInUse {
		return s.Theme.Map.Viewpoint
	}
	return s.Theme.Muted
}

func (h *hotPoints) keys(s *view.Stage) []render.Key {
	if len(h.list(s)) == 0 {
		return nil
	}
	return []render.Key{{Text: "hot point", Colour: h.colour(s), Symbol: render.DiamondSymbol}}
}

func (h *hotPoints) handles(s *view.Stage) (handles []view.Handle) {
	points := h.list(s)
	for i, at := range points {
		handle := view.Handle{
			ID: "hot-point-" + strconv.Itoa(i), At: at, Tip: "A hot point: drag it. Shift and a click places another.",
			Move: func(to r2.Vec) {
				s.Change(scenario.Set("hot_points", slices.Replace(slices.Clone(points), i, i+1, s.OnFloor(to))))
			},
			Draw: func(m *render.Map, at r2.Vec, hot bool) {
				radius := float64(render.HotPointRadius)
				if hot {
					radius += theme.LineWidth
				}
				m.HotPoint(at, radius, h.colour(s))
			},
		}
		if len(points) > 1 { // an empty list would bring back the usual three
			handle.Tip += " A double click removes it."
			handle.Remove = func() { s.Change(scenario.Set("hot_points", slices.Delete(slices.Clone(points), i, i+1))) }
		}
		handles = append(handles, handle)
	}
	return handles
}

func (h *hotPoints) click(s *view.Stage) func(*render.Map, ui.Gesture) bool {
	return func(m *render.Map, g ui.Gesture) bool {
		if s.Settings().Trace != nil || !h.placing && g.Mods&ui.Shift == 0 {
			return false
		}
		h.placing = false
		s.Change(scenario.Set("hot_points", append(h.list(s), s.OnFloor(m.World(g.Pointer)))))
		return true
	}
}

func (h *hotPoints) controls(s *view.Stage, column *canvas.Rect) {
	crowd := s.Settings().Crowd
	if s.Settings().Trace != nil || len(crowd) == 0 {
		return
	}
	s.UI.Heading(column, "Hot points")
	left, right := view.Halves(column.CutTop(theme.ControlHeight))
	rush, pattern := ui.Button{Text: "Start a rush", Tip: "Every avatar walks to the nearest hot point."}, world.PatternHPA
	if slices.ContainsFunc(crowd, world.Group.SeeksHotPoints) {
		rush, pattern = ui.Button{Text: "End the rush", Tip: "Every avatar walks to random destinations."}, world.PatternRandom
	}
	if s.UI.Button("hot-points/rush", left, rush) {
		var changes []scenario.Change
		for group := range crowd {
			changes = append(changes, scenario.Set("crowd."+strconv.Itoa(group)+".pattern", pattern))
		}
		s.Change(changes...)
	}
	place := ui.Button{Text: "Place one", Selected: h.placing, Tip: "The next click on a map places a hot point, as Shift and a click does."}
	if h.placing {
		place.Text = "Click a map"
	}
	if s.UI.Button("hot-points/place", right, place) {
		h.placing = !h.placing
	}
}
